"""Each of my units against each of theirs."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from armybuilder.battle_plan.damage.choices import Asked
from rules.budget import OverBudgetError
from rules.errors import InputError
from rules.odds import percent
from rules.odds.combat.damage import Damage, damage
from rules.odds.combat.fighters import Fighter
from rules.odds.combat.situation import Situation

MAX_PAIRS = 1_600
_SHADES = 5
_NAMED = 3
# An answer to a unit takes at least this share of its wounds, on average.
_ANSWERS = 0.5

Results = dict[tuple[str, str], Damage]


@dataclass(frozen=True)
class Cell:
    unit: str
    target: str
    text: str
    shade: int = 0
    # Why it cannot be worked out.
    gap: str = ""


def _distinct(units: dict[str, Fighter]) -> dict[str, Fighter]:
    """Units that are alike share a row."""
    alike: dict[Fighter, list[str]] = {}
    for key, unit in units.items():
        alike.setdefault(replace(unit, title="", ref=""), []).append(key)
    return {
        keys[0]: replace(units[keys[0]], title=_title([units[key].title for key in keys]))
        for keys in alike.values()
    }


def _title(titles: list[str]) -> str:
    """Of several, the words that their titles share, which leaves out a namesake's number."""
    shared = [word for word in titles[0].split() if all(word in t.split() for t in titles)]
    return f"{' '.join(shared) or titles[0]} (each of {len(titles)})" if titles[1:] else titles[0]


def _results(
    asked: Asked, attackers: dict[str, Fighter], targets: dict[str, Fighter], how: Situation
) -> tuple[Results, dict[tuple[str, str], str]]:
    results, gaps = {}, {}
    # Target by target, as what is worked out for one serves all that attack it.
    for target, victim in targets.items():
        for unit, attacker in attackers.items():
            try:
                results[unit, target] = damage(attacker, victim, asked.rule, asked.phases, how)
            except OverBudgetError:
                raise
            except InputError as error:
                gaps[unit, target] = str(error)
    return results, gaps


def _share(result: Damage) -> float:
    return float(result.mean_wounds) / result.target.wounds


def _cell(unit: str, target: str, result: Damage, by_points: bool, most: float) -> Cell:
    if by_points:
        value, text = result.points_removed / (most or 1), f"{result.points_removed:.0f}"
    else:
        value, text = result.destroyed, percent(Fraction(round(result.destroyed, 12)))
    return Cell(unit, target, text if result.mean_wounds else "–", round(value * _SHADES))


def _unanswered(results: Results) -> list[tuple[str, str, Damage, str]]:
    best = {
        target: (unit, r)
        for (unit, target), r in sorted(results.items(), key=lambda p: _share(p[1]))
    }
    weak = sorted((_share(r), target) for target, (_, r) in best.items() if _share(r) < _ANSWERS)
    return [(best[t][0], t, best[t][1], f"{share:.0%}") for share, t in weak[:_NAMED]]


def _threats(results: Results) -> list[tuple[str, str, Damage, str]]:
    ranked = sorted(results.items(), key=lambda pair: pair[1].points_removed)
    worst = {unit: (target, r) for (unit, target), r in ranked if r.mean_wounds}
    first = sorted(worst, key=lambda unit: -worst[unit][1].points_removed)[:_NAMED]
    return [(unit, *worst[unit], f"{worst[unit][1].points_removed:.0f}") for unit in first]


def grid(asked: Asked, by_points: bool) -> dict[str, Any]:
    mine, targets = _distinct(asked.mine), _distinct(asked.theirs) or asked.typical
    if len(mine) * len(targets) > MAX_PAIRS:
        raise InputError(
            f"The grid has room for {MAX_PAIRS:,} pairs, and these lists make "
            f"{len(mine) * len(targets):,}. Look at one against one."
        )
    armed = {key: unit for key, unit in mine.items() if any(each.weapons for each in unit.armed)}
    results, gaps = _results(asked, armed, targets, asked.situation)
    # The switches stand for my abilities, so their attacks get only the circumstances.
    shared = {
        name: getattr(asked.situation, name)
        for name in ("half_range", "stationary", "charged", "cover")
    }
    back = _results(asked, targets, mine, Situation(**shared))[0] if asked.theirs else {}
    most = max((result.points_removed for result in results.values()), default=0)

    def cell(unit: str, target: str) -> Cell:
        if result := results.get((unit, target)):
            return _cell(unit, target, result, by_points, most)
        return Cell(unit, target, "?", gap=gaps[unit, target])

    def lines(found: list[tuple[str, str, Damage, str]]) -> list[dict[str, str]]:
        return [
            {
                "pair": f"{unit} {target}",
                "attacker": r.attacker.title,
                "target": r.target.title,
                "figure": figure,
            }
            for unit, target, r, figure in found
        ]

    return {
        "columns": [target.title for target in targets.values()],
        "rows": [
            (unit.title, [cell(key, target) for target in targets]) for key, unit in armed.items()
        ],
        "unanswered": lines(_unanswered(results)),
        "threats": lines(_threats(back)),
        "gaps": list(dict.fromkeys(gaps.values())),
    }
