"""Where a marker ends up. No direction is likelier than another, so only distance has odds."""

from fractions import Fraction

from rules.catalogue.army_rules import PlacementRule
from rules.odds.dice import SIDES
from rules.odds.spreads import Spread, at_least, dice_total, maybe


def drift(rule: PlacementRule) -> Spread:
    """The chance of each distance from where the marker was set."""
    return maybe(1 - Fraction(rule.hit_faces, SIDES), dice_total(rule.dice))


def ends_within(rule: PlacementRule, distance: int) -> Fraction:
    return 1 - at_least(drift(rule), distance + 1)
