"""What a pick is, going by the game's terms: a character, a vehicle, a model with wounds."""

import re
from collections.abc import Iterable

from rules.tree.nodes import Node
from rules.tree.profiles import readings, stat_names
from rules.words import fold

_NUMBER = re.compile(r"\s*([1-9][0-9]{0,2})\s*\*?\s*")


def is_among(name: str, names: Iterable[str]) -> bool:
    return fold(name) in map(fold, names)


def _has_keyword(node: Node, names: tuple[str, ...]) -> bool:
    keywords = map(fold, map(node.offer.book.trait_name, node.traits))
    return not set(map(fold, names)).isdisjoint(keywords)


def is_character(unit: Node) -> bool:
    return _has_keyword(unit, unit.tree.game.terms.characters)


def is_vehicle(node: Node) -> bool:
    return _has_keyword(node, node.tree.game.terms.vehicles) or has_vehicle_line(node)


def is_commander_mark(option: Node) -> bool:
    return is_among(option.offer.name, option.tree.game.terms.commanders)


def is_enhancement(option: Node) -> bool:
    words = option.tree.game.terms.enhancements
    return any(fold(word) in fold(group.name) for group in option.offer.groups for word in words)


def has_own_line(node: Node) -> bool:
    terms = node.tree.game.terms
    columns = set(map(fold, stat_names(node)))
    is_weapon = not columns.isdisjoint(map(fold, terms.weapon_stats))
    has_wounds = not columns.isdisjoint(map(fold, terms.wound_stats))
    return has_vehicle_line(node) or (has_wounds and not is_weapon)


def has_vehicle_line(node: Node) -> bool:
    columns = set(map(fold, node.tree.game.terms.vehicle_stats))
    return not columns.isdisjoint(map(fold, stat_names(node)))


def wound_lines(node: Node) -> dict[str, int]:
    """The wounds on each of its own stat lines, by the line's name."""
    terms = node.tree.game.terms
    wounds, weapons = (set(map(fold, names)) for names in (terms.wound_stats, terms.weapon_stats))
    found: dict[str, int] = {}
    for reading in readings(node):
        stats = {fold(stat.name): stat.value for stat in reading.stats}
        if reading.hidden or weapons & stats.keys():
            continue
        for name, value in stats.items():
            if name in wounds and (number := _NUMBER.fullmatch(value)):
                found.setdefault(reading.name, int(number[1]))
    return found
