"""The price of one more of something, with what it would start with."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.catalogue.effects import Effect
from rules.catalogue.logic import Condition, Repeat
from rules.catalogue.offers import DetachmentOffer, Offer
from rules.editing.defaults import fill
from rules.editing.working_tree import WorkingTree
from rules.errors import InputError
from rules.numbers import Number
from rules.tree import fields
from rules.tree.conditions import measure, times
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.scopes import is_instance
from rules.tree.tree import Tree

_MAX_KEPT_FOR_AN_OFFER = 32


class _Trials(NamedTuple):
    """What adding an offer has been found to cost."""

    # All that its price and its default contents have asked of the rest of the list.
    questions: dict[str, Condition | Repeat]
    # The price, by the answers to those.
    prices: dict[Hashable, Number]


_KNOWN: WeakKeyDictionary[Offer, _Trials] = WeakKeyDictionary()
# A copy of each list, for trials.
_COPIES: WeakKeyDictionary[Tree, WorkingTree] = WeakKeyDictionary()


def price(node: Node) -> Number:
    offer, tree = node.offer, node.tree
    own = tree.prices.each(node, tree.points_type)
    if isinstance(offer, DetachmentOffer) or not offer.menu.starters:
        return own
    known = _KNOWN.get(offer) or _Trials({}, {})
    found = known.prices.get(_circumstances(node, own, known))
    if found is None:
        found, questions = _try(node, own)
        if len(known.prices) >= _MAX_KEPT_FOR_AN_OFFER or questions.keys() - known.questions.keys():
            known = _Trials(known.questions | questions, {})
        known.prices[_circumstances(node, own, known)] = found
        _KNOWN[offer] = known
    return found


def _circumstances(node: Node, own: Number, known: _Trials) -> Hashable:
    assert node.parent
    answers = tuple([_answer(question, node) for question in known.questions.values()])
    return own, surroundings(node.parent), answers


@contextmanager
def trial_copy(tree: Tree) -> Iterator[WorkingTree]:
    """A copy of the list, which the caller must leave as it found it."""
    working = _COPIES.pop(tree, None) or WorkingTree(tree.army, tree.game)
    yield working
    _COPIES[tree] = working


def _try(node: Node, own: Number) -> tuple[Number, dict[str, Condition | Repeat]]:
    """Adds one to a copy of the list, and takes it out again."""
    with trial_copy(node.tree) as working:
        parent, added = working.tree.root, list[Node]()
        for holder in [*node.ancestors()][-2::-1]:
            if holder.ref:
                parent = working.node(holder.ref)
            else:
                added.append(parent := working.tree.add(parent, holder.offer, 1, f" {len(added)}"))
        added.append(sample := working.tree.add(parent, node.offer, 1, " "))
        with suppress(InputError):  # the list may have no room for more
            fill(working, sample)
        # An option's own price can depend on the one that it would replace, which is still there.
        is_unit = parent.role is DETACHMENT
        found = sample.points if is_unit else own + sample.points - sample.own_points
        questions = {repr(question): question for question in _asked(sample)}
        working.tree.remove(added[0])
    return found, questions


def _asked(sample: Node) -> Iterator[Condition | Repeat]:
    """What decided its price and its contents, apart from what stays within it."""
    own = leaves_of(sample.offer.effects.get(sample.tree.points_type, ()))
    yield from (query for query in own if query.scope != "self")
    considered: dict[Offer, None] = {}
    for pick in (sample, *sample.descendants()):
        considered |= dict.fromkeys(pick.menu.deferred_with_starters)
        for starter in fields.starters(pick):
            considered |= dict.fromkeys([starter, *starter.groups])
            if starter.is_group and not fields.is_hidden(pick.group(starter)):
                considered |= dict.fromkeys(
                    o for leaf in starter.leaves for o in (leaf, *leaf.groups)
                )
    effects = (e for offer in considered for effects in offer.effects.values() for e in effects)
    yield from (query for query in leaves_of(effects) if query.scope not in ("self", "parent"))


def asked_by_contents(offer: Offer) -> list[Condition | Repeat]:
    """Call it after `price`."""
    return list(_KNOWN[offer].questions.values()) if offer in _KNOWN else []


def surroundings(parent: Node) -> Hashable:
    """Where something would go, and the modifiers of other picks that could reach it there."""
    reached = parent.tree.broadcast_fields
    return tuple(
        (above.offer.path, above.number, *sorted(_reaching(above, reached)))
        for above in (parent, *parent.ancestors())
    )


def _reaching(scope: Node, reached: set[str]) -> Iterator[tuple[str, str, str, str, Number]]:
    for field in reached.intersection(scope.broadcasts) if scope.broadcasts else ():
        for effect, owner in (scope.broadcasts or {})[field]:
            modifier = effect.modifier
            yield field, effect.type, modifier.value, modifier.affects, times(effect, owner)


def _answer(question: Condition | Repeat, node: Node) -> Hashable:
    if isinstance(question, Condition) and question.type.endswith("nstanceOf"):
        return is_instance(node, question.scope, question.of)
    return measure(question, node, node)


def leaves_of(effects: Iterable[Effect]) -> Iterator[Condition | Repeat]:
    waiting = [query for effect in effects for query in (*effect.conditions, *effect.repeats)]
    while waiting:
        query = waiting.pop()
        if isinstance(query, Condition) and query.conditions:
            waiting += query.conditions
        else:
            yield query
