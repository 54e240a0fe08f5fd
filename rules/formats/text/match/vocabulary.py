"""All that a text could call an entry, or anything inside it.

It is read from the data's own records, since making an offer of each would take far longer.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

from rules.catalogue.book import Book
from rules.catalogue.data import Entry, Info
from rules.catalogue.offers import follow_links

_BETWEEN_PARTS = re.compile(r"(?i),? (?:and|with|&|\+) | w/ ?|, | ?[()] ?")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTED = re.compile(rf"(?i)(\d{{1,3}}|{'|'.join(_NUMBERS)})(?:x ?| )(\D.*)")


class Names(NamedTuple):
    options: frozenset[str] = frozenset()
    # The parts of options' names, and the names of their stat lines and rules.
    labels: frozenset[str] = frozenset()
    groups: frozenset[str] = frozenset()
    has_models: bool = False

    def has_any(self, names: frozenset[str]) -> bool:
        return not (names.isdisjoint(self.options) and names.isdisjoint(self.labels))


_NOTHING = Names()


def counted(name: str) -> tuple[int | None, str]:
    """Reads "2 axes" and "Two axes"."""
    if not (found := _COUNTED.fullmatch(name)):
        return None, name
    return _NUMBERS.get(found[1].lower()) or int(found[1]), found[2]


def name_parts(name: str) -> dict[str, int]:
    parts = map(counted, filter(None, _BETWEEN_PARTS.split(name)))
    return {bare: number or 1 for number, bare in parts}


def is_far(chain: Sequence[Entry]) -> bool:
    """A shared group that can be hidden: enhancements, but also hundreds of campaign options."""
    can_hide = (
        e.hidden or any(m.field == "hidden" or m.modifiers for m in e.modifiers) for e in chain
    )
    return chain[-1].kind == "group" and len(chain) > 1 and any(can_hide)


class Vocabulary:
    def __init__(self, book: Book) -> None:
        self._book: Book = proxy(book)
        self._names: dict[tuple[int, bool], Names] = {}
        self._joined: dict[tuple[tuple[int, ...], bool], Names] = {}
        self._labels: dict[int, dict[str, int]] = {}

    def labels(self, chain: Sequence[Entry]) -> dict[str, int]:
        """What else one of it stands for, and how many: "2 axes and shield" is two axes."""
        if id(chain[0]) not in self._labels:
            name = chain[-1].name
            found = dict.fromkeys(self._titles([i for part in chain for i in part.info]), 1)
            found |= name_parts(name)
            found |= {part.name: 1 for part in chain if part.name}
            found.pop(name, None)
            self._labels[id(chain[0])] = found
        return self._labels[id(chain[0])]

    def _titles(self, infos: Sequence[Info], depth: int = 0) -> Iterator[str]:
        for info in infos:
            target = (self._book.info(info.target) if info.target else None) or info
            yield target.name.partition(" - ")[0]
            yield from self._titles(target.info, depth + 1) if depth < 2 else ()

    def inside(self, chain: Sequence[Entry], far: bool = False) -> Names:
        """Far groups are left out, unless `far` is set."""
        parts = [part for part in chain if part.entries]
        if len(parts) < 2:
            return self._inside(parts[0], far) if parts else _NOTHING
        key = tuple(map(id, parts)), far
        if key not in self._joined:
            self._joined[key] = _union([self._inside(part, far) for part in parts])
        return self._joined[key]

    def _inside(self, entry: Entry, far: bool) -> Names:
        key = id(entry), far
        if key not in self._names:
            self._names[key] = Names()  # the answer for an entry that holds itself
            found: list[Names] = []
            for child in entry.entries:
                chain = follow_links(child, self._book.entry)
                if chain and (far or not is_far(chain) or self._holds_models(chain)):
                    found += (self.own(chain), self.inside(chain, far))
            self._names[key] = _union(found)
        return self._names[key]

    def _holds_models(self, chain: Sequence[Entry]) -> bool:
        return any(entry.kind == "model" for entry in chain[-1].entries)

    def own(self, chain: Sequence[Entry]) -> Names:
        target = chain[-1]
        name = frozenset([target.name or chain[0].name])
        if target.kind == "group":
            titles = self._titles([info for part in chain for info in part.info])
            return Names(groups=name.union(titles))
        return Names(name, frozenset(self.labels(chain)), has_models=target.kind == "model")


def _union(found: list[Names]) -> Names:
    none: frozenset[str] = frozenset()
    return Names(
        none.union(*(names.options for names in found)),
        none.union(*(names.labels for names in found)),
        none.union(*(names.groups for names in found)),
        any(names.has_models for names in found),
    )


_BY_BOOK: WeakKeyDictionary[Book, Vocabulary] = WeakKeyDictionary()


def vocabulary_of(book: Book) -> Vocabulary:
    if book not in _BY_BOOK:
        _BY_BOOK[book] = Vocabulary(book)
    return _BY_BOOK[book]
