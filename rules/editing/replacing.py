"""Putting something that the data has in the place of what has gone."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.army.model import Army, ArmyDetachment, Part, Pick, walk
from rules.catalogue.game import Game
from rules.editing import arranging
from rules.editing.carrying import carry_over, carry_pick
from rules.editing.defaults import fill
from rules.editing.picking import resize
from rules.editing.suggesting import key_of, on_offer
from rules.editing.working_tree import WorkingTree
from rules.errors import InputError
from rules.tree.nodes import DETACHMENT
from rules.tree.sizes import size_range
from rules.tree.tree import Tree


class Replaced(NamedTuple):
    army: Army
    # The names of the options that the replacement has no place for.
    left_out: list[str]


def with_parts(army: Army, change: Callable[[Part], Part]) -> Army:
    """The list with every detachment and pick passed through `change`."""

    def pick(part: Pick) -> Pick:
        changed = change(part)
        assert isinstance(changed, Pick)
        return replace(changed, picks=tuple(map(pick, changed.picks)))

    def detachment(part: ArmyDetachment) -> ArmyDetachment:
        changed = change(part)
        assert isinstance(changed, ArmyDetachment)
        picks, detachments = map(pick, changed.picks), map(detachment, changed.detachments)
        return replace(changed, picks=tuple(picks), detachments=tuple(detachments))

    return replace(army, detachments=tuple(map(detachment, army.detachments)))


def replace_part(army: Army, game: Game, ref: str, key: str) -> Replaced:
    """The part keeps its ref, name, notes and ties, and the options that its replacement has."""
    old, node = arranging.find(army, ref), Tree(army, game).by_ref[ref]
    if node.known:
        raise InputError(f"{node.title} is in the data, and needs no replacement.")
    offer = next((offer for offer in on_offer(node) if key_of(offer) == key), None)
    if offer is None:
        raise InputError(f"The data has no such replacement for {node.title}.")
    assert node.parent is not None
    new = replace(old, key=key)
    if isinstance(new, Pick):
        new = carry_pick(replace(new, stated_size=None, stated_costs=()), node.parent.menu)
    army = with_parts(army, lambda part: new if part.ref == ref else part)
    working = WorkingTree(carry_over(army, game) if node.role is DETACHMENT else army, game)
    node = working.node(ref)
    left_out = []
    if node.role is not DETACHMENT:
        for option in list(node.descendants()):
            if not option.known and option.ref in working.tree.by_ref:
                left_out += [part.label or part.name for part in _with_options(option.part)]
                working.renumber(option, 0)
    fill(working, node)
    if old.instead and old.instead.size and node.role is not DETACHMENT:
        fewest, most = size_range(node)
        resize(working, node, max(fewest, min(old.instead.size, most or old.instead.size)))
    kept = {option.offer.name for option in node.descendants()}
    return Replaced(working.army(), [name for name in dict.fromkeys(left_out) if name not in kept])


def _with_options(part: Part | None) -> list[Part]:
    return [part, *walk(part)] if part else []


def replace_faction(army: Army, game: Game, gone: str, faction: str) -> Army:
    """What the new faction has under the same id or name is taken up. The rest stays, marked."""
    used = {
        army.faction,
        *(part.faction for part in walk(army) if isinstance(part, ArmyDetachment)),
    }
    if gone in game.heads or gone not in used:
        raise InputError("The list has no such faction to replace.")
    key = game.faction(faction).key

    def moved(part: Part) -> Part:
        is_theirs = isinstance(part, ArmyDetachment) and part.faction == gone
        return replace(part, faction=key) if is_theirs else part

    army = replace(with_parts(army, moved), faction=key if army.faction == gone else army.faction)
    return carry_over(army, game)
