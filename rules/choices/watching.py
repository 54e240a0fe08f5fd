"""The part of a list that a detachment's units on offer can see, which keys their cache.

Most taps change an option that no condition or limit of any unit asks about.
"""

from collections.abc import Hashable, Iterable, Iterator, Set
from typing import NamedTuple

from rules.catalogue.logic import COUNTS, LIMIT_FIELD, Condition, Limit, Repeat
from rules.catalogue.offers import AT_PATH, Offer
from rules.choices.prices import leaves_of, surroundings
from rules.tree.nodes import Node

_OUTWARD = ("parent", "force", "roster", "ancestor", "primary-catalogue", "primary-category")

AnyQuery = Condition | Repeat | Limit
# A query, and the offer that has it.
Asked = tuple[AnyQuery, Offer]


class Watch(NamedTuple):
    # The ids that are counted inside units, and the (id, cost type) pairs that are summed.
    counted: frozenset[str] = frozenset()
    summed: frozenset[tuple[str, str]] = frozenset()
    # The cost types whose agreed size is read.
    sizes: frozenset[str] = frozenset()

    def also(self, questions: Iterable[Asked]) -> "Watch":
        counted, summed, sizes = set(self.counted), set(self.summed), set(self.sizes)
        for query, offer in questions:
            if query.field.startswith(LIMIT_FIELD):
                sizes.add(query.field.removeprefix(LIMIT_FIELD))
                if not query.percent:
                    continue
            if getattr(query, "type", "").endswith("nstanceOf"):
                continue
            ids = {query.of or "any"}
            if isinstance(query, Limit) and not query.of:
                ids = {offer.id, AT_PATH + offer.path}
            ids |= {"any"} if query.percent and not query.field.startswith(LIMIT_FIELD) else set()
            if query.field not in COUNTS:
                summed |= {(each, query.field.removeprefix(LIMIT_FIELD)) for each in ids}
            elif query.field != "forces" and query.deep:
                counted |= ids
        return Watch(frozenset(counted), frozenset(summed), frozenset(sizes))

    def seen(self, detachment: Node) -> Hashable:
        """Equal for two lists that the watched queries cannot tell apart."""
        tree = detachment.tree
        return (
            detachment.ref,
            surroundings(detachment),
            tuple(tree.army.limits.items()),
            tree.band,
            tree.army.relations,
            tuple(map(tree.prices.agreed_size, self.sizes)),
            tuple(self._detachment(node) for node in tree.detachments),
        )

    def _detachment(self, node: Node) -> Hashable:
        assert node.parent
        place = node.ref, node.parent.ref, node.faction, node.offer.path, node.keys, node.title
        return place, self._costs(node), tuple(self._picks(node))

    def _picks(self, parent: Node) -> Iterator[Hashable]:
        for pick in parent.children:
            inside = tuple(self._picks(pick)) if pick.children else ()
            is_counted = pick.unit is pick or not self.counted.isdisjoint(pick.keys)
            costs = self._costs(pick) if self.summed else ()
            if is_counted or inside or costs:
                tied = pick.ref if pick.tree.army.relations else ""
                yield tied, pick.offer.path, pick.number, pick.keys, costs, inside

    def _costs(self, node: Node) -> Hashable:
        prices = node.tree.prices
        kinds = {kind for key, kind in self.summed if key in node.keys}
        totals = ((k, prices.own(node, k), prices.total(node, k)) for k in sorted(kinds))
        return tuple(each for each in totals if each[1] or each[2])


def asked_by(offer: Offer) -> list[AnyQuery]:
    effects = (effect for effects in offer.effects.values() for effect in effects)
    return [*leaves_of(effects), *offer.limits]


def outward(queries: Iterable[AnyQuery], offer: Offer, above: Set[str]) -> Iterator[Asked]:
    """Those that look past the unit. `above` has the ids of the detachments around it."""
    holds_units = offer.kind in ("group", "slot")
    for query in queries:
        is_outward = query.scope.removesuffix("-self") in _OUTWARD or query.scope in above
        is_on_a_group = query.scope in offer.group_keys
        if holds_units or is_outward or is_on_a_group or query.field.startswith(LIMIT_FIELD):
            waiting = [query]
            # A local group tests other picks, and all that it asks of those is outside the unit.
            while waiting:
                yield (asked := waiting.pop()), offer
                if isinstance(asked, Condition):
                    waiting += (*asked.conditions, *asked.where)
