"""Edits that choose from the game's data. Each returns a new list."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.army.model import MAX_DEPTH, Army, ArmyDetachment, Pick
from rules.catalogue.game import Game
from rules.catalogue.offers import EntryOffer, find_detachment
from rules.editing.battle_size import with_battle_size
from rules.editing.defaults import change_by, fill, filler, in_step, stand_in, top_up
from rules.editing.working_tree import WorkingTree, check_count, held, number_held
from rules.errors import InputError
from rules.numbers import Number
from rules.tree import fields
from rules.tree.bounds import local_range
from rules.tree.nodes import DETACHMENT, PICK, Node
from rules.tree.sizes import main_model, size, size_holder


class Added(NamedTuple):
    army: Army
    ref: str


def new_army(game: Game, faction: str, name: str = "", limit: Number | None = None) -> Army:
    """A list to start from. Where detachments are free frames for units, it has the first."""
    head = game.faction(faction)
    book = game.book(head.key)
    points = book.points_type.id
    limits = {t.id: t.default_limit for t in book.cost_types.values() if t.default_limit > 0}
    limits.pop(points, None)
    if limit:
        limits[points] = limit
    army = Army(game=game.info.slug, faction=head.key, name=name, limits=limits)
    tree = WorkingTree(army, game).tree
    first = next(
        (o for o in book.detachments if not fields.is_hidden(tree.absent(tree.root, o))), None
    )
    if first is None or first.squads or first.costs.get(points):
        return army
    return with_battle_size(add_detachment(army, game, head.key, first.path).army, game)


def add_detachment(army: Army, game: Game, faction: str, key: str, parent_ref: str = "") -> Added:
    working = WorkingTree(army, game)
    tree = working.tree
    parent = working.node(parent_ref) if parent_ref else tree.root
    book = tree.book_of(faction if faction in army.gone_factions else game.faction(faction).key)
    offer = find_detachment(tree.detachments_for(parent, book), key)
    if offer is None or sum(1 for _ in parent.ancestors()) > MAX_DEPTH // 2:
        raise InputError(f"{book.faction.name} has no such detachment to add here.")
    node = tree.add_detachment(parent, offer, working.new_ref("d"))
    # Allies mostly share one trait, so a new one starts with that of the last.
    kin = (f.part for f in reversed(tree.detachments) if f.faction == node.faction)
    trait = next(
        (part.trait for part in kin if isinstance(part, ArmyDetachment) and part.trait), ""
    )
    node.part = ArmyDetachment(
        ref=node.ref, key=offer.path, name=offer.name, faction=node.faction, trait=trait
    )
    fill(working, node)
    return Added(working.army(), node.ref)


def _offer(parent: Node, key: str) -> EntryOffer:
    offer = parent.menu.get(key)
    if offer is None:
        raise InputError(f"{parent.title} has no such unit or option.")
    return offer


def add_pick(army: Army, game: Game, parent_ref: str, key: str) -> Added:
    """One more of a unit, or of an option for each model, whatever the limits say."""
    working = WorkingTree(army, game)
    parent = working.node(parent_ref)
    offer = _offer(parent, key)
    change_by(working, parent, offer, parent.number * offer.step)
    return Added(working.army(), held(parent, offer)[-1].ref)


def set_count(army: Army, game: Game, ref: str, count: int) -> Army:
    """Set the number of one pick, in all. At 0 it is removed."""
    working = WorkingTree(army, game)
    node = working.node(ref)
    if node.role is not PICK or node.parent is None:
        raise InputError(f"{node.title} is a detachment, and has no count.")
    left = number_held(node.parent, node.offer) - node.number + count
    too_few = count < node.number and left < node.parent.number
    _refuse_if_innate(node.parent, node.offer.innate and too_few, node.title)
    working.chosen |= {(node.parent, offer) for offer in (node.offer, *node.offer.groups)}
    with in_step(working, node.unit):
        working.renumber(node, count)
    return working.army()


def _refuse_if_innate(parent: Node, removing: bool, name: str) -> None:
    if removing:
        raise InputError(f"{name} cannot be removed: {parent.title} always has it.")


def set_option(
    army: Army, game: Game, parent_ref: str, key: str, count: int, relative: bool = False
) -> Army:
    """Set how many of an option a pick has, as a player means it.

    A choice in a pick-one group replaces the last one, a special model replaces a plain one,
    and a group that is full, or would fall short, gives or takes its default.
    """
    working = WorkingTree(army, game)
    parent = working.node(parent_ref)
    offer = _offer(parent, key)
    if parent.role is DETACHMENT:
        raise InputError(f"{offer.name} is a unit, not an option.")
    had = number_held(parent, offer)
    change = max(count * offer.step, -had) if relative else count - had
    check_count(had + change, offer.name)
    _refuse_if_innate(
        parent, offer.innate and change < 0 and had + change < parent.number, offer.name
    )
    working.chosen.add((parent, offer))
    with in_step(working, parent.unit):
        plain = main_model(parent) if offer in parent.menu.models else None
        before = {group: number_held(parent, group) for group in offer.groups}
        change_by(working, parent, offer, change)
        if plain and plain is not offer and set(plain.groups[:1]) == set(offer.groups[:1]):
            _trade_models(working, parent, plain, -change)
        for group in reversed(offer.groups):
            if change > 0:
                _make_room(working, parent, group, offer, before[group])
            elif change < 0:
                top_up(working, parent, group)
    return working.army()


def _trade_models(working: WorkingTree, parent: Node, plain: EntryOffer, change: int) -> None:
    fewest, most = local_range(stand_in(parent, plain))
    have = number_held(parent, plain)
    if change < 0:
        change_by(working, parent, plain, max(change, min(fewest - have, 0)))
    elif have:
        change_by(
            working, parent, plain, change if most is None else max(min(change, most - have), 0)
        )


def _make_room(
    working: WorkingTree, parent: Node, group: EntryOffer, newcomer: EntryOffer, before: int
) -> None:
    most = local_range(parent.group(group))[1]
    if most is None or number_held(parent, group) <= most:
        return
    others = list(dict.fromkeys(c.entry for c in held(parent, group) if c.offer is not newcomer))
    default = filler(working, parent, group)
    if most == parent.number:
        leaving = sorted(others, key=lambda offer: offer is not default)
    else:
        leaving = [offer for offer in others if offer is default]
        most = max(most, before)  # a group that was too full already is the player's to repair
    for offer in leaving:
        excess = number_held(parent, group) - most
        spare = number_held(parent, offer) - local_range(stand_in(parent, offer))[0]
        change_by(working, parent, offer, -max(min(excess, spare), 0))


def resize(working: WorkingTree, unit: Node, wanted: int) -> bool:
    """Bring a unit to a size by the number of its plain models. False if that cannot be done."""
    holder = size_holder(unit)
    plain = main_model(holder) if holder else None
    change = wanted - size(unit)
    if not change:
        return True
    if not holder or not plain or (holder, plain) in working.chosen:
        return False
    if number_held(holder, plain) + change < 0:
        return False
    working.chosen |= {(holder, offer) for offer in (plain, *plain.groups)}
    with in_step(working, unit):
        change_by(working, holder, plain, change)
    return True


def set_size(army: Army, game: Game, ref: str, wanted: int, relative: bool = False) -> Army:
    working = WorkingTree(army, game)
    unit = working.node(ref)
    if not isinstance(unit.part, Pick):
        raise InputError(f"{unit.title} is a detachment, and has no size to set.")
    wanted += size(unit) if relative else 0
    check_count(wanted, f"models in {unit.title}")
    if not resize(working, unit, wanted):
        reason = "remove its special models first" if size_holder(unit) else "it is a single model"
        raise InputError(f"{unit.title} cannot have a size of {wanted}: {reason}.")
    unit.part = replace(unit.part, stated_size=None)
    return working.army()


def split(army: Army, game: Game, ref: str) -> Added:
    """Take one model out of a stack, with its share of the options, so that it can differ."""
    working = WorkingTree(army, game)
    stack = working.node(ref)
    if stack.role is not PICK or stack.parent is None or stack.number < 2:
        raise InputError(f"{stack.title} is not a stack of several models.")
    single = working.add(stack.parent, stack.offer, 1)
    _hand_over(working, stack, single)
    working.tree.renumber(stack, stack.number - 1)
    return Added(working.army(), single.ref)


def _hand_over(working: WorkingTree, giver: Node, taker: Node) -> None:
    """Move to `taker` its share of what is under `giver`. Together they keep all of it."""
    for child in list(giver.children):
        if share := child.number * taker.number // giver.number:
            _hand_over(working, child, working.add(taker, child.offer, share))
            working.tree.renumber(child, child.number - share)
