"""The score, as plain data."""

from typing import Any

from armybuilder.play.units import posted
from rules.tracker.counters import ScoreStep, scored
from rules.tracker.events import Acting, Side
from rules.tracker.scores import SIDES
from rules.tracker.state import State

_NAMES = {"own": "You", "their": "They"}
_RESULTS = {"won": "You won", "lost": "You lost", "drew": "A draw", None: "The game is over"}


def _counter(state: State, name: str, side: Side) -> dict[str, Any]:
    board = state.board
    is_pool = name in board.terms.pools
    steps = [ScoreStep(name, state.turn, side, by) for by in ((-1, 1) if is_pool else (-1, 1, 5))]
    return {
        "side": side,
        "who": _NAMES[side],
        "total": board.value(state.turn, side, name) if is_pool else board.total(side, name),
        "steps": [(step.by, posted(step), bool(scored(state, step))) for step in steps],
    }


def score(state: State) -> dict[str, Any]:
    board, end = state.board, state.ended
    return {
        "sides": [(side, posted(Acting(state.turn, side)), side == state.acting) for side in SIDES],
        "counters": [(name, [_counter(state, name, s) for s in SIDES]) for name in board.names],
        "names": board.names,
        "turns": [
            [[board.value(turn, side, name) for side in SIDES] for name in board.names]
            for turn in range(1, state.turn + 1)
        ],
        "outcome": _RESULTS[end.result or board.result] if end else "",
    }
