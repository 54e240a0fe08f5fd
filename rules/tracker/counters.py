"""One step of a counter, as the event that states where it ends."""

from typing import Annotated, Literal

import msgspec

from rules.errors import InputError
from rules.odds.forecast import MAX_TURNS
from rules.tracker.events import MAX_SCORE, MAX_TALLY, Counted, Scored, Side, Tallied
from rules.tracker.state import State

Counter = Literal["models", "wounds", "tally"]


class CounterStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    counter: Counter
    # The key of a track, or for a tally the ref of a unit.
    of: str
    by: Literal[-1, 1]


class ScoreStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    score: str
    turn: Annotated[int, msgspec.Meta(ge=1, le=MAX_TURNS)]
    side: Side
    by: int


def scored(state: State, step: ScoreStep) -> Scored | None:
    """None when that would take it out of its range."""
    value = state.board.value(step.turn, step.side, step.score) + step.by
    return Scored(step.turn, step.side, step.score, value) if 0 <= value <= MAX_SCORE else None


def nudged(state: State, nudge: CounterStep) -> Counted | Tallied | None:
    """None when the counter is already at that end of its range."""
    if nudge.counter == "tally":
        count = state.tallies.get(nudge.of, 0) + nudge.by
        return Tallied(nudge.of, count) if 0 <= count <= MAX_TALLY else None
    track = state.setup.tracks.get(nudge.of)
    if track is None:
        raise InputError("This game has no such model.")
    left, models = state.left(track), state.models_left(track)
    if nudge.counter == "wounds":
        count = left + nudge.by
    elif nudge.by < 0:
        count = (models - 1) * track.each  # the wounded model is the one that goes
    else:
        count = left + track.each
    return Counted(track.key, count) if 0 <= count <= state.most(track) else None
