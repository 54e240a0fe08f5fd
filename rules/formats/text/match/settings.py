"""Army-wide settings: those that a line names, and the battle size that a text implies."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.catalogue.army_rules import BattleSize, BattleSizeRule
from rules.catalogue.book import Book
from rules.catalogue.offers import EntryOffer
from rules.editing.battle_size import choose_size
from rules.editing.working_tree import WorkingTree
from rules.formats.text.match.names import (
    MISSPELT,
    PLURAL,
    best_likeness,
    likeness,
    split_names,
    without_asides,
)
from rules.formats.text.match.vocabulary import vocabulary_of
from rules.formats.text.match.wording import Wording
from rules.formats.text.parse.prices import without_price
from rules.numbers import Number
from rules.tree.battle_size import chosen_band, size_rule
from rules.tree.settings import offers_setting

_LABELLED = re.compile(r"(.+?)(?: ?:| [-–—](?= |$)) ?(.*)")
_POINTS_IN_NAME = re.compile(r"(?i)\b(\d{3,5}) ?(?:points?|pts)\b")


class Setting(NamedTuple):
    # Namesakes, of which the detachment offers one.
    offers: list[EntryOffer]
    values: list[str]


class Settings:
    def __init__(
        self, book: Book, wording: Wording, is_shown: Callable[[EntryOffer], bool]
    ) -> None:
        self._wording, self._is_shown = wording, is_shown
        self._vocabulary = vocabulary_of(book)
        self._offers = [offer for offer in book.units.leaves if offers_setting(offer)]

    def _values(self, offer: EntryOffer) -> frozenset[str]:
        return self._vocabulary.inside(offer.chain, far=True).options

    def find(self, text: str) -> Setting | None:
        """That which a line gives the value of, alone or after a label."""
        text = without_price(text)[0]
        if labelled := _LABELLED.fullmatch(text):
            label, value = self._wording.translated(labelled[1]), labelled[2]
            named = [offer for offer in self._offers if likeness(label, offer.name) >= PLURAL]
            if named:
                return Setting(named, self._split(value, named[0]))
            if found := self._by_value(value) if ":" in text else None:
                return found
        return self._by_value(text)

    def _by_value(self, text: str) -> Setting | None:
        best: tuple[int, Setting | None] = (MISSPELT - 1, None)
        # What the army must choose goes before a namesake among its campaign options.
        for offer in sorted(self._offers, key=lambda offer: not offer.minimums):
            known = [option.name for option in offer.menu.plain_leaves]
            known += [
                leaf.name for group in offer.menu.deferred for leaf in group.menu.plain_leaves
            ]
            values = self._split(text, offer, known) if known else []
            score = min((best_likeness(value, known) for value in values), default=0)
            if min(score, PLURAL) > best[0] and self._is_shown(offer):
                namesakes = [other for other in self._offers if other.name == offer.name]
                best = min(score, PLURAL), Setting(namesakes, values)
        return best[1]

    def _split(self, text: str, offer: EntryOffer, known: list[str] | None = None) -> list[str]:
        known = sorted(self._values(offer)) if known is None else known
        if best_likeness(text, known) >= PLURAL or not text:
            return list(filter(None, [text]))
        bare = self._wording.translated(without_asides(text))
        values = split_names(bare, known, self._wording.conjunctions)
        return [
            v if best_likeness(v, known) >= PLURAL else self._wording.translated(v) for v in values
        ]


def _implied_rules(working: WorkingTree) -> Iterator[BattleSizeRule]:
    """Without a pack, a setting that must be chosen may still have the limits in its names."""
    for unit in (
        unit for detachment in working.tree.root.detachments for unit in detachment.children
    ):
        if unit.known and not unit.children and offers_setting(unit.entry):
            sizes = tuple(
                BattleSize(name=option.name, points=int(size[1]))
                for option in unit.menu.plain_leaves
                if (size := _POINTS_IN_NAME.search(option.name))
                if any(group.minimums for group in option.groups)
            )
            if sizes:
                yield BattleSizeRule(id="", name="", setting=unit.offer.name, sizes=sizes)


def size_battle(working: WorkingTree, points: Number | None) -> None:
    """Where the text names no battle size, take the smallest that holds the list."""
    rule = size_rule(working.tree.book) or next(_implied_rules(working), None)
    if rule and points and not chosen_band(working.tree):
        choose_size(working, rule, points)
