"""Fix: the legal list that keeps most of the player's points, in the fewest edits."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.numbers import pretty
from rules.planner import additions, removals
from rules.planner.beam import explore
from rules.planner.moves import Moves
from rules.planner.proposals import SearchOutcome, propose
from rules.planner.repair import Repair
from rules.planner.search import Progress, Search, State, Wishes, identity
from rules.planner.sparing import sparingly, without_warnings
from rules.tree.problems import Problem, is_avoidable
from rules.tree.report import Report

STEPS = 400_000
_STEPS_ONCE_REPAIRED = 14_000
# Enough to improve on a first answer that came late.
_STEPS_MORE = 4_500
_STEPS_FOR_ONE_PROBLEM = 4_000
_PROPOSALS = 3
_RULES_NAMED = 6
# How much of the list may go to make room for what clears a warning.
_SHARE_FOR_WARNINGS = Fraction(1, 20)


def fix(
    report: Report, wishes: Wishes | None = None, progress: Progress | None = None
) -> SearchOutcome:
    """Up to three different legal lists. A list that is legal is its own, with no edits."""
    return sparingly(partial(_fix, report, progress), wishes or Wishes())


def _fix(report: Report, progress: Progress | None, wishes: Wishes) -> tuple[SearchOutcome, Search]:
    search = Search(report, wishes, STEPS, progress)
    search.keep_the_players_picks()
    objective, proven = Repair(wanted=_PROPOSALS), False

    def wind_down() -> None:
        best = objective.best[0]
        if len(objective.best) == _PROPOSALS and best.rank[:2] <= (search.root.least_loss, 1):
            search.wind_down(search.spent + _STEPS_MORE // 3)  # only ties are left to settle
        elif wishes.steps is None:
            search.wind_down(max(_STEPS_ONCE_REPAIRED, search.spent + _STEPS_MORE))

    objective.on_repaired = wind_down
    with search.allowance(search.steps // 10):
        proven = explore(search.root, objective)
    if not (objective.best or proven or search.met_a_pick):
        # Too much could be taken out to try it all, so ask what the list cannot be without.
        least = Repair()
        with search.allowance(search.steps // 10):
            bare = _stripped(search.root)
            least.max_loss = bare.lost
            least.on_repaired = lambda: search.wind_down(search.spent)
            # What is excluded may stay in the list, but the bare one could not get it back.
            is_fair = search.excluded.isdisjoint(item.offer.id for item in report.items)
            if explore(bare, least) and not least.best and is_fair:
                conflict = tuple(conflict_of(search, least))
                return SearchOutcome((), conflict, True, search.spent), search
        with search.allowance(search.steps):
            proven = explore(search.root, objective)
        objective.best = objective.best or least.best
    conflict = tuple(conflict_of(search, objective)) if proven and not objective.best else ()
    room = _SHARE_FOR_WARNINGS * Fraction(report.points)
    best = [without_warnings(state, room) for state in objective.best]
    best.sort(key=lambda state: sum(f.gap for f in state.report.findings if is_avoidable(f)))
    return SearchOutcome(tuple(map(propose, best)), conflict, proven, search.spent), search


def _stripped(state: State) -> State:
    """The list with only its frames, and what the player has locked."""
    rows = [*state.report.units, *reversed(state.report.detachments)]
    removable = (
        row for row in rows if row.detachment is not row or additions.is_bought_whole(row.offer)
    )
    moves = [candidate.moves for row in removable for candidate in removals.removal(row)]
    allowed = tuple(move for each in moves if state.allows(each) for move in each)
    return (state.after(allowed) if allowed else None) or state


def conflict_of(search: Search, objective: Repair) -> Iterator[str]:
    """The rules that a search which saw everything was caught between."""
    met = [finding for finding in objective.met.values() if finding.code != "over-limit"]
    limited = objective.hit_the_limit or len(met) < len(objective.met)
    if not objective.met:
        met = [f for f in search.root.errors.values() if f.code != "over-limit"]
    yield from list(dict.fromkeys(finding.plain_message for finding in met))[:_RULES_NAMED]
    if limited and (limit := search.root.report.limit) is not None:
        yield f"The list may cost at most {pretty(limit)} points."
    yield from (f.plain_message for f in objective.met.values() if _is_other_limit(search, f))
    yield from list(search.obstacles)[:_RULES_NAMED]


def _is_other_limit(search: Search, finding: Problem) -> bool:
    return finding.code == "over-limit" and finding.source[1] != search.root.tree.points_type


def quick_fixes(
    report: Report,
    problem: Problem,
    wishes: Wishes | None = None,
    steps: int = _STEPS_FOR_ONE_PROBLEM,
) -> SearchOutcome:
    """Ways to repair one of the report's problems that make no other worse.

    The total is the exception: a list that is full may go over, rather than be offered nothing.
    """
    return sparingly(partial(_quick_fixes, report, problem, steps), wishes or Wishes())


def _single_cuts(state: State, excess: Problem) -> list[Moves]:
    """Those that should close the gap alone, the smallest first. A short search meets no others."""
    cuts = []
    for cut in removals.trims(state, [state.tree.root], excess.source[1]):
        number = math.ceil(Fraction(excess.gap) / Fraction(-cut.points)) if cut.points < 0 else 0
        if 0 < number <= cut.span and state.allows(cut.moves):
            cuts.append((-cut.points * number, cut.times(number)))
    return [moves for _, moves in sorted(cuts, key=lambda pair: pair[0])]


def _quick_fixes(
    report: Report, problem: Problem, steps: int, wishes: Wishes
) -> tuple[SearchOutcome, Search]:
    search = Search(report, wishes, steps)
    search.keep_the_players_picks()
    own = set(map(identity, problem.all_findings))
    search.tolerate(f for f in report.findings if identity(f) not in own)
    for key in own if is_avoidable(problem) else ():
        del search.tolerated[key]
    is_total = problem.code == "over-limit"
    objective = Repair(wanted=_PROPOSALS, relevant=lambda f: is_total or f.code != "over-limit")
    proven = False
    with search.allowance(search.steps):
        for moves in _single_cuts(search.root, problem)[:_PROPOSALS] if is_total else ():
            if child := search.root.after(moves):
                objective.meet(child)
        proven = explore(search.root, objective)
    proposals = tuple(propose(state) for state in objective.best if state.moves)
    return SearchOutcome(proposals, (), proven, search.spent), search
