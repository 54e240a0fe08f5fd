import secrets
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

# A worker takes a job within a second, unless its visitor has another.
_USUAL_WAIT = timedelta(seconds=15)
MAX_SILENCE = timedelta(seconds=30)
UNFINISHED = ("waiting", "running")


def new_job_id() -> str:
    return secrets.token_hex(16)


class Job(models.Model):
    """One piece of long work: what was asked, how far it has got, and what came of it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.CharField(max_length=32, primary_key=True, default=new_job_id)
    # The function's name in `settings.JOBS`, and its keyword arguments.
    work = models.TextField()
    arguments = models.JSONField(default=dict)
    # Files that came with the request. They are in the database, which every worker can reach.
    payload = models.BinaryField(default=b"")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    quick = models.BooleanField(default=False)
    # Keyed hashes, by which visitors take turns. Empty for an admin's work.
    address = models.CharField(max_length=64, blank=True)
    browser = models.CharField(max_length=64, blank=True)
    # When its worker last said that it is still at it.
    heartbeat = models.DateTimeField(default=timezone.now)
    step = models.TextField(blank=True)
    percent = models.PositiveSmallIntegerField(null=True)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.work}: {self.state}"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def step_file(self) -> Path:
        """Holds the step while the work is inside a transaction."""
        return Path(settings.HOME) / "jobs" / f"{self.pk}.step"

    @property
    def latest_step(self) -> str:
        try:
            return self.step_file.read_text("utf-8", "replace") or self.step
        except OSError:
            return self.step

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    @property
    def overdue(self) -> bool:
        if self.state == self.State.RUNNING:
            return timezone.now() - self.heartbeat > MAX_SILENCE and not self.step_file.exists()
        return self.state == self.State.WAITING and timezone.now() - self.created > _USUAL_WAIT
