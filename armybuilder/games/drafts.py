"""A game's draft rows to records, and back."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet

from armybuilder.games.models import (
    ArmyRule,
    Detachment,
    DraftRow,
    Entry,
    Faction,
    Game,
    Slot,
    Trait,
    new_id,
)
from rules.catalogue import data
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.game import GameData, GameInfo

R = TypeVar("R", bound=DraftRow)
# Is told each step of long work, in a few words.
Progress = Callable[[str], None]

_BATCH = 500


def silent(step: str) -> None:
    """The Progress of work that nobody watches."""


def _grouped(rows: Iterable[R], column: str) -> defaultdict[int | None, list[R]]:
    groups: defaultdict[int | None, list[R]] = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups


def _records(rows: Iterable[DraftRow]) -> tuple[Any, ...]:
    return tuple(row.record() for row in rows)


def read_faction(faction: Faction) -> data.Faction:
    entry_rows = _grouped(Entry.objects.filter(faction=faction), "parent_id")
    detachment_rows = _grouped(Detachment.objects.filter(faction=faction), "parent_id")
    slot_rows = _grouped(Slot.objects.filter(detachment__faction=faction), "detachment_id")

    def entries(rows: Iterable[Entry]) -> tuple[data.Entry, ...]:
        return tuple(row.record(entries=entries(entry_rows[row.pk])) for row in rows)

    def detachments(parent: int | None) -> tuple[data.Detachment, ...]:
        return tuple(
            row.record(slots=_records(slot_rows[row.pk]), detachments=detachments(row.pk))
            for row in detachment_rows[parent]
        )

    record: data.Faction = faction.record(
        traits=_records(Trait.objects.filter(faction=faction)),
        detachments=detachments(None),
        units=entries(row for row in entry_rows[None] if not row.shared),
        shared=entries(row for row in entry_rows[None] if row.shared),
    )
    return record


def read_rules(game: Game) -> RuleSet:
    return RuleSet(
        rules=_records(game.army_rules.all()), traits=_records(game.traits.filter(faction=None))
    )


def read_draft(game: Game) -> GameData:
    return GameData(
        info=game.info,
        system=read_faction(game.system),
        factions=tuple(map(read_faction, game.factions.filter(is_system=False))),
        rules=read_rules(game),
    )


class _Table(Generic[R]):
    """Brings some rows into line with records. A row is known by its place and its record's id."""

    def __init__(self, rows: QuerySet[R], place: tuple[str, ...] = (), **owner: Any) -> None:
        """`place` names the columns that say where a row is. New rows get `owner` too."""
        self._model = rows.model
        self._place = place
        self._owner = owner
        self._unclaimed: defaultdict[tuple[Any, ...], deque[R]] = defaultdict(deque)
        for row in rows:
            self._unclaimed[(row.data_id, *(getattr(row, name) for name in place))].append(row)

    def write(self, groups: Iterable[tuple[tuple[Any, ...], Sequence[Any]]]) -> list[tuple[R, Any]]:
        """Writes each group of records at its place, and gives them with their rows."""
        written, new = [], []
        for place, records in groups:
            columns = self._owner | dict(zip(self._place, place, strict=True))
            for position, record in enumerate(records):
                known = self._unclaimed.get((record.id, *place))
                row = known.popleft() if known else self._model(data_id="", **columns)
                changed = row.hold(record) or row.position != position
                row.position = position
                if row.pk is None:
                    new.append(row)
                elif changed:
                    row.save_base()
                written.append((row, record))
        self._model._default_manager.bulk_create(new, batch_size=_BATCH)
        return written

    def delete_the_rest(self) -> None:
        keys = [row.pk for rows in self._unclaimed.values() for row in rows]
        for start in range(0, len(keys), _BATCH):
            self._model._default_manager.filter(pk__in=keys[start : start + _BATCH]).delete()


def _write_flat(rows: QuerySet[R], records: Sequence[Any], **owner: Any) -> None:
    table = _Table(rows, **owner)
    table.write([((), records)])
    table.delete_the_rest()


def _write_entries(row: Faction, faction: data.Faction) -> None:
    table = _Table(Entry.objects.filter(faction=row), ("parent_id", "shared"), faction_id=row.pk)
    level = table.write([((None, False), faction.units), ((None, True), faction.shared)])
    while level:
        level = table.write(((parent.pk, False), entry.entries) for parent, entry in level)
    table.delete_the_rest()


def _write_detachments(row: Faction, faction: data.Faction) -> None:
    table = _Table(Detachment.objects.filter(faction=row), ("parent_id",), faction_id=row.pk)
    slots = _Table(Slot.objects.filter(detachment__faction=row), ("detachment_id",))
    level = table.write([((None,), faction.detachments)])
    while level:
        slots.write(((parent.pk,), detachment.slots) for parent, detachment in level)
        level = table.write(((parent.pk,), detachment.detachments) for parent, detachment in level)
    slots.delete_the_rest()
    table.delete_the_rest()


def _write_faction(row: Faction, faction: data.Faction) -> None:
    row.hold(faction)
    row.stamp = new_id()
    row.save_base()
    _write_flat(
        Trait.objects.filter(faction=row), faction.traits, game_id=row.game_id, faction_id=row.pk
    )
    _write_detachments(row, faction)
    _write_entries(row, faction)


def write_draft(
    game: Game, draft: GameData, alike: Collection[str] = (), progress: Progress = silent
) -> None:
    """Makes the rows say `draft`. It skips the factions whose keys are known to be `alike`."""
    for name in GameInfo.__struct_fields__:
        setattr(game, name, getattr(draft.info, name))
    game.save()
    _write_faction(game.system, draft.system)
    rows = {row.key: row for row in game.factions.filter(is_system=False)}
    for position, faction in enumerate(draft.factions):
        row = rows.pop(faction.key, None) or Faction(game=game)
        moved, row.position = row.position != position, position
        if faction.key not in alike:
            progress(f"Storing {faction.name} ({position + 1} of {len(draft.factions)})")
            _write_faction(row, faction)
        elif moved:
            row.save_base()
    for row in rows.values():
        row.delete()
    _write_flat(ArmyRule.objects.filter(game=game), draft.rules.rules, game_id=game.pk)
    _write_flat(game.traits.filter(faction=None), draft.rules.traits, game_id=game.pk)
