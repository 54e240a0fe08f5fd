"""A list as cards, each with its counters."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from armybuilder.presenters.outline import OutlineRow, every_detachment, outline
from rules.datasheets.datasheet import Datasheet, datasheet, with_companions
from rules.numbers import pretty
from rules.tracker.counters import Counter, CounterStep, ScoreStep, nudged
from rules.tracker.events import Event, Killed
from rules.tracker.state import State
from rules.tracker.tracks import Track
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import is_army_wide

_LABELS = {"models": "Models left", "wounds": "Wounds left", "tally": "Wounds taken"}


def posted(action: Event | CounterStep | ScoreStep) -> str:
    """The value of a button that asks for this."""
    return msgspec.json.encode(action).decode()


@dataclass(frozen=True, slots=True)
class Stepper:
    # Whose it is, when the card has several, and what it counts.
    name: str
    label: str
    # The `counter` and `of` of its nudges.
    counter: Counter
    of: str
    value: int
    most: int | None
    # The nudge of each button. Empty at the end of its range.
    less: str
    more: str


@dataclass(slots=True)
class Piece:
    row: OutlineRow[None]
    # Its ref in the game.
    ref: str
    sheet: Datasheet | None = None
    steppers: list[Stepper] = field(default_factory=list)
    # What is left, in a few words, and in percent.
    left: str = ""
    fill: int = 100
    status: str = ""
    waiting: bool = False
    gone: bool = False
    # Marked as killed, or vanished. Its counters are hidden, not left out, for use offline.
    removed: bool = False
    # The event that marks it as killed, or that takes the mark off.
    kill: str = ""
    revive: str = ""


@dataclass(frozen=True, slots=True)
class Card:
    """A detachment, or a unit with those that have joined it."""

    pieces: list[Piece]
    points: str
    is_detachment: bool

    @property
    def gone(self) -> bool:
        return all(piece.gone for piece in self.pieces)


def cards(report: Report, state: State, with_sheets: bool, prefix: str = "") -> list[list[Card]]:
    """Each detachment with its units. `prefix` stands before their refs in the game."""
    groups, nodes = [], report.tree.by_ref

    def card(row: OutlineRow[None], is_detachment: bool) -> Card:
        pieces = [Piece(each, prefix + each.ref) for each in (row, *row.joiners)]
        for piece in pieces:
            piece.sheet = datasheet(nodes[piece.row.ref]) if with_sheets else None
            _add_counters(piece, state)
        points = pretty(sum(nodes[p.row.ref].points for p in pieces)) if row.joiners else row.points
        return Card(pieces, points, is_detachment)

    for detachment in every_detachment(outline(report, lambda _: None)):
        units = (unit for slot in detachment.slots for unit in slot.units)
        rows = (
            r for r in (detachment, *detachment.settings, *units) if not _is_blank(nodes[r.ref])
        )
        groups.append([card(row, row is detachment) for row in rows])
    return groups


def _is_blank(node: Node) -> bool:
    """Whether it is a setting with nothing to read."""
    if (node.part and node.part.notes) or not is_army_wide(node):
        return False
    return not any(sheet.has_rules for sheet in with_companions(datasheet(node)))


def _add_counters(piece: Piece, state: State) -> None:
    unit = state.setup.units[piece.ref]
    ref, tracks = unit.ref, unit.tracks
    piece.gone, piece.status = state.is_gone(ref), _status(state, ref)
    piece.waiting = bool(unit.reserve) and state.bringer(unit) not in state.arrived
    if ref in state.killed:
        piece.revive = posted(Killed(ref, killed=False))
    piece.removed = state.is_removed(ref)
    if not tracks:
        return
    piece.kill = "" if piece.gone else posted(Killed(ref))
    for track in tracks:
        piece.steppers += _steppers(state, track, track.name if tracks[1:] else "")
    taken = state.tallies.get(ref, 0)
    if any(track.wounds is None for track in tracks):
        piece.steppers.append(_stepper(state, "", "tally", ref, taken, None))
    left, full = sum(map(state.left, tracks)), sum(track.full for track in tracks)
    own = [track for track in tracks if track.is_own]
    models = sum(track.models for track in own)
    facts = [f"{sum(map(state.models_left, own))}/{models} models"] * (models > 1)
    if full > models or (models == 1 and tracks[0].wounds):
        facts.append(f"{left}/{full} wounds")
    piece.left = " · ".join([*facts, *[f"{taken} taken"] * bool(taken)])
    piece.fill = 100 * left // full


def _steppers(state: State, track: Track, name: str) -> Iterator[Stepper]:
    if track.models > 1 or track.each == 1:
        yield _stepper(state, name, "models", track.key, state.models_left(track), track.models)
    if track.each > 1:
        yield _stepper(state, name, "wounds", track.key, state.left(track), track.full)


def _stepper(
    state: State, name: str, counter: Counter, of: str, value: int, most: int | None
) -> Stepper:
    nudges = CounterStep(counter, of, -1), CounterStep(counter, of, 1)
    less, more = (posted(nudge) if nudged(state, nudge) else "" for nudge in nudges)
    return Stepper(name, _LABELS[counter], counter, of, value, most, less, more)


def _status(state: State, ref: str) -> str:
    setup = state.setup
    unit = setup.units[ref]
    if turn := next(filter(None, map(state.vanished.get, (ref, *unit.within))), None):
        return f"Vanished in turn {turn}"
    hosts = (setup.hosts[host] for host in state.possessed)
    taken = [host for host in hosts if setup.tracks[host.ref].owner == ref]
    if state.is_gone(ref):
        return "Possessed" if any(not host.unit for host in taken) else "Killed"
    if unit.reserve:
        turn = state.arrived.get(state.bringer(unit))
        return f"Arrived in turn {turn}" if turn else "In reserve"
    return f"{taken[-1].title} possessed" if taken else ""
