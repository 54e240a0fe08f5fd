"""Not making a list worse in ways that the verdict does not count."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from rules.planner.proposals import SearchOutcome
from rules.planner.repair import repair_briefly
from rules.planner.search import Search, State, Wishes, identity
from rules.tree.conditions import Amount
from rules.tree.problems import is_avoidable

_STEPS_FOR_WARNINGS = 6_000


def sparingly(
    run: Callable[[Wishes], tuple[SearchOutcome, Search]], wishes: Wishes
) -> SearchOutcome:
    """The player's picks are given up, and then a warning is added, only if nothing else works."""
    outcome, search = run(wishes)
    if not outcome.proposals and search.met_a_pick:
        outcome, search = run(wishes := replace(wishes, keep_picks=False))
    if not outcome.proposals and search.met_a_warning:
        outcome, search = run(replace(wishes, avoid_warnings=False))
    return outcome


def without_warnings(state: State, max_loss: Amount) -> State:
    """Clears those that the list came with, where that takes out no unit and loses no more."""
    outer = state.search
    for key in [identity(f) for f in state.report.findings if is_avoidable(f)]:
        search = Search(state.report, replace(outer.wishes, steps=None), _STEPS_FOR_WARNINGS)
        if search.tolerated.pop(key, None) is None:
            continue
        search.kept, search.picks = set(search.own_units), outer.picks
        found = repair_briefly(search.root, _STEPS_FOR_WARNINGS, max_loss)
        outer.spent += search.spent
        if best := min(found, key=lambda each: each.rank, default=None):
            state = state.followed_by(best)
            max_loss = Fraction(max_loss) - Fraction(best.lost)
    return state
