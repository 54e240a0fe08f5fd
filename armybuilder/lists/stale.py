"""Edits that were made on an older version than the newest."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import Any

import msgspec

from armybuilder.lists import store
from armybuilder.lists.store import Change, Saved
from rules.errors import InputError

Overwrites = Callable[[Saved], object]
_ABSENT = object()


class ChangedElsewhereError(InputError):
    """The edit would undo what another tab did."""


def changes_elsewhere(current: Saved, made_on: int, tab: str) -> list[tuple[int, int]]:
    """The version before and after each run of edits that other tabs have made since."""
    newest = current.version.number
    if made_on > newest:
        raise InputError(f"The form names version {made_on}, and the list has only {newest}.")
    if made_on == newest:
        return []
    theirs = current.army_list.versions.filter(number__gt=made_on).exclude(tab=tab or "none")
    numbers = set(theirs.values_list("number", flat=True))
    starts = sorted(number - 1 for number in numbers if number - 1 not in numbers)
    ends = sorted(number for number in numbers if number + 1 not in numbers)
    return list(zip(starts, ends, strict=True))


def _look(overwrites: Overwrites, saved: Saved) -> object:
    try:
        return overwrites(saved)
    except InputError:
        return _ABSENT


def refuse_if_lossy(
    current: Saved, change: Change, runs: list[tuple[int, int]], overwrites: Overwrites
) -> None:
    """Refuses a change that would replace what another tab did."""
    if not runs or change.leaves(current):
        return
    now = _look(overwrites, current)
    if now is None:
        return
    for run in runs:
        before, after = (_look(overwrites, store.at(current.army_list, n)) for n in run)
        if before == after:
            continue
        if isinstance(now, str):
            fate = f"changed to “{shorten(now, 200)}”" if now else "cleared"
            raise ChangedElsewhereError(
                f"In another tab, this was {fate}. Edit it again to replace that."
            )
        raise ChangedElsewhereError(
            "This was changed in another tab, and your edit would undo that. "
            "The page now shows how it stands, so make the edit again if you still want it."
        )


def merge(base: Any, mine: Any, theirs: Any, mine_wins: bool = False) -> Any:
    """`theirs` with what `mine` changes in `base`. A clash is refused, unless `mine_wins`."""
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    sides, inner = (base, mine, theirs), partial(merge, mine_wins=mine_wins)
    if all(isinstance(side, msgspec.Struct) for side in sides):
        names = base.__struct_fields__
        return type(base)(**{n: inner(*(getattr(side, n) for side in sides)) for n in names})
    if all(isinstance(side, dict) for side in sides):
        merged = {k: inner(*(side.get(k, _ABSENT) for side in sides)) for k in theirs | mine}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if mine_wins:
        return mine
    raise ChangedElsewhereError(
        "That setting was changed in another tab. This is how it stands now."
    )
