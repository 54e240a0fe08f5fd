from django.db import models
from django.utils import timezone


class Kind(models.TextChoices):
    """Each says what its closure's subject is, and its heir if it has one."""

    USER = "user", "A user was erased"
    ACCOUNT = "account", "A user's password, address or rights changed"
    PLAYER = "player", "A player was erased"
    MERGED = "merged", "A guest became part of the heir, a player"
    RECOVERY = "recovery", "A player's recovery link was replaced or revoked"
    BROWSER = "browser", "A browser stopped acting as the heir, a player"
    SESSION = "session", "A session in the admin ended"
    LINK = "link", "A share link was revoked"
    WITHDRAWN = "withdrawn", "An event's lists, one of them, or a judge's link was taken back"
    BINNED = "binned", "A list went to the bin"
    DELETED = "deleted", "A list or event was deleted for good"
    MOVED = "moved", "A list or event went to the heir, a player"
    COPIED = "copied", "A disconnected browser kept the heir, a copy of its list or event"
    RESTORED = "restored", "The site went back to a backup, which was made at this time"


class Closure(models.Model):
    """It holds only ids that no longer open anything, so it can outlast an erased player."""

    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.CharField(max_length=64)
    heir = models.CharField(max_length=64, blank=True)
    time = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "subject", "heir"], name="one_closure")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Absentees(models.Model):
    """Those whom a restore took off the site, in case a later backup brings them back."""

    # As armybuilder.backup.people writes it.
    people = models.TextField()

    def __str__(self) -> str:
        return "Absentees"
