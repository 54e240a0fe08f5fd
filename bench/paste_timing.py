"""Timing text with no game named. Run as a module, it times refusals in a fresh process."""

import gc
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import django

from rules.errors import InputError

_UNITS = ("Harbour Pilots", "Lamplighters", "Orchard Wardens", "Tram Conductors", "Bell Ringers")
# In the shape of a real list, so that nothing but its names can rule it out.
_NO_GAME = "Sunday outing (2000 points)\n\nTown Council\n\n" + "".join(
    f"{ward} {unit} (100 points)\n• 1x Foreman\n• 9x Apprentice\n  • 9x Ladder\n\n"
    for ward in ("Northside", "Southside", "Uptown", "Downtown")
    for unit in _UNITS
)
_REFUSALS = 20


class Refusals(NamedTuple):
    """Milliseconds, and how much the peak of the process's memory rose."""

    first: float
    warm: float
    megabytes: float


def warm_times(files: Iterable[Path]) -> dict[Path, float]:
    """Milliseconds to read and judge each list for the second time, unless it is refused."""
    from bench.pasted import read

    _collect_as_the_server_does()
    times = {}
    for file in files:
        content = file.read_bytes()
        try:
            read(content)
        except InputError:
            continue
        start = time.perf_counter()
        read(content).verdict  # noqa: B018
        times[file] = 1000 * (time.perf_counter() - start)
    return times


def refusals() -> Refusals:
    root = Path(__file__).parent.parent
    return Refusals(
        *json.loads(subprocess.check_output([sys.executable, "-m", __name__], cwd=root))
    )


def _collect_as_the_server_does() -> None:
    gc.set_threshold(50_000)


def _peak_megabytes() -> float:
    """Not getrusage, whose peak a process inherits from its parent."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def _time_refusals() -> Refusals:
    from bench.pasted import read

    _collect_as_the_server_does()
    before, times = _peak_megabytes(), []
    for _ in range(1 + _REFUSALS):
        start = time.perf_counter()
        try:
            read(_NO_GAME.encode())
        except InputError:
            times.append(1000 * (time.perf_counter() - start))
        else:
            sys.exit("The text that should fit no game was read as a list.")
    return Refusals(times[0], median(times[1:]), _peak_megabytes() - before)


if __name__ == "__main__":
    django.setup()
    print(json.dumps(_time_refusals()))
