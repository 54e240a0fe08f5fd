"""An edit in words, for the history and the toast."""

from typing import assert_never

from armybuilder.lists.store import Saved
from rules.army.model import Army
from rules.editing import edits
from rules.editing.applying import Applied
from rules.editing.arranging import find
from rules.editing.working_tree import number_held
from rules.numbers import pretty
from rules.tree.sizes import size
from rules.words import listing


def _name(army: Army, ref: str) -> str:
    if not ref:
        return "the list"
    part = find(army, ref)
    return part.label or part.name


def _from_to(had: int, step: int, count: int | None) -> str:
    return f"from {had} to {max(had + step, 0) if count is None else count}"


def summary(edit: edits.Edit, before: Saved, after: Applied) -> str:
    army = before.army
    name = _name(army, getattr(edit, "ref", ""))
    match edit:
        case edits.AddUnit() | edits.AddDetachment():
            return f"Added {_name(after.army, after.ref)}"
        case edits.Split():
            return f"Split off one {_name(after.army, after.ref)}"
        case edits.Duplicate():
            return f"Duplicated {name}"
        case edits.SetOption(ref, key, step, count):
            parent = before.tree.by_ref[ref]
            offer = parent.menu.get(key)
            assert offer
            change = _from_to(number_held(parent, offer), step * offer.step, count)
            return f"Changed {offer.name} in {name} {change}"
        case edits.SetSize(ref, step, count):
            change = _from_to(size(before.tree.by_ref[ref]), step, count)
            return f"Changed the size of {name} {change}"
        case edits.SetCount(ref, step, count):
            number = getattr(find(army, ref), "count", 0) + step if count is None else count
            return f"Changed the number of {name} to {number}"
        case edits.Remove():
            return f"Removed {name}"
        case edits.Reorder():
            return f"Moved {name}"
        case edits.Transfer(_, to):
            return f"Moved {name} to {_name(army, to)}"
        case edits.Rename():
            return f"Renamed {name}"
        case edits.Annotate():
            return f"Changed the notes of {name}"
        case edits.SetTrait():
            return f"Changed the trait of {name}"
        case edits.Pair(_, _, to):
            return f"Paired {name} with {_name(army, to)}" if to else f"Unpaired {name}"
        case edits.Lock(_, on):
            return f"Locked {name} against the planner" if on else f"Unlocked {name}"
        case edits.Replace(ref):
            left_out = f". Left out: {listing(after.left_out, most=30)}" if after.left_out else ""
            return f"Replaced {name} with {find(after.army, ref).name}{left_out}"
        case edits.ReplaceFaction(_, gone, faction):
            old, new = before.tree.book_of(gone).faction, before.game.faction(faction)
            return f"Replaced {old.name} with {new.name}"
        case edits.Confirm():
            return f"Confirmed how {name} was read"
        case edits.SetLimit(_, limit):
            return f"Changed the limit to {pretty(limit)}" if limit else "Removed the limit"
        case edits.SetTrigger(trigger, chances):
            return f"Switched {trigger} {'on' if any(chances) else 'off'}"
        case edits.AddLine():
            return f"Added {after.army.own_lines[-1].name} at your own price"
        case edits.RemoveLine(line):
            return f"Removed {line.name}"
        case edits.Waive():
            return "Waived a problem"
        case edits.Withdraw():
            return "Withdrew a waiver"
        case _:
            assert_never(edit)
