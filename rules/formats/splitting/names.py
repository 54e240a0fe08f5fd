"""The names that the games know, looked up without opening a faction."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.catalogue.game import Game
from rules.catalogue.keywords import key_of

_VERSION = re.compile(r" ?[(\[].*| v?\d.*")
_MIN_LIKENESS = 93


class Known(NamedTuple):
    # The factions that offer it.
    factions: int = 0
    has_price: bool = False


class Names:
    """A set of factions is a number, with a bit for each faction of each game."""

    def __init__(self, games: Sequence[Game]) -> None:
        self._games: list[tuple[Game, int]] = []
        self._factions: dict[str, int] = {}
        first = 0
        for game in games:
            self._games.append((game, first))
            self._add_factions(game, first)
            first += len(game.unit_index.factions)
        self._headings = {
            key_of(name)
            for terms in (game.text_terms for game in games)
            for name in (*terms.headings, *terms.hired_headings)
        }

    def _add_factions(self, game: Game, first: int) -> None:
        places = {key: place for place, key in enumerate(game.unit_index.factions, first)}
        other_names = game.text_terms.other_names
        for head in game.factions:
            plain = _VERSION.sub("", head.name) or head.name
            keys = {key_of(plain), key_of(plain.rpartition(" - ")[2])}
            keys |= {key_of(other.name) for other in other_names if key_of(other.means) in keys}
            for key in keys - {""}:
                self._factions[key] = self._factions.get(key, 0) | 1 << places[head.key]

    def factions(self, name: str) -> int:
        """Those that go by this name, or by one that is spelt nearly alike."""
        key = key_of(_VERSION.sub("", name))
        if key not in self._factions and (
            near := process.extractOne(
                key, self._factions.keys(), scorer=fuzz.ratio, score_cutoff=_MIN_LIKENESS
            )
        ):
            key = near[0]
        return self._factions.get(key, 0)

    def unit(self, name: str) -> Known:
        key, factions, has_price = key_of(name), 0, False
        for game, first in self._games:
            index = game.unit_index
            if not key or not (listing := index.names.get(key)):
                continue
            # What is free and every faction has from the game itself is a setting.
            is_common = listing.offered_by.bit_count() == len(index.factions) > 1
            if listing.own or listing.prices or not is_common:
                factions |= listing.offered_by << first
                has_price |= bool(listing.prices)
        return Known(factions, has_price)

    def is_heading(self, name: str) -> bool:
        return key_of(name) in self._headings
