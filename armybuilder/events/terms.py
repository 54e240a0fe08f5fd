"""Changing an event's release, limit or rules, which judges its lists again."""

from copy import copy
from typing import Any, NamedTuple

from django.db import transaction

from armybuilder.events.access import Official, locked
from armybuilder.events.decisions import set_status
from armybuilder.events.judging import VERDICT_FIELDS, on_new_terms, refresh_verdicts
from armybuilder.events.models import ACCEPTED, Entry, Event, Status
from armybuilder.games.releases import open_release
from rules.errors import InputError


class Rejudged(NamedTuple):
    before: Entry
    after: Entry

    @property
    def new_reasons(self) -> list[list[str]]:
        return [reason for reason in self.after.reasons if reason not in self.before.reasons]

    @property
    def differs(self) -> bool:
        return any(
            getattr(self.before, name) != getattr(self.after, name)
            for name in ("points", "verdict", "reasons")
        )

    @property
    def loses_approval(self) -> bool:
        return self.before.status in ACCEPTED and bool(self.new_reasons)


def _with(event: Event, changes: dict[str, Any]) -> Event:
    changed = copy(event)
    for name, value in changes.items():
        setattr(changed, name, value)
    return changed


def _rejudged(entry: Entry, event: Event, changed: Event) -> Rejudged:
    return Rejudged(entry, on_new_terms(entry, open_release(event.release_id), changed))


def preview(event: Event, **changes: Any) -> list[Rejudged]:
    refresh_verdicts(event)
    changed = _with(event, changes)
    # One faction after another, since only a few stay open at once.
    entries = event.entries.exclude(document="").defer("text").order_by("faction")
    return [_rejudged(entry, event, changed) for entry in entries]


def change_terms(official: Official, **changes: Any) -> None:
    event = official.event
    changed = _with(event, changes)
    if changed.terms == event.terms:
        return
    # The long part comes before the lock.
    known = {row.before.document: row.after for row in preview(event, **changes)}
    with transaction.atomic():
        if (terms := locked(event).terms) == changed.terms:
            return
        if terms != event.terms:
            raise InputError("The event was changed meanwhile. Look at it again.")
        Event.objects.filter(pk=event.pk).update(**changes)
        for entry in event.entries.exclude(document="").defer("text"):
            after = known.get(entry.document) or _rejudged(entry, event, changed).after
            fields = {
                name: getattr(after, name) for name in (*VERDICT_FIELDS, "document", "format")
            }
            event.entries.filter(pk=entry.pk).update(**fields)
            if Rejudged(entry, after).loses_approval:
                note = "The event's terms have changed."
                set_status(entry, official.name, Status.WAITING, note)
