"""A price as people and spreadsheets spell it."""

import re
import unicodedata
from decimal import Decimal

from rules.errors import InputError
from rules.numbers import Number, parse_number, plain

_LARGEST = 10**9
_MOST_PLACES = 6

_SIGNS = str.maketrans("−–’", "--'")
_UNIT = re.compile(r"\s*(pts?|points?)\.?$", re.IGNORECASE)
_TWO_READINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_SIMPLE = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]\d\d)?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_LONGEST = 40


def spells(cell: str | Decimal, amount: Number | None) -> bool:
    """Whether a cell is as we wrote it, or as a spreadsheet has spelt that again."""
    if amount is None:
        return cell == ""
    if isinstance(cell, Decimal):
        return cell == amount
    text = _bare(cell)
    if _TWO_READINGS.fullmatch(text):
        return amount in (parse_number(re.sub("[.,]", mark, text)) for mark in (".", ""))
    return amount == parse_number(_spelling(cell))


def read_amount(cell: str | Decimal, current: Number | None) -> Number:
    """`current` is taken as written even where it is ambiguous, as that is how it was sent out."""
    if current is not None and cell in (current, plain(current)):
        return current
    number = parse_number(_spelling(cell) if isinstance(cell, str) else str(cell))
    shown = f"“{str(cell)[:_LONGEST]}”"
    if number is None:
        hint = " It is a formula: give its result." if str(cell).startswith("=") else ""
        raise InputError(f"{shown} is not a number.{hint}")
    if not -_LARGEST < number < _LARGEST:
        raise InputError(f"{shown} is too large for a price.")
    if number != round(number, _MOST_PLACES):
        raise InputError(f"{shown} has more than {_MOST_PLACES} decimal places. Round it.")
    return number


def _bare(cell: str) -> str:
    if len(cell) > _LONGEST or any(unicodedata.category(c) == "No" for c in cell):
        return ""
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).removeprefix("'")
    text = _UNIT.sub("", text)
    return re.sub(r"^\((.+)\)$", r"-\1", text)  # a negative number, in an accounting format


def _spelling(cell: str) -> str:
    """With a decimal point and no separators, or empty if it is no number."""
    text = _bare(cell)
    if _TWO_READINGS.fullmatch(text):
        whole, places = re.split("[.,]", text)
        decimal = f"{whole}.{places}0" if places[-1] != "0" else f"{whole}.{places}".rstrip("0")
        raise InputError(
            f"“{cell}” can be read in two ways. Write {whole}{places} or {decimal.rstrip('.')}."
        )
    if _SIMPLE.fullmatch(text):
        return text.replace(",", ".")
    if found := _GROUPED.fullmatch(text):
        return f"{found[1].replace(found[2], '')}.{found[3] or 0}"
    return ""
