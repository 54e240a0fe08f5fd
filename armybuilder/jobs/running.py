"""Starting a job, and running it."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.module_loading import import_string

from armybuilder.common.storage import storage_fault
from armybuilder.jobs.models import UNFINISHED, Job
from armybuilder.throttle.limits import TooManyRequestsError, client_address
from rules.budget import time_limited
from rules.errors import InputError

Work = Callable[..., Any]

# Of the uploads from one address that are still to be worked on.
MAX_WAITING_BYTES = 200 * 10**6
_KEPT = timedelta(days=2)
_SECONDS_BETWEEN_REPORTS = 0.25
_GAP_SECONDS = 0.005


class Reporter:
    """The first argument of a job's function, which calls it with each step in a few words.

    Between two steps, other jobs get their turn.
    """

    def __init__(self, job: Job, give_way: Callable[[], None] = lambda: None) -> None:
        self.job, self._give_way = job, give_way
        self._last, self._changes = 0.0, 0
        self._outer_blocks = len(connection.atomic_blocks)

    def __call__(self, step: str, done: int = 0, total: int = 0) -> None:
        in_transaction = len(connection.atomic_blocks) > self._outer_blocks
        if not in_transaction:
            self._give_way()
            self._leave_a_gap()
        counting = total and 0 < done < total
        if counting and time.monotonic() - self._last < _SECONDS_BETWEEN_REPORTS:
            return
        self._last = time.monotonic()
        percent = min(100, 100 * done // total) if total else None
        # No page would see a row that is written inside the work's own transaction.
        if in_transaction:
            self.job.step_file.parent.mkdir(exist_ok=True)
            self.job.step_file.write_text(step, "utf-8", "replace")
            return
        self.job.step_file.unlink(missing_ok=True)
        Job.objects.filter(pk=self.job.pk).update(step=storable(step), percent=percent)

    def _leave_a_gap(self) -> None:
        """SQLite has no queue, so after a job's writes an edit needs a gap to take the lock in."""
        if connection.vendor == "sqlite" and connection.connection:
            before, self._changes = self._changes, connection.connection.total_changes
            if self._changes > before + 1:  # one is the last report
                time.sleep(_GAP_SECONDS)


def _name(work: Work) -> str:
    names: dict[str, str] = {path: name for name, path in settings.JOBS.items()}
    return names[f"{work.__module__}.{work.__qualname__}"]


def start(
    work: Work,
    /,
    *,
    payload: bytes = b"",
    quick: bool = False,
    visitor: HttpRequest | None = None,
    **arguments: Any,
) -> Job:
    """Has a worker call `work(reporter, **arguments)`. Arguments and result are JSON's types.

    `work` must be in `settings.JOBS`.
    An InputError from `work` becomes the job's error. A `quick` job never waits for a long one.
    Visitors take turns, and the work of all admins counts as that of one more.
    """
    job = Job(work=_name(work), arguments=arguments, payload=payload, quick=quick)
    if visitor:
        address = client_address(visitor)
        job.address = _masked(address)
        job.browser = _masked(address + visitor.COOKIES.get(settings.CSRF_COOKIE_NAME, ""))
        _check_room(job)
    job.save(force_insert=True)
    if settings.JOBS_RUN_AT_ONCE and claim(job.pk):
        perform(job.pk)
    return Job.objects.defer("payload").get(pk=job.pk)


def _masked(text: str) -> str:
    return salted_hmac(__name__, ascii(text), algorithm="sha256").hexdigest()


def _check_room(job: Job) -> None:
    others = Job.objects.filter(address=job.address, state__in=UNFINISHED)
    waiting = others.aggregate(size=Sum(Length("payload")))["size"]
    if waiting and waiting + len(job.payload) > MAX_WAITING_BYTES:
        raise TooManyRequestsError("uploads that are still waiting their turn", 60)


def _jobs(works: tuple[Work, ...]) -> QuerySet[Job]:
    return Job.objects.defer("payload").filter(work__in=[_name(work) for work in works])


def unfinished_jobs(*works: Work) -> QuerySet[Job]:
    return _jobs(works).filter(state__in=UNFINISHED).order_by("created")


def job_of(work: Work | tuple[Work, ...], job_id: str) -> Job:
    """The caller still has to check that the visitor may see it."""
    jobs = _jobs(work if isinstance(work, tuple) else (work,))
    if job_id.isalnum() and (job := jobs.filter(pk=job_id).first()):
        return job
    raise Http404("This result is no longer kept. Start the work again.")


def claim(job_id: str) -> bool:
    """False if another worker was first."""
    waiting = Job.objects.filter(pk=job_id, state=Job.State.WAITING)
    return bool(waiting.update(state=Job.State.RUNNING, heartbeat=timezone.now()))


def storable(text: str) -> str:
    """A message can quote a file, and a database takes no NUL or half a character."""
    return text.replace("\0", "").encode(errors="replace").decode()


def perform(job_id: str, give_way: Callable[[], None] = lambda: None) -> None:
    """Runs a job that has been claimed."""
    row = Job.objects.filter(pk=job_id)
    if not (job := row.first()):
        return
    # An admin's upload is used again once they have answered a question about it.
    emptied = {"payload": b""} if job.address else {}
    try:
        work = import_string(settings.JOBS[job.work])
        with time_limited(None):
            result = work(Reporter(job, give_way), **job.arguments)
        with transaction.atomic():
            row.update(state=Job.State.DONE, result=result, **emptied)
    except Exception as error:
        row.update(state=Job.State.FAILED, error=_explained(job, error), **emptied)
    finally:
        job.step_file.unlink(missing_ok=True)
    Job.objects.filter(created__lt=timezone.now() - _KEPT).only("pk").delete()


def _explained(job: Job, error: Exception) -> str:
    if isinstance(error, InputError):
        return storable(str(error))
    logging.getLogger(__name__).error("%s failed", job.work, exc_info=error)
    if cause := storage_fault(error):
        return f"{cause} Start this work again later."
    return "Something went wrong on the server, whose log has the cause."


def start_due_jobs() -> None:
    """Calls the functions that start a job when its time has come."""
    for path in settings.JOB_SCHEDULERS:
        try:
            import_string(path)()
        except Exception:
            logging.getLogger(__name__).exception("%s failed", path)
