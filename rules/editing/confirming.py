"""Keeping what a reader left open with the list, and settling it. Each returns a new list."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from rules.army.model import Army, ArmyDetachment, Part, Pick, Unconfirmed, walk

_Holder = TypeVar("_Holder", Army, ArmyDetachment, Pick)


def with_unconfirmed(army: Army, notes: Iterable[Unconfirmed]) -> Army:
    """Adds them, leaving out any about a part that the list does not have."""
    every = dict.fromkeys((*army.unconfirmed, *notes))
    refs = {"", *(part.ref for part in walk(army))} if every else set()
    return replace(army, unconfirmed=tuple(note for note in every if note.ref in refs))


def confirm(army: Army, ref: str = "", code: str = "") -> Army:
    """Takes the list as it was read. `ref` narrows that to a part, and `code` to a problem."""
    kept = (n for n in army.unconfirmed if ref not in ("", n.ref) or code not in ("", n.code))
    army = replace(army, unconfirmed=tuple(kept))
    return _without_stated_costs(army, ref) if code in ("", "price-differs") else army


def _without_stated_costs(holder: _Holder, ref: str) -> _Holder:
    if isinstance(holder, Pick):
        if ref not in ("", holder.ref):
            return holder
        options = tuple(_without_stated_costs(option, "") for option in holder.picks)
        return replace(holder, stated_costs=(), picks=options)
    inner = {
        field: tuple(_without_stated_costs(part, ref) for part in getattr(holder, field))
        for field in ("picks", "detachments")
        if hasattr(holder, field)
    }
    return replace(holder, **inner)


def settle_edited(before: Army, after: Army) -> Army:
    """A player who changes a unit's models or options, or removes it, has settled it."""
    if not after.unconfirmed:
        return after
    old, new = ({part.ref: part for part in walk(army)} for army in (before, after))

    def stands(note: Unconfirmed) -> bool:
        was, now = old.get(note.ref), new.get(note.ref)
        # A detachment's name stays a guess whatever is put in it. Its price does not stay.
        if isinstance(was, ArmyDetachment) and note.points is None:
            return now is not None
        return _makeup(was) == _makeup(now)

    return replace(after, unconfirmed=tuple(filter(stands, after.unconfirmed)))


def _makeup(part: Part | None) -> list[tuple[str, int]]:
    parts = (part, *walk(part)) if part else ()
    return [(each.key, each.count if isinstance(each, Pick) else 1) for each in parts]
