"""Edits to a list's house rules. Each returns a new list."""

from decimal import Decimal

from msgspec.structs import replace

from rules.army.model import (
    MAX_HOUSE_RULES,
    MAX_LIMIT,
    MAX_NAME_LENGTH,
    Army,
    OwnLine,
    Waiver,
)
from rules.errors import InputError
from rules.numbers import pretty, tidy

_PLACES = 3


def _tidied(text: str, what: str) -> str:
    """House rules are one line each, in every export."""
    text = " ".join(text.split())
    if len(text) > MAX_NAME_LENGTH:
        raise InputError(f"The {what} can have at most {MAX_NAME_LENGTH} characters.")
    return text


def _check_room(army: Army) -> None:
    if len(army.own_lines) + len(army.waivers) >= MAX_HOUSE_RULES:
        raise InputError(f"A list can have at most {MAX_HOUSE_RULES} house rules.")


def add_line(army: Army, line: OwnLine) -> Army:
    _check_room(army)
    name, points = _tidied(line.name, "name of a line"), line.points
    if not name:
        raise InputError("A line at your own price needs a name.")
    finite = isinstance(points, int) or points.is_finite()
    if not (finite and -MAX_LIMIT <= points <= MAX_LIMIT and round(points, _PLACES) == points):
        raise InputError(
            f"The price of “{name}” must be from {pretty(-MAX_LIMIT)} to {pretty(MAX_LIMIT)}, "
            f"with at most {_PLACES} decimal places."
        )
    return replace(army, own_lines=(*army.own_lines, OwnLine(name=name, points=tidy(points))))


def remove_line(army: Army, line: OwnLine) -> Army:
    if line not in army.own_lines:
        raise InputError("That line is no longer in the list.")
    lines = list(army.own_lines)
    lines.remove(line)
    return replace(army, own_lines=tuple(lines))


def waive(army: Army, waiver: Waiver) -> Army:
    """It takes the place of an earlier waiver of the same problem."""
    same = (waiver.key, waiver.message) if waiver.key else ()
    others = tuple(other for other in army.waivers if (other.key or other.message) not in same)
    _check_room(replace(army, waivers=others))
    if not all(Decimal(gap).is_finite() and gap >= 0 for gap in waiver.gaps):
        raise InputError("The gaps of a waiver must be numbers from 0 up.")
    message, note = " ".join(waiver.message.split()), _tidied(waiver.note, "note on a waiver")
    if not message:
        raise InputError("A waiver needs the message of the problem that it waives.")
    return replace(army, waivers=(*others, replace(waiver, message=message, note=note)))


def withdraw(army: Army, waiver: Waiver) -> Army:
    return replace(army, waivers=tuple(other for other in army.waivers if other != waiver))
