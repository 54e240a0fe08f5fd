"""The job that checks a batch of lists, and adds them to an event."""

import hashlib
import logging
from itertools import islice

import msgspec
from django.conf import settings
from django.db import transaction

from armybuilder.events.judging import on_event_terms, record_verdict
from armybuilder.events.models import Entry, Event, Verdict
from armybuilder.events.reading import read_submission
from armybuilder.events.submissions import Batch, Submission, submissions
from armybuilder.games.releases import open_release
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter, start, storable
from rules.army.model import LONGEST_NAME
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.encoding import decode_text
from rules.formats.lists import is_text

MOST_ENTRIES = 1_000
_LONGEST_TEXT = 50_000


def batch_key(form_key: str, batch: Batch) -> str:
    """The same for a double click or a retry, but not for a form that is sent again changed."""
    return hashlib.sha256(msgspec.msgpack.encode((form_key, batch))).hexdigest()


def add_batch(event: Event, batch: Batch, key: str) -> None:
    row = Event.objects.filter(pk=event.pk)
    with transaction.atomic():
        if row.exclude(batch_key=key).update(batch_key=key):
            payload = msgspec.msgpack.encode(batch)
            job = start(
                check_batch, payload=payload, event_id=event.pk, hosts=settings.ALLOWED_HOSTS
            )
            row.update(job=job.pk)


def check_batch(reporter: Reporter, event_id: str, hosts: list[str]) -> int:
    batch = msgspec.msgpack.decode(reporter.job.payload, type=Batch)
    # Only the event keeps the lists, so that deleting it leaves nothing.
    Job.objects.filter(pk=reporter.job.pk).update(payload=b"")
    event = Event.objects.filter(pk=event_id).first()
    if event is None:
        return 0
    reporter("Sorting out the lists")
    game, room = open_release(event.release_id), MOST_ENTRIES - event.entries.count()
    found = list(islice(submissions(batch, game), max(room, 0) + 1))
    if len(found) > room:
        raise InputError(
            f"An event holds at most {MOST_ENTRIES:,} lists, and this one has room for {room:,} "
            "more. None of these was added."
        )
    entries = {}
    # One faction after another, since only a few stay open at once.
    for done, place in enumerate(sorted(range(len(found)), key=lambda n: found[n].faction)):
        reporter(f"Checking list {done + 1} of {len(found)}", done, len(found))
        entries[place] = _entry(event, found[place], game, hosts)
    with transaction.atomic():
        if Event.objects.select_for_update().filter(pk=event_id).first():
            Entry.objects.bulk_create([entries[n] for n in sorted(entries)], batch_size=100)
    return len(entries)


def _entry(event: Event, submission: Submission, game: Game, hosts: list[str]) -> Entry:
    entry = Entry(event=event, origin=storable(submission.origin), verdict=Verdict.UNREADABLE)
    name = submission.label
    try:
        if is_text(submission.content):
            entry.text = storable(decode_text(submission.content)[:_LONGEST_TEXT])
        loaded = read_submission(submission, game, hosts)
        report = evaluate(on_event_terms(loaded, game, event.limit), game)
        record_verdict(entry, report)
        entry.keep(report.army)
        entry.faction = storable(report.tree.book.faction.name)
        name = " · ".join(dict.fromkeys(filter(None, (name, report.army.name))))
    except InputError as error:
        entry.reasons = [("error", storable(str(error)))]
    except Exception:
        # One list must not cost the organiser the other 199.
        logging.getLogger(__name__).exception("A list of an event could not be checked")
        entry.reasons = [("error", "Something went wrong on the server, whose log has the cause.")]
    entry.name = storable(name[:LONGEST_NAME])
    return entry
