"""Bringing back what an export's data file holds. Sending it again adds nothing twice."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from armybuilder.bundles import records
from armybuilder.bundles.data_files import DataFile
from armybuilder.bundles.documents import Documents
from armybuilder.bundles.outcomes import ListImportOutcome, Result, noting_faults, outcome
from armybuilder.bundles.restoring_battles import restore_battle
from armybuilder.bundles.restoring_events import RestoredEvent
from armybuilder.bundles.restoring_lists import RestoredList
from armybuilder.games.models import Game
from armybuilder.jobs.running import Reporter, storable
from armybuilder.lists import collection
from armybuilder.lists.models import Player
from rules.errors import InputError

_MAX_NAME = 500


@dataclass
class _Group:
    """Small things, which share one row of the report."""

    result: Result = "failed"
    notes: list[str] = field(default_factory=list)


def restore(
    file: DataFile, owner: Callable[[], Player], reporter: Reporter
) -> Iterator[ListImportOutcome]:
    documents, groups = Documents(), dict[str, _Group]()
    parent: RestoredList | RestoredEvent | None = None
    for done, line in enumerate(file.lines()):
        reporter("Bringing back your export", done, file.size)
        if isinstance(line, records.Version):
            if isinstance(parent, RestoredList):
                parent.add(line)
            continue
        if isinstance(line, records.Entry):
            if isinstance(parent, RestoredEvent):
                parent.add(line)
            continue
        if parent:
            yield parent.finish(file.name)
        parent, player, faults = None, owner(), list[str]()
        if isinstance(line, records.List | records.Event):
            with noting_faults(faults):
                if isinstance(line, records.List):
                    parent = RestoredList(player, line, documents)
                else:
                    parent = RestoredEvent(player, line, documents)
            if faults:
                yield outcome(line.name, "failed", faults)
        elif isinstance(line, records.Battle):
            group = groups.setdefault("Games with lists that are not yours", _Group())
            with noting_faults(group.notes, "One was left out. "):
                _count(group, restore_battle(player, line, documents))
        elif isinstance(line, records.Holding):
            group = groups.setdefault("Your collection", _Group())
            with noting_faults(group.notes, "One was left out. "):
                _count(group, _restore_holding(player, line))
    yield from (outcome(name, group.result, group.notes) for name, group in groups.items())
    if file.head.part > 1 or file.end.more:
        note = "The export has other parts. Import each of them, in any order."
        yield outcome(f"Part {file.head.part} of an export", "new", [note])


def _count(group: _Group, is_new: bool) -> None:
    group.result = "new" if is_new or group.result == "new" else "known"


def _restore_holding(owner: Player, record: records.Holding) -> bool:
    game, entry, name = (storable(t[:_MAX_NAME]) for t in (record.game, record.entry, record.name))
    if owner.collection.filter(game=game, entry=entry).exists():
        return False
    if not Game.objects.filter(slug=game).exists():
        raise InputError(f"There is no game called “{game}” here.")
    if owner.collection.filter(game=game).count() >= collection.MAX_HOLDINGS:
        raise InputError(collection.TOO_MANY)
    owner.collection.create(game=game, entry=entry, name=name, count=record.count)
    return True
