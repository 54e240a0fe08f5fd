"""The backup file: a zip of a manifest and one file of rows for each table."""

import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from armybuilder import __version__
from armybuilder.backup import tables
from armybuilder.backup.scratch import scratch_folder
from rules.errors import InputError
from rules.words import counted

FORMAT = 1
CLOSURES = "closures_closure"
# Older databases have its table, which held only the order of waiting jobs.
_RETIRED_APP = "django_tasks_database"
_MANIFEST = "armybuilder-backup.json"


class Stamp(msgspec.Struct):
    """What every later format starts with too."""

    format: int
    version: str


class Origin(msgspec.Struct):
    """Of a backup, as it was before any upgrade."""

    made: datetime
    # A SQLite database has none.
    secret_keys: list[str]
    # False for the versions that recorded no closures.
    has_closures: bool


class Manifest(Stamp):
    made: datetime
    migrations: set[tuple[str, str]]
    # Sign-ins and reset links are signed with these.
    secret_keys: list[str]
    columns: dict[str, list[str]]
    rows: dict[str, int]

    @property
    def origin(self) -> Origin:
        return Origin(self.made, self.secret_keys, CLOSURES in self.rows)

    @property
    def contents(self) -> str:
        nouns = {"lists_armylist": "list", "games_game": "game", "auth_user": "account"}
        return ", ".join(counted(self.rows[table], noun) for table, noun in nouns.items())


def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def is_from_the_future(migrations: set[tuple[str, str]]) -> bool:
    return any(app != _RETIRED_APP for app, _ in migrations - known_migrations())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, which takes the place of `path` once it is whole."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. Name one, such as {path / 'site.zip'}.")
        with scratch_folder(path.parent) as folder:
            partial = folder / "backup"
            partial.touch(0o600)
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file)
            partial.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def write_archive(path: Path) -> Manifest:
    """Of the database as the caller's transaction sees it."""
    applied = set(MigrationLoader(connection).applied_migrations)
    if is_from_the_future(applied):
        raise InputError("A newer Army Builder has used this database. Upgrade this one first.")
    applied &= known_migrations()
    keys = [settings.SECRET_KEY, *map(str, settings.SECRET_KEY_FALLBACKS)]
    manifest = Manifest(FORMAT, __version__, timezone.now(), applied, keys, {}, {})
    with replacing(path) as partial, ZipFile(partial, "w", ZIP_DEFLATED) as archive:
        for name, table in tables.tables_of(apps).items():
            manifest.columns[name], manifest.rows[name] = tables.columns_of(table), 0
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
                for line in tables.read_rows(table):
                    member.write(line)
                    manifest.rows[name] += 1
        archive.writestr(_MANIFEST, msgspec.json.encode(manifest, order="deterministic"))
    return manifest


class Archive:
    """A backup that this version can read, and whose checksums are right."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._opened() as archive:
            if _MANIFEST not in archive.namelist():
                raise InputError(f"{path} is a zip, but not a backup of Army Builder.")
            text = archive.read(_MANIFEST)
            stamp = msgspec.json.decode(text, type=Stamp)
            if stamp.format > FORMAT:
                raise self._too_new(stamp)
            self.manifest = msgspec.json.decode(text, type=Manifest)
            if is_from_the_future(self.manifest.migrations):
                raise self._too_new(stamp)
            if member := archive.testzip():
                raise self._damaged(f"the checksum of {member} is wrong")

    def _too_new(self, stamp: Stamp) -> InputError:
        return InputError(
            f"{self.path} was made by a newer Army Builder ({stamp.version[:20]}). "
            "Upgrade this one to restore it."
        )

    def _damaged(self, cause: object) -> InputError:
        return InputError(f"{self.path} is damaged, or is not a backup: {cause}.")

    @contextmanager
    def _opened(self) -> Iterator[ZipFile]:
        try:
            with ZipFile(self.path) as archive:
                yield archive
        except BadZipFile as error:
            cut = "not a zip" in str(error)
            raise self._damaged("it is cut off, or is no zip" if cut else error) from None
        except (zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError) as error:
            raise self._damaged(error) from None

    def load(self, into: dict[str, tables.Table]) -> None:
        """Replaces the rows of these tables. The caller's transaction makes it all or nothing."""
        wanted = {name: sorted(tables.columns_of(table)) for name, table in into.items()}
        held = self.manifest.columns
        if wanted != {n: sorted(held[n]) for n in held if not n.startswith(_RETIRED_APP)}:
            raise self._damaged("its tables are not those of its version")
        for table in into.values():
            tables.empty(table)
        with self._opened() as archive:
            for name, table in into.items():
                with io.BufferedReader(archive.open(f"{name}.jsonl")) as lines:  # type: ignore[type-var]
                    tables.write_rows(table, self.manifest.columns[name], lines)
                if table._base_manager.count() != self.manifest.rows[name]:
                    raise self._damaged(f"{name} has the wrong number of rows")
        connection.check_constraints()
        for table in into.values():
            tables.advance_sequence(table)
