"""Reads a list's ranged weapons, and its units' defences, from stat lines and traits."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from rules.army.battle_plan import Defence
from rules.catalogue.army_rules import ShootingRule
from rules.datasheets.lines import value_of
from rules.errors import InputError
from rules.odds.combat.fighters import Blow, read_blow, read_weapon
from rules.odds.combat.rules_of import as_attacks
from rules.odds.combat.values import whole
from rules.tree.nodes import Node
from rules.tree.profiles import Reading, readings
from rules.tree.report import Report
from rules.words import fold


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
    profiles, unit, attacks = _profiles(node), node.unit, as_attacks(rule)
    direct = next((p for p in profiles if fold(p.type_name) == fold(rule.direct_hit)), None)
    for profile in profiles:
        try:
            read = read_weapon(profile, attacks)
            first = read_blow(direct, attacks) if direct else None
        except InputError:
            continue
        if profile is direct or read.attacks.number or not read.attacks.plus:
            continue
        values = [
            n.traits[rule.boost] for n in (unit, *unit.descendants()) if rule.boost in n.traits
        ]
        yield Weapon(
            name=profile.name,
            rule=rule,
            aim=read.hit,
            reach=_whole(profile, rule.range_stat),
            shots=read.attacks.plus * node.number,
            area=read.area,
            blow=read.blow,
            direct=first,
            stationary=unit.has_trait(rule.stationary),
            into_combat=unit.has_trait(rule.into_combat),
            tracking=unit.has_trait(rule.tracking),
            artillery=any(rule.artillery in n.traits for n in (node, *node.ancestors())),
            boost=any(fold(value) in ("", fold(rule.boost_value)) for value in values),
        )


def _whole(profile: Reading, stat: str) -> int | None:
    return whole(value_of(profile, stat))
