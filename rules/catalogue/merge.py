"""Merges an update of game data with the edits that were made since the last one."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec

from rules.caching import cached_property
from rules.catalogue.audit import owners
from rules.catalogue.book import points_type
from rules.catalogue.game import GameData
from rules.catalogue.logic import Limit
from rules.catalogue.sentences import Sentences

_ABSENT: Any = object()
_OBVIOUS = frozenset(
    [
        *("factions", "units", "entries", "shared", "detachments", "slots", "rules"),
        *("costs", "limits", "value", "info", "shared_info", "stats"),
    ]
)
_Trail = tuple[str, ...]


class Conflict(NamedTuple):
    """Where both sides changed the same thing, and what each has there."""

    where: str
    edited: str
    update: str

    def __str__(self) -> str:
        return f"{self.where}: the edit has {self.edited}, and the update has {self.update}"


class Merged(NamedTuple):
    data: GameData
    conflicts: list[Conflict]


def merge(
    base: GameData | None, edited: GameData, update: GameData, yielded: Collection[Conflict] = ()
) -> Merged:
    """`update`, with every difference between `base` and `edited` carried over.

    In a conflict the edit is kept, unless that conflict is among the `yielded`. With no `base`,
    what only one side has is kept, and every other difference is a conflict.
    """
    merger = _Merger((edited, update), yielded)
    merged = merger.value(base or _ABSENT, edited, update, ())
    return Merged(merged, list(dict.fromkeys(merger.conflicts)))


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
    def __init__(self, games: tuple[GameData, ...], yielded: Collection[Conflict]) -> None:
        self.conflicts: list[Conflict] = []
        self._games = games
        self._yielded = yielded

    @cached_property
    def _names(self) -> dict[str, str]:
        files = [file for game in self._games for file in (game.system, *game.factions)]
        named: list[Any] = [x for file in files for x in (file, *file.cost_types, *owners(file))]
        return {record.id: record.name.strip() for record in named if record.name}

    def _label(self, *versions: Any) -> str:
        record = next(version for version in versions if version is not _ABSENT)
        if isinstance(record, Limit):
            return {"min": "minimum", "max": "maximum"}.get(record.type, "number")
        key = getattr(record, "target", "") or getattr(record, "id", "")
        return str(getattr(record, "name", "") or self._names.get(key, key))

    def _shown(self, value: Any, base: Any, owner: Any) -> str:
        if value is _ABSENT:
            return "it removed"
        if value is getattr(owner, "modifiers", _ABSENT):
            points = points_type(self._games[0].system.cost_types).id
            sentences = Sentences(lambda key: self._names.get(key, ""), points)
            old = () if base is _ABSENT else base
            own = [sentences.modifier(each, owner) for each in value if each not in old]
            return f"“{' '.join(own)[:300]}”" if own else "some of them removed"
        if isinstance(value, tuple | dict | msgspec.Struct):
            return "it changed"
        return f"“{str(value)[:300]}”"

    def value(
        self, base: Any, edited: Any, update: Any, trail: _Trail, holders: Any = (None, None)
    ) -> Any:
        """`holders` are the two records of which `edited` and `update` are a field."""
        if edited in (base, update):
            return update
        if update == base:
            return edited
        is_new = base is _ABSENT
        if type(edited) is type(update) and (is_new or type(base) is type(edited)):
            if isinstance(edited, msgspec.Struct):
                return self._record(base, edited, update, trail)
            if isinstance(edited, dict):
                return self._members({} if is_new else base, edited, update, trail, named=False)
            if isinstance(edited, tuple):
                old, ours, theirs = map(_keyed, (() if is_new else base, edited, update))
                if old is not None and ours is not None and theirs is not None:
                    return tuple(self._members(old, ours, theirs, trail, named=True).values())
        conflict = Conflict(
            " › ".join(trail),
            self._shown(edited, base, holders[0]),
            self._shown(update, base, holders[1]),
        )
        self.conflicts.append(conflict)
        return update if conflict in self._yielded else edited

    def _record(self, base: Any, edited: Any, update: Any, trail: _Trail) -> Any:
        fields = {}
        for name in edited.__struct_fields__:
            versions = getattr(base, name, _ABSENT), getattr(edited, name), getattr(update, name)
            # A list of named things adds nothing to a trail that goes on to name one of them.
            inner = trail if name in _OBVIOUS else (*trail, name.replace("_", " "))
            fields[name] = self.value(*versions, inner, (edited, update))
        return type(edited)(**fields)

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
            contested = old != ours != theirs != old
            label = self._label(ours, theirs) if named and contested else key
            label = self._names.get(key, key) if contested and not named else label
            member = self.value(old, ours, theirs, (*trail, label))
            if member is not _ABSENT:
                merged[key] = member
        return merged
