"""Whose job is next, and how the jobs in one worker take turns."""

import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager

from armybuilder.jobs.models import Job
from armybuilder.jobs.running import claim

# A hall shares an address, so one of its players must not hold up the rest.
MAX_RUNNING_PER_ADDRESS = 2
_SECONDS_PER_TURN = 0.2


def claim_next(quick: bool) -> str | None:
    """The oldest job of those whose address has the fewest running. A browser has one at a time."""
    jobs = Job.objects.filter(quick=quick)
    running = jobs.filter(state=Job.State.RUNNING)
    waiting = jobs.filter(state=Job.State.WAITING).exclude(browser__in=running.values("browser"))
    candidates = list(waiting.order_by("created").values_list("pk", "address"))
    counts = Counter(running.values_list("address", flat=True) if candidates else ())
    for job_id, address in sorted(candidates, key=lambda job: counts[job[1]]):
        if counts[address] < MAX_RUNNING_PER_ADDRESS and claim(job_id):
            return job_id
    return None


class Turns:
    """Lets one thread work at a time, in order of arrival.

    Left to the interpreter, they would also switch inside transactions, and keep the database
    locked for as many times longer as there are jobs.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._line: deque[int] = deque()
        self._since = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._join()
        try:
            yield
        finally:
            self._leave()

    def give_way(self) -> None:
        if len(self._line) > 1 and time.monotonic() - self._since > _SECONDS_PER_TURN:
            self._leave()
            self._join()

    def _join(self) -> None:
        with self._changed:
            self._line.append(me := threading.get_ident())
            self._changed.wait_for(lambda: self._line[0] == me)
            self._since = time.monotonic()

    def _leave(self) -> None:
        with self._changed:
            self._line.popleft()
            self._changed.notify_all()
