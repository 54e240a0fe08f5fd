"""Spending the last points exactly."""

from collections.abc import Callable, Collection, Iterator

from rules.editing.edits import SetOption, SetSize
from rules.numbers import Number
from rules.planner import additions
from rules.planner.candidates import Candidate
from rules.planner.knapsack import Item, at_most
from rules.planner.moves import Moves
from rules.planner.preferences import Preferences
from rules.planner.repair import follow, repair_briefly
from rules.planner.search import State
from rules.tree.settings import is_setting
from rules.tree.sizes import default_member

_CANDIDATES_WEIGHED = 36
_STEPS_FOR_A_CONSEQUENCE = 1_500


def overrides_a_choice(state: State, candidate: Candidate) -> bool:
    """Whether an option would take the place of one that the player chose."""
    parent = candidate.node.parent
    if (
        not isinstance(candidate.moves[0], SetOption)
        or parent is None
        or candidate.node.offer in parent.menu.models
    ):
        return False
    leaving = additions.displaced(parent, candidate.node.entry)
    if leaving is None or leaving.ref not in state.search.root.tree.by_ref:
        return False
    return all(default_member(parent, group) is not leaving.offer for group in leaving.offer.groups)


def _only_lacks(state: State) -> bool:
    """A maximum is not to be got round, as by a larger battle size."""
    return all(finding.code != "too-many" for finding in state.errors.values())


class ExactSpend:
    """Adds what the player has allowed, and remembers what turned out otherwise than expected."""

    def __init__(
        self,
        preferences: Preferences,
        kinds: Collection[str],
        suits: Callable[[State, State], bool] = lambda before, after: True,
    ) -> None:
        self._preferences = preferences
        self._kinds = kinds
        self._suits = suits
        self._prices: dict[Moves, Number] = {}
        self._rows: dict[tuple[str, ...], list[Candidate]] = {}
        self.refused: set[Moves] = set()

    def rows(self, state: State) -> list[Candidate]:
        """New units and detachments. They are listed again only when a setting has changed."""
        if additions.UNITS not in self._kinds:
            return []
        settings = (unit for unit in state.report.units if is_setting(unit))
        switches = (node for unit in settings for node in (unit, *unit.descendants()))
        homes = tuple(node.ref + node.offer.path for node in (*state.report.detachments, *switches))
        if homes not in self._rows:
            self._rows[homes] = list(additions.new_rows(state))
        return self.open(state, self._rows[homes])

    def open(
        self, state: State, candidates: list[Candidate] | Iterator[Candidate]
    ) -> list[Candidate]:
        priced = (x._replace(points=self._prices.get(x.moves, x.points)) for x in candidates)
        return [
            candidate
            for candidate in priced
            if candidate.points <= (state.spare or 0) and candidate.moves not in self.refused
            if state.allows(candidate.moves) and not overrides_a_choice(state, candidate)
        ]

    def add(self, state: State, candidate: Candidate, number: int = 1) -> State | None:
        """The legal list with it, and with whatever it makes compulsory."""
        child = (
            None if self._is_barred(state, candidate) else follow(state, candidate.times(number))
        )
        if child and number == 1:
            self._prices[candidate.moves] = child.points - state.points
        if child and child.errors and child.least_loss == state.lost and _only_lacks(child):
            repaired = repair_briefly(child, _STEPS_FOR_A_CONSEQUENCE, state.lost)
            child = min(repaired, key=lambda each: each.rank, default=None)
        fits = child and not child.errors and child.lost == state.lost and (child.spare or 0) >= 0
        if child and fits and child.points > state.points and self._suits(state, child):
            return child
        if number == 1 or not isinstance(candidate.moves[0], SetSize):
            self.refused.add(candidate.moves)
        return None

    @staticmethod
    def _is_barred(state: State, candidate: Candidate) -> bool:
        node = candidate.node
        if node.tree is not state.tree and node.parent and not node.ref:
            parent = state.tree.by_ref.get(node.parent.ref, state.tree.root)
            candidate = candidate._replace(node=state.tree.absent(parent, node.offer))
        state.search.spend(4)
        return additions.is_barred(state, candidate)

    def spend_rest(self, state: State) -> Iterator[State]:
        """Each list on the way to the limit."""
        while state.spare and state.spare > 0:
            growth = self.open(state, additions.growth(state, state.report.units, self._kinds))
            candidates = self._preferences.shuffled(state, [*growth, *self.rows(state)])
            start = state
            while candidates and state is start:
                plan = self._plan(state, candidates)
                for candidate, number in plan:
                    expected = state.points + candidate.points * number
                    if (child := self.add(state, candidate, number)) is None:
                        smaller = [candidate._replace(span=number // 2)] if number > 1 else []
                        candidates = [
                            *smaller,
                            *(x for x in candidates if x.moves != candidate.moves),
                        ]
                        break
                    yield (state := child)
                    if state.points != expected:
                        break
                if not plan:
                    break
            if state is start:
                return

    def _plan(self, state: State, candidates: list[Candidate]) -> list[tuple[Candidate, int]]:
        """The candidates whose prices come nearest to what is left, the dearest first."""
        items: dict[Item, tuple[Candidate, int]] = {}
        unpriced = [candidate for candidate in candidates if candidate.points <= 0]
        priced = [candidate for candidate in candidates if candidate.points > 0]
        # The cheapest are always weighed, as the last few points depend on them.
        cheapest = sorted(priced, key=lambda candidate: candidate.points)[
            : _CANDIDATES_WEIGHED // 4
        ]
        weighed = {
            candidate.moves: candidate for candidate in (*priced[:_CANDIDATES_WEIGHED], *cheapest)
        }
        for place, candidate in enumerate(weighed.values()):
            most = (
                candidate.span
                if isinstance(candidate.moves[0], SetSize)
                else min(candidate.span, 2)
            )
            for number in range(1, most + 1):
                cost = 1 + place / _CANDIDATES_WEIGHED
                item = Item(
                    candidate.points * number, cost, candidate.times(number), _family(candidate)
                )
                items[item] = candidate, number
        for candidate in unpriced:
            # Some data prices a squad by its size, and not its models.
            if (
                grown := state.after(candidate.times(candidate.span))
            ) and grown.points > state.points:
                item = Item(
                    grown.points - state.points,
                    0.5,
                    candidate.times(candidate.span),
                    candidate.moves,
                )
                items[item] = candidate, candidate.span
        chosen = at_most(items, state.spare or 0, state.search.spend)
        return [items[item] for item in sorted(chosen, key=lambda item: -item.size)]


def _family(candidate: Candidate) -> object:
    """The options of one group mostly rule each other out."""
    groups = candidate.node.offer.groups
    return (
        (candidate.moves[0].ref, groups[-1])
        if isinstance(candidate.moves[0], SetOption) and groups
        else candidate.moves
    )
