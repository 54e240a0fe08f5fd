"""An event of an export, with its lists, which are judged again."""

from collections import Counter

from django.db import transaction

from armybuilder.bundles import records
from armybuilder.bundles.documents import Documents
from armybuilder.bundles.outcomes import ListImportOutcome, Result, noting_faults, outcome
from armybuilder.events.checking import MAX_TEXT, check_room
from armybuilder.events.judging import record_verdict
from armybuilder.events.models import Entry, Event, Verdict
from armybuilder.events.room import EventRoom
from armybuilder.jobs.running import storable
from armybuilder.lists import room, store
from armybuilder.lists.models import Player
from rules.army.model import MAX_NAME_LENGTH
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate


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
            made = owner.events.create(name=name, release_id=game.release, limit=record.limit)
            owner.events.filter(pk=made.pk).update(created=record.created)
        return made

    def add(self, record: records.Entry) -> None:
        with noting_faults(self._notes, f"“{record.name or record.origin}” was left out. "):
            entry = self._entry(record)
            if self._has[key := _key(entry)]:
                self._has[key] -= 1
                return
            with transaction.atomic():
                if Event.objects.select_for_update().filter(pk=self._event.pk).first():
                    check_room(self._event, 1)
                    self._room.take([entry])
                    entry.save()
                    self._is_new = True

    def _entry(self, record: records.Entry) -> Entry:
        entry = Entry(
            event=self._event,
            origin=storable(record.origin[:MAX_TEXT]),
            name=storable(record.name[:MAX_NAME_LENGTH]),
            text=storable(record.text[:MAX_TEXT]),
            verdict=Verdict.UNREADABLE,
            reasons=[(kind, storable(text[:MAX_TEXT])) for kind, text in record.reasons[:1]],
        )
        if record.document:
            army, game = self._documents.open(record.document)
            if game.release != self._event.release_id:
                raise InputError("It is for another release than the event.")
            report = evaluate(army, game)
            record_verdict(entry, report)
            entry.keep(army)
            entry.faction = storable(report.tree.book.faction.name)
        return entry

    def finish(self, _file: str) -> ListImportOutcome:
        result: Result = "new" if self._is_new else "known"
        return outcome(f"Event: {self._event.name}", result, self._notes)


def _key(entry: Entry) -> str:
    return store.edit_key((entry.origin, entry.name, entry.text, entry.document))
