"""What the play view's forms can ask for."""

import re
import secrets
from dataclasses import replace
from typing import TypeVar, get_args

import msgspec
from django.http import QueryDict

from armybuilder.play.battles import OpenBattle
from rules.army.model import MAX_NAME_LENGTH
from rules.errors import InputError
from rules.tracker import play
from rules.tracker.checks import CLOCK, Check, Move, Scatter
from rules.tracker.counters import CounterStep, ScoreStep, nudged, scored
from rules.tracker.events import MAX_DISTANCE, Ended, Event, Result, Rolled, Throw

_T = TypeVar("_T")
_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_ROLLS = msgspec.json.Decoder(Rolled)
_NUDGES = msgspec.json.Decoder(CounterStep)
_SCORES = msgspec.json.Decoder(ScoreStep)


class FieldError(InputError):
    """A refusal that belongs beside one field of one form."""

    def __init__(self, form: str, field: str, cause: object) -> None:
        super().__init__(str(cause))
        self.form, self.field = form, field


def _die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def act(table: OpenBattle, posted: QueryDict) -> OpenBattle:
    """A step is `late` when the device has already shown its result, for want of a signal."""
    drawn = _read(posted.get("drawn", ""), _ROLLS) if "drawn" in posted else None
    if drawn and "late" in posted:
        return _recorded(table, drawn)
    if "event" in posted:
        return _recorded(table, _read(posted.get("event", ""), _EVENTS))
    if "nudge" in posted or "score" in posted:
        event: Event | None
        if "score" in posted:
            event = scored(table.state(), _read(posted.get("score", ""), _SCORES))
        else:
            event = nudged(table.state(), _read(posted.get("nudge", ""), _NUDGES))
        if not event and "late" in posted:
            raise InputError("That counter was already at its end.")
        return _recorded(table, event) if event else table
    if "check" in posted:
        return _recorded(table, _roll(table, posted))
    match posted.get("do"):
        case "roll-all":
            _as_shown(posted, "turn", table.state().turn)
            throws = drawn.throws if drawn else ()
            return _recorded(table, play.roll_all(table.state(), _die, throws))
        case "undo":
            _as_shown(posted, "revision", table.revision)
            if not table.log:
                raise InputError("There is nothing to undo.")
            return replace(table, log=table.log[:-1])
        case "new-game":
            _as_shown(posted, "revision", table.revision)
            return replace(table, log=(), ended=None, last=table if table.log else None)
        case "end":
            return _recorded(table, _end(posted))
        case "no-opponent":
            return table.against(None)
    raise InputError("The form does not say what to do.")


def _end(posted: QueryDict) -> Ended:
    name = " ".join(posted.get("against", "").split())[:MAX_NAME_LENGTH]
    result = posted.get("result", "")
    return msgspec.convert(
        {"is": "end", "opponent": name, "result": result if result in get_args(Result) else None},
        Ended,
    )


def withdraw(table: OpenBattle, key: str) -> OpenBattle:
    """Undoes a step whose answer the device never got, if it arrived at all."""
    if key not in table.keys:
        return table
    if key != table.keys[-1]:
        raise InputError("It had been saved already, and the game has moved on since.")
    return replace(table, log=table.log[:-1])


def _recorded(table: OpenBattle, event: Event) -> OpenBattle:
    play.apply(table.state(), event)
    return replace(table, log=(*table.log, event))


def _as_shown(posted: QueryDict, field: str, now: int) -> None:
    if posted.get(field) != str(now):
        raise InputError(play.STALE)


def _read(text: str, decoder: msgspec.json.Decoder[_T]) -> _T:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"That step cannot be read: {error}.") from None
    except RecursionError:
        raise InputError("That step cannot be read: it is nested too deeply.") from None


def _roll(table: OpenBattle, posted: QueryDict) -> Rolled:
    state = table.state()
    _as_shown(posted, "turn", state.turn)
    check, distance = play.find_check(state, posted.get("check", "")), None
    if isinstance(check, Move):
        typed = posted.get("distance", "").strip()
        # Dice give whole numbers, so a roll beats 10.5 exactly when it beats 10.
        whole = re.fullmatch(r"([0-9]{1,3})([.,][0-9]*)?", typed)
        if not whole:
            cause = f"Give the distance from the edge, from 0 to {MAX_DISTANCE}."
            raise FieldError(check.key, "distance", cause)
        distance = int(whole[1])
    try:
        throw = Throw(check.key, _dice(check, posted), distance)
        check.verify(throw)
    except FieldError:
        raise
    except InputError as error:
        raise FieldError(check.key, "dice", error) from None
    return Rolled(state.turn, (throw,))


def _dice(check: Check, posted: QueryDict) -> tuple[int, ...]:
    if "roll" in posted:
        return check.roll(_die)
    if isinstance(check, Scatter) and "hit" in posted:
        return check.hit()
    if isinstance(check, Scatter) and "drift" in posted:
        hour = posted.get("hour", "").strip()
        if hour and not (re.fullmatch(r"[0-9]{1,2}", hour) and 1 <= int(hour) <= CLOCK):
            cause = f"Give the direction as an hour from 1 to {CLOCK}, or leave it empty."
            raise FieldError(check.key, "hour", cause)
        return check.arrow(play.read_dice(posted.get("drift", "")), int(hour) if hour else None)
    return play.read_dice(posted.get("dice", ""))
