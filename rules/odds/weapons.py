"""Reads a list's ranged weapons, and its units' defences, from stat lines and traits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

import msgspec

from rules.army.battle_plan import Defence
from rules.catalogue.army_rules import ShootingRule
from rules.odds.spreads import Spread, dice_total
from rules.tree.nodes import Node
from rules.tree.profiles import Reading, readings
from rules.tree.report import Report
from rules.words import fold

_WHOLE = re.compile(r"([+-]?[0-9]{1,3})\s*(?:\+{1,2}|\"|″|”|cm)?")
_AREA = re.compile(r"([1-9][0-9]?)\s*[x\N{MULTIPLICATION SIGN}]\s*([1-9][0-9]?)")
_DICE = re.compile(r"([1-4]?)d([236])(?:\s*\+\s*([0-9]))?")


@dataclass(frozen=True, slots=True)
class Blow:
    """What one hit strikes with."""

    strength: int
    piercing: int
    # The wounds that it deals if it is not saved.
    wounds: Spread


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    """A weapon, with the traits of whoever shoots it."""

    name: str
    rule: ShootingRule
    aim: int
    # None where the data gives none. Nothing is then out of range, or at long range.
    reach: int | None = None
    # Of all the models that have it.
    shots: int = 1
    # The most hits that one shot makes.
    area: int = 1
    blow: Blow
    # What one of each shot's hits strikes with instead.
    direct: Blow | None = None
    stationary: bool = False
    into_combat: bool = False
    tracking: bool = False
    artillery: bool = False
    boost: bool = False


def find_weapons(report: Report) -> list[tuple[Node, Weapon]]:
    """Each unit with each of its weapons whose stats a shooting rule can read, in list order."""
    found: dict[tuple[Node, str], Weapon] = {}
    for rule in report.rules:
        if not isinstance(rule, ShootingRule):
            continue
        for unit in report.units:
            for node in (unit, *unit.descendants()):
                for weapon in _weapons_of(node, rule):
                    found.setdefault((unit, weapon.name), weapon)
    return [(unit, weapon) for (unit, _), weapon in found.items()]


def known_defence(unit: Node, rule: ShootingRule) -> dict[str, int | None]:
    """The fields of a Defence that the unit's own stat line gives."""
    profile = _defence_profile(unit, rule)
    if profile is None:
        return {}
    stats = {
        "resilience": _whole(profile, rule.resilience_stat),
        "armour": _whole(profile, rule.armour_stat),
    }
    # A stat line that names no special save has none.
    known = {name: value for name, value in stats.items() if value is not None}
    return {**known, "special_save": _whole(profile, rule.special_save_stat) or None}


def defence_of(unit: Node, rule: ShootingRule, entered: Defence) -> Defence:
    return msgspec.structs.replace(entered, **known_defence(unit, rule))


def health_of(unit: Node, rule: ShootingRule) -> int | None:
    """The Health of one of its models."""
    profile = _defence_profile(unit, rule)
    return _whole(profile, rule.health_stat) if profile else None


def _profiles(node: Node) -> list[Reading]:
    return [r for r in readings(node) if r.kind == "profile" and not r.hidden and node.number > 0]


def _defence_profile(unit: Node, rule: ShootingRule) -> Reading | None:
    profiles = (p for node in (unit, *unit.descendants()) for p in _profiles(node))
    return next((p for p in profiles if _whole(p, rule.resilience_stat) is not None), None)


def _weapons_of(node: Node, rule: ShootingRule) -> Iterator[Weapon]:
    profiles, unit = _profiles(node), node.unit
    direct = next((p for p in profiles if fold(p.type_name) == fold(rule.direct_hit)), None)
    for profile in profiles:
        aim, blow = _whole(profile, rule.aim_stat), _blow(profile, rule)
        shots = _whole(profile, rule.shots_stat) if _text(profile, rule.shots_stat) else 1
        if profile is direct or aim is None or blow is None or not shots or shots < 0:
            continue
        area = _AREA.fullmatch(_text(profile, rule.area_stat))
        values = [
            n.traits[rule.boost] for n in (unit, *unit.descendants()) if rule.boost in n.traits
        ]
        yield Weapon(
            name=profile.name,
            rule=rule,
            aim=aim,
            reach=_whole(profile, rule.range_stat),
            shots=shots * node.number,
            area=prod(map(int, area.groups())) if area else 1,
            blow=blow,
            direct=_blow(direct, rule) if direct else None,
            stationary=unit.has_trait(rule.stationary),
            into_combat=unit.has_trait(rule.into_combat),
            tracking=unit.has_trait(rule.tracking),
            artillery=any(rule.artillery in n.traits for n in (node, *node.ancestors())),
            boost=any(fold(value) in ("", fold(rule.boost_value)) for value in values),
        )


def _blow(profile: Reading, rule: ShootingRule) -> Blow | None:
    strength = _whole(profile, rule.strength_stat)
    wounds = _wounds(_text(profile, rule.wounds_stat) or "1")
    if strength is None or wounds is None:
        return None
    return Blow(strength, abs(_whole(profile, rule.piercing_stat) or 0), wounds)


def _wounds(text: str) -> Spread | None:
    """2, D6 or D3+1."""
    if re.fullmatch(r"[1-9][0-9]?", text):
        return dice_total(0, plus=int(text))
    dice = _DICE.fullmatch(text)
    return dice_total(int(dice[1] or 1), int(dice[2]), int(dice[3] or 0)) if dice else None


def _text(profile: Reading, stat: str) -> str:
    value = next((s.value for s in profile.stats if fold(s.name) == fold(stat)), "")
    return "" if value.strip() == "-" else value.strip().casefold()


def _whole(profile: Reading, stat: str) -> int | None:
    """4, 5+ or 48"."""
    number = _WHOLE.fullmatch(_text(profile, stat))
    return int(number[1]) if number else None
