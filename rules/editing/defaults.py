"""What a pick starts with, and keeping its compulsory options in step as it changes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.army.model import Pick
from rules.catalogue.offers import EntryOffer
from rules.editing.working_tree import WorkingTree, held, number_held
from rules.tree import fields
from rules.tree.bounds import bound, bounds, local_range
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, GROUP, ROSTER, Node
from rules.tree.sizes import default_member, main_model

# One minimum can raise another, as when each model needs a weapon.
_MAX_ROUNDS = 4

Range = tuple[int, int | None]


def stand_in(parent: Node, offer: EntryOffer) -> Node:
    """A node through which to ask about an option or group, picked or not."""
    if offer.is_group:
        return parent.group(offer)
    picked = next((child for child in parent.children if child.offer is offer), None)
    return picked or parent.tree.absent(parent, offer)


def change_by(working: WorkingTree, parent: Node, offer: EntryOffer, change: int) -> None:
    """Add copies of an option, each with its defaults, or take some away.

    Where its picks differ, the largest stack is the rank and file, and is the one that changes.
    """
    nodes = sorted(held(parent, offer), key=lambda node: node.number)
    if change < 0:
        for node in reversed(nodes):
            taken = min(node.number, -change)
            if taken:
                working.renumber(node, node.number - taken)
                change += taken
    elif (
        offer.instanced
        and parent.number == 1
        and (offer.root or not nodes or nodes[-1].number == 1)
    ):
        # A copy beyond the stacks that the data starts with gets none of their special options.
        stacks = len(offer.default_amount)
        for _ in range(change):
            fill(
                working,
                working.add(parent, offer, 1),
                (stacks, stacks + 1) if nodes and stacks > 1 else (0, 1),
            )
    elif nodes and change:
        working.renumber(nodes[-1], nodes[-1].number + change)
    elif change:
        fill(working, working.add(parent, offer, change))


def fill(
    working: WorkingTree, parent: Node, stack: tuple[int, int] = (0, 1), extras: bool = True
) -> None:
    """Give a new pick or detachment its compulsory and default contents.

    `stack` says which of how many stacks of its kind it is. Without `extras`, it gets nothing that
    the data merely suggests.
    """
    starters = fields.starters(parent)
    if not starters:
        return
    named = list(parent.children)
    named_groups = {g for child in named for g in child.offer.groups[-1:]}
    for offer in starters if extras else ():
        if offer.starts_picked and not offer.is_group:
            displaced = any(g in named_groups for g in offer.groups[-1:]) and not offer.minimums
            if not displaced and not _is_crowded_out(parent, offer, named):
                _start(working, parent, offer, stack)
    for _ in range(_MAX_ROUNDS):
        if not sum([top_up(working, parent, offer) for offer in starters]):
            break
    if parent.unit is parent and parent.role is not DETACHMENT:
        # A minimum on one model can depend on what a later model was given.
        for part in list(parent.descendants()):
            for offer in part.menu.starters:
                if offer.effects:
                    top_up(working, part, offer)


def _is_crowded_out(parent: Node, offer: EntryOffer, named: list[Node]) -> bool:
    """Whether what is named in other subgroups fills a group around a default."""
    for group in offer.groups:
        taken = sum(child.number for child in named if group in child.offer.groups)
        most = local_range(parent.group(group))[1] if taken else None
        if most is not None and taken >= most:
            return True
    return False


def _start(working: WorkingTree, parent: Node, offer: EntryOffer, stack: tuple[int, int]) -> None:
    node = stand_in(parent, offer)
    if node.number or (parent, offer) in working.chosen or not _on_offer(parent, node):
        return
    index, stacks = stack
    amounts = list(offer.default_amount or (0,))
    if stacks > 1 and amounts[1:]:
        amounts = amounts[index : index + 1] or [0]
    elif amounts[1:] and offer not in parent.menu.models:
        amounts = amounts[:1]
    amounts[0] = int(fields.number(node, "defaultAmount", amounts[0]))
    if amounts[0] > 1 and not amounts[1:] and _has_stacks(offer, amounts[0]):
        amounts = [1] * amounts[0]
    for position, amount in enumerate(amounts):
        # A stack of nine gets one champion, if that is all that its unit may have.
        number = (
            amount * parent.number if parent.number == 1 else _fitting(node, amount * parent.number)
        )
        if number > 0:
            fill(working, working.add(parent, offer, number), (position, len(amounts)))


def _has_stacks(offer: EntryOffer, stacks: int) -> bool:
    """Whether its options say how each of so many starts, though it is one stack itself."""
    return any(len(option.default_amount) == stacks for option in offer.menu.plain_leaves)


def _fitting(node: Node, number: int) -> int:
    caps = (found for found in bounds(node) if found.limit.type == "max" and not found.cost_type)
    return min(
        [number, *(int(cap.allowed) - int(cap.actual) for cap in caps if cap.scope is node.unit)]
    )


def _on_offer(parent: Node, node: Node) -> bool:
    slotted = parent.role is not DETACHMENT or is_offered(parent, node.primary)
    return slotted and not fields.is_hidden(node)


def _shortfall(parent: Node, node: Node) -> int:
    if node.offer.innate:
        return parent.number - node.number
    missing = 0
    for limit in node.offer.minimums:
        found = bound(limit, node) if limit.field == "selections" and not limit.percent else None
        if found is None or (found.scope is node and node.role is not GROUP):
            continue
        # An option that the army needs somewhere is not needed in this very unit.
        if parent.role is DETACHMENT or found.scope.role not in (DETACHMENT, ROSTER):
            missing = max(missing, math.ceil(found.allowed) - int(found.actual))
    return missing


def top_up(working: WorkingTree, parent: Node, offer: EntryOffer) -> bool:
    """Meet the minimum of an option, or of a group where there is one plain way to."""
    if (parent, offer) in working.chosen:
        return False
    if offer.groups and fields.is_hidden(parent.group(offer.groups[-1])):
        return False
    node = stand_in(parent, offer)
    missing = _shortfall(parent, node)
    if missing <= 0 or not _on_offer(parent, node):
        return False
    member = filler(working, parent, offer) if offer.is_group else offer
    if member is None:
        return False
    if member is not offer and (most := local_range(stand_in(parent, member))[1]) is not None:
        missing = min(missing, most - number_held(parent, member))
    if missing > 0:
        change_by(working, parent, member, missing)
    return missing > 0


def filler(working: WorkingTree, parent: Node, group: EntryOffer) -> EntryOffer | None:
    """The option that makes up a group's numbers: its default, its only one, or its plain model."""
    default = default_member(parent, group)
    if default is None or not _on_offer(parent, stand_in(parent, default)):
        shown = [leaf for leaf in group.leaves if _on_offer(parent, stand_in(parent, leaf))]
        models = [leaf for leaf in shown if leaf in parent.menu.models]
        default = shown[0] if len(shown) == 1 else main_model(parent, models)
    return None if (parent, default) in working.chosen else default


def _ranges(unit: Node) -> dict[tuple[Node, EntryOffer], Range | None]:
    """The limits in a unit that its other choices can move. None stands for hidden."""
    ranges: dict[tuple[Node, EntryOffer], Range | None] = {}
    for parent in (unit, *unit.descendants()):
        picked = (child.entry for child in parent.children if child.known)
        for offer in dict.fromkeys([*fields.starters(parent), *filter(_is_automatic, picked)]):
            if (
                offer.effects
                or any(group.can_hide for group in offer.groups)
                or _is_automatic(offer)
            ):
                hidden = offer.groups and fields.is_hidden(parent.group(offer.groups[-1]))
                node = None if hidden else stand_in(parent, offer)
                shown = node is not None and not fields.is_hidden(node)
                ranges[parent, offer] = local_range(node) if node and shown else None
    return ranges


def _is_automatic(offer: EntryOffer) -> bool:
    return any(limit.automatic for limit in offer.limits)


@contextmanager
def in_step(working: WorkingTree, unit: Node) -> Iterator[None]:
    """After the change inside, follow the limits that it moved: one more model, one more gun."""
    if isinstance(unit.part, Pick) and unit.part.stated_size is not None:
        # Once a unit is edited, the size that a file gave for it is out of date.
        unit.part = replace(unit.part, stated_size=None)
    before = _ranges(unit)
    yield
    for _ in range(_MAX_ROUNDS):
        if unit.ref not in working.tree.by_ref:
            return
        after = _ranges(unit)
        moved = [
            (place, before.get(place, now), now)
            for place, now in after.items()
            if now != before.get(place, now) or _is_automatic(place[1])
        ]
        if not sum([_follow(working, *place, was, now) for place, was, now in moved]):
            return
        before = after


def _follow(
    working: WorkingTree, parent: Node, offer: EntryOffer, was: Range | None, now: Range | None
) -> bool:
    if (parent, offer) in working.chosen or parent.ref not in working.tree.by_ref:
        return False
    if now is not None and top_up(working, parent, offer):
        return True
    # Only what was put there for the player is taken away for them.
    if not (_is_automatic(offer) and now) and not (was and was[0]):
        return False
    most = now[1] if now else 0
    excess = 0 if most is None else number_held(parent, offer) - most
    if excess <= 0:
        return False
    member = offer
    if offer.is_group:
        kinds = {child.entry for child in held(parent, offer)}
        plain = kinds.pop() if len(kinds) == 1 and now else filler(working, parent, offer)
        if plain is None or (parent, plain) in working.chosen or not held(parent, plain):
            return False
        member = plain
    change_by(working, parent, member, -excess)
    return True
