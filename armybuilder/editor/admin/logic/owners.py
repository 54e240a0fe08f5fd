"""A row that has limits and modifiers, with what is needed to put them into words."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec
from django.urls import reverse

from armybuilder.editor.admin.logic.paths import BRANCHES, walk
from armybuilder.editor.admin.scope import Scope
from armybuilder.games.models import Detachment, Entry, Faction, LimitedRow, Slot, Trait
from rules.caching import cached_property
from rules.catalogue.data import ProfileType
from rules.catalogue.effects import Reach
from rules.catalogue.logic import Limit, Modifier
from rules.catalogue.sentences import Sentences

OWNERS: dict[str, type[LimitedRow]] = {
    "entry": Entry,
    "detachment": Detachment,
    "slot": Slot,
    "trait": Trait,
}


def _mentioned(record: Any) -> Iterator[str]:
    """Every text in a record's logic that may be an id."""
    for _, part in walk(record):
        yield from (getattr(part, name, "") for name in ("of", "scope", "target"))
        if isinstance(part, Modifier):
            yield Reach.parse(part.affects).only
            yield part.value if part.field == "category" else ""


class Owner:
    def __init__(self, row: Any, scope: Scope | None = None) -> None:
        self.row = row
        self.kind = next(name for name, model in OWNERS.items() if isinstance(row, model))
        self.faction: Faction | None = (row.detachment if self.kind == "slot" else row).faction
        self.game = self.faction.game if self.faction else row.game
        self.scope = scope or Scope(self.game, self.faction)
        self.record = row.record()
        self._names: dict[str, str] = {}

    @property
    def url(self) -> str:
        return reverse("logic", args=[self.kind, self.row.pk])

    @property
    def admin_url(self) -> str:
        """The page that has its other fields."""
        row = self.row
        if self.kind == "slot":
            return reverse("admin:games_detachment_change", args=[row.detachment_id])
        model = self.kind
        if model == "entry":
            model = "option" if row.parent_id or row.shared else "unit"
        return reverse(f"admin:games_{model}_change", args=[row.pk])

    @property
    def name(self) -> str:
        return self.row.name or self.name_of(getattr(self.row, "target", "")) or str(self.row)

    @property
    def stamp(self) -> str:
        """Changes whenever anything that the logic page edits does."""
        parts = [getattr(self.record, branch, ()) for branch in BRANCHES]
        return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16]

    @cached_property
    def target(self) -> "Owner | None":
        """What a link or a slot leads to. That one's limits and modifiers hold here too."""
        target = getattr(self.row, "target", "")
        if not target:
            return None
        row: Any
        if self.kind == "entry":
            row = self.scope.entry(target)
        else:
            rows = self.game.traits if self.kind == "slot" else self._detachments
            row = rows.filter(data_id=target).first()
        return Owner(row, self.scope) if row and row != self.row else None

    @cached_property
    def limits(self) -> tuple[Limit, ...]:
        """All that its modifiers can change."""
        return (*self.record.limits, *(self.target.record.limits if self.target else ()))

    @cached_property
    def spoken(self) -> Any:
        """Its record as sentences need it: a link with its target's kind and limits."""
        kind = {"kind": self.target.row.kind} if self.target and self.kind == "entry" else {}
        return msgspec.structs.replace(self.record, limits=self.limits, **kind)

    @cached_property
    def profile_types(self) -> list[ProfileType]:
        factions = Faction.objects.filter(pk__in=[faction.pk for faction in self.scope.factions])
        lists = factions.values_list("details__profile_types", flat=True)
        return msgspec.convert([item for own in lists for item in own or ()], list[ProfileType])

    @cached_property
    def sentences(self) -> Sentences:
        return Sentences(self.name_of, self.scope.points_id)

    def name_of(self, data_id: str) -> str:
        if data_id in self._field_names:
            return self._field_names[data_id]
        if data_id not in self._names:
            self._look_up({data_id, *_mentioned(self.record)} - self._names.keys())
        return self._names[data_id]

    @property
    def _detachments(self) -> Any:
        return Detachment.objects.filter(faction__game=self.game)

    def _look_up(self, ids: set[str]) -> None:
        self._names |= dict.fromkeys(ids, "")
        entries = Entry.objects.filter(data_id__in=ids, faction__game=self.game)
        links = {}
        for key, name, target in entries.values_list("data_id", "name", "target"):
            self._names[key] = self._names[key] or name
            if target and not name:
                links[key] = target
        for rows in (self.game.factions, self._detachments, self.game.traits):
            self._names |= rows.filter(data_id__in=ids).values_list("data_id", "name")
        self._names |= {key: self.name_of(target) for key, target in links.items()}

    @cached_property
    def _field_names(self) -> dict[str, str]:
        names = {stat.id: stat.name for kind in self.profile_types for stat in kind.stats}
        return names | {kind.id: kind.name for kind in self.scope.cost_types}
