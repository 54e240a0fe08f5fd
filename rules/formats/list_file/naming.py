"""Finding the entry that a name means."""

from msgspec.structs import replace

from rules.catalogue.lookup import named
from rules.catalogue.offers import EntryOffer
from rules.editing.defaults import stand_in
from rules.editing.working_tree import number_held
from rules.formats.list_file.schema import PickSpec
from rules.tree import fields
from rules.tree.bounds import local_range
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, Node
from rules.words import fold


def in_slot(node: Node, slot: str) -> bool:
    return fold(node.offer.book.trait_name(node.primary)) == fold(slot)


def best_entry(parent: Node, spec: PickSpec, current: Node | None = None) -> EntryOffer | None:
    """Among namesakes: the one in the stated slot, that is available, fits the options, has room.

    `current` is the pick that the name has been taken for so far.
    """
    candidates = named(parent.menu.leaves, spec.name)
    if len(candidates) < 2:
        return candidates[0] if candidates else None

    def has_room(offer: EntryOffer) -> bool:
        most = local_range(stand_in(parent, offer))[1]
        mine = current and (current.offer is offer or offer in current.offer.groups)
        return most is None or number_held(parent, offer) - (1 if mine else 0) < most

    def merit(offer: EntryOffer) -> tuple[object, ...]:
        taken = current is not None and current.offer is offer
        node = current if current and taken else parent.tree.absent(parent, offer)
        names = (option if isinstance(option, str) else option.name for option in spec.options)
        return (
            in_slot(node, spec.slot) if spec.slot else False,
            (parent.role is not DETACHMENT or is_offered(parent, node.primary))
            and not fields.is_hidden(node),
            sum(bool(named(offer.menu.leaves, name)) for name in names),
            all(map(has_room, (offer, *offer.groups))),
            taken,
        )

    return max(candidates, key=merit)


def under_models(unit: EntryOffer, options: list[PickSpec]) -> list[PickSpec]:
    """Some data keeps a character's options on a model inside it, which has the same name."""
    model = next((o for o in named(unit.menu.leaves, unit.name) if o.written_range == (1, 1)), None)
    moved = [
        option
        for option in options
        if model and not option.id
        if not named(unit.menu.leaves, option.name) and named(model.menu.leaves, option.name)
    ]
    if not (model and moved):
        return options
    rest = [option for option in options if option not in moved]
    holder = next((o for o in rest if named([model], o.name)), None) or PickSpec(name=model.name)
    others = [option for option in rest if option is not holder]
    return [replace(holder, options=[*holder.options, *moved]), *others]
