"""A price as people and spreadsheets spell it."""

import re
from decimal import Decimal

from rules.errors import InputError
from rules.numbers import Number, parse_number, plain
from rules.typed_numbers import MAX_LENGTH, TwoReadingsError, read_number

_MAX_VALUE = 10**9
_MAX_PLACES = 6


def spells(cell: str | Decimal, amount: Number | None) -> bool:
    """Whether a cell is as we wrote it, or as a spreadsheet has spelt that again."""
    if amount is None:
        return cell == ""
    try:
        return amount == _number(cell)
    except TwoReadingsError as readings:
        return amount in (readings.thousands, readings.decimal)


def read_amount(cell: str | Decimal, current: Number | None) -> Number:
    """`current` is taken as written even where it is ambiguous, as that is how it was sent out."""
    if current is not None and cell in (current, plain(current)):
        return current
    number = _number(cell)
    shown = f"“{str(cell)[:MAX_LENGTH]}”"
    if number is None:
        hint = " It is a formula: give its result." if str(cell).startswith("=") else ""
        raise InputError(f"{shown} is not a number.{hint}")
    if not -_MAX_VALUE < number < _MAX_VALUE:
        raise InputError(f"{shown} is too large for a price.")
    if number != round(number, _MAX_PLACES):
        raise InputError(f"{shown} has more than {_MAX_PLACES} decimal places. Round it.")
    return number


def _number(cell: str | Decimal) -> Number | None:
    if isinstance(cell, Decimal):
        return parse_number(str(cell))
    # A spreadsheet's mark for text, and a negative number in its accounting format.
    return read_number(re.sub(r"^\((.+)\)", r"-\1", re.sub("^['’]", "", cell)))
