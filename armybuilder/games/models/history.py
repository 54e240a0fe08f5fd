"""What admins have done to a draft."""

from __future__ import annotations

from django.conf import settings
from django.db import models

from armybuilder.games.models.game import Game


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
