"""Exact numbers: whole ones are ints, which are quick, and the rest are decimals."""

from decimal import Decimal, InvalidOperation
from fractions import Fraction

Number = int | Decimal

_MAX_DIGITS = 18


def tidy(value: Number | Fraction) -> Number:
    """The same value as an int when it is whole, else as a decimal without trailing zeros."""
    if value == int(value):
        return int(value)
    if isinstance(value, Fraction):
        return Decimal(value.numerator) / value.denominator
    return Decimal(value).normalize()


def parse_number(text: str) -> Number | None:
    """The number that `text` spells, or None when it is no finite number of a sane size."""
    try:
        value = Decimal(text.strip())
    except InvalidOperation:
        return None
    if not value.is_finite() or (value and abs(value.adjusted()) > _MAX_DIGITS):
        return None
    return tidy(value)


def plain(value: Number) -> str:
    """For files and form fields: 1075.5."""
    return f"{Decimal(tidy(value)):f}"


def pretty(value: Number | Fraction) -> str:
    """For people: 1,075.5. At most three decimal places."""
    if value == int(value):
        return f"{int(value):,}"
    return f"{Decimal(tidy(round(Fraction(value), 3))):,f}"
