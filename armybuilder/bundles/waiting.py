"""A program expects the answer to its request, where a browser shows a progress bar."""

import threading
import time

from django.http import HttpRequest

from armybuilder.jobs.models import Job

_SECONDS_BETWEEN_LOOKS = 0.1
# Whoever waits holds one of the process's few threads.
_seat = threading.Lock()


def is_program(request: HttpRequest) -> bool:
    return "text/html" not in request.headers.get("Accept", "")


def wait_for(job_id: str) -> None:
    """Returns early if another request is waiting, or if no worker is at the job."""
    if not _seat.acquire(blocking=False):
        return
    try:
        jobs = Job.objects.defer("payload").filter(pk=job_id)
        while (job := jobs.first()) and not (job.finished or job.overdue):
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    finally:
        _seat.release()
