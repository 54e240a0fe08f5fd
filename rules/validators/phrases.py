"""Lists of units and keywords in the text of an ability, and whether a unit is among them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.catalogue.keywords import Keywords, Meaning, key_of
from rules.tree.nodes import Node
from rules.words import stems

_MARKUP = str.maketrans({"*": None, "^": None, "\xa0": " ", "\u2011": "-", "’": "'"})
_ITEM_BREAK = re.compile(r"[\n■•▪●;,]|(?:^|\s)[-–]\s")
_EXCEPTION = re.compile(r"(?i)\((?:excluding|except(?: for)?) ([^()]*)\)")
_INCLUDED = re.compile(r"(?i)\(including ([^()]*)\)")
_AROUND_ITEM = re.compile(r"(?i)^(?:(?:an?|one|other|or|and|the) )+|(?: ?(?:models?|units?))+$")
# In words. A longer item is a sentence, which could mean anything.
_MAX_NAME_WORDS = 7
_CONJUNCTION = re.compile(r"(?i) (?:or|and) (?:an? )?")


@lru_cache(1024)
def plain(text: str) -> str:
    """Without markup. Line breaks stay, as they part the items of a list."""
    return re.sub(r"[^\S\n]+", " ", text.translate(_MARKUP))


class Phrases(NamedTuple):
    """Such as "Terminator or Gravis models (excluding Fly)"."""

    items: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()

    def fits(self, node: Node) -> bool:
        """A model also has the keywords of its unit."""
        known, own = node.offer.book.keywords, keys(node)
        return any(m <= own for m in meanings(known, self.items)) and not any(
            meaning <= own for meaning in meanings(known, self.exceptions)
        )

    def unknown(self, known: Keywords) -> list[str]:
        return [item for item in self.items if not meanings(known, [item])]

    def may_fit(self, node: Node) -> bool:
        """Whether an item that names nothing known could mean this unit all the same."""
        name = set(stems(node.offer.name))
        unknown = (set(stems(item)) for item in self.unknown(node.offer.book.keywords))
        return any(
            len(words) > _MAX_NAME_WORDS or len(words & name) * 2 > min(len(words), len(name))
            for words in unknown
        )


def read_phrases(text: str) -> Phrases:
    exceptions = ",".join(_EXCEPTION.findall(text))
    return Phrases(_items(_INCLUDED.sub(r", \1", _EXCEPTION.sub("", text))), _items(exceptions))


def _items(text: str) -> tuple[str, ...]:
    items = (_AROUND_ITEM.sub("", item.strip(" .:-")) for item in _ITEM_BREAK.split(text))
    return tuple(filter(None, items))


def meanings(known: Keywords, items: Iterable[str]) -> list[Meaning]:
    """An "and" may be part of one name, so an item is tried whole first."""
    found: list[Meaning | None] = []
    for item in items:
        whole = known.meaning(item)
        parts = (_AROUND_ITEM.sub("", part) for part in _CONJUNCTION.split(item))
        found += [whole] if whole else map(known.meaning, parts)
    return [meaning for meaning in found if meaning]


def keys(node: Node) -> set[str]:
    """The keys of its name and keywords. A unit has those of all its models."""
    book, known = node.offer.book, node.tree.keywords
    if node not in known:
        parts = [node, *node.descendants()] + ([] if node.unit is node else [node.unit])
        names = [node.offer.name, node.unit.offer.name]
        names += (book.trait_name(trait) for part in parts for trait in part.traits)
        known[node] = set(map(key_of, names))
    return known[node]


def has_option(unit: Node, name: str) -> bool:
    wanted = set(stems(name))
    return any(wanted <= set(stems(pick.offer.name)) for pick in unit.descendants())
