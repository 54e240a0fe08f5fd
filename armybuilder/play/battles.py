"""Reading and changing the game that a player has with a list."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from armybuilder.games.releases import open_release
from armybuilder.jobs.running import storable
from armybuilder.lists import room, store
from armybuilder.lists.models import DOCUMENT_FORMAT, ListVersion, Player, read_army
from armybuilder.lists.results import Summary
from armybuilder.lists.sources import Source
from armybuilder.presenters.opponents import Opponent, linked
from rules.army.model import MAX_NAME_LENGTH
from rules.caching import cached_property
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tracker.events import Counted, Ended, Event, Killed, Tallied, read_log, write_log
from rules.tracker.play import replay
from rules.tracker.setup import THEIRS, Setup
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
    # The path of their list, or their list itself.
    opponent: str | Report = ""
    revision: int = 0
    keys: list[str] = field(default_factory=list)
    ended: datetime | None = None
    # Set by the step that starts a new game: the last one, which is kept.
    last: "OpenBattle | None" = None

    @cached_property
    def theirs(self) -> Opponent | InputError | None:
        """The error says why their link no longer opens."""
        if isinstance(self.opponent, Report):
            return Opponent(self.opponent)
        try:
            return linked(self.opponent) if self.opponent else None
        except InputError as error:
            return error

    @cached_property
    def setup(self) -> Setup:
        return Setup(self.report, self.theirs.report if isinstance(self.theirs, Opponent) else None)

    def state(self) -> State:
        return replay(self.setup, self.log)

    def against(self, opponent: Opponent | None) -> "OpenBattle":
        """The counters of the last opponent go with them."""
        new = (opponent.link or opponent.report) if opponent else ""
        log = self.log if new == self.opponent else tuple(e for e in self.log if not _is_theirs(e))
        return replace(self, log=log, opponent=new)


def _is_theirs(event: Event) -> bool:
    if isinstance(event, Tallied | Killed):
        return event.ref.startswith(THEIRS)
    return isinstance(event, Counted) and event.track.startswith(THEIRS)


def subject_of(source: Source) -> dict[str, Any]:
    if source.frozen or source.address.by == "entry":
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
    opponent: str | Report = row.opponent
    if row.opponent_release_id:
        army = read_army(row.format, row.opponent_document)
        opponent = evaluate(army, open_release(row.opponent_release_id))
    return OpenBattle(report, log, opponent, row.revision, row.keys, row.ended)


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


def _summary(table: OpenBattle, source: Source) -> Summary:
    state, theirs = table.state(), table.theirs
    end, board = state.ended, state.board
    versions = ListVersion.objects.filter(
        army_list=source.list_id,
        release=table.report.game.release,
        document=store.document_of(table.report.army),
    )
    return Summary(
        result=(end.result or board.result) if end else None,
        opponent=storable(end.opponent if end else "")
        or (store.title(theirs.report)[:MAX_NAME_LENGTH] if isinstance(theirs, Opponent) else ""),
        version=versions.aggregate(last=Max("number"))["last"],
        scores={
            name: [
                (board.value(turn, "own", name), board.value(turn, "their", name))
                for turn in range(1, state.turn + 1)
            ]
            for name in board.terms.scores
        },
    )


def _columns(table: OpenBattle, source: Source, is_over: bool) -> dict[str, Any]:
    theirs = table.opponent if isinstance(table.opponent, Report) else None
    return {
        "release_id": table.report.game.release,
        "format": DOCUMENT_FORMAT,
        "document": store.document_of(table.report.army),
        "log": write_log(table.log),
        "opponent": "" if theirs else table.opponent,
        "opponent_release_id": theirs.game.release if theirs else None,
        "opponent_document": store.document_of(theirs.army) if theirs else "",
        "ended": (table.ended or timezone.now()) if is_over else None,
        "summary": msgspec.to_builtins(_summary(table, source)) if is_over else None,
        "updated": timezone.now(),
    }


def _write(player: Player, source: Source, table: OpenBattle, over: int, keys: list[str]) -> bool:
    is_over, subject = bool(table.log) and isinstance(table.log[-1], Ended), subject_of(source)
    columns = _columns(table, source, is_over) | {"revision": over + 1, "keys": keys}
    if is_over and table.ended:
        del columns["summary"]  # a change of opponent afterwards is for the next game
    last = table.last and _columns(table.last, source, True)
    if last or not (over or source.saved):
        room.check_new_battle(player)
    going = player.battles.filter(set_aside=False, revision=over, **subject)
    try:
        with transaction.atomic():
            if not over:
                return bool(player.battles.create(**subject, **columns))
            if last:
                last["summary"] = going.values_list("summary", flat=True).first() or last["summary"]
            is_written = bool(going.update(**columns))
            if last and is_written:
                player.battles.create(set_aside=True, **subject, **last)
            return is_written
    except IntegrityError:
        return False
