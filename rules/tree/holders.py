"""What a limit on a trait or a slot counts: units, options, detachments and their squads."""

from rules.catalogue.logic import Limit
from rules.catalogue.offers import DetachmentOffer
from rules.tree import tally
from rules.tree.nodes import PICK, Node


def _is_counted_with_unit(node: Node, trait: str, scope: Node) -> bool:
    """Whether it is a model of something inside `scope` that has the trait too."""
    parent = node.parent
    if parent is None or parent.role is not PICK:
        return False
    if node.kind not in ("model", "crew") and node.offer not in parent.menu.models:
        return False
    for above in node.ancestors():
        if above is scope or above.role is not PICK:
            break
        if trait in above.keys:
            return True
    return False


def _in_detachment(detachment: Node, trait: str) -> int:
    """One if it has the trait, and else the number of its squads that do."""
    if trait in detachment.traits:
        return 1
    squads = detachment.offer.squads if isinstance(detachment.offer, DetachmentOffer) else ()
    return sum(s.count for s in squads if any(link.target == trait for link in s.traits))


def _detachments(limit: Limit, slot: Node, scope: Node) -> list[Node]:
    # A limit that is written on a detachment's slot is about the units that fill it.
    if not any(limit is own for own in slot.offer.parts[0].limits):
        return []
    return tally.detachments_in(scope, limit.child_forces)


def members(limit: Limit, slot: Node, scope: Node) -> list[Node]:
    trait = slot.offer.id
    picks = tally.members(scope, trait, limit.deep, limit.child_forces)
    return [
        *(
            detachment
            for detachment in _detachments(limit, slot, scope)
            if _in_detachment(detachment, trait)
        ),
        *(pick for pick in picks if not _is_counted_with_unit(pick, trait, scope)),
    ]


def count(limit: Limit, slot: Node, scope: Node) -> int:
    trait, memo = slot.offer.id, scope.tree.memo
    question = ("holders", scope, trait, id(limit))
    if question not in memo:
        total = tally.count(scope, trait, limit.deep, limit.child_forces)
        # The index answers alone unless something inside a unit has the trait.
        if total > tally.count(scope, trait, False, limit.child_forces):
            picks = tally.members(scope, trait, True, limit.child_forces)
            total -= sum(pick.number for pick in picks if _is_counted_with_unit(pick, trait, scope))
        detachments = _detachments(limit, slot, scope)
        memo[question] = total + sum(
            _in_detachment(detachment, trait) for detachment in detachments
        )
    return memo[question]


def adds(candidate: Node, limit: Limit, slot: Node, scope: Node) -> int:
    """By how much one more of `candidate`, which has the trait, would raise the count."""
    if candidate.kind != "detachment":
        return int(not _is_counted_with_unit(candidate, slot.offer.id, scope))
    # In any narrower scope, a new detachment starts a count of its own.
    in_army = limit.scope in ("roster", "primary-catalogue")
    return _in_detachment(candidate, slot.offer.id) if in_army else 0


def traits_of(node: Node) -> list[str]:
    """Its own traits, and those of a detachment's squads."""
    squads = node.offer.squads if isinstance(node.offer, DetachmentOffer) else ()
    return list(dict.fromkeys([*node.traits, *(t.target for s in squads for t in s.traits)]))
