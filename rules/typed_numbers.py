"""A number as people type it, with a decimal point or comma and with its thousands apart."""

import re
import unicodedata

from rules.errors import InputError
from rules.numbers import Number, parse_number, plain

MAX_LENGTH = 40

_SIGNS = str.maketrans("−–’", "--'")
_UNIT = re.compile(r"\s*(pts?|points?)\.?$", re.IGNORECASE)
_TWO_READINGS = re.compile(r"([+-]?[1-9]\d{0,2})[.,](\d{3})")
_SIMPLE = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]\d\d)?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


class TwoReadingsError(InputError):
    """As of "1.500", which is 1500 to some and 1.5 to others."""

    def __init__(self, text: str, whole: str, places: str) -> None:
        self.thousands = int(whole + places)
        self.decimal: Number = parse_number(f"{whole}.{places}") or 0
        super().__init__(
            f"“{text}” can be read in two ways. "
            f"Write {self.thousands} or {unmistakable(self.decimal)}."
        )


def read_number(text: str) -> Number | None:
    """None if it is no number. Raises TwoReadingsError rather than guess."""
    # Normalising would make 12 of "1²".
    if len(text) > MAX_LENGTH or any(unicodedata.category(c) == "No" for c in text):
        return None
    bare = _UNIT.sub("", unicodedata.normalize("NFKC", text).translate(_SIGNS).strip())
    if found := _TWO_READINGS.fullmatch(bare):
        raise TwoReadingsError(text, found[1], found[2])
    if _SIMPLE.fullmatch(bare):
        return parse_number(bare.replace(",", "."))
    if found := _GROUPED.fullmatch(bare):
        return parse_number(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    return None


def unmistakable(value: Number) -> str:
    """For a form's field, so that it reads back as itself: 1.1250."""
    text = plain(value)
    return f"{text}0" if _TWO_READINGS.fullmatch(text) else text
