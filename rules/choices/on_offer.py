"""Each unit or detachment on offer as the data has it, and the cache of those."""

import threading
from collections.abc import Hashable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.catalogue.offers import Offer
from rules.choices.availability import barred_by_a_limit, hidden_reason
from rules.choices.prices import asked_by_contents, price
from rules.choices.searching import found_by
from rules.choices.watching import Asked, Watch, asked_by, outward
from rules.numbers import Number
from rules.tree import fields
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.settings import is_army_setting

_MAX_KEPT = 64


class Item(NamedTuple):
    key: str
    name: str
    points: Number
    # How many of it the list has already.
    taken: int
    # Why the data hides it, and why a rule or a limit bars it. Either can still be taken.
    hidden: str
    barred: str
    unverified: str
    # The id of its entry, which is the same wherever it is offered.
    entry: str
    # What a search found it by, if not by its name.
    found_by: str = ""


def item_for(node: Node, key: str, search: str, show_hidden: bool) -> tuple[Item | None, bool]:
    """As the data has it, before the army rules and what is taken. Also whether it is hidden."""
    match = found_by(node, search)
    if match is None or is_army_setting(node):
        return None, False
    is_hidden = fields.is_hidden(node)
    if is_hidden and not show_hidden:
        return None, True
    points, offer = price(node), node.offer
    reasons = hidden_reason(node) if is_hidden else "", barred_by_a_limit(node, points)
    return Item(key, node.name, points, 0, *reasons, offer.unverified, offer.id, match), is_hidden


class _UnitsOnOffer:
    """One kind of detachment's units, kept by all that they can see of a list."""

    def __init__(self) -> None:
        self._watch = Watch()
        self._studied: set[Hashable] = set()
        self._kept: dict[Hashable, tuple[list[tuple[str, Item]], int]] = {}
        self._lock = threading.Lock()

    def items(
        self, detachment: Node, search: str, show_hidden: bool
    ) -> tuple[list[tuple[str, Item]], int]:
        watch = self._watch
        if found := self._kept.get((watch, watch.seen(detachment), search, show_hidden)):
            return found
        offers = detachment.menu.leaves
        nodes = [detachment.tree.absent(detachment, offer) for offer in offers]
        made = [
            (node, *item_for(node, node.entry.key, search, show_hidden))
            for node in nodes
            if is_offered(detachment, node.primary)
        ]
        items = [(node.primary, item) for node, item, _ in made if item]
        items.sort(
            key=lambda pair: (bool(pair[1].hidden), bool(pair[1].found_by), pair[1].name.casefold())
        )
        found = items, sum(is_hidden for *_, is_hidden in made)
        with self._lock:
            self._study(detachment, nodes, [node for node, item, _ in made if item])
            if len(self._kept) >= _MAX_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[self._watch, self._watch.seen(detachment), search, show_hidden] = found
        return found

    def _study(self, detachment: Node, nodes: list[Node], shown: list[Node]) -> None:
        """Widens the watch to what these have asked, which depends on the traits that they got."""
        book, slots = detachment.offer.book, getattr(detachment.offer, "slots", {})
        above = frozenset().union(*(node.keys for node in (detachment, *detachment.ancestors())))
        asked: list[Asked] = []
        for node in nodes:
            traits = (t for t in node.traits if t in slots or t in book.limited_traits)
            holders = (slots.get(trait) or book.trait_slot(trait) for trait in traits)
            for offer in (node.offer, *node.offer.groups, *holders):
                if self._is_new(offer.kind, offer.path, above):
                    asked += outward(asked_by(offer), offer, above)
        for offer in (node.offer for node in shown):
            questions = asked_by_contents(offer)
            if self._is_new(len(questions), offer.path, above):
                asked += outward(questions, offer, above)
        self._watch = self._watch.also(asked) if asked else self._watch

    def _is_new(self, *what: Hashable) -> bool:
        is_new = what not in self._studied
        self._studied.add(what)
        return is_new


_ON_OFFER: WeakKeyDictionary[Offer, _UnitsOnOffer] = WeakKeyDictionary()


def units_on_offer(
    detachment: Node, search: str, show_hidden: bool
) -> tuple[list[tuple[str, Item]], int]:
    """Each with its slot, and how many are hidden."""
    known = _ON_OFFER.get(detachment.offer) or _ON_OFFER.setdefault(
        detachment.offer, _UnitsOnOffer()
    )
    return known.items(detachment, search, show_hidden)
