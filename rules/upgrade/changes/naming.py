"""The names of a game's ids, as one faction sees them."""

from rules.caching import cached_property
from rules.catalogue.game import Game
from rules.catalogue.sentences import Sentences
from rules.numbers import Number


class Names:
    def __init__(self, game: Game, key: str) -> None:
        self.game = game
        self._key = key
        self.sentences = Sentences(self.of, game.points_type.id)

    @cached_property
    def _others(self) -> dict[str, str]:
        book = self.game.book(self._key)
        stats = (s for file in book.files for kind in file.profile_types for s in kind.stats)
        named = (*self.game.heads.values(), *book.cost_types.values(), *stats)
        return {item.id: item.name for item in named}  # type: ignore[attr-defined]

    def of(self, some_id: str) -> str:
        book = self.game.book(self._key)
        if name := self._others.get(some_id) or book.name_of(some_id):
            return name.strip()
        info = book.info(some_id)
        return info.name.strip() if info else ""

    def base_cost(self, target: str, cost_type: str) -> Number:
        """What a link costs when it has no price of its own."""
        book = self.game.book(self._key)
        found = book.entry(target) or book.detachment_index.get(target) if target else None
        return found.costs.get(cost_type, 0) if found else 0
