"""A game as the engine sees it: a list of factions, each loaded when it is first needed."""

from collections.abc import Callable, Iterable

import msgspec

from rules.budget import uncounted
from rules.caching import cached_property
from rules.catalogue.army_rules import AllyRule, AnyRule, RuleSet, TermsRule, TextRule
from rules.catalogue.book import Book, points_type
from rules.catalogue.book_cache import BOOK_CACHE
from rules.catalogue.data import CostType, Faction
from rules.catalogue.packs import terms_of, text_terms_of
from rules.catalogue.unit_index import UnitIndex, make_index
from rules.errors import InputError
from rules.words import fold, suggestion


class GameInfo(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    slug: str
    name: str
    edition: str = ""
    description: str = ""
    # Where the data comes from, and its date in ISO form.
    source: str = ""
    date: str = ""
    # The size that a new list starts with.
    usual_limit: int | None = None


class FactionHead(msgspec.Struct, frozen=True, kw_only=True):
    """Enough to choose a faction without loading it."""

    key: str
    id: str
    name: str
    library: bool = False


class GameData(msgspec.Struct, frozen=True, kw_only=True):
    """A whole game in memory, as a reader gives it and as a release is made from it."""

    info: GameInfo
    # What all factions share.
    system: Faction
    factions: tuple[Faction, ...] = ()
    rules: RuleSet = RuleSet()


class Game:
    def __init__(
        self,
        info: GameInfo,
        system: Faction,
        heads: Iterable[FactionHead],
        load: Callable[[str], Faction],
        rules: RuleSet,
        release: str = "",
        keep_index: Callable[[Callable[[], UnitIndex]], UnitIndex] = lambda make: make(),
    ) -> None:
        """`load` gives the faction with a key. `release` names the release, if this is one.

        `keep_index` may give a stored index of the units, in place of making one.
        """
        self._keep_index = keep_index
        self.info = info
        self.system = system
        self.heads = {head.key: head for head in heads}
        self.load = load
        self.rules = rules
        self.release = release

    @classmethod
    def from_data(cls, data: GameData) -> "Game":
        by_key = {faction.key: faction for faction in data.factions}
        heads = [
            FactionHead(key=f.key, id=f.id, name=f.name, library=f.library) for f in data.factions
        ]
        return cls(data.info, data.system, heads, by_key.__getitem__, data.rules)

    @cached_property
    def factions(self) -> list[FactionHead]:
        """The factions that a player can pick."""
        playable = (head for head in self.heads.values() if not head.library)
        return sorted(playable, key=lambda head: head.name.casefold())

    @cached_property
    def points_type(self) -> CostType:
        return points_type(self.system.cost_types)

    @cached_property
    def terms(self) -> TermsRule:
        return terms_of(self.rules)

    @cached_property
    def text_terms(self) -> TextRule:
        return text_terms_of(self.rules)

    @cached_property
    @uncounted()
    def unit_index(self) -> UnitIndex:
        return self._keep_index(lambda: make_index(self.system, map(self.load, self.heads)))

    def faction(self, name: str) -> FactionHead:
        """The faction with this key or name."""
        if name in self.heads:
            return self.heads[name]
        for head in (*self.factions, *self.heads.values()):
            if fold(head.name) == fold(name):
                return head
        hint = suggestion(name, (head.name for head in self.factions))
        raise InputError(f"{self.info.name} has no faction called “{name}”.{hint}")

    def is_same_game(self, other: "Game") -> bool:
        """Whatever the release, and also if its data is installed twice."""
        own, theirs = ((game.system.id, game.system.name) for game in (self, other))
        return self.info.slug == other.info.slug or own == theirs

    def is_among(self, key: str, factions: tuple[str, ...]) -> bool:
        """Whether a rule's list of keys and names includes the faction with this key."""
        head = self.heads.get(key)
        return key in factions or (head is not None and fold(head.name) in map(fold, factions))

    def rules_for(self, key: str) -> tuple[AnyRule, ...]:
        return tuple(
            r for r in self.rules.rules if not r.factions or self.is_among(key, r.factions)
        )

    def has_detachment_trait(self, name: str) -> bool:
        """Whether any faction's detachments can take a trait with this id or name."""
        if not any(isinstance(rule, AllyRule) for rule in self.rules.rules):
            return False  # spares loading every faction of a large imported game
        books = (self.book(head.key) for head in self.factions)
        return any(
            name == trait or fold(name) == fold(book.trait_name(trait))
            for book in books
            for trait in book.faction.detachment_traits
        )

    def book(self, key: str, last_name: str = "") -> Book:
        """A faction that the game lacks has only what all share, and goes by `last_name`."""
        return BOOK_CACHE.book((self, key, last_name), lambda: self._open_book(key, last_name))

    @uncounted()
    def _open_book(self, key: str, last_name: str) -> Book:
        gone = Faction(key=key, id=key, name=last_name or key)
        own = self.load(key) if key in self.heads else gone
        return Book(own, self.system, self._linked, self.rules_for(key), self.rules.traits)

    def _linked(self, faction_id: str, name: str) -> Faction | None:
        heads = [head for head in self.heads.values() if head.id == faction_id]
        best = next((head for head in heads if head.name == name), heads[0] if heads else None)
        return self.load(best.key) if best else None
