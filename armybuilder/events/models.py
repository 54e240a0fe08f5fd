from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from django.dispatch import receiver
from django.urls import reverse

from armybuilder.games.models import Release
from armybuilder.lists.models import DOCUMENT_FORMAT, TOKEN_LENGTH, Player, new_token, read_army
from rules.army.model import Army
from rules.catalogue.army_rules import CapRule


def _token() -> "models.CharField[str, str]":
    return models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)


class Event(models.Model):
    id = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    # For players and readers. It shares nothing with the organiser's address.
    code = _token()
    owner = models.ForeignKey(Player, models.CASCADE, related_name="events")
    created = models.DateTimeField(auto_now_add=True)
    name = models.TextField()
    release = models.ForeignKey(Release, models.PROTECT, related_name="events")
    limit = models.PositiveIntegerField()
    # Its own army rules, as JSON.
    rules = models.JSONField(default=list)
    deadline = models.DateTimeField(null=True, blank=True)
    # What the organiser tells the players, and the names of those who are expected, one to a line.
    notes = models.TextField(blank=True, default="")
    expected = models.TextField(blank=True, default="")
    published = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def public_url(self) -> str:
        return reverse("event-link", args=[self.code])

    @property
    def own_rules(self) -> tuple[CapRule, ...]:
        return msgspec.convert(self.rules, tuple[CapRule, ...])

    @property
    def terms(self) -> tuple[Any, ...]:
        """All that a verdict depends on."""
        return self.release_id, self.limit, self.rules

    def copy_for(self, owner: Player) -> "Event":
        """It has links of its own, and is not published."""
        kept = ("name", "release_id", "limit", "rules", "deadline", "notes", "expected")
        copy = owner.events.create(**{name: getattr(self, name) for name in kept})
        for entry in self.entries.all():
            history: list[Attempt | Decision] = [*entry.attempts.all(), *entry.decisions.all()]
            entry.pk, entry.event, entry.receipt, entry.token = None, copy, new_token(), new_token()
            entry.save()
            for row in history:
                row.pk, row.entry_id = None, entry.pk
                row.save()
        return copy


class Invitation(models.Model):
    """A link that makes a judge of whoever accepts it."""

    token = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    event = models.ForeignKey(Event, models.CASCADE, related_name="invitations")
    # What their decisions are signed with.
    name = models.TextField()
    revoked = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event-invitation", args=[self.pk])


class Judge(models.Model):
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="judges")
    player = models.ForeignKey(Player, models.CASCADE, related_name="judging")

    def __str__(self) -> str:
        return f"Player {self.player_id} as a judge"


class SentBatch(models.Model):
    """One upload of lists. If it is not added when its job has ended, it has failed."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="batches")
    # Its files, in words.
    name = models.TextField()
    job = models.CharField(max_length=32, blank=True)
    # Hashes of the form with its lists, for a double click, and of the lists alone.
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, blank=True)
    added = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Verdict(models.TextChoices):
    """The engine's verdicts under their own names, and one for what it never got to see."""

    LEGAL = "legal", "Legal"
    NEEDS_REVIEW = "review", "Needs review"
    ILLEGAL = "illegal", "Illegal"
    UNREADABLE = "unreadable", "Unreadable"
    MISSING = "missing", "No list yet"


class Status(models.TextChoices):
    """What the judges have made of a list."""

    WAITING = "", "Not judged yet"
    APPROVED = "approved", "Approved"
    ALLOWED = "allowed", "Overruled: allowed"
    REFUSED = "refused", "Overruled: not allowed"
    SENT_BACK = "sent-back", "Sent back"


ACCEPTED = (Status.APPROVED, Status.ALLOWED)


class HandedIn(models.Model):
    """A list as it was handed in. What its player does to it later changes nothing here."""

    # A file's name, a line of the paste, or a link.
    origin = models.TextField()
    name = models.TextField(blank=True)
    points = models.DecimalField(max_digits=15, decimal_places=3, null=True)
    verdict = models.CharField(max_length=10, choices=Verdict)
    # What was handed in, if that was text.
    text = models.TextField(blank=True)
    # The list on the event's release and limit. Empty if it is unreadable.
    format = models.PositiveSmallIntegerField(default=DOCUMENT_FORMAT)
    document = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def army(self) -> Army:
        return read_army(self.format, self.document)

    def keep(self, army: Army) -> None:
        self.format, self.document = DOCUMENT_FORMAT, msgspec.json.encode(army).decode()


class Entry(HandedIn):
    """One row of an event, with the list that counts."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    # Whoever has the receipt can see and replace it. The token is its address once published.
    receipt = _token()
    token = _token()
    faction = models.TextField(blank=True)
    units = models.JSONField(default=list)
    # Pairs of a severity and a message.
    reasons = models.JSONField(default=list)
    # The engine that gave the verdict. Another one judges the document again.
    engine = models.CharField(max_length=16, blank=True, default="")
    # What has been settled in its text, by line.
    choices = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, blank=True, default="")
    # The reason or note of the decision that gave it that status.
    note = models.TextField(blank=True, default="")
    extended = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.faction or self.origin

    def get_absolute_url(self) -> str:
        return reverse("event-entry", args=[self.event_id, self.pk])

    @property
    def receipt_url(self) -> str:
        return reverse("event-receipt", args=[self.receipt])

    @property
    def deadline(self) -> datetime | None:
        usual = self.event.deadline
        return usual and max(usual, self.extended or usual)

    @property
    def final_verdict(self) -> Verdict:
        overruled: dict[str, str] = {Status.ALLOWED: Verdict.LEGAL, Status.REFUSED: Verdict.ILLEGAL}
        return Verdict(overruled.get(self.status, self.verdict))


class Attempt(HandedIn):
    """Each list that a row has had, the newest too. None is ever changed."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="attempts")
    # None for one that a judge added or settled.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="attempts")
    created = models.DateTimeField()
    release = models.ForeignKey(Release, models.PROTECT, related_name="attempts")
    # Recognises a repeat of the request that made it.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    size = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name}, {self.created}"


class Decision(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="decisions")
    created = models.DateTimeField()
    judge = models.TextField()
    # What was done, in words, and the status that it gave, if any.
    summary = models.TextField()
    status = models.CharField(max_length=10, choices=Status, blank=True, default="")
    note = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary


@receiver(models.signals.pre_delete, sender=Player)
def _player_leaves(instance: Player, **_: Any) -> None:
    Entry.objects.filter(pk__in=instance.attempts.values("entry")).delete()
