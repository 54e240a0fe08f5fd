"""The trials of a hosted site. Each set gets a process and a home folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import django
from django.utils.module_loading import import_string

from bench.figures import Figure
from bench.postgres import cluster

_TRIALS = "bench.trials.every_trial"


def _apart(name: str, trials_path: str, **settings: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="armybuilder-bench-") as home:
        settings["ARMYBUILDER_HOME"] = home
        command = [sys.executable, "-m", __name__, trials_path]
        with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as trials:
            for line in trials.stdout or ():
                figure = Figure(*json.loads(line))
                yield figure._replace(work=f"{name}: {figure.work}")
        if trials.returncode:
            sys.exit(f"{name}: the trials failed.")


def on_sqlite() -> Iterator[Figure]:
    return _apart("SQLite", _TRIALS)


def on_postgresql() -> Iterator[Figure]:
    with cluster() as url:
        yield from _apart("PostgreSQL", _TRIALS, DATABASE_URL=url)


def handing_in() -> Iterator[Figure]:
    trial = "bench.hand_ins.last_minute"
    yield from _apart("SQLite", trial, ARMYBUILDER_RATE_FACTOR="1")
    with cluster() as url:
        yield from _apart("PostgreSQL", trial, ARMYBUILDER_RATE_FACTOR="1", DATABASE_URL=url)


def under_attack() -> Iterator[Figure]:
    settings = {"ARMYBUILDER_RATE_FACTOR": "1", "ARMYBUILDER_BEHIND_PROXY": "1"}
    return _apart("Visitors", "bench.hostile.every_scenario", **settings)


if __name__ == "__main__":
    django.setup()
    for result in import_string(sys.argv[1])():
        print(json.dumps(result), flush=True)
