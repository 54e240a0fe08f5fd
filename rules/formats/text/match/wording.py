"""A game's own words in a list: other names, headings, remarks and labels, from its pack."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.catalogue.game import Game
from rules.formats.text.match.names import stems, words
from rules.formats.text.parse.prices import without_price

_Stems = tuple[str, ...]


def _unnumbered(text: str) -> _Stems:
    return tuple(stem for stem in stems(text.rstrip(": ")) if not stem.isdigit())


def _label_words(text: str) -> list[str]:
    """Unlike stems, these tell "Army Options" from "Option"."""
    return [word.removesuffix("s") for word in words(text) if not word.isdigit()]


class Wording:
    def __init__(self, game: Game) -> None:
        terms = game.text_terms
        self.conjunctions = terms.conjunctions
        self._means = {stems(other.name): other.means for other in terms.other_names}
        self._remarks = list(map(_label_words, terms.remarks))
        written = (heading.name for heading in terms.unit_headings)
        self.headings = _Set((*terms.headings, *terms.hired_headings, *written))
        self.labels = _Set(terms.labels)
        self.attached_headings = _Set(terms.attached_headings)
        self.role_labels, self.host_roles = _Set(terms.role_labels), _Set(terms.host_roles)
        self.alternatives = _Set(terms.alternatives)
        self.basic_gear = _Set(terms.basic_gear)
        self.commanders = _Set(game.terms.commanders)

    def translated(self, name: str) -> str:
        """The data's name for it."""
        return self._means.get(stems(name), name)

    def is_remark(self, text: str) -> bool:
        """With a price, it must have a remark for its whole label, and not only begin like one."""
        own = _label_words(re.split(r"[:(]", text)[0])
        is_priced = without_price(text)[1] is not None
        return any((own if is_priced else own[: len(r)]) == r for r in self._remarks)


class _Set:
    """Holds a name in either number, and with any figure beside it."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(map(_unnumbered, names))

    def __contains__(self, name: str) -> bool:
        return _unnumbered(name) in self._names


wording_of = lru_cache(32)(Wording)
