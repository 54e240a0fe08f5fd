"""Reading and changing the game that a player has with a list."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from armybuilder.games.releases import open_release
from armybuilder.lists import room
from armybuilder.lists.models import DOCUMENT_FORMAT, Battle, Player
from armybuilder.lists.sources import Source
from rules.caching import cached_property
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tracker.events import Event, read_log, write_log
from rules.tracker.play import replay
from rules.tracker.setup import Setup
from rules.tracker.state import State
from rules.tree.report import Report

MAX_EVENTS = 3_000
_KEYS_KEPT = 200
_MAX_TRIES = 20


@dataclass(frozen=True)
class OpenBattle:
    """A game, opened. Until its first event it follows the list, and from then on it is pinned."""

    report: Report
    log: tuple[Event, ...] = ()
    opponent: str = ""
    revision: int = 0
    keys: list[str] = field(default_factory=list)

    @cached_property
    def setup(self) -> Setup:
        return Setup(self.report)

    def state(self) -> State:
        return replay(self.setup, self.log)


def subject_of(source: Source) -> dict[str, Any]:
    if source.frozen:
        return {"army_list_id": None, "example": source.url}
    example = source.report.game.info.slug if source.is_example else ""
    return {"army_list_id": source.list_id, "example": example}


def is_current(table: OpenBattle, source: Source) -> bool:
    """Whether the list still is as the game has it, in all that a game uses."""
    then, now = table.report, source.report
    unused = {
        name: getattr(now.army.battle_plan, name) for name in ("question", "placement", "shooting")
    }
    plan = msgspec.structs.replace(then.army.battle_plan, **unused)
    army = msgspec.structs.replace(then.army, serial=now.army.serial, battle_plan=plan)
    return army == now.army and then.game.release == now.game.release


def open_table(player: Player | None, source: Source) -> OpenBattle:
    row = player.battles.filter(set_aside=False, **subject_of(source)).first() if player else None
    if row is None:
        return OpenBattle(source.report)
    log, report = read_log(row.log), source.report
    if log and (row.army, row.release_id) != (report.army, report.game.release):
        report = evaluate(row.army, open_release(row.release_id))
    return OpenBattle(report, log, row.opponent, row.revision, row.keys)


def change(
    player: Player, source: Source, key: str, edit: Callable[[OpenBattle], OpenBattle]
) -> OpenBattle:
    """Applies `edit` once for each `key`. If another gets in first, it is made again on top."""
    for _ in range(_MAX_TRIES):
        before = open_table(player, source)
        if key in before.keys:
            return before
        after = edit(before)
        if after is before:
            return before
        if len(after.log) > MAX_EVENTS:
            raise InputError(f"A game holds at most {MAX_EVENTS:,} steps. Start a new one.")
        if _write(player, source, after, before.revision, [*before.keys, key][-_KEYS_KEPT:]):
            return open_table(player, source)
    raise InputError("The game is being changed from too many places at once. Try again.")


def _write(player: Player, source: Source, table: OpenBattle, over: int, keys: list[str]) -> bool:
    columns = {
        "release_id": table.report.game.release,
        "format": DOCUMENT_FORMAT,
        "document": msgspec.json.encode(table.report.army).decode(),
        "log": write_log(table.log),
        "opponent": table.opponent,
        "revision": over + 1,
        "keys": keys,
        "updated": timezone.now(),
    }
    if over:
        going = player.battles.filter(set_aside=False, revision=over, **subject_of(source))
        return bool(going.update(**columns))
    if not source.saved:
        room.check_new_battle(player)
    try:
        with transaction.atomic():
            Battle.objects.create(player=player, **subject_of(source), **columns)
    except IntegrityError:
        return False
    return True
