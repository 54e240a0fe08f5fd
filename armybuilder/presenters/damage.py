"""Damage figures that several pages show."""

import math

from armybuilder.common.view_data import ViewData
from rules.catalogue.attack_rule import AttackRule
from rules.errors import InputError
from rules.odds.combat.damage import attacks_to_destroy, damage
from rules.odds.combat.fighters import Fighter, typical
from rules.odds.combat.situation import Situation


class FigureRow(ViewData, frozen=True, kw_only=True):
    title: str
    # One for each thing compared, with whether it is the best of them.
    cells: list[tuple[str, bool]]


def one_decimal(value: float) -> str:
    """Never 0 for what is not."""
    return "<0.1" if 0 < value < 0.05 else f"{value:,.1f}"


def about(value: float) -> str:
    return one_decimal(value).removesuffix(".0").replace("<", "under ")


def figure_row(title: str, values: list[float | None], whole: bool = False) -> FigureRow:
    """The highest is the best. None is what cannot be worked out."""
    known = [value for value in values if value is not None]
    best = max(known) if known and not math.isclose(max(known), min(known)) else None

    def text(value: float | None) -> str:
        if value is None or math.isinf(value):
            return "?" if value is None else "Never"
        return f"{value:,.0f}" if whole else one_decimal(value)

    return FigureRow(title=title, cells=[(text(v), v is not None and v == best) for v in values])


def typical_wounds(unit: Fighter, rule: AttackRule) -> list[float | None]:
    """The mean that it deals to each typical target, by shooting and then fighting."""
    # A game that takes something off for moving or for range gives its stats without those.
    how = Situation(half_range=bool(rule.long_range), stationary=bool(rule.moved))
    found: list[float | None] = []
    for target in rule.targets:
        try:
            found.append(damage(unit, typical(target), rule, (False, True), how).mean_wounds)
        except InputError:
            found.append(None)
    return found


def attacks_needed(unit: Fighter, rule: AttackRule) -> list[float | None]:
    """The mean number of attacks of each typical weapon that destroy it."""
    return [attacks_to_destroy(each, unit, rule) if unit.bodies else None for each in rule.weapons]
