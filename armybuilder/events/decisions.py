"""What a judge decides about a row. The caller has the event's lock."""

from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from armybuilder.common.templatetags.ui import moment
from armybuilder.events.models import ACCEPTED, Attempt, Entry, Event, Status, Verdict
from armybuilder.events.names import clean_name
from armybuilder.events.publishing import note_withdrawal
from armybuilder.jobs.running import storable
from rules.errors import InputError

MAX_NOTE = 2_000
MAX_DECISIONS = 500
STALE = "The list has changed since this page was shown. Look at it again."


def last_attempt(event: Event) -> int:
    """A page says this in its forms, so that nobody judges a list that they have not seen."""
    attempts = Attempt.objects.filter(entry__event=event)
    last: int = attempts.aggregate(last=Max("pk", default=0))["last"]
    return last


def is_newer_than(entry: Entry, seen: str) -> bool:
    if not (seen.isdecimal() and len(seen) < 18):
        return False
    return entry.attempts.filter(pk__gt=int(seen)).exists()


def check_seen(entry: Entry, seen: str) -> None:
    if is_newer_than(entry, seen):
        raise InputError(STALE)


def log(entry: Entry, judge: str, summary: str, status: str = "", note: str = "") -> None:
    if entry.decisions.count() >= MAX_DECISIONS:
        raise InputError(f"A row can have at most {MAX_DECISIONS} decisions.")
    entry.decisions.create(
        created=timezone.now(), judge=judge, summary=storable(summary), status=status, note=note
    )


def set_status(entry: Entry, judge: str, status: Status, note: str = "") -> None:
    note = storable(note.strip())
    if len(note) > MAX_NOTE:
        raise InputError(f"A note can have at most {MAX_NOTE:,} characters.")
    if status in ACCEPTED and not entry.document:
        raise InputError("This row has no list that could be read.")
    if status == Status.APPROVED and entry.verdict == Verdict.ILLEGAL:
        raise InputError("This list is illegal. To allow it, overrule that with a reason.")
    if status not in (Status.APPROVED, Status.WAITING) and not note:
        raise InputError("Write why, for the player and the other judges.")
    if (entry.status, entry.note) == (status, note):
        return
    if status not in ACCEPTED:
        note_withdrawal(entry)
    entry.status, entry.note = status, note
    entry.save(update_fields=["status", "note"])
    log(entry, judge, status.label if status else "Needs approval again", status, note)


def rename(entry: Entry, judge: str, typed: str) -> None:
    if (name := clean_name(typed)) != entry.name:
        log(entry, judge, f"Renamed from “{entry}”")
        entry.name = name
        entry.save(update_fields=["name"])


def extend(entry: Entry, judge: str, until: datetime | None) -> None:
    if until and (entry.event.deadline is None or until <= entry.event.deadline):
        raise InputError("An extension must end after the event's own deadline.")
    if until != entry.extended:
        entry.extended = until
        entry.save(update_fields=["extended"])
        log(entry, judge, f"Extended to {moment(until)}" if until else "Ended the extension")
