"""Child detachments for units that a text lists with no heading, where the data needs them."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.catalogue.offers import DetachmentOffer, EntryOffer
from rules.tree import fields
from rules.tree.bounds import bound
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.tree import Tree

_MAX_TRIED = 8


def home_for(frame: Node, unit: EntryOffer, open_child: Callable[[DetachmentOffer], Node]) -> Node:
    """A leader opens a detachment. Another unit joins the latest that takes it."""
    tree = frame.tree
    primary = tree.absent(frame, unit).primary
    if is_offered(frame, primary):
        return frame
    kinds = [
        kind
        for kind in tree.detachments_for(frame, frame.offer.book)
        if kind.offers(primary) and not kind.squads and not kind.costs.get(tree.points_type)
        if not fields.is_hidden(tree.absent(frame, kind))
    ]
    # What the list must have goes first, and then what has a leader.
    kinds.sort(key=lambda kind: (not kind.minimums, not _needed_slots(kind)))
    spare = [kind for kind in kinds if has_room(tree.absent(frame, kind), "forces")]
    for kind in spare:
        if _leads(frame, kind, unit):
            return open_child(kind)
    for kind in kinds:
        for child in [child for child in frame.detachments if child.offer is kind][::-1][
            :_MAX_TRIED
        ]:
            if not fields.is_hidden(tree.absent(child, unit)) and has_room(child, "selections"):
                return child
    unled = [kind for kind in spare if not _needed_slots(kind)]
    return open_child((unled or spare)[0]) if spare else frame


def _needed_slots(kind: DetachmentOffer) -> list[str]:
    return [trait for trait, slot in kind.slots.items() if slot.minimums]


def _leads(frame: Node, kind: DetachmentOffer, unit: EntryOffer) -> bool:
    """Whether it would fill a compulsory slot. Data can make a leader of the first to join."""
    trial = Tree(replace(frame.tree.army, detachments=()), frame.tree.game)
    empty = trial.add_detachment(
        trial.add_detachment(trial.root, frame.offer, "outer"), kind, "inner"
    )
    node = trial.add(empty, unit, 1, "unit")
    return any(map(node.has_trait, _needed_slots(kind)))


def has_room(detachment: Node, field: str) -> bool:
    limits = (
        limit for limit in detachment.offer.limits if (limit.type, limit.field) == ("max", field)
    )
    bounds = filter(None, (bound(limit, detachment) for limit in limits))
    return all(found.actual < found.allowed for found in bounds)
