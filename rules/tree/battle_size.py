"""The battle size that a list has chosen, and the points limit that follows from it."""

from typing import TYPE_CHECKING, NamedTuple

from rules.catalogue.army_rules import BattleSizeRule
from rules.catalogue.book import Book
from rules.numbers import Number
from rules.tree.nodes import Node
from rules.words import fold

if TYPE_CHECKING:
    from rules.tree.tree import Tree


class Band(NamedTuple):
    """The limits that go with one battle size: over `above`, and up to `points`."""

    above: int
    points: int
    # The largest size also serves any larger game.
    is_largest: bool = False

    def has(self, limit: Number) -> bool:
        return self.above < limit and (limit <= self.points or self.is_largest)

    def cap(self, limit: Number | None) -> Number:
        if limit is None:
            return self.points
        return limit if self.is_largest else min(limit, self.points)


def size_rule(book: Book) -> BattleSizeRule | None:
    return next((rule for rule in book.rules if isinstance(rule, BattleSizeRule)), None)


def bands(rule: BattleSizeRule) -> dict[str, Band]:
    """By the folded name of the option, smallest first."""
    sizes = sorted(rule.sizes, key=lambda size: size.points)
    floors = [0, *(size.points for size in sizes)]
    return {
        fold(size.name): Band(floor, size.points, size is sizes[-1])
        for size, floor in zip(sizes, floors, strict=False)
    }


def size_setting(rule: BattleSizeRule, tree: "Tree") -> Node | None:
    wanted = fold(rule.setting)
    units = (unit for detachment in tree.root.detachments for unit in detachment.children)
    return next((unit for unit in units if unit.known and fold(unit.offer.name) == wanted), None)


def chosen_band(tree: "Tree") -> Band | None:
    rule = size_rule(tree.book)
    setting = rule and size_setting(rule, tree)
    if not (rule and setting):
        return None
    picked = {fold(pick.offer.name): pick.number for pick in setting.descendants() if pick.known}
    if own := picked.get(fold(rule.own_limit)):
        return Band(own - 1, own)
    return next((band for name, band in bands(rule).items() if name in picked), None)
