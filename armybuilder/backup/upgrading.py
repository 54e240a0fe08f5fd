"""An older backup, or a SQLite database, as a backup of this version.

Migrations work on the default database, so they run in a process of their own, on a scratch one.
"""

import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import django
import msgspec
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from armybuilder.backup.archive import CLOSURES, Archive, Origin, is_from_the_future
from armybuilder.backup.saving import back_up, copy_sqlite
from armybuilder.backup.tables import tables_of
from armybuilder.jobs.processes import python_environment
from rules.errors import InputError

_UPGRADED = "upgraded.zip"


def is_sqlite(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def upgraded(path: Path, folder: Path, keys: list[str]) -> Path:
    """A database brings no keys, and so those of this site stay."""
    scratch = {
        "ARMYBUILDER_HOME": str(folder),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "armybuilder.settings",
    }
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__, path],
        input=msgspec.json.encode(keys or [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]),
        capture_output=True,
        env=python_environment() | scratch,
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        raise InputError(lines[-1] if lines else f"Upgrading {path} was interrupted.")
    return folder / _UPGRADED


def origin_of_database(path: Path) -> Origin:
    """It was copied no earlier than the last time that any of its rows holds."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
        columns = source.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND lower(c.type) = 'datetime' AND c.name != 'expire_date'"
        ).fetchall()
        quoted = connection.ops.quote_name
        last = ""
        for table, column in columns:
            # Some columns say "never" by a date in the far future.
            query = "SELECT max({0}) FROM {1} WHERE {0} < datetime('now', '+1 second')"
            (time,) = source.execute(query.format(quoted(column), quoted(table))).fetchone()
            last = max(last, time or "")
    has_closures = any(table == CLOSURES for table, _ in columns)
    made = datetime.fromisoformat(last).replace(tzinfo=UTC) if last else datetime.now(UTC)
    return Origin(made, [], has_closures)


def _copy_database(path: Path) -> None:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
        if source.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise InputError(f"{path} is a damaged database.")
        copy_sqlite(source, Path(str(connection.settings_dict["NAME"])))
    applied = set(MigrationExecutor(connection).loader.applied_migrations)
    if ("games", "0001_initial") not in applied:
        raise InputError(f"{path} is a database, but not one of Army Builder.")
    if is_from_the_future(applied):
        raise InputError(
            f"{path} was made by a newer Army Builder. Upgrade this one to restore it."
        )


def _rebuild_database(archive: Archive) -> None:
    executor = MigrationExecutor(connection)
    every = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    made = archive.manifest.migrations
    plan = [step for step in every if (step[0].app_label, step[0].name) in made]
    state = executor.migrate(None, plan=plan)
    with transaction.atomic():
        archive.load(tables_of(state.apps))


def _upgrade(path: Path) -> None:
    django.setup()
    settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS = msgspec.json.decode(sys.stdin.read())
    try:
        if is_sqlite(path):
            _copy_database(path)
        else:
            _rebuild_database(Archive(path))
        call_command("migrate", verbosity=0, interactive=False)
        back_up(settings.HOME / _UPGRADED)
    except InputError as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(f"{path} is damaged: {error}.")


if __name__ == "__main__":
    _upgrade(Path(sys.argv[1]))
