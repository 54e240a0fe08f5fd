"""The trials of a hosted site. Each database gets a process and a home folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import django

from bench.figures import Figure
from bench.postgres import cluster


def _on(name: str, url: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="armybuilder-bench-") as home:
        settings = {"ARMYBUILDER_HOME": home, "DATABASE_URL": url}
        command = [sys.executable, "-m", __name__]
        with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as trials:
            for line in trials.stdout or ():
                figure = Figure(*json.loads(line))
                yield figure._replace(work=f"{name}: {figure.work}")
        if trials.returncode:
            sys.exit(f"The trials on {name} failed.")


def on_sqlite() -> Iterator[Figure]:
    return _on("SQLite", "")


def on_postgresql() -> Iterator[Figure]:
    with cluster() as url:
        yield from _on("PostgreSQL", url)


if __name__ == "__main__":
    django.setup()
    from bench.trials import every_trial

    for result in every_trial():
        print(json.dumps(result), flush=True)
