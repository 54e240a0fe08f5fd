"""The rows of a game's draft, which admins edit.

A row has a column for each field of its record in `rules.catalogue` that admins search or edit,
and `details` for all other fields. Rows refer to each other by the data's own ids, as records do.
"""

from __future__ import annotations

from typing import Any, ClassVar

import msgspec
from django.db import models

from armybuilder.games.models.game import Game, new_id
from rules.catalogue import army_rules, data
from rules.catalogue.release import to_plain


class DraftRow(models.Model):
    """One record of a draft."""

    record_type: ClassVar[Any]
    # The fields of the record that have a column of the same name, and those that are other rows.
    columns: ClassVar[tuple[str, ...]]
    nested: ClassVar[tuple[str, ...]] = ()

    data_id = models.TextField("id in the data", default=new_id, editable=False)
    name = models.TextField()
    position = models.PositiveIntegerField(default=0, editable=False)
    unverified = models.TextField(
        blank=True, help_text="Which figure has no firm source, in a few words. Players see it."
    )
    details = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name or self.data_id

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and not self.position:
            last = self.siblings().aggregate(last=models.Max("position"))["last"]
            self.position = 0 if last is None else last + 1
        super().save(*args, **kwargs)
        self.mark_edited()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        self.mark_edited()
        return super().delete(*args, **kwargs)

    def siblings(self) -> models.QuerySet[Any]:
        raise NotImplementedError

    def mark_edited(self) -> None:
        if faction_id := getattr(self, "faction_id", None):
            Faction.objects.filter(pk=faction_id).update(stamp=new_id())

    def record(self, **nested: tuple[Any, ...]) -> Any:
        """The record that this row holds, around the records of its nested rows."""
        fields = {name: getattr(self, name) for name in self.columns}
        record = msgspec.convert(self.details | fields | {"id": self.data_id}, self.record_type)
        return msgspec.structs.replace(record, **nested) if nested else record

    def hold(self, record: Any) -> bool:
        """Takes on a record, apart from what is nested in it. True if that changed the row."""
        rest = to_plain(msgspec.structs.replace(record, **dict.fromkeys(self.nested, ())))
        values = {"data_id": rest.pop("id", "")}
        for name in self.columns:
            values[name] = rest.pop(name) if name in rest else to_plain(getattr(record, name))
        values["details"] = rest
        changed = any(getattr(self, name) != value for name, value in values.items())
        self.__dict__.update(values)
        return changed


class Faction(DraftRow):
    record_type = data.Faction
    columns = (
        *("key", "name", "revision", "library", "unverified"),
        *("links", "cost_types", "shared_info"),
    )
    nested = ("traits", "detachments", "units", "shared")

    game = models.ForeignKey(Game, models.CASCADE, related_name="factions")
    key = models.TextField(editable=False)
    # Each game has one such row, for what all of its factions share.
    is_system = models.BooleanField(default=False, editable=False)
    revision = models.BigIntegerField(default=0, editable=False)
    library = models.BooleanField(
        default=False, help_text="Players cannot pick a library. Other factions draw on it."
    )
    links = models.JSONField(default=list, blank=True)
    cost_types = models.JSONField(default=list, blank=True)
    shared_info = models.JSONField(default=list, blank=True)
    # Every edit changes `stamp`. `compiled` is "STAMP:DIGEST" from when its rows were last read,
    # which spares reading them again to find out whether they differ from a release.
    stamp = models.TextField(default=new_id, editable=False)
    compiled = models.TextField(blank=True, editable=False)

    class Meta(DraftRow.Meta):
        constraints = [
            models.UniqueConstraint(fields=["game", "is_system", "key"], name="unique_faction_key"),
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_system=True), name="one_system_per_game"
            ),
        ]

    def __str__(self) -> str:
        return "All factions" if self.is_system else self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.key or self.data_id
        super().save(*args, **kwargs)

    def mark_edited(self) -> None:
        self.stamp = new_id()
        Faction.objects.filter(pk=self.pk).update(stamp=self.stamp)

    def siblings(self) -> models.QuerySet[Faction]:
        return Faction.objects.filter(game=self.game_id, is_system=False)


class LimitedRow(DraftRow):
    hidden = models.BooleanField(default=False, help_text="Players are not offered it.")
    limits = models.JSONField(default=list, blank=True)
    modifiers = models.JSONField(default=list, blank=True)
    info = models.JSONField(default=list, blank=True)

    columns: ClassVar[tuple[str, ...]] = (
        "name",
        "unverified",
        "hidden",
        "limits",
        "modifiers",
        "info",
    )

    class Meta(DraftRow.Meta):
        abstract = True


class ChoiceRow(LimitedRow):
    faction = models.ForeignKey(Faction, models.CASCADE)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    # On a link row, the id of what it links to.
    target = models.TextField(blank=True)
    costs = models.JSONField(default=dict, blank=True)
    traits = models.JSONField(default=list, blank=True)

    columns: ClassVar[tuple[str, ...]] = (*LimitedRow.columns, "target", "costs", "traits")

    class Meta(DraftRow.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name or self.target or self.data_id

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.parent:
            self.faction_id = self.parent.faction_id
        super().save(*args, **kwargs)

    def siblings(self) -> models.QuerySet[Any]:
        rows: models.Manager[Any] = self._meta.base_manager
        return rows.filter(faction=self.faction_id, parent=self.parent)


class Trait(LimitedRow):
    record_type = data.Trait
    columns = (*LimitedRow.columns, "text")

    game = models.ForeignKey(Game, models.CASCADE, related_name="traits")
    # None for a trait that belongs to the army rules, and so outlasts any imported file.
    faction = models.ForeignKey(Faction, models.CASCADE, null=True)
    text = models.TextField(blank=True, help_text="The rule, as players will read it.")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.faction:
            self.game_id = self.faction.game_id
        super().save(*args, **kwargs)

    def siblings(self) -> models.QuerySet[Trait]:
        return Trait.objects.filter(game=self.game_id, faction=self.faction)


class Detachment(ChoiceRow):
    record_type = data.Detachment
    nested = ("slots", "detachments")


class Slot(LimitedRow):
    record_type = data.TraitLink
    columns = (*LimitedRow.columns, "target")

    detachment = models.ForeignKey(Detachment, models.CASCADE, related_name="slots")
    # The id of the trait whose units fill it.
    target = models.TextField()

    def siblings(self) -> models.QuerySet[Slot]:
        return Slot.objects.filter(detachment=self.detachment_id)

    def mark_edited(self) -> None:
        self.detachment.mark_edited()


class Entry(ChoiceRow):
    """A unit, an option, a group or a link. Data uses one entry in several of these roles."""

    record_type = data.Entry
    columns = (*ChoiceRow.columns, "kind")
    nested = ("entries",)

    kind = models.TextField(default="upgrade")
    # True for an entry without a parent that is reached only through links.
    shared = models.BooleanField(default=False, editable=False)

    class Meta(DraftRow.Meta):
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["data_id"])]


_IS_UNIT = models.Q(parent=None, shared=False)


class UnitManager(models.Manager["Unit"]):
    def get_queryset(self) -> models.QuerySet[Unit]:
        return super().get_queryset().filter(_IS_UNIT)


class OptionManager(models.Manager["Option"]):
    def get_queryset(self) -> models.QuerySet[Option]:
        return super().get_queryset().exclude(_IS_UNIT)


class Unit(Entry):
    objects: ClassVar[UnitManager] = UnitManager()

    class Meta:
        proxy = True


class Option(Entry):
    objects: ClassVar[OptionManager] = OptionManager()

    class Meta:
        proxy = True


class ArmyRule(DraftRow):
    record_type = army_rules.AnyRule
    columns = ("kind", "name", "text", "unverified")

    game = models.ForeignKey(Game, models.CASCADE, related_name="army_rules")
    kind = models.TextField(editable=False)
    text = models.TextField(blank=True, help_text="The rule, as players will read it.")

    def siblings(self) -> models.QuerySet[ArmyRule]:
        return ArmyRule.objects.filter(game=self.game_id)
