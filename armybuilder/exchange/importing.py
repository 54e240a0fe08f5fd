"""The job of Import many."""

import hashlib
import logging
from functools import partial
from itertools import islice

import msgspec
from django.db import OperationalError, transaction
from django.http import HttpRequest

from armybuilder.exchange import unpacking
from armybuilder.exchange.list_files import ListFiles
from armybuilder.exchange.models import Import
from armybuilder.exchange.outcomes import Outcome, outcome, urgency
from armybuilder.jobs.running import Reporter, start, unfinished_jobs
from armybuilder.lists import access, files
from armybuilder.lists.models import Player
from rules.errors import InputError


class Upload(msgspec.Struct):
    # Each file's name and content.
    files: list[tuple[str, bytes]]
    text: str
    # Overrides the game that a list names, or that fits it best.
    game: str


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


def import_many(reporter: Reporter, import_id: str) -> None:
    upload = msgspec.msgpack.decode(reporter.job.payload, type=Upload)
    owners = Player.objects.filter(imports=import_id)
    outcomes: list[Outcome] = []
    lists = _lists_in(reporter, upload, outcomes)
    owner, taker = None, None
    for done, (file, part) in enumerate(lists):
        step = f"Importing list {done + 1:,} of {len(lists):,}"
        report = partial(reporter, step, done, len(lists))
        report()
        # A guest can sign in meanwhile, or delete all their data.
        if (now := owners.first()) is None:
            return
        if taker is None or now != owner:
            owner, taker = now, ListFiles(now, upload.game)
        try:
            outcomes.append(taker.take_in(file, part, report))
        except OperationalError:
            raise
        except Exception:
            # One list must not cost the player the others.
            logging.getLogger(__name__).exception("A list could not be imported")
            cause = "Something went wrong on the server, whose log has the cause."
            outcomes.append(outcome(part.name_in(file), "failed", [cause]))
    in_order = msgspec.to_builtins(sorted(outcomes, key=urgency))
    Import.objects.filter(pk=import_id).update(outcomes=in_order)


def _files(upload: Upload) -> list[unpacking.File]:
    every = (file for name, content in upload.files for file in unpacking.files_in(name, content))
    found = list(islice(every, unpacking.MAX_FILES + 1))
    if len(found) > unpacking.MAX_FILES:
        raise InputError(unpacking.TOO_MANY_FILES)
    return [*found, ("Pasted", upload.text.encode)] if upload.text.strip() else found


def _lists_in(
    reporter: Reporter, upload: Upload, failures: list[Outcome]
) -> list[tuple[str, files.Part]]:
    """Each list of each file, by the file's name."""
    found, room = _files(upload), unpacking.MAX_UNPACKED_BYTES
    lists: list[tuple[str, files.Part]] = []
    for done, (name, read) in enumerate(found):
        reporter(f"Opening file {done + 1:,} of {len(found):,}", done, len(found))
        try:
            if room < 0:
                most = unpacking.MAX_UNPACKED_BYTES // 10**6
                raise InputError(f"The files before it fill the {most} MB allowed in one import.")
            content = read()
            room -= len(content)
            lists += ((name, part) for part in files.lists_in(content, upload.game))
        except InputError as refusal:
            failures.append(outcome(name, "failed", [str(refusal)]))
        if len(lists) > unpacking.MAX_FILES:
            raise InputError(
                f"One import can have at most {unpacking.MAX_FILES:,} lists. None was imported."
            )
    return lists
