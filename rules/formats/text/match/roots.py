"""Finds the unit that a line names, and puts it on the list without its options."""

import re
from typing import NamedTuple

from rules.catalogue.book import Book
from rules.catalogue.offers import EntryOffer
from rules.formats.text.match.exact import in_group
from rules.formats.text.match.log import MatchLog
from rules.formats.text.match.names import (
    BARE,
    EXACT,
    PARTIAL,
    SURE,
    is_punctuated_name,
    likenesses,
    overlap,
)
from rules.formats.text.match.option_paths import candidate, nearest
from rules.formats.text.match.totals import models_of
from rules.formats.text.match.wording import Wording
from rules.formats.text.parse.parsed_list import Form, WrittenPick
from rules.tree import fields
from rules.tree.checks import is_offered
from rules.tree.nodes import Node

_TRAILING_NUMBER = re.compile(r"(.+?) (\d{1,4})")
_MAX_COMMAS = 3


class Place(NamedTuple):
    score: int
    offer: EntryOffer
    home: Node


class Roots:
    def __init__(self, log: MatchLog, wording: Wording) -> None:
        self._log, self._wording = log, wording
        self._found: dict[tuple[Book, WrittenPick], list[tuple[int, EntryOffer]]] = {}

    def offers(self, book: Book, written: WrittenPick) -> list[tuple[int, EntryOffer]]:
        """The units that it may mean, each with how alike the name is."""
        if (book, written) not in self._found:
            self._found[book, written] = self._look_up(book, written)
        return self._found[book, written]

    def _look_up(self, book: Book, written: WrittenPick) -> list[tuple[int, EntryOffer]]:
        key = self._log.choice(written) or written.key
        if key and " > " not in key and (offer := book.units.find(key)):
            return [(EXACT, offer)]
        self._rejoin(written, book)
        found = _named(book, written.name)
        if max((score for score, _ in found), default=0) < SURE:
            found = _named(book, self._wording.translated(written.name))
        trailing = None if found else _TRAILING_NUMBER.fullmatch(written.name)
        if trailing and (found := _named(book, trailing[1])):
            written.name = trailing[1]
            _take_number(written, int(trailing[2]), found[0][1])
        return found or _by_price(book, written)

    def _rejoin(self, written: WrittenPick, book: Book) -> None:
        """A name may have been cut at a comma or a bracket of its own."""
        parts = [option for option in written.inline if option.name][:_MAX_COMMAS]
        known = frozenset(offer.name for offer in book.units.leaves) if parts else frozenset()
        for tail in (parts[:end] for end in range(len(parts), 0, -1)):
            name = ", ".join([written.name, *(part.name for part in tail)])
            bracketed = [inner for inner in tail[-1].options if inner.form is Form.BRACKETED]
            longer = f"{name} ({', '.join(inner.text for inner in bracketed)})"
            for whole, taken in ((longer, tail + bracketed), (name, tail)):
                if is_punctuated_name(whole, known, ",([:-"):
                    inside = [inner for part in tail for inner in part.options]
                    written.name = whole if bracketed else name
                    written.options = [o for o in written.options + inside if o not in taken]
                    self._log.absorb(taken)
                    return

    def best(self, written: WrittenPick, homes: list[Node], literal: bool) -> Place | None:
        """Of namesakes, one that is on offer and has the stated price."""
        log, book = self._log, homes[0].offer.book
        found = [] if log.is_refused(written) else self.offers(book, written)
        if not found:
            return None

        def rank(place: Place) -> tuple[object, ...]:
            score, offer, home = place
            node = home.tree.absent(home, offer)
            return (
                -(score if literal else min(score, EXACT)),
                bool(written.group) and not in_group(offer, written.group),
                not is_offered(home, node.primary),
                fields.is_hidden(node),
                not _has_price(offer, written),
            )

        places = [Place(score, offer, home) for score, offer in found for home in homes]
        ranks = {place: rank(place) if places[1:] else () for place in places}
        best = min(places, key=ranks.__getitem__)
        score = best.score
        rivals = {place.offer.name for place in places if ranks[place] == ranks[best]}
        near = [candidate((offer,)) for _, offer in found]
        if score < SURE:
            near += nearest(written.name, ((offer,) for offer in book.units.leaves))
        log.set_kind(written, "unit")
        log.found(
            written, candidate((best.offer,)), min(score, BARE) if len(rivals) > 1 else score, near
        )
        return best


def _named(book: Book, name: str) -> list[tuple[int, EntryOffer]]:
    leaves = book.units.leaves
    scores = likenesses(name, [offer.name for offer in leaves])
    return [(score, offer) for score, offer in zip(scores, leaves, strict=True) if score]


def _has_price(offer: EntryOffer, written: WrittenPick) -> bool:
    """Whether the stated price is the unit's own, or that of several."""
    price = offer.costs.get(offer.book.points_type.id)
    return bool(price and written.points and written.points % price == 0)


def _by_price(book: Book, written: WrittenPick) -> list[tuple[int, EntryOffer]]:
    """A unit that has just the stated price, and all the words of the name or the name all its."""
    points = book.points_type.id
    priced = (
        o for o in book.units.leaves if written.points and o.costs.get(points) == written.points
    )
    alike = [offer for offer in priced if overlap(written.name, offer.name) > 1.05]
    return [(PARTIAL, offer) for offer in alike] if len({o.name for o in alike}) == 1 else []


def _take_number(written: WrittenPick, number: int, offer: EntryOffer) -> None:
    """A number after a name is the size if the unit could be that large, and else the price."""
    models = models_of(offer)
    ranges = [part.written_range[1] for model in models for part in (model, *model.groups)]
    is_squad = (models and min(ranges) >= 0) or max(ranges, default=0) > 1
    # Twice, as a unit may be reinforced.
    could_be_size = number == 1 or (is_squad and number <= max(ranges) * 2)
    is_price = number == offer.costs.get(offer.book.points_type.id)
    if written.size is None and could_be_size and not is_price:
        written.size = number
    elif written.points is None:
        written.points = number
