"""How alike a written name and a name in the data are."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from rules.words import slug

# From SURE up, a likeness is a match. Below it, it is a guess.
IDENTICAL, EXACT, LABELLED, SURE, PLURAL, BARE, MISSPELT = 101, 100, 98, 95, 90, 85, 80

# The least: one name is part of the other, and the rest is said nearby.
PARTIAL = 70

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PREFIX = re.compile(r"^[^:]{1,24}:\s*|^\d+\.\s+")
_AROUND_DETACHMENT = re.compile(r"(?i)^\w+['’]s |(?: detachment| formation)?(?: #?\d+)?$")
_FILLERS = frozenset(["the", "a", "of", "army", "squad", "unit"])


class _Forms(NamedTuple):
    whole: str
    # Without a label before it, and then without asides, as in "Mount: Horse (fast)".
    unlabelled: str
    core: str
    stems: tuple[str, ...]
    stem: str


def words(name: str) -> list[str]:
    spelt = re.sub(r"\bw/", "with ", name.casefold()).replace("&", " and ").replace("‘", "")
    return slug(spelt).split("-")


def _singular(word: str) -> str:
    return re.sub(r"(?<=...)(?:ies|y|es|e|(?<!s)s)$", "", word.replace("men", "man"))


@lru_cache(20_000)
def _forms(name: str) -> _Forms:
    whole = words(name)
    core = words(_PREFIX.sub("", _ASIDE.sub(" ", name).strip()))
    core = core if any(core) else whole
    stems = tuple(_singular(word) for word in core if word not in _FILLERS) or tuple(core)
    unlabelled = "".join(words(_PREFIX.sub("", name)))
    return _Forms("".join(whole), unlabelled, "".join(core), stems, "".join(stems))


def squeezed(name: str) -> str:
    return _forms(name).whole


def stems(name: str) -> tuple[str, ...]:
    return _forms(name).stems


class _Likenesses(dict[str, int]):
    """One written name against the data's. An event's lists ask the same again and again."""

    def __init__(self, written: str) -> None:
        self._written = written

    def __missing__(self, known: str) -> int:
        self[known] = score = _likeness(self._written, known)
        return score


_likenesses = lru_cache(512)(_Likenesses)


def likeness(written: str, known: str) -> int:
    """0 unless they are one name. A different word makes a different name."""
    return _likenesses(written)[known]


def likenesses(written: str, known: Iterable[str]) -> Iterator[int]:
    return map(_likenesses(written).__getitem__, known)


def _likeness(written: str, known: str) -> int:
    ours, theirs = _forms(written), _forms(known)
    if ours.whole == theirs.whole:
        return IDENTICAL if written == known else EXACT if ours.whole else 0
    if not ours.whole:
        return 0
    if ours.whole == theirs.unlabelled:
        return LABELLED
    if ours.whole == theirs.core:
        return SURE
    if ours.stem == theirs.stem:
        return PLURAL if ours.whole == ours.core else BARE
    if abs(len(ours.stem) - len(theirs.stem)) > 2 or len(ours.stems) != len(theirs.stems):
        return 0
    return MISSPELT if all(map(_is_misspelling, ours.stems, theirs.stems)) else 0


def is_spelt_among(written: str, known: Iterable[str]) -> bool:
    """Whether a likeness is LABELLED or better, which takes less to tell."""
    whole = squeezed(written)
    return bool(whole) and any(whole in (f.whole, f.unlabelled) for f in map(_forms, known))


def detachment_likeness(written: str, known: str) -> int:
    """A Regiment can be "Regiment 2", "General's Regiment" or "Regiment Detachment" too."""
    return max(likeness(name, known) for name in _detachment_names(written))


@lru_cache(4096)
def _detachment_names(written: str) -> frozenset[str]:
    return frozenset([written, _AROUND_DETACHMENT.sub("", written)])


def _is_misspelling(one: str, other: str) -> bool:
    if one == other or one[:1] != other[:1] or not (one + other).isalpha():
        return one == other
    length = max(len(one), len(other))
    return OSA.distance(one, other) <= (length >= 6) + (length >= 12)


def is_part(written: str, known: str, context: frozenset[str]) -> bool:
    """Whether one name is a piece of the other, or they differ only in the stems of `context`."""
    ours, theirs = set(stems(written)), set(stems(known))
    if not ours & theirs:
        return False
    if (ours < theirs or theirs < ours) and ours ^ theirs <= context:
        return True
    pieces = [known.rpartition(" - ")[2], known.partition(" and ")[0]]
    return any(likeness(written.rpartition(" - ")[2], piece) >= PLURAL for piece in pieces)


def aside(name: str) -> str:
    found = _ASIDE.search(name)
    return found[0][1:-1] if found else ""


def best_likeness(written: str, known: Iterable[str]) -> int:
    return max(likenesses(written, known), default=0)


@lru_cache(20_000)
def resemblance(written: str, known: str) -> float:
    """A looser measure, from 0 to 100, by which candidates are put in order."""
    return fuzz.WRatio(" ".join(stems(written)), " ".join(stems(known)))


def mentions(text: str, name: str) -> bool:
    """Whether all the words of `name` come in a row in `text`."""
    return f" {' '.join(words(name)).strip()} " in f" {' '.join(words(text))} "
