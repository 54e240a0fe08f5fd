"""What the rows on one admin page can refer to."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import Q

from armybuilder.games.models import Entry, Faction, Game, Slot, Trait
from rules.caching import cached_property
from rules.catalogue.data import CostType, Info
from rules.words import fold


class Scope:
    def __init__(self, game: Game, faction: Faction | None = None) -> None:
        self.game = game
        self.faction = faction
        self._entries: dict[str, Entry | None] = {}

    def of(self, faction: Faction) -> "Scope":
        """The scope of another faction of the same game."""
        scope = Scope(self.game, faction)
        scope.heads = self.heads
        return scope

    @cached_property
    def heads(self) -> list[Faction]:
        return list(self.game.factions.defer("shared_info", "details"))

    @cached_property
    def factions(self) -> list[Faction]:
        """The faction, those that it links to, and what all share. Nearest first."""
        found = [head for head in self.heads if head == self.faction]
        for faction in found:
            targets = {link["target"] for link in faction.links}
            found += [h for h in self.heads if h.data_id in targets and h not in found]
        return found + [head for head in self.heads if head.is_system and head not in found]

    @cached_property
    def traits(self) -> dict[str, str]:
        """Names by id, in alphabetical order."""
        return self.traits_of(self.factions)

    def traits_of(self, factions: Iterable[Faction]) -> dict[str, str]:
        rows = Trait.objects.filter(Q(faction__in=factions) | Q(faction=None), game=self.game)
        return dict(sorted(rows.values_list("data_id", "name"), key=lambda pair: fold(pair[1])))

    @cached_property
    def limited_traits(self) -> dict[str, Trait]:
        """The traits that have limits, by id. Where an id repeats, the nearest keeps it."""
        rank = {faction.pk: place for place, faction in enumerate(self.factions)}
        rows = Trait.objects.filter(Q(faction__in=self.factions) | Q(faction=None), game=self.game)
        ranked = sorted(
            rows.exclude(limits=[]), key=lambda t: rank.get(t.faction_id or 0, len(rank))
        )
        return {row.data_id: row for row in reversed(ranked)}

    @cached_property
    def slots(self) -> dict[str, str]:
        """The traits that are a slot of some detachment."""
        slots = Slot.objects.filter(detachment__faction__game=self.game)
        used = set(slots.values_list("target", flat=True).distinct())
        return {key: name for key, name in self.traits.items() if key in used}

    @cached_property
    def cost_types(self) -> list[CostType]:
        """Points first."""
        plain = [item for faction in reversed(self.factions) for item in faction.cost_types]
        types = {t.id: t for t in msgspec.convert(plain, list[CostType])}.values()
        ordered = sorted(types, key=lambda t: fold(t.name) not in ("pts", "points"))
        return ordered or [CostType(id="pts", name="pts")]

    @property
    def points_id(self) -> str:
        return self.cost_types[0].id

    def look_up(self, ids: Iterable[str]) -> None:
        """Fetches at once the entries that `entry` will be asked for."""
        wanted = set(ids) - self._entries.keys() - {""}
        self._entries |= dict.fromkeys(wanted)
        rank = {faction.pk: place for place, faction in enumerate(self.factions)}
        rows = Entry.objects.filter(data_id__in=wanted, faction__in=self.factions)
        for row in sorted(rows, key=lambda row: (row.parent_id is not None, rank[row.faction_id])):
            self._entries[row.data_id] = self._entries[row.data_id] or row

    def entry(self, data_id: str) -> Entry | None:
        if data_id and data_id not in self._entries:
            self.look_up([data_id])
        return self._entries.get(data_id)

    @cached_property
    def shared_entries(self) -> list[tuple[str, str]]:
        """The id and name of all that a link can lead to."""
        rows = Entry.objects.filter(faction__in=self.factions, shared=True)
        return list(rows.values_list("data_id", "name"))

    def shared_info(self, info_id: str) -> Info | None:
        plain = self._shared_info.get(info_id)
        return msgspec.convert(plain, Info) if plain else None

    @cached_property
    def _shared_info(self) -> dict[str, Any]:
        rows = Faction.objects.filter(pk__in=[faction.pk for faction in self.factions])
        lists = dict(rows.values_list("pk", "shared_info"))
        return {item["id"]: item for f in reversed(self.factions) for item in reversed(lists[f.pk])}
