"""Starts the worker processes. `python -m armybuilder.jobs.processes QUEUE LOCK` is one of them."""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import django
from django.conf import settings
from filelock import FileLock

# The second worker keeps players' searches from waiting behind an import.
_QUEUES = ("long", "quick")
_SECONDS_BEFORE_RESTART = 2


@contextmanager
def running_workers() -> Iterator[None]:
    """Keeps the workers alive meanwhile. They end with this process, even if it is killed."""
    stop = threading.Event()
    lock = settings.HOME / "jobs" / f"{os.urandom(8).hex()}.lock"
    keepers = [threading.Thread(target=_keep, args=(q, lock, stop), daemon=True) for q in _QUEUES]
    with FileLock(lock):
        for keeper in keepers:
            keeper.start()
        try:
            yield
        finally:
            stop.set()
            for keeper in keepers:
                keeper.join()
    lock.unlink(missing_ok=True)


def start_keeper() -> subprocess.Popen[bytes]:
    """For a process that forks, and so must have no threads. It ends when its stdin closes."""
    return _start(subprocess.PIPE)


def python_environment() -> dict[str, str]:
    """Has `python -P` run the same code as this process, whatever the current folder holds."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


def _start(stdin: int, *arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "armybuilder.jobs.processes", *arguments],
        stdin=stdin,
        stdout=subprocess.DEVNULL,
        env=python_environment(),
        start_new_session=True,
    )


def _keep(queue: str, lock: Path, stop: threading.Event) -> None:
    while not stop.is_set():
        with _start(subprocess.DEVNULL, queue, str(lock)) as worker:
            while worker.poll() is None and not stop.wait(_SECONDS_BEFORE_RESTART):
                pass
            worker.kill()


def _end_with_parent(lock: Path) -> None:
    """The system frees the lock when its holder dies.

    Waiting on stdin instead can hang an import on Windows (python/cpython#78961).
    """
    with suppress(OSError):  # its folder may have gone too
        FileLock(lock).acquire(poll_interval=0.2)
        lock.unlink()
    os._exit(0)


def _work(queue: str, lock: Path) -> None:
    threading.Thread(target=_end_with_parent, args=[lock], daemon=True).start()
    # Not at a lower priority: it would then be kept waiting while it has the database's lock.
    # Game data is many objects that stay, and the usual pace spends a tenth of a job on them.
    gc.set_threshold(20_000)
    django.setup()
    from armybuilder.jobs.worker import Worker

    Worker(quick=queue == "quick").run()


if __name__ == "__main__":
    if sys.argv[1:]:
        _work(sys.argv[1], Path(sys.argv[2]))
    else:
        with running_workers():
            sys.stdin.read()
