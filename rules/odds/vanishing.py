"""Allies that drift toward the table edge and are lost over it.

Squads move independently of each other and of when they arrived, so a detachment stays with
one squad's chance to the power of its size, weighted over the turns in which it can arrive.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from rules.catalogue.army_rules import VanishingRule
from rules.errors import InputError
from rules.odds.allies import Vanisher, find_vanishers
from rules.odds.dice import SIDES
from rules.odds.reserves import arrival_odds
from rules.odds.spreads import NOTHING, added, dice_total, maybe
from rules.tree.report import Report

MAX_TURNS = 12
MAX_MODELS = 500


@dataclass(frozen=True, slots=True)
class Fate:
    """One detachment's chances in each turn from turn 1, once that turn's rolls are made."""

    ally: Vanisher
    deployed: bool
    arrived: tuple[Fraction, ...]
    vanished: tuple[Fraction, ...]

    @property
    def in_play(self) -> tuple[Fraction, ...]:
        return tuple(a - v for a, v in zip(self.arrived, self.vanished, strict=True))


@dataclass(frozen=True, slots=True)
class Vanishing:
    fates: tuple[Fate, ...]
    # The mean points of these detachments that are on the table, and that have vanished.
    points_in_play: tuple[Fraction, ...]
    points_vanished: tuple[Fraction, ...]


def leaves(
    rule: VanishingRule, distance: int, checks: int, models: int = 1, moving: bool = False
) -> Fraction:
    """The chance that one or more of `models` has left after this many checks.

    With `moving`, each has one move to make before the first of them.
    """
    return 1 - _stays(rule.roll, rule.dice, distance, checks, moving)[checks] ** models


# In a game, every squad can be at a distance of its own.
@lru_cache(maxsize=4096)
def _stays(
    roll: int, dice: int, distance: int, checks: int, moving: bool = False
) -> tuple[Fraction, ...]:
    """The chance that one model is still on the table after 0, 1, 2... checks."""
    step = maybe(Fraction(roll, SIDES), dice_total(dice))
    first = dice_total(dice) if moving else NOTHING
    moved = {far: chance for far, chance in first.items() if far <= distance}
    chances = [sum(moved.values(), Fraction(0))]
    for _ in range(checks):
        moved = {far: chance for far, chance in added(moved, step).items() if far <= distance}
        chances.append(sum(moved.values(), Fraction(0)))
    return tuple(chances)


def vanishing_odds(report: Report, turns: int = 6, distance: int | None = None) -> Vanishing:
    """The fate of a list's allies, each squad starting `distance` from the edge.

    The distance is by default the list's own setting. A deployed ally arrives in turn 1.
    """
    distance = report.army.battle_plan.allies.distance if distance is None else distance
    allies = find_vanishers(report)
    _check(allies, turns, distance)
    arrivals = {ref: a.by_turn for a in arrival_odds(report, turns).arrivals for ref in a.refs}
    fates = []
    for ally in allies:
        refs = (node.ref for node in (ally.node, *ally.node.ancestors()))
        rolled = next((arrivals[ref] for ref in refs if ref in arrivals), None)
        arrived = rolled or (Fraction(1),) * turns
        fates.append(Fate(ally, rolled is None, arrived, _vanished(ally, arrived, distance)))
    return Vanishing(
        tuple(fates),
        _mean_points(allies, [fate.in_play for fate in fates], turns),
        _mean_points(allies, [fate.vanished for fate in fates], turns),
    )


def _check(allies: Sequence[Vanisher], turns: int, distance: int) -> None:
    if not 1 <= turns <= MAX_TURNS:
        raise InputError(f"Vanishing is worked out for 1 to {MAX_TURNS} turns, not {turns}.")
    if distance < 0:
        raise InputError(f"The distance from the edge cannot be {distance}.")
    if (models := sum(ally.models for ally in allies)) > MAX_MODELS:
        raise InputError(
            f"Vanishing is worked out for at most {MAX_MODELS} squads and vehicles,"
            f" and this list has {models:,}."
        )


def _vanished(ally: Vanisher, arrived: Sequence[Fraction], distance: int) -> tuple[Fraction, ...]:
    rule, turns = ally.rule, len(arrived)
    gone = [1 - stays**ally.models for stays in _stays(rule.roll, rule.dice, distance, turns)]
    comes = [after - before for before, after in pairwise((Fraction(0), *arrived))]
    return tuple(
        sum(
            (comes[came] * gone[max(now - came - rule.delay + 1, 0)] for came in range(now + 1)),
            Fraction(0),
        )
        for now in range(turns)
    )


def _mean_points(
    allies: Sequence[Vanisher], chances: Sequence[Sequence[Fraction]], turns: int
) -> tuple[Fraction, ...]:
    rows = [(Fraction(a.node.points), row) for a, row in zip(allies, chances, strict=True)]
    return tuple(sum((points * row[t] for points, row in rows), Fraction(0)) for t in range(turns))
