"""Giving a row another list, and keeping those that it had."""

from datetime import datetime
from typing import Any

from armybuilder.events.judging import VERDICT_FIELDS
from armybuilder.events.models import Entry, Status, Verdict
from armybuilder.events.publishing import note_withdrawal
from armybuilder.events.room import EventRoom, size_of
from armybuilder.lists.models import Player
from rules.errors import InputError

MAX_ATTEMPTS = 100
_KEPT = ("origin", "text", "format", "document", "points", "verdict")


def keep_attempt(entry: Entry, listed: Entry, release: str, when: datetime, **sender: Any) -> None:
    kept = {field: getattr(listed, field) for field in (*_KEPT, "name")}
    entry.attempts.create(created=when, release_id=release, size=size_of(listed), **kept, **sender)


def replace_list(
    entry: Entry, new: Entry, when: datetime, player: Player | None, key: str = ""
) -> None:
    """`new` holds the list and its verdict. The caller has the event's lock."""
    earlier = entry.attempts.count() if entry.pk else 0
    if earlier >= MAX_ATTEMPTS:
        raise InputError(f"A list can be replaced at most {MAX_ATTEMPTS} times.")
    try:
        EventRoom(entry.event.owner_id).take([new])
    except InputError:
        raise InputError("This event has no room for more lists. Tell its organiser.") from None
    if entry.pk and not earlier and entry.verdict != Verdict.MISSING:
        # As the organiser added it.
        keep_attempt(entry, entry, entry.event.release_id, entry.event.created)
    note_withdrawal(entry)
    for field in (*_KEPT, *VERDICT_FIELDS, "choices"):
        setattr(entry, field, getattr(new, field))
    entry.status, entry.note = Status.WAITING, ""
    entry.save()
    keep_attempt(entry, new, entry.event.release_id, when, player=player, key=key)
