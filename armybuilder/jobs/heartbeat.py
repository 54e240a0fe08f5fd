"""Workers vouch for their own jobs, and end those for which nobody does."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from armybuilder.jobs.models import MAX_SILENCE, Job

SECONDS_BETWEEN_BEATS = 5


class Heartbeat:
    def __init__(self) -> None:
        self._silent: dict[str, datetime] = {}

    def beat(self, own: Iterable[str]) -> None:
        """A locked database silences every worker, so a job has until the next beat to speak."""
        running = Job.objects.filter(state=Job.State.RUNNING)
        if not running.exists():
            return
        # Even for no rows, this waits for SQLite's lock.
        running.filter(pk__in=["", *own]).update(heartbeat=timezone.now())
        silent = running.filter(heartbeat__lt=timezone.now() - MAX_SILENCE)
        for job_id, heartbeat in self._silent.items():
            silent.filter(pk=job_id, heartbeat=heartbeat).update(
                state=Job.State.FAILED,
                error="The server stopped during this work. Start it again.",
                payload=b"",
            )
        self._silent = dict(silent.values_list("pk", "heartbeat"))
