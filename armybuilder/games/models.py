"""A game's draft as rows, and the releases that are made from it.

A row has a column for each field of its record in `rules.catalogue` that admins search or edit,
and `details` for all other fields. Rows refer to each other by the data's own ids, as records do.
"""

from __future__ import annotations

import secrets
from typing import Any, ClassVar

import msgspec
from django.conf import settings
from django.db import models

from armybuilder.games.library import Repository
from rules.catalogue import army_rules, data
from rules.catalogue.game import GameInfo
from rules.catalogue.release import to_plain


def new_id() -> str:
    return secrets.token_hex(8)


class Game(models.Model):
    name = models.TextField()
    slug = models.SlugField(
        max_length=200,
        unique=True,
        allow_unicode=True,
        help_text="Lists and commands name the game by this, so it never changes.",
    )
    edition = models.TextField(blank=True)
    description = models.TextField(blank=True)
    source = models.TextField(blank=True, help_text="Where the data comes from.")
    date = models.TextField(blank=True, help_text="The date of the data, such as 2026-04-30.")
    usual_limit = models.PositiveIntegerField(
        null=True, blank=True, help_text="The points limit that a new list starts with."
    )
    example = models.TextField(blank=True, help_text="A list file that the home page offers.")
    hidden = models.BooleanField(
        default=False, help_text="The home page does not offer it. Its saved lists keep working."
    )
    editors = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        blank=True,
        related_name="edited_games",
        help_text="They can edit and publish this game. Superusers can do that for every game.",
    )
    built_in = models.BooleanField(default=False, editable=False)
    current_release = models.ForeignKey(
        "Release", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # What the last import brought, which the next one is merged against: see updates.Snapshot.
    snapshot = models.JSONField(default=dict, editable=False)
    # The name of the file or folder that the last change came from. No part of a release.
    imported_from = models.TextField(blank=True, editable=False)
    # The name of the set of rules that `import-data --rules` attached.
    attached_rules = models.TextField(blank=True, editable=False)
    # A hash of the starter files that its data or attached rules were last read from.
    starter_digest = models.TextField(blank=True, editable=False)
    # The example as the starter files last had it, which tells whether an admin has changed it.
    starter_example = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["-built_in", "name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        adding = self._state.adding
        super().save(*args, **kwargs)
        if adding:
            system_id = new_id()
            self.factions.create(
                is_system=True,
                library=True,
                key=system_id,
                data_id=system_id,
                name=self.name,
                cost_types=[{"id": "pts", "name": "pts"}],
            )

    @property
    def info(self) -> GameInfo:
        return GameInfo(**{name: getattr(self, name) for name in GameInfo.__struct_fields__})

    @property
    def system(self) -> Faction:
        return self.factions.get(is_system=True)


class Installation(models.Model):
    """The repository that a game was installed from, and that its updates come from."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    repository = models.TextField()
    ref = models.TextField(blank=True)
    # A hash of the files that it last brought.
    digest = models.TextField()
    # The factions that it has brought, and so may take away. Any other was uploaded.
    faction_ids = models.JSONField(default=list)
    # The last download, and why it failed.
    checked = models.DateTimeField()
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.source)

    @property
    def source(self) -> Repository:
        return Repository(self.repository, self.ref)

    @property
    def is_waiting(self) -> bool:
        """Whether the draft has imported data that players do not."""
        release = self.game.current_release
        return release is None or release.basis not in ({}, self.game.snapshot)


class DailyCheck(models.Model):
    """Whether the site looks for updates by itself. There is one row, once an admin has chosen."""

    class Mode(models.TextChoices):
        OFF = "off"
        DRAFT = "draft"
        PUBLISH = "publish"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.OFF)
    last_run = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.mode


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


class DraftEdit(models.Model):
    """One line of a game's history: who changed what."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="edits")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The user's name at the time.
    editor = models.TextField()
    time = models.DateTimeField(auto_now_add=True)
    # The model's name and the row's key. The row may have been deleted since.
    kind = models.TextField(blank=True)
    row = models.BigIntegerField(null=True)
    subject = models.TextField()
    summary = models.TextField()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["kind", "row"])]

    def __str__(self) -> str:
        return f"{self.subject}: {self.summary}"


class SentForm(models.Model):
    """A form that an admin has sent, and its answer, by which a repeat acts only once."""

    # A keyed hash of who sent what from which page.
    key = models.CharField(max_length=64, primary_key=True)
    sent = models.DateTimeField(auto_now_add=True, db_index=True)
    # Empty while it is being worked on.
    location = models.TextField(blank=True)
    messages = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.key


class Blob(models.Model):
    """One compressed faction or set of rules. Releases share the blobs that they have in common."""

    digest = models.CharField(max_length=64, primary_key=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def content_of(cls, digest: str) -> bytes:
        return bytes(cls.objects.get(pk=digest).content)


class Release(models.Model):
    """A published game, which never changes. Its key is the hash of its manifest."""

    digest = models.CharField(max_length=64, primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="releases")
    # None for a draft that an admin has only tried or reviewed. Publishing it gives it a number.
    number = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(auto_now_add=True)
    # What was current when it was first published, and what its admin told the players.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    note = models.TextField(blank=True)
    # How it differs from `previous`, as rules.upgrade.changes put it then.
    changes = models.JSONField(default=list)
    # The game's snapshot when this was published, which tells an admin's edits from an import's.
    basis = models.JSONField(default=dict)
    manifest = models.JSONField()

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="unique_release_number")
        ]

    def __str__(self) -> str:
        which = "draft" if self.number is None else f"release {self.number}"
        return f"{self.manifest['info']['name']}, {which}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A release never changes: publish a new one.")
        super().save(*args, **kwargs)


class StoredIndex(models.Model):
    """The names of a release's units, by which a pasted list finds its game and faction."""

    release = models.OneToOneField(Release, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveIntegerField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return str(self.pk)
