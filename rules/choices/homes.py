"""Finding a unit its place, in a game that keeps units in free detachments such as regiments."""

from collections.abc import Iterator

from rules.army.model import Army
from rules.catalogue.offers import DetachmentOffer, Offer
from rules.editing.applying import Applied, apply
from rules.editing.edits import AddDetachment, AddUnit
from rules.evaluation.evaluator import evaluate
from rules.tree import fields
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.terms import is_character


def needs_a_leader(offer: Offer) -> bool:
    return isinstance(offer, DetachmentOffer) and any(s.minimums for s in offer.slots.values())


def frames_inside(detachment: Node) -> list[DetachmentOffer]:
    """The kinds of detachment that are added to this one empty and free, or that it has so."""
    tree, present = detachment.tree, {inner.offer for inner in detachment.detachments}
    return [
        offer
        for offer in tree.detachments_for(detachment, detachment.offer.book)
        if not (offer.squads or offer.costs.get(tree.points_type))
        if offer in present or not fields.is_hidden(tree.absent(detachment, offer))
    ]


def homes_inside(detachment: Node) -> list[DetachmentOffer]:
    """Those frames that take units which the detachment itself does not. The led ones are first."""
    slots = getattr(detachment.offer, "slots", {})
    if not getattr(detachment.offer, "detachments", ()):
        return []
    found = (offer for offer in frames_inside(detachment) if offer.slots.keys() - slots.keys())
    return sorted(found, key=lambda offer: not needs_a_leader(offer))


def _places(parent: Node, unit: Node) -> Iterator[Node | DetachmentOffer]:
    """The likeliest first: a character leads a detachment, and others follow the last leader."""
    for kind in homes_inside(parent):
        if kind.offers(unit.primary):
            present = [inner for inner in reversed(parent.detachments) if inner.offer is kind]
            if needs_a_leader(kind) and is_character(unit):
                yield from (inner for inner in present if not inner.children)
                yield kind
                yield from (inner for inner in present if inner.children)
            else:
                yield from present
                yield from () if present or needs_a_leader(kind) else [kind]


def _added(army: Army, parent: Node, place: Node | DetachmentOffer, key: str) -> Applied:
    game = parent.tree.game
    if isinstance(place, Node):
        return apply(army, game, AddUnit(place.ref, key))
    army, ref, _ = apply(army, game, AddDetachment(parent.ref, place.path, parent.faction))
    return apply(army, game, AddUnit(ref, key))


def add_unit(report: Report, parent_ref: str, key: str) -> Applied:
    """To that detachment, or if it has no slot for the unit, to the one inside it that suits."""
    parent = report.tree.by_ref.get(parent_ref)
    offer = parent.menu.get(key) if parent and parent.detachment is parent else None
    tried: list[tuple[int, Applied]] = []
    if parent and offer and not is_offered(parent, offer.primary):
        had = sum(finding.severity == "error" for finding in report.findings)
        for place in _places(parent, report.tree.absent(parent, offer)):
            added = _added(report.army, parent, place, key)
            errors = sum(f.severity == "error" for f in evaluate(added.army, report.game).findings)
            tried.append((errors, added))
            if errors <= had:
                break
    if tried:
        return min(tried, key=lambda pair: pair[0])[1]
    return apply(report.army, report.game, AddUnit(parent_ref, key))
