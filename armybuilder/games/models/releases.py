"""What has been published, which never changes."""

from __future__ import annotations

from typing import Any

from django.db import models

from armybuilder.games.models.game import Game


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
