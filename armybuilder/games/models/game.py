"""A game, and where it was installed from."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models

from armybuilder.games.library import Repository
from rules.catalogue.game import GameInfo

if TYPE_CHECKING:
    from armybuilder.games.models.draft import Faction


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
