"""What a die needs, and the chance that it gets it."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.catalogue.attack_rule import AttackRule
from rules.odds.dice import SIDES

NEVER = 99
Reroll = Literal["", "ones", "failures"]


class Roll(NamedTuple):
    """The chance of a critical, and of any other success."""

    critical: Fraction
    plain: Fraction

    @property
    def success(self) -> Fraction:
        return self.critical + self.plain


@lru_cache(1024)
def roll(needed: int, critical: int = NEVER, reroll: Reroll = "") -> Roll:
    """`needed` is the face, with its modifiers. A natural 1 fails, and a critical succeeds."""
    faces = range(2, SIDES + 1)
    criticals = sum(face >= critical for face in faces)
    plain = sum(needed <= face < critical for face in faces)
    again = {"": 0, "ones": 1, "failures": SIDES - criticals - plain}[reroll]
    each = Fraction(SIDES + again, SIDES**2)
    return Roll(criticals * each, plain * each)


def capped(modifier: int, rule: AttackRule) -> int:
    most = rule.max_modifier or NEVER
    return max(-most, min(modifier, most))


def to_fight(skill: int, enemy_skill: int) -> int:
    return 3 if skill > enemy_skill else 5 if enemy_skill > 2 * skill else 4


def to_wound(strength: int, toughness: int, rule: AttackRule) -> int:
    if rule.wounding == "weapon":
        return strength
    if rule.wounding == "difference":
        is_too_weak = 0 < rule.max_deficit < toughness - strength
        return NEVER if is_too_weak else min(max(4 + toughness - strength, 2), 6)
    if strength >= toughness:
        return 2 if strength >= 2 * toughness else 3 if strength > toughness else 4
    return 6 if 2 * strength <= toughness else 5


def to_save(save: int | None, piercing: int, bonus: int, rule: AttackRule) -> int:
    """By armour alone."""
    if save is None or (rule.piercing == "denies" and 0 < piercing <= save):
        return NEVER
    change = min(bonus - (0 if rule.piercing == "denies" else piercing), rule.max_modifier or NEVER)
    return (7 - save if rule.piercing == "armour" else save) - change
