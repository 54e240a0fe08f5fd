"""What the selects of one owner's forms offer, in groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q

from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.games.models import Detachment, Entry, Faction
from rules.caching import cached_property
from rules.catalogue.data import Info, walk_info
from rules.words import fold

Options = list[tuple[str, str]]
Groups = list[tuple[str, Options]]

_KINDS = [
    ("any", "Anything"),
    ("unit", "Any unit"),
    ("model", "Any model"),
    ("upgrade", "Any upgrade"),
    ("mount", "Any mount"),
    ("crew", "Any crew"),
]
_PLACES = [
    ("parent", "Its parent"),
    ("self", "Itself"),
    ("root-entry", "Its unit"),
    ("force", "Its detachment"),
    ("roster", "The army"),
]
_RARER_PLACES = [
    ("ancestor", "Anything above it"),
    ("primary-catalogue", "Its faction"),
    ("primary-category", "Its slot"),
    ("model", "The nearest model above it"),
    ("unit", "The nearest unit above it"),
    ("model-or-unit", "The nearest model or unit above it"),
    ("upgrade", "The nearest upgrade above it"),
]
# Links can lead from a unit to most of a game, and the rest is in the other groups.
_MAX_IN_UNIT = 150


class _Entry(NamedTuple):
    pk: int
    parent: int | None
    id: str
    name: str
    target: str
    shared: bool
    faction: int


def _sorted(options: Iterable[tuple[str, str]]) -> Options:
    return sorted(options, key=lambda option: fold(option[1]))


def distinct(groups: Groups) -> Groups:
    """Each value in the first group that has it."""
    seen: set[str] = set()
    kept = []
    for title, options in groups:
        new: dict[str, str] = {}
        for key, label in options:
            if key not in seen:
                new.setdefault(key, label or key)
        seen.update(new)
        if new:
            kept.append((title, list(new.items())))
    return kept


class Choices:
    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._scope = owner.scope

    @cached_property
    def _all_factions(self) -> list[Faction]:
        factions = self._owner.game.factions
        return list(factions.only("name", "data_id", "library", "is_system", "game"))

    @cached_property
    def _in_sight(self) -> list[Faction]:
        """What all factions share may depend on the units and traits of any of them."""
        faction = self._owner.faction
        return self._scope.factions if faction and not faction.is_system else self._all_factions

    def _told_apart(self, rows: Iterable[tuple[str, str, Any]]) -> Options:
        """Ids and names in order. Where a name repeats, its faction follows it."""
        unique = {key: (name, faction) for key, name, faction in rows}
        uses = Counter(name for name, _ in unique.values())
        factions = {faction.pk: str(faction) for faction in self._all_factions}
        return _sorted(
            (key, f"{name} ({factions[faction]})" if uses[name] > 1 and faction else name)
            for key, (name, faction) in unique.items()
        )

    @cached_property
    def _entries(self) -> dict[int, _Entry]:
        rows = Entry.objects.filter(faction__in=self._scope.factions) | Entry.objects.filter(
            faction__in=self._in_sight, parent=None
        )
        values = rows.values_list("pk", "parent", "data_id", "name", "target", "shared", "faction")
        return {row[0]: _Entry(*row) for row in values}

    @cached_property
    def _by_id(self) -> dict[str, _Entry]:
        return {entry.id: entry for entry in self._entries.values()}

    def _resolved(self, entry: _Entry) -> _Entry:
        """Conditions name a link's target, so that they count it however it was reached."""
        return self._by_id.get(entry.target, entry) if entry.target else entry

    def _line(self, entry: _Entry) -> list[_Entry]:
        """It, and then each entry around it."""
        return [entry, *(self._line(self._entries[entry.parent]) if entry.parent else ())]

    @cached_property
    def _own_line(self) -> list[_Entry]:
        owner = self._owner
        return self._line(self._entries[owner.row.pk]) if owner.kind == "entry" else []

    @cached_property
    def _in_unit(self) -> Options:
        children = defaultdict(list)
        for entry in self._entries.values():
            children[entry.parent].append(entry)
        found = [(entry, "") for entry in self._own_line[-1:]]
        followed = set()
        for entry, _ in found:
            target = self._resolved(entry)
            inside = list(children[entry.pk])
            if target is not entry and target not in followed and len(found) < _MAX_IN_UNIT:
                followed.add(target)
                inside += children[target.pk]
            found += [(child, target.name if entry is not found[0][0] else "") for child in inside]
        targets = ((self._resolved(entry), around) for entry, around in found)
        return [(e.id, f"{around} › {e.name}" if around else e.name) for e, around in targets]

    @cached_property
    def traits(self) -> Options:
        rows = self._owner.game.traits.filter(Q(faction__in=self._in_sight) | Q(faction=None))
        return self._told_apart(rows.values_list("data_id", "name", "faction"))

    @cached_property
    def detachments(self) -> Options:
        rows = Detachment.objects.filter(faction__in=self._in_sight, target="")
        return self._told_apart(rows.values_list("data_id", "name", "faction"))

    @cached_property
    def factions(self) -> Options:
        return _sorted((f.data_id, f.name) for f in self._all_factions if not f.library)

    def near(self) -> Groups:
        return [("Kinds", _KINDS), ("In this unit", self._in_unit), ("Traits", self.traits)]

    def countable(self) -> Groups:
        roots = [entry for entry in self._entries.values() if not entry.parent]
        units = (self._resolved(entry) for entry in roots if not entry.shared)
        shared = (entry for entry in roots if entry.shared and not entry.target)
        nested = (entry for entry in self._entries.values() if entry.parent and not entry.target)
        elsewhere = ((e.id, f"{self._resolved(self._line(e)[-1]).name} › {e.name}") for e in nested)
        return [
            *self.near(),
            ("Units", self._told_apart((e.id, e.name, e.faction) for e in units)),
            ("Shared options", self._told_apart((e.id, e.name, e.faction) for e in shared)),
            ("Other units' options", _sorted(elsewhere)),
            ("Detachments", self.detachments),
            ("Factions", self.factions),
        ]

    def places(self) -> Groups:
        around = [(entry.id, entry.name) for entry in map(self._resolved, self._own_line[1:])]
        return [("Usual", _PLACES), ("Around it", around), ("Other", _RARER_PLACES)]

    def measures(self) -> Groups:
        counts = [
            ("selections", "Number taken"),
            ("forces", "Number of detachments"),
            ("associations", "Number of units attached"),
        ]
        costs = [
            (
                kind.id,
                "Points" if kind.id == self._scope.points_id else kind.name.strip() or kind.id,
            )
            for kind in self._scope.cost_types
        ]
        return [
            ("Counts", counts),
            ("What is spent", [(key, f"{name} spent") for key, name in costs]),
            ("The agreed limit", [(f"limit::{key}", f"{name} limit") for key, name in costs]),
        ]

    def stats(self) -> Options:
        """Those of the game's types of profile, and those of this unit's own stat lines."""
        types = self._owner.profile_types
        options = [(s.id, f"{s.name} ({kind.name})") for kind in types for s in kind.stats]
        line = Entry.objects.filter(pk__in=[entry.pk for entry in self._own_line])
        above = [item for info in line.values_list("info", flat=True) for item in info]
        for item in walk_info((*self._owner.record.info, *msgspec.convert(above, list[Info]))):
            options += [(stat.field, stat.name) for stat in item.stats]
        return options
