"""Making an edit. The forms, the planner and the readers all come through here."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from rules.army.model import Army, ArmyDetachment, OwnLine, Waiver, walk
from rules.catalogue.game import Game
from rules.editing import arranging, confirming, edits, house_rules, picking, replacing
from rules.editing.battle_size import sized_for
from rules.errors import InputError


class Applied(NamedTuple):
    army: Army
    # The detachment, unit or option that it made, if any.
    ref: str = ""
    # The names of the options that a replacement has no place for.
    left_out: tuple[str, ...] = ()


def apply(army: Army, game: Game, edit: edits.Edit) -> Applied:
    """Raises InputError if the edit cannot be made. Breaking a rule is no reason for that."""
    match edit:
        case edits.SetOption(ref, key, step, count):
            amount = step if count is None else count
            army = picking.set_option(army, game, ref, key, amount, relative=count is None)
            made = [pick.ref for pick in arranging.find(army, ref).picks if pick.key == key]
            return Applied(army, made[-1] if made else "")
        case edits.AddUnit(ref, key, kit):
            add = (
                arranging.insert(army, ref, kit) if kit else picking.add_pick(army, game, ref, key)
            )
            return Applied(*add)
        case edits.AddDetachment(ref, key, faction):
            return Applied(*picking.add_detachment(army, game, faction, key, ref))
        case edits.Split(ref):
            return Applied(*picking.split(army, game, ref))
        case edits.Duplicate(ref):
            return Applied(*arranging.duplicate(army, ref))
        case edits.Replace(ref, key):
            army, left_out = replacing.replace_part(army, game, ref, key)
            return Applied(army, ref, tuple(left_out))
        case edits.SetSize(ref, step, count):
            amount = step if count is None else count
            army = picking.set_size(army, game, ref, amount, relative=count is None)
        case edits.SetCount(ref, step, count):
            if count is None:
                count = getattr(arranging.find(army, ref), "count", 0) + step
            army = picking.set_count(army, game, ref, count)
        case edits.Remove(ref) if _is_option(army, ref):
            army = picking.set_count(army, game, ref, 0)
        case edits.Remove(ref):
            army = arranging.remove(army, ref)
        case edits.Reorder(ref, past):
            army = arranging.move(army, ref, past)
        case edits.Transfer(ref, to):
            army = arranging.transfer(army, ref, to)
        case edits.Rename(ref, name):
            army = arranging.rename(army, ref, name)
        case edits.Annotate(ref, notes):
            army = arranging.annotate(army, ref, notes)
        case edits.SetTrait(ref, key):
            army = arranging.set_trait(army, ref, key)
        case edits.Pair(ref, key, to):
            army = arranging.relate(army, key, ref, to)
        case edits.Lock(ref, on):
            if _is_option(army, ref):
                name = arranging.find(army, ref).name
                raise InputError(f"{name} is an option. Lock its unit instead.")
            army = arranging.lock(army, ref, on)
        case edits.ReplaceFaction(_, gone, faction):
            army = replacing.replace_faction(army, game, gone, faction)
        case edits.Confirm(ref, code):
            army = confirming.confirm(army, ref, code)
        case edits.SetLimit(cost_type, limit, picks_size):
            army = arranging.set_limit(army, cost_type, limit)
            army = sized_for(army, game, limit) if picks_size else army
        case edits.SetTrigger(name, chances):
            army = arranging.set_trigger(army, name, chances)
        case edits.AddLine(line):
            army = house_rules.add_line(army, line)
        case edits.RemoveLine(line):
            army = house_rules.remove_line(army, line)
        case edits.Waive(waiver):
            army = house_rules.waive(army, waiver)
        case edits.Withdraw(waiver):
            army = house_rules.withdraw(army, waiver)
        case _:
            assert_never(edit)
    return Applied(army)


def apply_all(army: Army, game: Game, made: Iterable[edits.Edit]) -> Army:
    for edit in made:
        army = apply(army, game, edit).army
    return army


def with_house_rules(
    army: Army, game: Game, lines: Iterable[OwnLine], waivers: Iterable[Waiver]
) -> Army:
    """Adds those that a file gives."""
    return apply_all(army, game, [*map(edits.AddLine, lines), *map(edits.Waive, waivers)])


def _is_option(army: Army, ref: str) -> bool:
    holders = (part for part in walk(army) if not isinstance(part, ArmyDetachment))
    return any(pick.ref == ref for holder in holders for pick in holder.picks)
