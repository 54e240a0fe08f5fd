"""One unit against one."""

from fractions import Fraction
from typing import Any

from armybuilder.battle_plan.damage.choices import Asked
from armybuilder.battle_plan.spread_rows import spread_rows
from armybuilder.presenters.damage import about, one_decimal
from rules.odds.chances import in_games
from rules.odds.combat.damage import Damage, damage, weapons_of

_RARE = 0.005


def _how_often(chance: float) -> str:
    if 0 < chance < _RARE:
        return "almost never"
    if 0 < chance < 0.35:
        return f"in 1 game of {round(1 / chance)}"
    return f"in {in_games(Fraction(round(chance, 12)))}"


def sentence(result: Damage) -> str:
    """Kills 3 on average, and all 5 in 1 game of 8."""
    target = result.target
    if not result.mean_wounds:
        return "It cannot harm this target." if any(result.phases) else "It has no weapon for this."
    often = _how_often(result.destroyed) if result.destroyed else ""
    if target.models > 1:
        everyone = "both" if target.models == 2 else f"all {target.models}"
        end = f"{everyone} {often}" if often else f"never {everyone}"
        return f"Kills {about(result.mean_slain)} on average, and {end}."
    end = f"destroys it {often}" if often else "cannot destroy it"
    if target.wounds == 1:
        return f"{end.capitalize()}."
    return f"Takes {about(result.mean_wounds)} of its {target.wounds} wounds on average, and {end}."


def _chart(title: str, chances: tuple[float, ...]) -> dict[str, Any]:
    total = sum(map(Fraction, chances))
    rows = spread_rows({n: Fraction(p) / total for n, p in enumerate(chances) if p}, _RARE)
    tallest = max(chance for _, chance, _ in rows)
    return {
        "title": title,
        "rows": [(*row, f"{float(100 * row[1] / tallest):.1f}") for row in rows],
    }


def chosen_pair(asked: Asked, unit: str, target: str) -> tuple[str, str]:
    """By default, my dearest unit that is armed, against the first that it could meet."""
    units, everyone = asked.mine | asked.theirs, asked.everyone
    if unit not in units:
        unit = max(
            units,
            key=lambda k: (
                k in asked.mine,
                bool(weapons_of(units[k], asked.phases)),
                units[k].points,
            ),
        )
    targets = (k for k in (*asked.theirs, *asked.typical, *asked.mine) if everyone[k].bodies)
    return unit, target if target in everyone else next(targets, unit)


def pair(asked: Asked, unit: str, target: str, ticked: list[str]) -> dict[str, Any]:
    attacker, victim = asked.everyone[unit], asked.everyone[target]
    own = [weapon.name for weapon in weapons_of(attacker, asked.phases)]
    names = [name for name in own if name in ticked]
    result = damage(attacker, victim, asked.rule, asked.phases, asked.situation, names)
    mean, parts = result.mean_wounds, list(result.parts())
    charts = [_chart("Models slain", result.slain)] if victim.models > 1 else []
    if victim.wounds > victim.models or not charts:
        charts.append(_chart("Wounds lost", result.wounds))
    figures = [("Wounds lost, on average", one_decimal(mean))]
    if victim.points:
        figures.append(("Points removed", f"{result.points_removed:.0f}"))
    if attacker.points:
        figures.append(("Wounds for 100 points", one_decimal(100 * mean / float(attacker.points))))
    return {
        "sentence": sentence(result),
        "figures": figures,
        "charts": charts if mean else [],
        "parts": [
            (used.count, used.name, one_decimal(part), f"{100 * part / (mean or 1):.1f}")
            for used, part in parts
        ],
        "weapons": [(name, name in names) for name in own] if own[1:] else [],
        "has_ticks": bool(names),
        "not_counted": result.not_counted,
    }
