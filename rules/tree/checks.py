"""The checks that every game gets: the data's limits, what it hides, and its own messages."""

from collections.abc import Sequence

from rules.army.model import Pick
from rules.catalogue.effects import Effect
from rules.catalogue.logic import Limit
from rules.catalogue.offers import DetachmentOffer, Offer
from rules.tree import fields, wording
from rules.tree.bounds import Bound, bound
from rules.tree.conditions import times
from rules.tree.holders import traits_of
from rules.tree.nodes import ABSENT, DETACHMENT, ROSTER, Node
from rules.tree.problems import Problem
from rules.tree.reasons import why_hidden
from rules.tree.sizes import size, size_holder
from rules.tree.tree import Tree
from rules.tree.unknown import unknown_name
from rules.words import counted, listing


def is_offered(detachment: Node, primary: str) -> bool:
    """Whether a detachment takes units with this primary trait."""
    return not isinstance(detachment.offer, DetachmentOffer) or detachment.offer.offers(primary)


def effects_saying(node: Node, message: str) -> list[tuple[Effect, Node]]:
    """The effects, with their owners, that raise this error of the data's author."""
    return [
        (effect, owner)
        for effect, owner in fields.effects_on(node, "error")
        if times(effect, owner) and wording.author_message(effect.modifier.value, node) == message
    ]


def _lacks_slot(detachment: Node, primary: str) -> bool:
    if is_offered(detachment, primary):
        return False
    # Data that has no slots at all uses its primary traits only as headings.
    offer = detachment.offer
    assert isinstance(offer, DetachmentOffer)
    return bool(offer.slots or offer.squads) or primary in offer.book.slot_traits


class Checks:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._findings: list[Problem] = []
        # Each limit is raised once per scope, however many picks carry it.
        self._raised: set[tuple[int, Node, str]] = set()
        self._unchecked: dict[str, list[Node]] = {}

    def run(self) -> list[Problem]:
        tree = self._tree
        for detachment in tree.detachments:
            self._detachment(detachment)
        self._absent_detachments(tree.root)
        for note, nodes in self._unchecked.items():
            names = listing(dict.fromkeys(node.name for node in nodes))
            message = f"The data for {names} has {note}, which is not checked. Check it by hand."
            holders = tuple(node if node.ref else node.parent or node for node in nodes)
            self._findings.append(Problem("unchecked-rule", message, holders, "warning"))
        return self._findings

    def inside(self, unit: Node) -> list[Problem]:
        """Only what concerns the options of one unit."""
        self._absent(unit)
        self._picks(unit)
        return self._findings

    def _detachment(self, detachment: Node) -> None:
        offer = detachment.offer
        if isinstance(offer, DetachmentOffer):
            self._limits(detachment, offer.limits)
            self._notes(detachment)
            own = map(offer.book.trait_slot, traits_of(detachment))
            for slot in (*offer.slots.values(), *offer.book.required_traits, *own):
                if slot.limits or slot.speaks:
                    group = detachment.group(offer.slots.get(slot.id, slot))
                    self._limits(group, group.offer.limits)
                    self._notes(group)
            self._absent(detachment)
            self._absent_detachments(detachment)
        else:
            self._unknown(detachment)
        self._picks(detachment)

    def _unknown(self, node: Node) -> None:
        # A faction that has gone is one problem, however many units it had.
        if node.faction in self._tree.game.heads:
            self._findings.append(unknown_name(node))

    def _picks(self, parent: Node) -> None:
        groups: dict[Offer, None] = {}
        for node in parent.children:
            offer = node.offer
            if not node.known:
                self._unknown(node)
                continue
            if offer.limits:
                self._limits(node, offer.live_limits)
            self._notes(node)
            self._availability(node, parent)
            self._trait_limits(node, parent)
            if offer.groups:
                groups.update(dict.fromkeys(offer.groups))
            if offer.menu.starters or offer.menu.deferred:
                self._absent(node)
            if node.children:
                self._picks(node)
            if isinstance(node.part, Pick) and node.part.stated_size is not None:
                self._stated_size(node, node.part.stated_size)
        for offer in groups:
            group = parent.group(offer)
            self._limits(group, offer.live_limits)
            self._notes(group)

    def _absent(self, parent: Node) -> None:
        """Check the minimums of what is not there."""
        present = {offer for node in parent.children for offer in (node.offer, *node.offer.groups)}
        for offer in fields.starters(parent):
            if offer in present or offer.innate or not (offer.is_group or offer.can_be_missed):
                continue
            if offer.groups and fields.is_hidden(parent.group(offer.groups[-1])):
                continue
            node = parent.group(offer) if offer.is_group else self._tree.absent(parent, offer)
            if parent.role is not DETACHMENT or is_offered(parent, node.primary):
                self._limits(node, offer.minimums)
                if offer.unchecked:
                    self._note_unchecked(node)

    def _absent_detachments(self, parent: Node) -> None:
        present = {detachment.offer.id for detachment in parent.detachments}
        for offer in self._tree.detachments_for(parent, parent.offer.book):
            if offer.minimums and offer.id not in present:
                self._limits(self._tree.absent(parent, offer), offer.minimums)

    def _trait_limits(self, node: Node, parent: Node) -> None:
        book = node.offer.book
        if book.limited_traits.isdisjoint(node.traits):
            return
        slots = getattr(node.detachment.offer, "slots", {})
        for trait in node.traits:
            if trait in book.limited_traits and not (trait in slots and parent.role is DETACHMENT):
                slot = slots.get(trait) or book.trait_slot(trait)
                self._limits(parent.group(slot), book.traits[trait].limits)

    def _limits(self, node: Node, limits: Sequence[Limit]) -> None:
        for limit in limits:
            found = bound(limit, node)
            if found is None or found.actual == found.allowed:
                continue
            if found.too_many:
                self._raise("too-many", found)
            elif found.too_few:
                unborn = node.role is ABSENT and found.scope is node
                if not (unborn or node.offer.innate or fields.is_hidden(node)):
                    self._raise("too-few", found)

    def _raise(self, code: str, found: Bound) -> None:
        node, limit = found.node, found.limit
        identity = (id(limit), found.scope, found.key)
        # A limit on the number of detachments is found once on each of them.
        each = found.counts_detachments and node.role is DETACHMENT
        if identity in self._raised and not each:
            return
        self._raised.add(identity)
        members = [node] if each else found.members()
        if not each and (code == "too-few" or found.scope is node or not members):
            # What is missing is missing from a place, and those that are there are not at fault.
            start = node if found.scope.role is ROSTER else found.scope
            members = [above for above in (start, *start.ancestors()) if above.ref][:1]
        self._findings.append(
            Problem(
                code,
                wording.broken(found),
                tuple(members),
                source=(node.offer.declarer(limit), limit.id),
                rule=identity,
                gap=wording.distance(found.actual, found.allowed),
                cause=found,
            )
        )

    def _availability(self, node: Node, parent: Node) -> None:
        message = ""
        if (node.offer.can_hide or node.offer.groups or self._tree.broadcast_fields) and (
            hider := fields.hider(node)
        ):
            message = f"{wording.placed(node)} is not available{why_hidden(hider)}. Remove it."
        elif parent.role is DETACHMENT and _lacks_slot(parent, node.primary):
            slot = node.offer.book.trait_name(node.primary)
            message = (
                f"{parent.title} has no {slot} slot, so it cannot take {node.title}. "
                "Remove it, or move it to another detachment."
            )
        if message:
            source = (node.offer.id, "hidden")
            self._findings.append(Problem("unavailable", message, (node,), source=source))

    def _notes(self, node: Node) -> None:
        if node.offer.speaks or self._tree.broadcast_fields:
            holder = node if node.ref else node.parent or node
            for severity, text in fields.messages(node):
                message = wording.author_message(text, node)
                rule = (severity, message)
                self._findings.append(
                    Problem("data-rule", message, (holder,), severity, rule=rule, cause=node)
                )
            self._note_unchecked(node)

    def _note_unchecked(self, node: Node) -> None:
        for note in node.offer.unchecked:
            self._unchecked.setdefault(note, []).append(node)

    def _stated_size(self, node: Node, stated: int) -> None:
        actual = size(node)
        if stated != actual:
            message = (
                f"{node.title} has {counted(actual, 'model')}, but the list gives its size as "
                f"{stated}. Set its size to {actual}."
            )
            if stated > actual and not size_holder(node):
                message += " For several of it, give a count."
            code = "too-many" if stated > actual else "too-few"
            self._findings.append(Problem(code, message, (node,), gap=abs(stated - actual)))
