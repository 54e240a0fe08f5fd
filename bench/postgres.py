"""A throwaway PostgreSQL cluster. `python -m bench.postgres COMMAND...` runs a command on one."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_NOT_DURABLE = "-c fsync=off -c synchronous_commit=off -c full_page_writes=off"


def programs() -> Path | None:
    """The folder of the newest server that Debian has installed, or else of the one on PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    found = max(debian, key=lambda path: float(path.parts[-3]), default=shutil.which("initdb"))
    return Path(found).parent if found else None


@contextmanager
def cluster(durable: bool = True) -> Iterator[str]:
    """Gives the DATABASE_URL of an empty database, which listens on a private socket only."""
    folder = programs() or sys.exit("PostgreSQL is not installed: apt-get install postgresql")
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="armybuilder-pg-", dir="/tmp") as home:
        if user:
            shutil.chown(home, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(folder / program), "--pgdata", f"{home}/data", *arguments]
            subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        options = f"-c listen_addresses= -k {home} {'' if durable else _NOT_DURABLE}"
        run("pg_ctl", "start", "--log", f"{home}/log", "--options", options)
        try:
            yield f"postgres://postgres@/{home}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")


if __name__ == "__main__":
    with cluster(durable=False) as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": url}))
