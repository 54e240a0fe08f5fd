"""The worker processes. `python -m armybuilder.jobs.workers QUEUES` is one of them."""

import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command
from django.db import connection

# The second worker keeps players from waiting behind an admin's import.
_QUEUES = ("*", "quick")
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BEFORE_RESTART = 2
_SECONDS_BETWEEN_SCHEDULING = 60


@contextmanager
def running_workers() -> Iterator[None]:
    """Keeps the workers alive meanwhile. They end with this process, even if it is killed."""
    stop = threading.Event()
    keepers = [threading.Thread(target=_keep, args=(q, stop), daemon=True) for q in _QUEUES]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stop.set()
        for keeper in keepers:
            keeper.join()


def start_keeper() -> subprocess.Popen[bytes]:
    """For a process that forks, and so must have no threads. It ends when its stdin closes."""
    return _start()


def python_environment() -> dict[str, str]:
    """Has `python -P` run the same code as this process, whatever the current folder holds."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


def _start(*arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "armybuilder.jobs.workers", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=python_environment(),
        start_new_session=True,
    )


def _keep(queues: str, stop: threading.Event) -> None:
    while not stop.is_set():
        with _start(queues) as worker:
            while worker.poll() is None and not stop.wait(_SECONDS_BEFORE_RESTART):
                pass
            worker.kill()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _schedule() -> None:
    from armybuilder.jobs.running import start_due_jobs

    while True:
        start_due_jobs()
        connection.close()
        time.sleep(_SECONDS_BETWEEN_SCHEDULING)


def _work(queues: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # pages come first
    # Game data is many objects that stay, and the usual pace spends a tenth of a job on them.
    gc.set_threshold(20_000)
    django.setup()
    from armybuilder.jobs.running import fail_abandoned_jobs

    fail_abandoned_jobs()
    if queues == _QUEUES[0]:
        threading.Thread(target=_schedule, daemon=True).start()
    call_command(
        "db_worker",
        queue_name=queues,
        interval=_SECONDS_BETWEEN_LOOKS,
        startup_delay=False,
        reload=False,
        verbosity=0,
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        _work(sys.argv[1])
    else:
        with running_workers():
            _end_with_parent()
