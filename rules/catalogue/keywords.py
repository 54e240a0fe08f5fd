"""The units that a rule's text means by a phrase such as "Imperium Battleline Infantry"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.words import stems

# A unit is meant if it has every one of these among the keys of its name and its keywords.
Meaning = frozenset[str]

_DECORATION = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|^[^:]{1,12}:")
_FILLERS = ("squad", "unit")
_MAX_PHRASE_WORDS = 12
_MIN_LIKENESS = 90


@lru_cache(8192)
def key_of(name: str) -> str:
    """Alike for a name in either number, in any case, and with or without a label or an aside."""
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    return [word for word in stems(_DECORATION.sub(" ", name)) if word != "the"]


def _loose(name: str) -> str:
    return "".join(word for word in _words(name) if word not in _FILLERS)


class Keywords:
    def __init__(self, units: Iterable[str], keywords: Iterable[str]) -> None:
        units = list(units)
        self._keys = set(map(key_of, (*units, *keywords))) - {""}
        # A pair of heroes also goes by the first of them.
        self._units = {_loose(name.partition(" and ")[0]): key_of(name) for name in units}
        self._units |= {_loose(name): key_of(name) for name in units}
        self._meanings: dict[str, Meaning | None] = {}

    def meaning(self, phrase: str) -> Meaning | None:
        """None if the phrase names nothing that is known here."""
        if phrase not in self._meanings:
            words = _words(phrase)
            found = self._spelt(words) if 0 < len(words) <= _MAX_PHRASE_WORDS else None
            self._meanings[phrase] = found or self._misspelt(phrase)
        return self._meanings[phrase]

    def _spelt(self, words: list[str]) -> Meaning | None:
        """As a row of keywords, the longest first."""
        if not words:
            return frozenset()
        for end in range(len(words), 0, -1):
            key = "".join(words[:end])
            if key in self._keys and (rest := self._spelt(words[end:])) is not None:
                return rest | {key}
        return None

    def _misspelt(self, phrase: str) -> Meaning | None:
        if near := _nearest(_loose(phrase), self._units):
            return frozenset([self._units[near]])
        words = _words(phrase)[: _MAX_PHRASE_WORDS + 1]
        keys = frozenset(_nearest(word, self._keys) for word in words)
        return keys if words[1:] and all(keys) else None


def _nearest(key: str, keys: Iterable[str]) -> str:
    near = process.extractOne(key, sorted(keys), scorer=fuzz.ratio, score_cutoff=_MIN_LIKENESS)
    return near[0] if near else ""
