"""Spending the last points exactly."""

from collections.abc import Callable, Collection, Iterator

from rules.numbers import Number
from rules.planner import additions
from rules.planner.candidates import Lead
from rules.planner.knapsack import Item, at_most
from rules.planner.moves import Moves
from rules.planner.preferences import Taste
from rules.planner.repair import follow, mend_briefly
from rules.planner.search import State
from rules.tree.settings import is_setting
from rules.tree.sizes import default_member

_LEADS_WEIGHED = 36
_STEPS_FOR_A_CONSEQUENCE = 1_500


def overrides_a_choice(state: State, lead: Lead) -> bool:
    """Whether an option would take the place of one that the player chose."""
    parent = lead.node.parent
    if lead.moves[0].kind != "option" or parent is None or lead.node.offer in parent.menu.models:
        return False
    leaving = additions.displaced(parent, lead.node.entry)
    if leaving is None or leaving.ref not in state.search.root.tree.by_ref:
        return False
    return all(default_member(parent, group) is not leaving.offer for group in leaving.offer.groups)


def _only_lacks(state: State) -> bool:
    """A maximum is not to be got round, as by a larger battle size."""
    return all(finding.code != "too-many" for finding in state.errors.values())


class Topping:
    """Adds what the player has allowed, and remembers what turned out otherwise than expected."""

    def __init__(
        self,
        taste: Taste,
        kinds: Collection[str],
        suits: Callable[[State, State], bool] = lambda before, after: True,
    ) -> None:
        self._taste = taste
        self._kinds = kinds
        self._suits = suits
        self._prices: dict[Moves, Number] = {}
        self._rows: dict[tuple[str, ...], list[Lead]] = {}
        self.refused: set[Moves] = set()

    def rows(self, state: State) -> list[Lead]:
        """New units and detachments. They are listed again only when a setting has changed."""
        if additions.UNITS not in self._kinds:
            return []
        settings = (unit for unit in state.report.units if is_setting(unit))
        switches = (node for unit in settings for node in (unit, *unit.descendants()))
        homes = tuple(node.ref + node.offer.path for node in (*state.report.forces, *switches))
        if homes not in self._rows:
            self._rows[homes] = list(additions.new_rows(state))
        return self.open(state, self._rows[homes])

    def open(self, state: State, leads: list[Lead] | Iterator[Lead]) -> list[Lead]:
        priced = (x._replace(points=self._prices.get(x.moves, x.points)) for x in leads)
        return [
            lead
            for lead in priced
            if lead.points <= (state.spare or 0) and lead.moves not in self.refused
            if state.allows(lead.moves) and not overrides_a_choice(state, lead)
        ]

    def add(self, state: State, lead: Lead, number: int = 1) -> State | None:
        """The legal list with it, and with whatever it makes compulsory."""
        child = None if self._is_barred(state, lead) else follow(state, lead.times(number))
        if child and number == 1:
            self._prices[lead.moves] = child.points - state.points
        if child and child.errors and child.least_loss == state.lost and _only_lacks(child):
            mended = mend_briefly(child, _STEPS_FOR_A_CONSEQUENCE, state.lost)
            child = min(mended, key=lambda each: each.rank, default=None)
        fits = child and not child.errors and child.lost == state.lost and (child.spare or 0) >= 0
        if child and fits and child.points > state.points and self._suits(state, child):
            return child
        if number == 1 or lead.moves[0].kind != "size":
            self.refused.add(lead.moves)
        return None

    @staticmethod
    def _is_barred(state: State, lead: Lead) -> bool:
        node = lead.node
        if node.tree is not state.tree and node.parent and not node.ref:
            parent = state.tree.by_ref.get(node.parent.ref, state.tree.root)
            lead = lead._replace(node=state.tree.absent(parent, node.offer))
        state.search.spend(4)
        return additions.is_barred(state, lead)

    def top_up(self, state: State) -> Iterator[State]:
        """Each list on the way to the limit."""
        while state.spare and state.spare > 0:
            growth = self.open(state, additions.growth(state, state.report.units, self._kinds))
            leads = self._taste.shuffled(state, [*growth, *self.rows(state)])
            start = state
            while leads and state is start:
                plan = self._plan(state, leads)
                for lead, number in plan:
                    expected = state.points + lead.points * number
                    if (child := self.add(state, lead, number)) is None:
                        smaller = [lead._replace(span=number // 2)] if number > 1 else []
                        leads = [*smaller, *(x for x in leads if x.moves != lead.moves)]
                        break
                    yield (state := child)
                    if state.points != expected:
                        break
                if not plan:
                    break
            if state is start:
                return

    def _plan(self, state: State, leads: list[Lead]) -> list[tuple[Lead, int]]:
        """The leads whose prices come nearest to what is left, the dearest first."""
        items: dict[Item, tuple[Lead, int]] = {}
        unpriced = [lead for lead in leads if lead.points <= 0]
        priced = [lead for lead in leads if lead.points > 0]
        # The cheapest are always weighed, as the last few points depend on them.
        cheapest = sorted(priced, key=lambda lead: lead.points)[: _LEADS_WEIGHED // 4]
        weighed = {lead.moves: lead for lead in (*priced[:_LEADS_WEIGHED], *cheapest)}
        for place, lead in enumerate(weighed.values()):
            most = lead.span if lead.moves[0].kind == "size" else min(lead.span, 2)
            for number in range(1, most + 1):
                cost = 1 + place / _LEADS_WEIGHED
                item = Item(lead.points * number, cost, lead.times(number), _family(lead))
                items[item] = lead, number
        for lead in unpriced:
            # Some data prices a squad by its size, and not its models.
            if (grown := state.after(lead.times(lead.span))) and grown.points > state.points:
                item = Item(grown.points - state.points, 0.5, lead.times(lead.span), lead.moves)
                items[item] = lead, lead.span
        chosen = at_most(items, state.spare or 0, state.search.spend)
        return [items[item] for item in sorted(chosen, key=lambda item: -item.size)]


def _family(lead: Lead) -> object:
    """The options of one group mostly rule each other out."""
    groups = lead.node.offer.groups
    return (
        (lead.moves[0].ref, groups[-1]) if lead.moves[0].kind == "option" and groups else lead.moves
    )
