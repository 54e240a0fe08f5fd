"""Backing up a site while it runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from armybuilder.backup.archive import Manifest, replacing, write_archive
from rules.errors import InputError


def back_up(path: Path) -> Manifest:
    database = Path(connections["default"].settings_dict["NAME"]).resolve()
    own = [f"{database}{ending}" for ending in ("", "-wal", "-shm")]
    if str(path.resolve()) in (*own, str(settings.HOME / "secret-key")):
        raise InputError(f"{path} is part of the site itself. Name another file.")
    with _snapshot():
        return write_archive(path)


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees the database as of one moment, and holds up no writer."""
    database: Any = connections["default"]
    if database.vendor == "sqlite":
        database.ensure_connection()
        usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            database.transaction_mode = usual
    else:
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def safety_path(occasion: str, ending: str) -> Path:
    folder = Path(settings.HOME) / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}{ending}"


def copy_sqlite(source: sqlite3.Connection, path: Path) -> None:
    """An exact copy, which the version that made the database can still use."""
    with replacing(path) as partial, closing(sqlite3.connect(partial)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
