"""What one worker process does."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import Error, connection

from armybuilder.jobs.heartbeat import SECONDS_BETWEEN_BEATS, Heartbeat
from armybuilder.jobs.queue import Turns, claim_next
from armybuilder.jobs.running import perform, start_due_jobs

MAX_RUNNING = 12
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_SCHEDULING = 60
_SECONDS_AFTER_A_FAULT = 2


class Worker:
    def __init__(self, quick: bool) -> None:
        self._quick, self._turns = quick, Turns()
        self._running: set[str] = set()

    def run(self) -> None:
        heart = Heartbeat()
        _in_thread(_repeat, lambda: heart.beat(self._running.copy()), SECONDS_BETWEEN_BEATS)
        if not self._quick:
            _in_thread(_repeat, start_due_jobs, _SECONDS_BETWEEN_SCHEDULING)
        _repeat(self._look, _SECONDS_BETWEEN_LOOKS)

    def _look(self) -> None:
        if len(self._running) >= MAX_RUNNING:
            return
        job_id = claim_next(self._quick)
        if not (job_id or self._quick or self._running):
            job_id = claim_next(quick=True)
        if job_id:
            self._running.add(job_id)
            _in_thread(self._perform, job_id)

    def _perform(self, job_id: str) -> None:
        try:
            with self._turns.taken():
                perform(job_id, self._turns.give_way)
        except Exception:
            # With no more heartbeat, it is ended once the database takes writes again.
            logging.getLogger(__name__).exception("A job's outcome could not be stored")
        finally:
            self._running.discard(job_id)
            connection.close()


def _in_thread(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _repeat(work: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            work()
        except Error as error:
            logging.getLogger(__name__).error("A worker cannot use the database: %s", error)
            connection.close()
            time.sleep(_SECONDS_AFTER_A_FAULT)
        time.sleep(seconds)
