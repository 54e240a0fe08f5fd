"""The job of Import many."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import msgspec
from django.db import transaction
from django.http import HttpRequest

from armybuilder.bundles.contents import Contents, Upload
from armybuilder.bundles.list_files import ListFiles
from armybuilder.bundles.models import Import
from armybuilder.bundles.outcomes import ListImportOutcome, noting_faults, outcome, urgency
from armybuilder.bundles.restoring import restore
from armybuilder.games import list_files
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter, start, unfinished_jobs
from armybuilder.lists import access
from armybuilder.lists.models import Player
from rules.errors import InputError

_MAX_OUTCOMES = 30_000


def start_import(request: HttpRequest, upload: Upload) -> Import:
    """A player has one import at a time, so that two cannot both add the same list."""
    payload = msgspec.msgpack.encode(upload)
    key = hashlib.sha256(payload).hexdigest()
    with transaction.atomic():
        # Locked, so that the second click of two waits for the first one's import.
        owner = Player.objects.select_for_update().get(pk=access.player_for(request).pk)
        if running := running_import(owner):
            if running.key == key:
                return running
            raise InputError("Your last import is still running. Send this one when it is done.")
        made = owner.imports.create(key=key)
        made.job = start(import_many, payload=payload, visitor=request, import_id=made.pk)
        made.save(update_fields=["job"])
    return made


def running_import(owner: Player) -> Import | None:
    return owner.imports.filter(job__in=unfinished_jobs(import_many)).first()


class _OwnerErasedError(Exception):
    pass


def import_many(reporter: Reporter, import_id: str) -> None:
    def owner() -> Player:
        """A guest can sign in meanwhile, or delete all their data."""
        if player := Player.objects.filter(imports=import_id).first():
            return player
        raise _OwnerErasedError

    upload = msgspec.msgpack.decode(reporter.job.payload, type=Upload)
    # SQLite would write it out again with each report of progress.
    Job.objects.filter(pk=reporter.job.pk).update(payload=b"")
    contents = Contents(upload, reporter)
    outcomes = contents.failures
    with suppress(_OwnerErasedError):
        for export in contents.exports:
            for result in restore(export, owner, reporter):
                outcomes.append(result)
                if len(outcomes) > _MAX_OUTCOMES:
                    raise InputError("These exports hold far more than one player can have.")
        outcomes += _take_in(contents.lists, upload.game, owner, reporter)
    in_order = msgspec.to_builtins(sorted(outcomes, key=urgency))
    Import.objects.filter(pk=import_id).update(outcomes=in_order)


def _take_in(
    lists: list[tuple[str, list_files.Part]],
    game: str,
    owner: Callable[[], Player],
    reporter: Reporter,
) -> Iterator[ListImportOutcome]:
    player, taker = None, None
    for done, (file, part) in enumerate(lists):
        step = f"Importing list {done + 1:,} of {len(lists):,}"
        report = partial(reporter, step, done, len(lists))
        report()
        if (now := owner()) != player or taker is None:
            player, taker = now, ListFiles(now, game)
        faults: list[str] = []
        with noting_faults(faults):
            result = taker.take_in(file, part, report)
        yield outcome(part.name_in(file), "failed", faults) if faults else result
