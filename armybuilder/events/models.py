import msgspec
from django.db import models
from django.urls import reverse

from armybuilder.games.models import Release
from armybuilder.lists.models import DOCUMENT_FORMAT, TOKEN_LENGTH, Player, new_token, read_army
from rules.army.model import Army


class Event(models.Model):
    id = models.CharField(max_length=TOKEN_LENGTH, primary_key=True, default=new_token)
    owner = models.ForeignKey(Player, models.CASCADE, related_name="events")
    created = models.DateTimeField(auto_now_add=True)
    name = models.TextField()
    release = models.ForeignKey(Release, models.PROTECT, related_name="events")
    limit = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    def copy_for(self, owner: Player) -> "Event":
        copy = owner.events.create(name=self.name, release_id=self.release_id, limit=self.limit)
        entries = list(self.entries.all())
        for entry in entries:
            entry.pk, entry.event = None, copy
        Entry.objects.bulk_create(entries, batch_size=100)
        return copy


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


class Entry(models.Model):
    """One list as it was handed in. What its player does to it later changes nothing here."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    # A file's name, a line of the paste, or a link.
    origin = models.TextField()
    name = models.TextField(blank=True)
    faction = models.TextField(blank=True)
    points = models.DecimalField(max_digits=15, decimal_places=3, null=True)
    verdict = models.CharField(max_length=10, choices=Verdict)
    # Pairs of a severity and a message.
    reasons = models.JSONField(default=list)
    # The engine that gave the verdict. Another one judges the document again.
    engine = models.CharField(max_length=16, blank=True, default="")
    # What was handed in, if that was text.
    text = models.TextField(blank=True)
    # The list on the event's release and limit. Empty if it is unreadable.
    format = models.PositiveSmallIntegerField(default=DOCUMENT_FORMAT)
    document = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.origin

    def get_absolute_url(self) -> str:
        return reverse("event-entry", args=[self.event_id, self.pk])

    @property
    def army(self) -> Army:
        return read_army(self.format, self.document)

    def keep(self, army: Army) -> None:
        self.document = msgspec.json.encode(army).decode()
