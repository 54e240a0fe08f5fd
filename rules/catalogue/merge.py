"""Merges an update of game data with the edits that were made since the last one."""

from collections import Counter
from typing import Any, NamedTuple

import msgspec

from rules.catalogue.game import GameData

_ABSENT: Any = object()
_Trail = tuple[str, ...]


class Merged(NamedTuple):
    data: GameData
    # Where both sides changed the same thing. The edit was kept.
    conflicts: list[str]


def merge(base: GameData, edited: GameData, update: GameData) -> Merged:
    """`update`, with every difference between `base` and `edited` carried over."""
    merger = _Merger()
    return Merged(merger.value(base, edited, update, ()), merger.conflicts)


def _keyed(records: tuple[Any, ...]) -> dict[tuple[str, int], Any] | None:
    """Records by what identifies them and which repeat of it they are. None if nothing does."""
    seen: Counter[str] = Counter()
    keyed = {}
    for record in records:
        names = (getattr(record, field, "") for field in ("key", "id", "target", "name"))
        name = next(filter(None, names), "")
        if not name:
            return None
        seen[name] += 1
        keyed[name, seen[name]] = record
    return keyed


def _label(*versions: Any) -> str:
    record = next(version for version in versions if version is not _ABSENT)
    names = (getattr(record, field, "") for field in ("name", "target", "id"))
    return str(next(filter(None, names), ""))


def _woven(first: dict[Any, Any], second: dict[Any, Any]) -> list[Any]:
    """The keys of `first`, with each that only `second` has after the one that it follows there."""
    followers: dict[Any, list[Any]] = {key: [] for key in (_ABSENT, *first)}
    anchor = _ABSENT
    for key in second:
        if key in first:
            anchor = key
        else:
            followers[anchor].append(key)
    return [key for anchor, rest in followers.items() for key in (anchor, *rest)][1:]


class _Merger:
    def __init__(self) -> None:
        self.conflicts: list[str] = []

    def value(self, base: Any, edited: Any, update: Any, trail: _Trail) -> Any:
        if edited in (base, update):
            return update
        if update == base:
            return edited
        if type(base) is type(edited) is type(update):
            if isinstance(base, msgspec.Struct):
                return self._record(base, edited, update, trail)
            if isinstance(base, dict):
                return self._members(base, edited, update, trail, named=False)
            if isinstance(base, tuple):
                old, ours, theirs = _keyed(base), _keyed(edited), _keyed(update)
                if old is not None and ours is not None and theirs is not None:
                    return tuple(self._members(old, ours, theirs, trail, named=True).values())
        self.conflicts.append(f"{' > '.join(trail)}: {_disagreement(edited, update)}")
        return edited

    def _record(self, base: Any, edited: Any, update: Any, trail: _Trail) -> Any:
        fields = {}
        for name in base.__struct_fields__:
            versions = [getattr(record, name) for record in (base, edited, update)]
            # A list of named things adds nothing to a trail that goes on to name one of them.
            obvious = name in ("factions", "units", "entries", "shared", "detachments")
            inner = trail if obvious else (*trail, name)
            fields[name] = self.value(versions[0], versions[1], versions[2], inner)
        return type(base)(**fields)

    def _members(
        self,
        base: dict[Any, Any],
        edited: dict[Any, Any],
        update: dict[Any, Any],
        trail: _Trail,
        named: bool,
    ) -> dict[Any, Any]:
        reordered = [k for k in edited if k in base] != [k for k in base if k in edited]
        merged = {}
        for key in _woven(edited, update) if reordered else _woven(update, edited):
            old, ours, theirs = (side.get(key, _ABSENT) for side in (base, edited, update))
            label = _label(ours, theirs) if named else key
            member = self.value(old, ours, theirs, (*trail, label))
            if member is not _ABSENT:
                merged[key] = member
        return merged


def _disagreement(edited: Any, update: Any) -> str:
    if edited is _ABSENT:
        return "left deleted, though the update changes it"
    if update is _ABSENT:
        return "kept as edited, though the update removes it"
    if isinstance(edited, tuple | dict | msgspec.Struct):
        return "kept as edited, though the update changes it too"
    return f"kept “{str(edited)[:60]}”, where the update has “{str(update)[:60]}”"
