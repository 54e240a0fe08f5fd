"""A volley's odds, laid out for the shooting section."""

from fractions import Fraction
from typing import Any

from armybuilder.battle_plan.spread_rows import spread_rows
from rules.army.battle_plan import Defence, ShootingPlan
from rules.odds.dice import SIDES, roll_text
from rules.odds.shooting import FACES, Choice, Harm, Volley, hits_on, shoot
from rules.odds.spreads import at_least, mean
from rules.odds.volleys import ShootingScene, own_side
from rules.odds.weapons import Weapon, health_of
from rules.tree.nodes import Node
from rules.words import listing


def volley_figures(
    scene: ShootingScene, plan: ShootingPlan, titles: dict[Node, str]
) -> dict[str, Any]:
    weapon, side = scene.weapon, own_side(scene, plan)
    volley = shoot(weapon, plan, side)
    charts = [_chart("The enemy", volley.enemy, plan.target) | {"enemy": True}]
    for unit in scene.own if weapon.boost else scene.engaged:
        harm, is_crew = volley.own[unit.ref], unit is scene.shooter
        chart = _chart("The crew" if is_crew else titles[unit], harm, side.defences[unit.ref])
        if is_crew and (health := health_of(unit, weapon.rule)):
            chart |= {"health": health, "slain": at_least(harm.wounds, health)}
        charts.append(chart)
    return {
        "volley": volley,
        "weapon": weapon,
        "to_hit": _to_hit(weapon, volley),
        "charts": charts,
        "traits": _traits(scene),
        "wounded": at_least(volley.enemy.wounds, 1),
        "boost": scene.shooter.offer.book.trait_name(weapon.rule.boost) if weapon.boost else "",
        "faces": _by_face(weapon, volley) if volley.choices and weapon.shots == 1 else [],
        "thresholds": _by_hits(volley) if volley.choices and weapon.shots > 1 else [],
    }


def _traits(scene: ShootingScene) -> list[dict[str, str]]:
    """The shooter's traits that the odds rest on, with their texts."""
    rule, known = scene.weapon.rule, scene.shooter.offer.book.traits
    ids = (rule.artillery, rule.into_combat, rule.tracking, rule.stationary, rule.boost)
    traits = (known[key] for key in ids if key in known and scene.shooter.has_trait(key))
    return [{"name": trait.name, "text": trait.text} for trait in traits if trait.text]


def _decimal(value: Fraction) -> str:
    """To two places, and never 0 for what is not."""
    if 0 < value < Fraction(1, 200):
        return "<0.01"
    return f"{float(value):.2f}".replace("-", "\N{MINUS SIGN}")


def _to_hit(weapon: Weapon, volley: Volley) -> str:
    changes = [f"{bonus:+} for {reason}" for reason, bonus in volley.modifiers]
    why = f"Aim {weapon.aim}+, with {listing(changes)}" if changes else "its Aim, unmodified"
    why = why.replace("-", "\N{MINUS SIGN}")
    if volley.needed > SIDES:
        return f"It needs {volley.needed} to hit, which a die alone cannot give: {why}."
    return f"It hits on {roll_text(max(volley.needed, 2))}: {why}."


def _chart(title: str, harm: Harm, defence: Defence) -> dict[str, Any]:
    rows = spread_rows(harm.wounds)
    tallest = max(chance for _, chance, _ in rows)
    save = f", special save {roll_text(defence.special_save)}" if defence.special_save else ""
    return {
        "title": title,
        "unharmed": not any(harm.wounds),
        "stats": f"Resilience {defence.resilience}, Armour {defence.armour}{save}",
        "hits": _decimal(mean(harm.hits)),
        "mean": _decimal(mean(harm.wounds)),
        "rows": [
            {
                "wounds": wounds,
                "chance": chance,
                "or_more": or_more,
                "width": f"{float(100 * chance / tallest):.1f}",
            }
            for wounds, chance, or_more in rows
        ],
    }


def _by_face(weapon: Weapon, volley: Volley) -> list[dict[str, Any]]:
    rows = []
    for face in FACES:
        hits = hits_on(face, volley.needed)
        choice = volley.choices[hits, hits_on(face, volley.needed, weapon.rule.boost_bonus)]
        rows.append(
            {
                "face": face,
                "use": choice.use,
                "why": _why(choice),
                "worth": _decimal(choice.worth),
                "boosted_worth": _decimal(choice.boosted_worth),
            }
        )
    return rows


def _why(choice: Choice) -> str:
    if choice.hits:
        return "Hits already"
    if not choice.boosted_hits:
        return "Misses anyway"
    return "Makes it a hit" if choice.use else "Not worth the risk"


def _by_hits(volley: Volley) -> list[dict[str, Any]]:
    """For each number of hits as rolled, the numbers of boosted hits at which to use it."""
    worthwhile: dict[int, list[int]] = {}
    for (hits, boosted), choice in volley.choices.items():
        worthwhile.setdefault(hits, []).extend([boosted] if choice.use else [])
    return [
        {"hits": hits, "least": min(counts, default=None), "most": max(counts, default=None)}
        for hits, counts in sorted(worthwhile.items())
    ]
