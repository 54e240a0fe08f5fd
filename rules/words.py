"""Matching names, and putting them into sentences."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.numbers import Number, pretty

_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")
_GAPS = re.compile(r"[\W_]+")
_ENDING = re.compile(r"(?<=...)(?:ies|y|es|e|(?<!s)s)$")
# Unrelated names score up to 60 when they happen to share a few letters.
_MIN_LIKENESS = 61.0


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(8192)
def fold(name: str) -> str:
    """What is left of a name once case, spacing, accents and typography are set aside."""
    if not name.isascii():
        name = _unaccented(name.translate(_TYPOGRAPHY))
    return "".join(name.casefold().split())


def unmarked(text: str) -> str:
    """Without the marks that community data has for bold words and keywords."""
    return " ".join(re.sub(r"\^\^|\*\*+", "", text).replace("‑", "-").split())


def slug(name: str) -> str:
    return _GAPS.sub("-", _unaccented(name).casefold().replace("'", "").replace("’", "")).strip("-")


def stems(name: str) -> list[str]:
    """Its words, each alike in the singular and the plural."""
    words = slug(name.replace("&", " and ")).replace("men", "man").split("-")
    return [_ENDING.sub("", word) for word in words if word]


def nearest(name: str, candidates: Iterable[str], most: int = 3) -> list[str]:
    """The candidates that look most like `name`, best first."""
    found = process.extract(
        name[:200],
        list(dict.fromkeys(candidates)),
        scorer=fuzz.WRatio,
        processor=str.casefold,
        limit=most,
    )
    floor = max([_MIN_LIKENESS, *(score - 12 for _, score, _ in found)])
    return [candidate for candidate, score, _ in found if score >= floor]


def suggestion(name: str, candidates: Iterable[str]) -> str:
    """A sentence to follow "no such name": the nearest names, or else a few that do exist."""
    known = list(dict.fromkeys(candidates))
    if near := nearest(name, known):
        return f" Did you mean {listing(near, 'or')}?"
    return f" The choices are {listing(known)}." if known else ""


def listing(names: Iterable[str], conjunction: str = "and", most: int = 8) -> str:
    """A, 2 × B and C. A name counts as often as it comes, or as often as a Counter says."""
    numbers = names if isinstance(names, Counter) else Counter(list(names))
    parts = [name if n == 1 else f"{pretty(n)} × {name}" for name, n in numbers.items()]
    if len(parts) > most:
        parts[most - 1 :] = [f"{len(parts) - most + 1} more"]
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if parts[1:] else "".join(parts)


def counted(number: Number, noun: str) -> str:
    """1 model, 2 models."""
    return f"{pretty(number)} {noun}{'' if number == 1 else 's'}"
