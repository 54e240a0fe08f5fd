"""Whether an event, and all of its organiser's, have room for more."""

import json
from collections.abc import Iterable

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

from armybuilder.events.models import Attempt, Entry, Event
from armybuilder.lists import limits
from rules.errors import InputError

MAX_ENTRIES = 1_000
MAX_TEXT = 50_000


def size_of(entry: Entry) -> int:
    return len(entry.document) + len(entry.text) + len(json.dumps(entry.reasons))


def check_room(event: Event, more: int) -> None:
    if more > (free := MAX_ENTRIES - event.entries.count()):
        raise InputError(
            f"An event holds at most {MAX_ENTRIES:,} lists, and this one has room for {free:,} "
            "more."
        )


class EventRoom:
    """Adds up what is stored once, so that entries can come one by one."""

    def __init__(self, owner_id: int) -> None:
        size = Length("document") + Length("text") + Length(Cast("reasons", TextField()))
        entries = Entry.objects.filter(event__owner=owner_id, attempts=None)
        attempts = Attempt.objects.filter(entry__event__owner=owner_id)
        self._used: int = entries.aggregate(used=Sum(size, default=0))["used"]
        self._used += attempts.aggregate(used=Sum("size", default=0))["used"]

    def take(self, entries: Iterable[Entry]) -> None:
        more = sum(map(size_of, entries))
        if self._used + more > limits.MAX_EVENT_BYTES:
            raise InputError(
                f"The lists in your events can take at most {limits.MAX_EVENT_BYTES // 10**6:,} "
                "MB. Download the CSV of an event that is over, and delete it."
            )
        self._used += more
