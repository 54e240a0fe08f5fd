"""Replacing a site by a backup, while it runs."""

import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, OperationalError, connection, transaction

from armybuilder.backup import keys, upgrading
from armybuilder.backup.archive import Archive, Manifest, Origin, known_migrations, write_archive
from armybuilder.backup.history import History
from armybuilder.backup.people import keep_absentees, read_people
from armybuilder.backup.reclosing import Reclosing
from armybuilder.backup.saving import safety_path
from armybuilder.backup.scratch import scratch_folder
from armybuilder.backup.tables import tables_of
from armybuilder.closures.recording import record_all
from armybuilder.games.starters import install_starters
from armybuilder.jobs.models import Job
from rules.errors import InputError

_TRIES_TO_LOCK = 100


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    # The backup of what it replaced.
    replaced: Path
    # How many of each kind of thing were closed again.
    closed: Counter[str]
    # The new name of each newer account whose own name the backup gives to another.
    renamed: dict[str, str]
    # When the backup was made, if the site cannot tell all that was closed after that.
    unknown_after: datetime | None


def restore(path: Path) -> Restored:
    try:
        with scratch_folder(settings.HOME) as folder:
            restored = _replace_site(*_up_to_date(path, folder))
    except InputError as error:
        raise InputError(f"{error} Nothing was changed.") from None
    except DatabaseError as error:
        raise InputError(f"{path} cannot be restored: {error}. Nothing was changed.") from None
    install_starters()
    return restored


def _up_to_date(path: Path, folder: Path) -> tuple[Archive, Origin]:
    if upgrading.is_sqlite(path):
        return Archive(upgrading.upgraded(path, folder, [])), upgrading.origin_of_database(path)
    archive = Archive(path)
    origin = archive.manifest.origin
    if archive.manifest.migrations == known_migrations():
        return archive, origin
    return Archive(upgrading.upgraded(path, folder, origin.secret_keys)), origin


@transaction.atomic
def _replace_site(archive: Archive, origin: Origin) -> Restored:
    tables = tables_of(apps)
    # With writers waiting, no edit can fall between the safety copy and the restore.
    _hold_writers(list(tables))
    history = History(origin)
    replaced = safety_path("restore", ".zip")
    write_archive(replaced)
    try:
        archive.load(tables)
        backup = read_people()
        closures, is_whole = history.since(backup)
        reclosing = Reclosing(backup, history.people, closures)
        reclosing.run()
        record_all(closures)
        is_known = history.present.overlaps(backup)
        if is_known or is_whole:
            keep_absentees(history.people, {key for c in closures for key in (c.subject, c.heir)})
    except BaseException:
        replaced.unlink()
        raise
    Job.objects.filter(state__in=(Job.State.WAITING, Job.State.RUNNING)).update(
        state=Job.State.FAILED, error="The site was restored from a backup. Start this work again."
    )
    # A site that has these people already, and not their key, has given that key up.
    keys.accept(keys.accepted() if is_known else archive.manifest.secret_keys)
    unknown_after = None if is_whole else origin.made
    return Restored(archive.manifest, replaced, +reclosing.counts, reclosing.renamed, unknown_after)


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
