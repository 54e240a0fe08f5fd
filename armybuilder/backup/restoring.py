"""Replacing a site by a backup, while it runs."""

import tempfile
import time
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction

from armybuilder.backup import keys, upgrading
from armybuilder.backup.archive import Archive, Manifest, known_migrations, write_archive
from armybuilder.backup.saving import safety_path
from armybuilder.backup.tables import tables_of
from armybuilder.games.starters import install_starters
from armybuilder.jobs.models import Job
from rules.errors import InputError

_TRIES_TO_LOCK = 100


def restore(path: Path) -> tuple[Manifest, Path]:
    """Gives what was restored, and the backup of what it replaced."""
    try:
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=settings.HOME) as folder:
            archive = _up_to_date(path, Path(folder))
            replaced = _replace_site(archive)
    except InputError as error:
        raise InputError(f"{error} Nothing was changed.") from None
    except DatabaseError as error:
        raise InputError(f"{path} cannot be restored: {error}. Nothing was changed.") from None
    install_starters()
    return archive.manifest, replaced


def _up_to_date(path: Path, folder: Path) -> Archive:
    if upgrading.is_sqlite(path):
        return Archive(upgrading.upgraded(path, folder, []))
    archive = Archive(path)
    if archive.manifest.migrations == known_migrations():
        return archive
    return Archive(upgrading.upgraded(path, folder, archive.manifest.secret_keys))


@transaction.atomic
def _replace_site(archive: Archive) -> Path:
    tables = tables_of(apps)
    # With writers waiting, no edit can fall between the safety copy and the restore.
    _hold_writers(list(tables))
    replaced = safety_path("restore", ".zip")
    write_archive(replaced)
    try:
        archive.load(tables)
    except BaseException:
        replaced.unlink()
        raise
    Job.objects.filter(state__in=(Job.State.WAITING, Job.State.RUNNING)).update(
        state=Job.State.FAILED, error="The site was restored from a backup. Start this work again."
    )
    keys.accept(archive.manifest.secret_keys)
    return replaced


def _hold_writers(names: list[str]) -> None:
    """On SQLite, the transaction has done that. This never waits in line, so it cannot deadlock."""
    if connection.vendor != "postgresql":
        return
    tables = ", ".join(map(connection.ops.quote_name, names))
    for attempt in range(_TRIES_TO_LOCK):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE NOWAIT")
        except OperationalError:
            time.sleep(attempt / 100)
        else:
            return
    raise InputError("The database stayed busy. Try again, or stop the site first.")
