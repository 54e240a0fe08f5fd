"""Starting a job, and running it."""

import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.module_loading import import_string
from django_tasks import task
from django_tasks_db.models import DBTaskResult
from filelock import BaseFileLock, FileLock, Timeout

from armybuilder.jobs.models import Job
from rules.errors import InputError

Work = Callable[..., Any]

_KEPT = timedelta(days=2)
_SECONDS_BETWEEN_REPORTS = 0.25


class Reporter:
    """The first argument of a job's function, which calls it with each step in a few words."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._last = 0.0
        self._outer_blocks = len(connection.atomic_blocks)

    def __call__(self, step: str, done: int = 0, total: int = 0) -> None:
        counting = total and 0 < done < total
        if counting and time.monotonic() - self._last < _SECONDS_BETWEEN_REPORTS:
            return
        self._last = time.monotonic()
        percent = min(100, 100 * done // total) if total else None
        # No page would see a row that is written inside the work's own transaction.
        if len(connection.atomic_blocks) > self._outer_blocks:
            self.job.step_file.write_text(step, "utf-8", "replace")
            return
        self.job.step_file.unlink(missing_ok=True)
        Job.objects.filter(pk=self.job.pk).update(step=storable(step), percent=percent)


def _path(work: Work) -> str:
    return f"{work.__module__}.{work.__qualname__}"


def start(work: Work, /, *, payload: bytes = b"", quick: bool = False, **arguments: Any) -> Job:
    """Has a worker call `work(reporter, **arguments)`. Arguments and result are JSON's types.

    An InputError from `work` becomes the job's error. A `quick` job never waits for a long one.
    """
    job = Job.objects.create(work=_path(work), arguments=arguments, payload=payload)
    perform.using(queue_name="quick" if quick else "long").enqueue(job.pk)
    return Job.objects.defer("payload").get(pk=job.pk)


def _jobs(works: tuple[Work, ...]) -> QuerySet[Job]:
    return Job.objects.defer("payload").filter(work__in=[_path(work) for work in works])


def unfinished_jobs(*works: Work) -> QuerySet[Job]:
    return _jobs(works).filter(state__in=(Job.State.WAITING, Job.State.RUNNING)).order_by("created")


def job_of(work: Work | tuple[Work, ...], job_id: str) -> Job:
    """The caller still has to check that the visitor may see it."""
    jobs = _jobs(work if isinstance(work, tuple) else (work,))
    if job_id.isalnum() and (job := jobs.filter(pk=job_id).first()):
        return job
    raise Http404("This result is no longer kept. Start the work again.")


def _lock(job_id: str) -> BaseFileLock:
    """Held while a job runs. The system lets go of it if the worker dies."""
    return FileLock(settings.HOME / "jobs" / f"{job_id}.lock", timeout=0)


@task(queue_name="long")
def perform(job_id: str) -> None:
    row = Job.objects.filter(pk=job_id)
    with _lock(job_id):
        if row.filter(state=Job.State.WAITING).update(
            state=Job.State.RUNNING, host=socket.gethostname()
        ):
            _run(row)
    for file in (settings.HOME / "jobs").glob(f"{job_id}.*"):
        with suppress(OSError):
            file.unlink()
    _forget_old_jobs()


def storable(text: str) -> str:
    """A message can quote a file, and a database takes no NUL or half a character."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _run(row: QuerySet[Job]) -> None:
    job = row.get()
    try:
        result = import_string(job.work)(Reporter(job), **job.arguments)
        with transaction.atomic():
            row.update(state=Job.State.DONE, result=result)
    except InputError as refusal:
        error = storable(str(refusal))
    except Exception:
        logging.getLogger(__name__).exception("%s failed", job.work)
        error = "Something went wrong on the server, whose log has the cause."
    else:
        return
    row.update(state=Job.State.FAILED, error=error)


def _forget_old_jobs() -> None:
    before = timezone.now() - _KEPT
    Job.objects.filter(created__lt=before).only("pk").delete()
    DBTaskResult.objects.filter(enqueued_at__lt=before).delete()


def start_due_jobs() -> None:
    """Calls the functions that start a job when its time has come."""
    for path in settings.JOB_SCHEDULERS:
        try:
            import_string(path)()
        except Exception:
            logging.getLogger(__name__).exception("%s failed", path)


def fail_abandoned_jobs() -> None:
    """Ends the jobs whose worker on this machine died, so that no page waits for them."""
    running = Job.objects.filter(state=Job.State.RUNNING, host=socket.gethostname())
    for job_id in running.values_list("pk", flat=True):
        with suppress(Timeout), _lock(job_id):
            running.filter(pk=job_id).update(
                state=Job.State.FAILED, error="The server stopped during this work. Start it again."
            )
