"""Whether a player's events have room for more bytes."""

import json
from collections.abc import Iterable

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

from armybuilder.events.models import Entry
from armybuilder.lists import limits
from rules.errors import InputError


class EventRoom:
    """Adds up what is stored once, so that entries can come one by one."""

    def __init__(self, owner_id: int) -> None:
        size = Length("document") + Length("text") + Length(Cast("reasons", TextField()))
        entries = Entry.objects.filter(event__owner=owner_id)
        self._used: int = entries.aggregate(used=Sum(size, default=0))["used"]

    def take(self, entries: Iterable[Entry]) -> None:
        more = sum(len(e.document) + len(e.text) + len(json.dumps(e.reasons)) for e in entries)
        if self._used + more > limits.MAX_EVENT_BYTES:
            raise InputError(
                f"The lists in your events can take at most {limits.MAX_EVENT_BYTES // 10**6:,} "
                "MB. Download the CSV of an event that is over, and delete it."
            )
        self._used += more
