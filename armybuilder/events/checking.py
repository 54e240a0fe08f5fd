"""The job that checks a batch of lists, and adds them to an event."""

import logging
from itertools import islice

import msgspec
from django.db import transaction

from armybuilder.events.judging import judge, on_event_terms, on_new_terms
from armybuilder.events.models import Entry, Event, Verdict
from armybuilder.events.reading import read_submission
from armybuilder.events.room import MAX_ENTRIES, MAX_TEXT, EventRoom, check_room
from armybuilder.events.submissions import Batch, Submission, submissions
from armybuilder.games.releases import open_release
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter, storable
from rules.army.model import MAX_NAME_LENGTH
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.encoding import decode_text
from rules.formats.lists import is_text


def check_batch(reporter: Reporter, event_id: str, key: str, hosts: list[str]) -> int:
    batch = msgspec.msgpack.decode(reporter.job.payload, type=Batch)
    # Only the event keeps the lists, so that deleting it leaves nothing.
    Job.objects.filter(pk=reporter.job.pk).update(payload=b"")
    event = Event.objects.filter(pk=event_id).first()
    if event is None:
        return 0
    reporter("Sorting out the lists")
    game = open_release(event.release_id)
    found = list(islice(submissions(batch, game), MAX_ENTRIES + 1))
    check_room(event, len(found))
    entries = {}
    # One faction after another, since only a few stay open at once.
    for done, place in enumerate(sorted(range(len(found)), key=lambda n: found[n].faction)):
        reporter(f"Checking list {done + 1} of {len(found)}", done, len(found))
        entries[place] = _entry(event, found[place], game, hosts)
    EventRoom(event.owner_id).take(entries.values())
    with transaction.atomic():
        if now := Event.objects.select_for_update().filter(pk=event_id).first():
            if now.terms != event.terms:
                entries = {n: on_new_terms(entry, game, now) for n, entry in entries.items()}
            check_room(event, len(entries))
            Entry.objects.bulk_create([entries[n] for n in sorted(entries)], batch_size=100)
            event.batches.filter(key=key).update(added=True)
    return len(entries)


def _entry(event: Event, submission: Submission, game: Game, hosts: list[str]) -> Entry:
    entry = Entry(event=event, origin=storable(submission.origin), verdict=Verdict.UNREADABLE)
    name = submission.label
    try:
        if is_text(submission.content):
            entry.text = storable(decode_text(submission.content)[:MAX_TEXT])
        loaded = read_submission(submission, game, hosts)
        report = judge(entry, on_event_terms(loaded, game, event.limit), event)
        name = " · ".join(dict.fromkeys(filter(None, (name, report.army.name))))
    except InputError as error:
        entry.reasons = [("error", storable(str(error)))]
    except Exception:
        # One list must not cost the organiser the other 199.
        logging.getLogger(__name__).exception("A list of an event could not be checked")
        entry.reasons = [("error", "Something went wrong on the server, whose log has the cause.")]
    entry.name = storable(name[:MAX_NAME_LENGTH])
    return entry
