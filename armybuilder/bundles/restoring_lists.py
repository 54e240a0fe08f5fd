"""A list of an export, with its history. What the player has of it already is left as it is."""

from django.db import transaction
from django.db.models import F

from armybuilder.bundles import records
from armybuilder.bundles.documents import Documents
from armybuilder.bundles.outcomes import ListImportOutcome, noting_faults, outcome
from armybuilder.bundles.restoring_battles import restore_battle
from armybuilder.jobs.running import storable
from armybuilder.lists import limits, room, store
from armybuilder.lists.models import ArmyList, ListVersion, Player
from rules.evaluation.evaluator import evaluate

_MAX_SUMMARY = 2_000
_VERSIONS_AT_ONCE = 100
_BYTES_AT_ONCE = 2 * 10**6


class RestoredList:
    def __init__(self, owner: Player, record: records.List, documents: Documents) -> None:
        self._record, self._documents = record, documents
        self._notes: list[str] = []
        self._waiting: list[ListVersion] = []
        self._waiting_bytes = 0
        live = [link.version for link in record.links if link.version and not link.revoked]
        self._frozen = live[-(limits.MAX_LINKS - 1) :]
        # Times to the microsecond are what tells a list, on any site.
        twin = owner.lists.filter(
            created=record.created,
            versions__number=record.newest.number,
            versions__created=record.newest.created,
        ).first()
        self._list, self._is_new = twin or self._create(owner), twin is None
        self._numbers = set(self._list.versions.values_list("number", flat=True))
        if max(self._numbers) > record.newest.number:
            self._notes.append("You have changed it since. The exported version is in its history.")
        for battle in filter(None, [record.battle, *record.set_aside]):
            with noting_faults(self._notes, "Its game in play was left out. "):
                restore_battle(owner, battle, documents, self._list)

    def _create(self, owner: Player) -> ArmyList:
        record, newest = self._record, self._record.newest
        army, game = self._documents.open(newest.document)
        # Before the transaction, as it is what loads the game's data.
        evaluate(army, game)
        if game.release != newest.document.release:
            self._notes.append("This site lacks its release, so the current one is used.")
        if owner.lists.filter(created=record.created).exists():
            self._notes.append("You have this list with another history. Both are kept.")
        with transaction.atomic():
            made = store.create(owner, army, game, _summary(newest))
            ArmyList.objects.filter(pk=made.pk).update(
                created=record.created, updated=record.updated, deleted=record.deleted
            )
            made.versions.update(
                number=newest.number,
                kind=newest.kind,
                created=newest.created,
                undo=newest.undo,
                redo=newest.redo,
            )
            self._freeze(made, list(made.versions.only("number", "army_list")))
        return made

    def _freeze(self, army_list: ArmyList, versions: list[ListVersion]) -> None:
        """Under new addresses, or a file could put another list behind a link that is out."""
        for version in versions:
            for _ in range(self._frozen.count(version.number)):
                army_list.links.create(version=version)

    def add(self, record: records.Version) -> None:
        if record.number in self._numbers or record.number > self._record.newest.number:
            return
        self._numbers.add(record.number)
        with noting_faults(self._notes, f"Version {record.number} was left out. "):
            army, game = self._documents.open(record.document)
            # Its points and verdict are worked out when the history shows it.
            version = ListVersion(
                army_list=self._list,
                number=record.number,
                created=record.created,
                release_id=game.release,
                document=store.document_of(army),
                kind=record.kind,
                summary=_summary(record),
                name=storable(record.name),
                edit_key=store.edit_key(("imported", record.number)),
                undo=record.undo,
                redo=record.redo,
            )
            self._waiting.append(version)
            self._waiting_bytes += len(version.document.encode())
        if len(self._waiting) >= _VERSIONS_AT_ONCE or self._waiting_bytes > _BYTES_AT_ONCE:
            self._save()

    def _save(self) -> None:
        versions, size = self._waiting, self._waiting_bytes
        self._waiting, self._waiting_bytes = [], 0
        times = [version.created for version in versions]
        with noting_faults(self._notes, "Some of its history was left out. "), transaction.atomic():
            row = ArmyList.objects.filter(pk=self._list.pk)
            if not (army_list := row.select_for_update().first()):
                return
            room.check_more_bytes(army_list, size)
            row.update(stored_bytes=F("stored_bytes") + size)
            ListVersion.objects.bulk_create(versions)
            # Creating a row stamps it with the present.
            for version, time in zip(versions, times, strict=True):
                version.created = time
            ListVersion.objects.bulk_update(versions, ["created"])
            self._freeze(army_list, versions)

    def finish(self, file: str) -> ListImportOutcome:
        if self._waiting:
            self._save()
        return outcome(file, "new" if self._is_new else "known", self._notes, self._list.pk)


def _summary(version: records.Version) -> str:
    return storable(version.summary[:_MAX_SUMMARY])
