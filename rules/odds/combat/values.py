"""Reading a stat's value, and a weapon's keywords."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.catalogue.attack_rule import Effect, Keyword
from rules.errors import InputError
from rules.odds.spreads import Spread, dice_total
from rules.words import unmarked

BLANKS = ("", "-", "–", "n/a")
_DICE = r"(?:[1-9]?d[236](?: ?\+ ?\d{1,2})?|\d{1,3})"
_WHOLE = re.compile(r"([+-]?\d{1,3}) ?(?:\+{1,2}|\"|″|”|cm)?(?: ?\(\d+\))?")


class UnreadableError(InputError):
    def __init__(self, column: str, text: str) -> None:
        said = f"its {column} is “{unmarked(text)[:40]}”" if text.strip() else f"it has no {column}"
        super().__init__(said)


class Dice(NamedTuple):
    plus: int
    number: int = 0
    sides: int = 6

    @property
    def spread(self) -> Spread:
        return _spread(self)

    @property
    def most(self) -> int:
        return self.plus + self.number * self.sides


@lru_cache(256)
def _spread(dice: Dice) -> Spread:
    return dice_total(dice.number, dice.sides, dice.plus)


def is_blank(text: str) -> bool:
    return text.strip().casefold() in BLANKS


def whole(text: str) -> int | None:
    """4, -1, 5+ or 48"."""
    found = _WHOLE.fullmatch(unmarked(text).replace("−", "-").replace("–", "-"))
    return int(found[1]) if found else None


def number(column: str, text: str) -> int:
    if (found := whole(text)) is None:
        raise UnreadableError(column, text)
    return found


def dice(column: str, text: str) -> Dice:
    """2, D6 or 2D3+1."""
    spelt = unmarked(text).casefold()
    if not re.fullmatch(_DICE, spelt):
        raise UnreadableError(column, text)
    count, has_dice, rest = spelt.replace(" ", "").partition("d")
    sides, _, plus = rest.partition("+")
    return Dice(int(plus or 0), int(count or 1), int(sides)) if has_dice else Dice(int(count))


class Boon(NamedTuple):
    """A keyword as one weapon has it."""

    effect: Effect
    amount: Dice = Dice(1)
    against: str = ""


def _plain(text: str) -> str:
    """Data spells keywords loosely."""
    return " ".join(re.sub(r"[-‐‑–()\[\]]", " ", unmarked(text).casefold()).split())


@lru_cache(512)
def _pattern(name: str) -> re.Pattern[str]:
    pattern = re.escape(_plain(name)).replace(r"\+", r"\+?").replace(r"\ ", " ?")
    pattern = pattern.replace(r"\{x\}", f"(?P<x>{_DICE})", 1).replace(r"\{k\}", "(?P<k>.+?)", 1)
    return re.compile(rf"{pattern}(?![\w+])")


@lru_cache(4096)
def boons(text: str, known: tuple[Keyword, ...]) -> tuple[tuple[Boon, ...], tuple[str, ...]]:
    """What the keywords in a text do, and those that are not known."""
    found, unknown = [], []
    for piece in (piece for piece in unmarked(text).split(",") if not is_blank(piece)):
        rest = _plain(piece)
        while rest and (matches := list(_leading(rest, known))):
            length = max(match.end() for match, _ in matches)
            found += [_boon(match, each) for match, each in matches if match.end() == length]
            rest = rest[length:].strip()
        if rest:
            unknown.append(piece.strip() if rest == _plain(piece) else rest)
    return tuple(found), tuple(unknown)


def named(name: str, known: tuple[Keyword, ...]) -> Iterator[Boon]:
    """What something does by its whole name."""
    text = _plain(name)
    return (_boon(m, each) for m, each in _leading(text, known) if m.end() == len(text))


def _leading(text: str, known: tuple[Keyword, ...]) -> Iterator[tuple[re.Match[str], Keyword]]:
    return ((match, each) for each in known if (match := _pattern(each.name).match(text)))


def _boon(match: re.Match[str], keyword: Keyword) -> Boon:
    parts = match.groupdict()
    return Boon(keyword.effect, dice("", parts.get("x") or "1"), (parts.get("k") or "").strip())


def is_a_keyword(name: str, known: tuple[Keyword, ...]) -> bool:
    """Whether a rule of this name only explains one of them, as "Rapid Fire" does."""
    text = _plain(name)
    return any(text == _plain(each.name.partition("{")[0]) for each in known) or any(
        named(name, known)
    )
