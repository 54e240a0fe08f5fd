"""An event of an export, with its lists, which are judged again."""

import json
from collections import Counter
from copy import copy
from datetime import datetime

import msgspec
from django.db import transaction

from armybuilder.bundles import records
from armybuilder.bundles.documents import Documents
from armybuilder.bundles.outcomes import ListImportOutcome, Result, noting_faults, outcome
from armybuilder.events.attempts import keep_attempt
from armybuilder.events.judging import judge
from armybuilder.events.models import ACCEPTED, Entry, Event, Verdict
from armybuilder.events.room import MAX_TEXT, EventRoom, check_room
from armybuilder.jobs.running import storable
from armybuilder.lists import room, store
from armybuilder.lists.models import Player
from rules.army.model import MAX_NAME_LENGTH
from rules.errors import InputError


class RestoredEvent:
    def __init__(self, owner: Player, record: records.Event, documents: Documents) -> None:
        self._documents = documents
        self._notes: list[str] = []
        twin = owner.events.filter(created=record.created).first()
        self._event, self._is_new = twin or self._create(owner, record), twin is None
        self._room = EventRoom(owner.pk)
        self._has = Counter(map(_key, self._event.entries.iterator(20)))

    def _create(self, owner: Player, record: records.Event) -> Event:
        game = self._documents.find_game(record.game, record.release)
        if game.release != record.release:
            self._notes.append("This site lacks its release, so the current one is used.")
        with transaction.atomic():
            room.check_new_event(owner)
            name = storable(record.name[:MAX_NAME_LENGTH])
            made = owner.events.create(
                name=name,
                release_id=game.release,
                limit=record.limit,
                rules=json.loads(msgspec.json.encode(record.rules).replace(rb"\u0000", b"")),
                deadline=record.deadline,
                notes=_text(record.notes),
                expected=_text(record.expected),
            )
            owner.events.filter(pk=made.pk).update(created=record.created)
        return made

    def add(self, record: records.Entry) -> None:
        with noting_faults(self._notes, f"“{record.name or record.origin}” was left out. "):
            entry = self._entry(record)
            if self._has[key := _key(entry)]:
                self._has[key] -= 1
                return
            attempts = list(map(self._attempt, record.attempts))
            with transaction.atomic():
                if Event.objects.select_for_update().filter(pk=self._event.pk).first():
                    check_room(self._event, 1)
                    self._room.take([listed for listed, _, _ in attempts] or [entry])
                    entry.save()
                    for listed, release, when in attempts:
                        keep_attempt(entry, listed, release, when)
                    for made in record.decisions:
                        words = {n: _text(getattr(made, n)) for n in ("judge", "summary", "note")}
                        entry.decisions.create(created=made.created, status=made.status, **words)
                    self._is_new = True

    def _attempt(self, record: records.Attempt) -> tuple[Entry, str, datetime]:
        """Its list, with its release and its time."""
        words = {name: _text(getattr(record, name)) for name in ("origin", "name", "text")}
        listed, then = Entry(verdict=Verdict.UNREADABLE, **words), copy(self._event)
        if record.document:
            army, game = self._documents.open(record.document)
            then.release_id = game.release
            judge(listed, army, then)
        return listed, then.release_id, record.created

    def _entry(self, record: records.Entry) -> Entry:
        entry = Entry(
            event=self._event,
            origin=_text(record.origin),
            name=storable(record.name[:MAX_NAME_LENGTH]),
            text=_text(record.text),
            verdict=Verdict.MISSING if record.verdict == Verdict.MISSING else Verdict.UNREADABLE,
            status=record.status if record.document or record.status not in ACCEPTED else "",
            note=_text(record.note),
            extended=record.extended,
            choices={_text(line): _text(key) for line, key in record.choices.items()},
            reasons=[(kind, _text(text)) for kind, text in record.reasons[:1]],
        )
        if record.document:
            army, game = self._documents.open(record.document)
            if game.release != self._event.release_id:
                raise InputError("It is for another release than the event.")
            judge(entry, army, self._event)
        return entry

    def finish(self, _file: str) -> ListImportOutcome:
        result: Result = "new" if self._is_new else "known"
        return outcome(f"Event: {self._event.name}", result, self._notes)


def _text(text: str) -> str:
    return storable(text[:MAX_TEXT])


def _key(entry: Entry) -> str:
    return store.edit_key((entry.origin, entry.name, entry.text, entry.document))
