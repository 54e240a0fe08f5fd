"""This turn's triggers and rolls, and the odds from here on, as plain data."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from armybuilder.play.units import posted
from armybuilder.presenters.outline import dom_id
from rules.errors import InputError
from rules.odds.forecast import MAX_TURNS
from rules.tracker import checks
from rules.tracker.agenda import agenda
from rules.tracker.events import Ordered, Ticked, TurnBegan
from rules.tracker.outlook import outlook
from rules.tracker.play import spent_triggers
from rules.tracker.state import MadeRoll, State


@dataclass(frozen=True, slots=True)
class HostRow:
    id: str
    title: str
    # What its buttons post. Empty at that end of the line.
    earlier: str
    later: str


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    check: checks.Check
    made: MadeRoll | None
    # The squads that roll, in order, when several do.
    rollers: list[str]
    # For a single die: each face, and whether it succeeds.
    faces: list[tuple[int, bool]]
    hosts: list[HostRow]
    # For a random edge: each face, and the edge's name if it has one.
    edges: list[tuple[int, str]]


def _hosts(state: State, check: checks.Possession) -> list[HostRow]:
    ids = [host.id for host in check.hosts]
    swaps = ["", *(posted(Ordered(state.turn, b, before=a)) for a, b in pairwise(ids)), ""]
    return [
        HostRow(dom_id(key), state.setup.host_title(key), *moves)
        for key, moves in zip(ids, pairwise(swaps), strict=True)
    ]


def _step(state: State, check: checks.Check) -> Step:
    rollers, faces, hosts, edges = [], [], [], []
    if isinstance(check, checks.Possession):
        hosts = _hosts(state, check)
    elif isinstance(check, checks.Edge):
        edges = list(enumerate(check.names or [""] * check.rule.edges, 1))
    elif isinstance(check, checks.Vanishing):
        rollers = [squad.name for squad in check.squads if check.squads[1:]]
        if not rollers:
            faces = [(face, face > check.ally.rule.roll) for face in range(1, check.sides[0] + 1)]
    elif isinstance(check, checks.Arrival):
        faces = [(face, face >= check.face) for face in range(1, check.sides[0] + 1)]
    key = f"t{state.turn}-{dom_id(check.key)}"
    return Step(key, check, state.made.get(check.key), rollers, faces, hosts, edges)


def _triggers(state: State, steps: list[Step]) -> list[dict[str, Any]]:
    rolling = (step.check for step in steps if isinstance(step.check, checks.Arrival))
    names = {trigger.name for check in rolling for trigger in check.reserve.triggers}
    spent = spent_triggers(state)
    return [
        {
            "trigger": trigger,
            "holds": name in state.held,
            "spent": name in spent,
            "event": posted(Ticked(state.turn, name, name not in state.held)),
        }
        for name, trigger in state.setup.triggers.items()
        if name in names
    ]


def _odds(state: State) -> dict[str, Any]:
    odds, setup = outlook(state), state.setup
    arrivals = [(setup.title(key), chances) for key, chances in odds.arrived.items()]
    tables = {
        "Arrived by turn": arrivals + [("All of these", odds.all_arrived)] * (len(arrivals) > 1),
        "Possessed by turn": [(setup.host_title(key), c) for key, c in odds.possessed.items()],
        "Vanished by turn": [(setup.units[ref].title, c) for ref, c in odds.vanished.items()],
    }
    notes = [f"{setup.title(key)}: {caveat}" for key, caveat in odds.caveats.items()]
    if any(reserve.triggers for reserve in state.waiting()):
        notes.append("Triggers count as ticked in this turn, and as in the battle plan after it.")
    if odds.vanished:
        notes.append(
            "Each squad counts as standing where its last move left it."
            " Before any, it is at the battle plan's distance from the edge."
        )
    return {
        "turns": odds.turns,
        "tables": [{"title": t, "rows": rows} for t, rows in tables.items() if rows and odds.turns],
        "notes": notes,
    }


def _story(state: State) -> list[tuple[str, str]]:
    """Newest first, each line after its turn, unless it names that itself."""
    told, last = [], 1
    for number, lines in state.story:
        when = f"{state.setup.round_name} {number}." if number == last else ""
        told += [(when, line) for line in lines]
        last = number
    return told[::-1]


def turn(state: State) -> dict[str, Any]:
    steps = [_step(state, check) for check in agenda(state)]
    unmade = [step.check for step in steps if not step.made]
    shown: dict[str, Any] = {
        "name": state.setup.round_name,
        "number": state.turn,
        "refusal": state.setup.refusal,
        "triggers": _triggers(state, steps),
        "phases": [(name, list(its)) for name, its in groupby(steps, lambda s: s.check.phase)],
        "due": sum(not check.optional for check in unmade),
        "can_roll_all": any(not (c.optional or isinstance(c, checks.Move)) for c in unmade),
        "next": posted(TurnBegan(state.turn + 1)) if state.turn < MAX_TURNS else "",
        "story": _story(state),
        "rules": list(dict.fromkeys(step.check.rule for step in steps)),
    }
    try:
        return shown | {"outlook": _odds(state) if state.setup.has_rolls else None}
    except InputError as error:
        return shown | {"refusal": str(error)}
