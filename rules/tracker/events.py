"""What can happen in a game. A log of these is all that is stored of it.

Each states a result and not a step ("3 left", never "one less"), and carries its dice, so a log
means the same wherever it is replayed.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec

from rules.errors import InputError

FORMAT = 1
MAX_TALLY = 999
MAX_DISTANCE = 999
MAX_SCORE = 9_999

Side = Literal["own", "their"]
Result = Literal["won", "lost", "drew"]


class _Record(
    msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="is"
):
    pass


class TurnBegan(_Record, frozen=True, tag="turn"):
    turn: int


class Ticked(_Record, frozen=True, tag="trigger"):
    turn: int
    name: str
    holds: bool


class Ordered(_Record, frozen=True, tag="order"):
    """From now on, one host rolls just before another."""

    turn: int
    host: str
    before: str


class Throw(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # The key of the check that it answers.
    check: str
    dice: tuple[int, ...]
    # How far the squad stood from the edge, for a move toward it.
    distance: int | None = None


class Rolled(_Record, frozen=True, tag="roll"):
    """All that one tap rolled, so that one undo takes it back."""

    turn: int
    throws: Annotated[tuple[Throw, ...], msgspec.Meta(min_length=1)]


class Counted(_Record, frozen=True, tag="left"):
    track: str
    left: int


class Tallied(_Record, frozen=True, tag="tally"):
    """The plain counter of a unit whose data gives no wounds."""

    ref: str
    count: int


class Killed(_Record, frozen=True, tag="killed"):
    ref: str
    killed: bool = True


class Acting(_Record, frozen=True, tag="acting"):
    """Whose part of the turn it is."""

    turn: int
    side: Side


class Scored(_Record, frozen=True, tag="score"):
    """What a side has scored in one turn, or has left of a pool."""

    turn: int
    side: Side
    name: str
    value: int


class Ended(_Record, frozen=True, tag="end"):
    # With none, the score decides.
    result: Result | None = None
    opponent: Annotated[str, msgspec.Meta(max_length=200)] = ""


Event = TurnBegan | Ticked | Ordered | Rolled | Counted | Tallied | Killed | Acting | Scored | Ended


def write_log(events: Sequence[Event]) -> str:
    return msgspec.json.encode({"format": FORMAT, "events": events}).decode()


class _Head(msgspec.Struct):
    format: int


class _Log(_Head):
    events: tuple[Event, ...]


def read_log(text: str) -> tuple[Event, ...]:
    try:
        if msgspec.json.decode(text, type=_Head).format > FORMAT:
            raise InputError("This game was saved by a newer Army Builder. Upgrade to open it.")
        return msgspec.json.decode(text, type=_Log).events
    except msgspec.DecodeError as error:
        raise InputError(f"The record of this game cannot be read: {error}.") from None
