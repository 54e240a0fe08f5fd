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
# The least: one name is much like the other, and nothing else is.
PARTIAL = 70

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PREFIX = re.compile(r"^[^:]{1,24}:\s*|^\d+\.\s+")
_AROUND_DETACHMENT = re.compile(r"(?i)^\w+['’]s |(?: detachment| formation)?(?: #?\d+)?:?$")
_WITH = re.compile(r"\bw/")
_MAX_PIECES = 10
_FILLERS = frozenset(["the", "a", "of", "army", "squad", "unit"])


class _Forms(NamedTuple):
    whole: str
    # Without a label before it, and then without asides, as in "Mount: Horse (fast)".
    unlabelled: str
    core: str
    stems: tuple[str, ...]
    stem: str
    # Of the whole name, in any order.
    bag: tuple[str, ...]


def words(name: str) -> list[str]:
    spelt = (
        _WITH.sub(" with ", name.casefold()).replace("&", " and ").replace("‘", "").replace("’", "")
    )
    return slug(spelt).split("-")


@lru_cache(20_000)
def _singular(word: str) -> str:
    return re.sub(r"(?<=...)(?:ies|y|es|e|(?<!s)s)$", "", word.replace("men", "man"))


@lru_cache(20_000)
def _forms(name: str) -> _Forms:
    whole = words(name)
    core = words(_PREFIX.sub("", _ASIDE.sub(" ", name).strip()))
    core = core if any(core) else whole
    stems = tuple(_singular(word) for word in core if word not in _FILLERS) or tuple(core)
    bag = tuple(sorted(map(_singular, whole)))
    unlabelled = "".join(words(_PREFIX.sub("", name)))
    return _Forms("".join(whole), unlabelled, "".join(core), stems, "".join(stems), bag)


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
    if ours.bag == theirs.bag and ours.stem != theirs.stem:
        # An app's "Veteran Raiders" is the data's "Raiders (Veteran)".
        return LABELLED
    if ours.stem == theirs.stem:
        return PLURAL if ours.whole == ours.core or ours.bag == theirs.bag else BARE
    if abs(len(ours.stem) - len(theirs.stem)) > 2 or len(ours.stems) != len(theirs.stems):
        return 0
    return MISSPELT if all(map(_is_misspelling, ours.stems, theirs.stems)) else 0


@lru_cache(256)
def _punctuated(known: frozenset[str], marks: str) -> frozenset[str]:
    forms = (_forms(name) for name in known if any(mark in name for mark in marks))
    return frozenset(spelt for each in forms for spelt in (each.whole, each.unlabelled))


def is_punctuated_name(written: str, known: frozenset[str], marks: str = ",([") -> bool:
    """Whether it is, letter for letter, one of those that have any of `marks`."""
    return squeezed(written) in _punctuated(known, marks)


def detachment_likeness(written: str, known: str) -> int:
    """A Regiment can be "Regiment 2", "General's Regiment" or "Regiment Detachment" too."""
    return max(likeness(name, known) for name in detachment_names(written))


@lru_cache(4096)
def detachment_names(written: str) -> frozenset[str]:
    return frozenset([written, _AROUND_DETACHMENT.sub("", written)])


def _is_misspelling(one: str, other: str) -> bool:
    if one == other or one[:1] != other[:1] or not (one + other).isalpha():
        return one == other
    length = max(len(one), len(other))
    return OSA.distance(one, other) <= (length >= 6) + (length >= 12)


def overlap(one: str, other: str) -> float:
    """The share of the shorter name's words that the longer has, and a little for the longer's."""
    ours, theirs = set(stems(one)), set(stems(other))
    shared = sum(any(_is_misspelling(word, known) for known in theirs) for word in ours)
    return shared / min(len(ours), len(theirs)) + shared / max(len(ours), len(theirs)) / 10


def without_asides(name: str) -> str:
    return " ".join(_ASIDE.sub(" ", name).split())


def split_names(text: str, known: Iterable[str], conjunctions: Iterable[str]) -> list[str]:
    """Several names in a row. A comma or an "and" may be inside one, so the longest goes first."""
    marks = "|".join(f",? {re.escape(word)} " for word in (*conjunctions, "&", "+"))
    between = re.compile(f"({marks}|, ?)", re.IGNORECASE)
    pieces = between.split(text, _MAX_PIECES)
    known, found, start = list(known), [], 0
    while start < len(pieces):
        spans = ("".join(pieces[start:end]) for end in range(len(pieces), start, -2))
        name = next((s for s in spans if best_likeness(s, known) >= MISSPELT), pieces[start])
        found.append(name.strip())
        start += len(between.split(name)) + 1
    return list(filter(None, found))


def best_likeness(written: str, known: Iterable[str]) -> int:
    return max(likenesses(written, known), default=0)


@lru_cache(20_000)
def resemblance(written: str, known: str) -> float:
    """A looser measure, from 0 to 100, by which candidates are put in order."""
    return fuzz.WRatio(" ".join(stems(written)), " ".join(stems(known)))


def mentions(text: str, name: str) -> bool:
    """Whether all the words of `name` come in a row in `text`."""
    return f" {' '.join(words(name)).strip()} " in f" {' '.join(words(text))} "
