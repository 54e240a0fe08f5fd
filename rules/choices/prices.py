"""The price of one more of something, with what it would start with."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.catalogue.effects import Effect
from rules.catalogue.logic import Condition, Repeat
from rules.catalogue.offers import DetachmentOffer, Offer
from rules.editing.defaults import fill
from rules.editing.working_tree import WorkingTree
from rules.numbers import Number
from rules.tree.conditions import measure, times
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.scopes import is_instance

_MAX_KEPT_FOR_AN_OFFER = 32
_MAX_DEPTH = 8


class _Contents(NamedTuple):
    """What is known of an offer's default contents."""

    # Whether they could cost anything, or change the offer's own price.
    can_cost: bool
    # All that their modifiers ask of the rest of the list.
    questions: list[Condition | Repeat]
    # The price that was found, by the answers to those.
    prices: dict[Hashable, Number]


_KNOWN: WeakKeyDictionary[Offer, _Contents] = WeakKeyDictionary()


def price(node: Node) -> Number:
    offer, tree = node.offer, node.tree
    own = tree.prices.each(node, tree.points_type)
    if isinstance(offer, DetachmentOffer) or not offer.menu.starters:
        return own
    known = _KNOWN.get(offer) or _KNOWN.setdefault(offer, _study(offer, tree.points_type))
    if not (known.can_cost or tree.points_type in tree.broadcast_fields):
        return own
    assert node.parent
    answers = tuple(_answer(question, node) for question in known.questions)
    key = own, surroundings(node.parent), answers
    found = known.prices.get(key)
    if found is None:
        if len(known.prices) >= _MAX_KEPT_FOR_AN_OFFER:
            known.prices.clear()
        found = known.prices[key] = _tried(node, own)
    return found


def _tried(node: Node, own: Number) -> Number:
    """Adds one to a copy of the list."""
    working = WorkingTree(node.tree.army, node.tree.game)
    holders = [above for above in node.ancestors() if above.offer is not node.tree.root.offer]
    parent = working.tree.root
    for holder in reversed(holders):
        if holder.ref:
            parent = working.node(holder.ref)
        else:
            parent = working.tree.add(parent, holder.offer, 1, f" {len(working.tree.picks)}")
    sample = working.tree.add(parent, node.offer, 1, " ")
    fill(working, sample)
    # An option's own price can depend on the one that it would replace, which is still there.
    return sample.points if parent.role is DETACHMENT else own + sample.points - sample.own_points


def asked_by_contents(offer: Offer) -> list[Condition | Repeat]:
    """Call it after `price`."""
    return _KNOWN[offer].questions if offer in _KNOWN else []


def surroundings(parent: Node) -> Hashable:
    """Where something would go, and the modifiers of other picks that could reach it there."""
    fields = parent.tree.broadcast_fields
    return tuple(
        (above.offer.path, above.number, *sorted(_reaching(above, fields)))
        for above in (parent, *parent.ancestors())
    )


def _reaching(scope: Node, fields: set[str]) -> Iterator[tuple[str, str, str, str, Number]]:
    for field in fields.intersection(scope.broadcasts) if scope.broadcasts else ():
        for effect, owner in (scope.broadcasts or {})[field]:
            modifier = effect.modifier
            yield field, effect.type, modifier.value, modifier.affects, times(effect, owner)


def _answer(question: Condition | Repeat, node: Node) -> Hashable:
    if isinstance(question, Condition) and question.type.endswith("nstanceOf"):
        return is_instance(node, question.scope, question.of)
    return measure(question, node, node)


def _study(offer: Offer, points: str) -> _Contents:
    inside = list(dict.fromkeys(_could_start_with(offer, _MAX_DEPTH)))
    can_cost = points in offer.effects or any(
        points in part.cost_types or part.remote for part in inside
    )
    own = (query for query in leaves_of(offer.effects.get(points, ())) if query.scope != "self")
    theirs = leaves_of(e for part in inside for effects in part.effects.values() for e in effects)
    # From inside, "self" and "parent" stay within the offer.
    outward = [*own, *(query for query in theirs if query.scope not in ("self", "parent"))]
    return _Contents(can_cost, list({repr(query): query for query in outward}.values()), {})


def _could_start_with(offer: Offer, depth: int) -> Iterator[Offer]:
    menu = offer.menu
    yield from menu.deferred_with_starters
    for starter in menu.starters if depth else ():
        for member in [starter, *starter.leaves] if starter.is_group else [starter]:
            yield from (member, *member.groups)
            if not member.is_group:
                yield from _could_start_with(member, depth - 1)


def leaves_of(effects: Iterable[Effect]) -> Iterator[Condition | Repeat]:
    waiting = [query for effect in effects for query in (*effect.conditions, *effect.repeats)]
    while waiting:
        query = waiting.pop()
        if isinstance(query, Condition) and query.conditions:
            waiting += query.conditions
        else:
            yield query
