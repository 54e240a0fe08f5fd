"""Finding each part of a list in another release: by its id, and failing that by its name."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.army.model import Army, ArmyDetachment, GoneFaction, Pick, walk
from rules.catalogue.book import Book
from rules.catalogue.game import Game
from rules.catalogue.lookup import named
from rules.catalogue.menu import Menu
from rules.catalogue.offers import DetachmentOffer, EntryOffer, Offer, find_detachment
from rules.tree.tree import Tree
from rules.words import fold, slug


def carry_over(army: Army, game: Game, before: Tree | None = None) -> Army:
    """The list with the ids and names of `game`. Every ref stays, even if the game lacks it.

    `before` is the list in its old release, which tells namesakes apart and names what has gone.
    """
    return _Carrier(army, game, before).army()


def carry_pick(pick: Pick, menu: Menu, before: Tree | None = None) -> Pick:
    offer = menu.find(pick.key) or _namesake(pick, menu, before)
    if offer is None:
        return pick
    options = tuple(carry_pick(option, offer.menu, before) for option in pick.picks)
    return replace(pick, key=offer.key, name=offer.name, picks=options, instead=None)


def place_of(offer: Offer) -> str:
    """The name of its option group, or else of its slot."""
    return fold(offer.groups[-1].name if offer.groups else offer.book.trait_name(offer.primary))


def _namesake(pick: Pick, menu: Menu, before: Tree | None) -> EntryOffer | None:
    old = before.by_ref[pick.ref].offer if before else None

    def merit(offer: EntryOffer) -> tuple[object, ...]:
        return (
            old is not None and place_of(offer) == place_of(old),
            offer.hidden == (old is not None and old.hidden),
            sum(bool(named(offer.menu.plain_leaves, option.name)) for option in pick.picks),
        )

    return max(named(menu.leaves, pick.name), key=merit, default=None)


class _Carrier:
    def __init__(self, army: Army, game: Game, before: Tree | None) -> None:
        self._army, self._game, self._before = army, game, before
        self._gone: dict[str, GoneFaction] = {}
        used = (army.faction, *(p.faction for p in walk(army) if isinstance(p, ArmyDetachment)))
        self._factions = {key: self._faction(key) for key in dict.fromkeys(used)}

    def army(self) -> Army:
        army = self._army
        return replace(
            army,
            faction=self._factions[army.faction],
            gone_factions=self._gone,
            limits={new: army.limits[old] for old, new in self._cost_types().items()},
            detachments=tuple(
                self._detachment(detachment, None) for detachment in army.detachments
            ),
        )

    def _faction(self, key: str) -> str:
        if key in self._game.heads:
            return key
        old = self._before.game.heads.get(key) if self._before else None
        gone = self._army.gone_factions.get(key) or GoneFaction(name=old.name if old else key)
        heads = self._game.factions
        same = [h for h in heads if fold(h.name) == fold(gone.name) or slug(h.name) == key]
        same = same or [h for h in heads if h.id == (old.id if old else key)]
        if same:
            return same[0].key
        self._gone[key] = gone
        return key

    def _cost_types(self) -> dict[str, str]:
        """The new id of each cost type that the list has a limit in, unless it has gone."""
        if not self._army.limits:
            return {}
        books = [self._game.book(key) for key in self._factions.values()]
        points = books[0].points_type.id
        types = {points: books[0].points_type}
        types |= {key: kind for book in books for key, kind in book.cost_types.items()}
        found = {key: key for key in self._army.limits if key in types}
        lost = [key for key in self._army.limits if key not in types]
        if self._before is None:
            # The points limit is set last, after any that the data starts a list with.
            return found if points in found or not lost else found | {lost[-1]: points}
        by_name = {fold(kind.name): key for key, kind in types.items()}
        for key in lost:
            old = self._before.cost_types.get(key)
            if key == self._before.points_type:
                found[key] = points
            elif old and fold(old.name) in by_name:
                found[key] = by_name[fold(old.name)]
        return found

    def _detachment(
        self, detachment: ArmyDetachment, above: list[DetachmentOffer] | None
    ) -> ArmyDetachment:
        """`above` is None at the top. Else it holds the parent, if the data has that."""
        book = self._game.book(self._factions[detachment.faction])
        offers = book.detachments
        if above is not None:
            offers = [child for o in above for child in book.detachment_like(o).detachments]
        offer = find_detachment(offers, detachment.key) if detachment.key else None
        offer = offer or min(named(offers, detachment.name), key=lambda o: o.hidden, default=None)
        if offer:
            detachment = replace(detachment, key=offer.path, name=offer.name, instead=None)
        slots = offer.slots if offer else ()
        return replace(
            detachment,
            faction=book.faction.key,
            trait=self._trait(detachment, detachment.trait, book, book.faction.detachment_traits),
            captions={
                self._trait(detachment, t, book, slots): c for t, c in detachment.captions.items()
            },
            picks=tuple(carry_pick(pick, book.units, self._before) for pick in detachment.picks),
            detachments=tuple(
                self._detachment(child, [offer] if offer else [])
                for child in detachment.detachments
            ),
        )

    def _trait(
        self, detachment: ArmyDetachment, trait: str, book: Book, choices: Iterable[str]
    ) -> str:
        """Its id among `choices`. If it is none of them, its name, which a player can read."""
        if not trait or trait in choices:
            return trait
        old = self._before.by_ref[detachment.ref].offer.book if self._before else book
        name = old.trait_name(trait)
        return next((t for t in choices if fold(book.trait_name(t)) == fold(name)), name)
