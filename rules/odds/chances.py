"""Chances as people type and read them."""

import re
from decimal import Decimal
from fractions import Fraction

from rules.errors import InputError
from rules.words import counted

_MAX_LENGTH = 30
_WORDS = {"no": Fraction(0), "yes": Fraction(1)}
# No exponents: Fraction would work out 1e-999999999 in full.
_NUMBER = re.compile(r"[0-9]+/0*[1-9][0-9]*|[0-9]+\.?[0-9]*|\.[0-9]+")


def parse_chance(text: str) -> Fraction:
    """The chance that `text` spells: no, yes, 0, 1, 1/2, 0.5 or 50%."""
    spelt = re.sub(r"\s*([/%])\s*", r"\1", text.strip().casefold())
    if spelt in _WORDS:
        return _WORDS[spelt]
    if len(spelt) > _MAX_LENGTH:
        raise InputError(f"“{spelt[:_MAX_LENGTH]}…” is too long to be a chance.")
    number = spelt.removesuffix("%")
    if _NUMBER.fullmatch(number):
        chance = Fraction(number) / (1 if number == spelt else 100)
        if chance <= 1:
            return chance
    raise InputError(f"“{text}” is not a chance from 0 to 1. Write no, yes, 1/2, 0.5 or 50%.")


def exact(chance: Fraction) -> str:
    """0, 1 or 35/36."""
    try:
        return str(chance)
    except ValueError:  # Python refuses to print ints of over 4,300 digits, but prints decimals.
        return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def percent(chance: Fraction) -> str:
    """To the nearest whole percent, but 0% and 100% only for what is certain."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def in_games(chance: Fraction) -> str:
    """“4 games of 10”, but every game and no game only for what is certain."""
    if chance in (0, 1):
        return "every game" if chance else "no game"
    games = int(chance * 10 + Fraction(1, 2))
    if games == 10:
        return "more than 9 games of 10"
    return f"{counted(games, 'game')} of 10" if games else "fewer than 1 game of 10"
