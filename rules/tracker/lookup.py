"""A game as tables, for a device that goes on without the server.

The device knows no rule. It holds facts, each with the turn in which it came true, and looks up
which rolls they make due and which facts each face gives. It works out only `gone:REF`, from the
counters. A fact that begins with `now:` ends with the turn. What it records is replayed here.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import msgspec

from rules.catalogue.army_rules import PossessionRule
from rules.odds.dice import SIDES
from rules.odds.forecast import MAX_TURNS, Reserve
from rules.tracker import agenda, checks
from rules.tracker.events import MAX_SCORE, MAX_TALLY, Throw
from rules.tracker.setup import Ally, Setup
from rules.tracker.state import State

_FACES = range(1, SIDES + 1)


class Roller(msgspec.Struct, omit_defaults=True):
    """One die of a roll, and what follows when it shows one of `hits`."""

    hits: list[int]
    text: str
    gives: list[str]
    name: str = ""
    # It rolls only while this track has a model for it, and `unless` is not a fact.
    track: str = ""
    unless: str = ""
    # How many of the track's models come before those that roll here.
    after: int = 0
    # Whether a hit ends the roll and takes that model.
    takes: bool = False
    # The id by which the player can move it in the order.
    host: str = ""


class Placing(msgspec.Struct, omit_defaults=True):
    """A roll that changes no fact, and that the player need not record."""

    sides: tuple[int, ...]
    # What each face of the first die says. Empty where the marker drifts by the next `dice`.
    says: list[str]
    names: tuple[str, ...] = ()
    dice: int = 0
    # What each sum of those says, and how that ends when a last die gives the direction.
    drifts: dict[int, str] = {}
    toward: str = ""


class Roll(msgspec.Struct, omit_defaults=True):
    key: str
    kind: str
    title: str
    rule: str
    phase: str
    needs: str
    turns: tuple[int, int] = (1, MAX_TURNS)
    # It is due when each fact of `when` is that many turns old, and none of `unless` holds.
    when: dict[str, int] = {}
    unless: list[str] = []
    # And when the triggers that hold add up to `bonus`.
    triggers: dict[str, int] = {}
    bonus: int = 0
    rollers: list[Roller] = []
    miss: str = ""
    tone: str = ""
    # For a move: its number of dice, which hit when their sum is above the distance.
    dice: int = 0
    measure: str = ""
    placing: Placing | None = None


_Row = tuple[checks.Check, dict[str, Any]]


def tables(setup: Setup) -> dict[str, Any]:
    """What holds for the whole game."""
    rows: list[_Row] = []
    for reserve in setup.reserves.values():
        for each in (reserve, *setup.passengers[reserve.id]):
            possesses = isinstance(each.rule, PossessionRule)
            rows += _possession(setup, each) if possesses else _arrivals(setup, each)
    for ally in setup.allies.values():
        rows += _vanishing(setup, ally)
    more = {id(check): fields for check, fields in rows}
    return {
        "sides": SIDES,
        "lastTurn": MAX_TURNS,
        "mostTally": MAX_TALLY,
        "round": setup.round_name,
        "mostScore": MAX_SCORE,
        "scores": setup.report.game.terms.scores,
        "pools": setup.report.game.terms.pools,
        "rolls": [
            Roll(c.key, c.kind, c.title, c.rule.name, c.phase, c.needs, **more[id(c)])
            for c in agenda.in_order(State(setup), [check for check, _ in rows])
        ],
        "triggers": [
            {"name": t.name, "bonus": t.bonus, "text": t.text} for t in setup.triggers.values()
        ],
        "tracks": {
            key: {
                "owner": t.owner,
                "name": t.name,
                "models": t.models,
                "each": t.each,
                "extra": not t.is_own,
                "wounds": t.wounds,
            }
            for key, t in setup.tracks.items()
        },
        "units": {
            ref: {
                "title": unit.title,
                "within": unit.within,
                "reserve": bool(unit.reserve),
                "own": [track.key for track in unit.tracks],
                "all": [track.key for track in setup.tracks_in[ref]],
            }
            for ref, unit in setup.units.items()
        },
    }


def standing(state: State) -> dict[str, Any]:
    """Where the game is, in the terms of the tables."""
    setup = state.setup
    now = [
        *(f"held:{name}" for name in state.held),
        *(f"made:{key}" for key in state.made),
        *(f"drifting:{key}" for key in state.drifting),
    ]
    here = {ref: state.arrived.get(state.bringer(unit)) for ref, unit in setup.units.items()}
    return {
        "turn": state.turn,
        "facts": {f"now:{fact}": state.turn for fact in now}
        | {f"arrived:{key}": turn for key, turn in state.arrived.items()}
        | {f"here:{ref}": turn for ref, turn in here.items() if turn}
        | {f"vanished:{ref}": turn for ref, turn in state.vanished.items()}
        | {f"possessed:{host}": state.turn for host in state.possessed}
        | {f"killed:{ref}": state.turn for ref in state.killed},
        "left": {key: state.counts.get(key, track.full) for key, track in setup.tracks.items()},
        "most": {key: state.most(track) for key, track in setup.tracks.items()},
        "tallies": state.tallies,
        "acting": state.acting,
        "scores": {f"{turn}:{side}:{name}": v for (turn, side, name), v in state.scores.items()},
        "ended": state.ended,
        "order": state.host_order,
        "distances": {
            f"move:{squad.key}": state.distance(squad)
            for ally in setup.allies.values()
            for squad in ally.squads
        },
        "made": {
            key: {"dice": made.throw.dice, "text": made.outcome.text, "tone": made.outcome.tone}
            for key, made in state.made.items()
        },
    }


def _brings(setup: Setup, reserve: Reserve) -> list[str]:
    brought = (
        ref
        for ref, unit in setup.units.items()
        if reserve.id == unit.reserve
        or (reserve.id in setup.carriers and reserve.id in (ref, *unit.within))
    )
    return [f"arrived:{reserve.id}", *(f"here:{ref}" for ref in brought)]


def _waits(setup: Setup, reserve: Reserve) -> dict[str, Any]:
    unless = [f"arrived:{reserve.id}", f"gone:{State(setup).leader(reserve)}"]
    if carrier := setup.carriers.get(reserve.id):
        unless += [f"arrived:{carrier}", f"now:made:arrive:{carrier}"]
    return {"when": {f"gone:{carrier}": 0} if carrier else {}, "unless": unless}


def _says(setup: Setup, check: checks.Check, *dice: int) -> str:
    return check.resolve(State(setup), Throw(check.key, dice)).text


def _arrivals(setup: Setup, reserve: Reserve) -> Iterator[_Row]:
    """One row for each sum of bonuses, and each run of turns that needs the same."""
    triggers = dict(reserve.table.bonuses)
    sums: dict[int, frozenset[str]] = {0: frozenset()}
    for name, bonus in triggers.items():
        sums = {total + bonus: held | {name} for total, held in sums.items()} | sums
    gives = _brings(setup, reserve)
    for total, held in sums.items():
        faces = [(turn, reserve.needed(turn, held)) for turn in range(1, MAX_TURNS + 1)]
        for face, run in groupby(faces, lambda pair: pair[1]):
            if face is None:
                continue
            turns = [turn for turn, _ in run]
            check = agenda.arrival(State(setup), reserve, face)
            roller = Roller([n for n in _FACES if n >= face], _says(setup, check, face), gives)
            fields = {"turns": (turns[0], turns[-1]), "triggers": triggers, "bonus": total}
            fields |= {"rollers": [roller], "miss": _says(setup, check, face - 1), "tone": "good"}
            yield check, fields | _waits(setup, reserve)
    for placing in agenda.placings(State(setup), reserve):
        when = {f"now:made:arrive:{reserve.id}": 0, f"arrived:{reserve.id}": 0}
        yield placing, {"when": when, "placing": _placing(setup, placing)}


def _placing(setup: Setup, check: checks.Scatter | checks.Edge) -> Placing:
    if isinstance(check, checks.Edge):
        faces = range(1, check.rule.edges + 1)
        return Placing(check.sides, [_says(setup, check, face) for face in faces], check.names)
    dice = check.rule.dice
    return Placing(
        check.sides,
        says=[_says(setup, check, face) if face in check.hits else "" for face in _FACES],
        dice=dice,
        drifts={total: check.drifts(total) for total in range(dice, dice * SIDES + 1)},
        toward=checks.TOWARD,
    )


def _possession(setup: Setup, reserve: Reserve) -> Iterator[_Row]:
    if not (isinstance(reserve.rule, PossessionRule) and reserve.hosts):
        return
    check = agenda.possession(State(setup), reserve, reserve.rule, list(reserve.hosts))
    rollers = [
        Roller(
            hits=[face for face in _FACES if face >= reserve.rule.roll],
            text=_says(setup, check, *[0] * place, reserve.rule.roll),
            gives=[f"possessed:{host.id}", *_brings(setup, reserve)],
            name=setup.host_title(host.id),
            track=host.ref,
            unless=f"possessed:{host.id}",
            takes=True,
            host=host.id,
        )
        for place, host in enumerate(reserve.hosts)
    ]
    fields = {"turns": (reserve.rule.first_turn, MAX_TURNS), "rollers": rollers, "tone": "good"}
    yield check, fields | {"miss": _says(setup, check, 0)} | _waits(setup, reserve)


def _vanishing(setup: Setup, ally: Ally) -> Iterator[_Row]:
    ref, rule = ally.unit.ref, ally.rule
    state = State(setup, drifting={squad.key for squad in ally.squads})
    check, *moves = agenda.vanishing(state, ally)
    calm = [SIDES + 1] * len(ally.squads)
    rollers = [
        Roller(
            hits=[face for face in _FACES if face <= rule.roll],
            text=_says(setup, check, *calm[:place], 0, *calm[place + 1 :]),
            gives=[f"now:drifting:{squad.key}"],
            name=squad.name,
            track=squad.track.key,
        )
        for place, squad in enumerate(ally.squads)
    ]
    start: dict[str, Any] = {"turns": (1 + rule.delay, MAX_TURNS)}
    if ally.unit.reserve:
        start = {"when": {f"here:{ref}": rule.delay}}
    yield check, start | {"rollers": rollers, "miss": _says(setup, check, *calm)}
    for squad, move in zip(ally.squads, moves, strict=True):
        text = f"It leaves the table. {ally.unit.title} vanishes."
        fields = {"when": {f"now:drifting:{squad.key}": 0}, "dice": rule.dice, "tone": "bad"}
        mover = Roller([], text, [f"vanished:{ref}"], track=squad.track.key, after=squad.number - 1)
        fields |= {"rollers": [mover]}
        yield move, fields | {"measure": rule.measure, "miss": "It stays on the table."}
