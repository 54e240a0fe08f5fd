"""What a game's army rules add to a unit's card."""

from collections.abc import Iterator

from rules.army.model import JOINS
from rules.catalogue.army_rules import RestrictionRule, WeaponsRule
from rules.tree.nodes import Node
from rules.words import listing


def restrictions(unit: Node) -> Iterator[tuple[str, str]]:
    """The name of each rule that forbids the unit something, and what it forbids."""
    for rule in unit.tree.book.rules:
        if isinstance(rule, RestrictionRule) and unit.has_trait(rule.trait):
            whole = all(_all_have(member, rule.trait) for member in _with_joined(unit))
            if lines := (*(rule.whole_unit if whole else ()), *rule.each_model):
                yield rule.name, " ".join(lines)


def _with_joined(unit: Node) -> set[Node]:
    """The unit, any that it joins, and all that join either."""
    nodes = unit.tree.by_ref
    joins = [(r.source, r.target) for r in unit.tree.army.relations if r.kind == JOINS]
    hosts = {unit.ref} | {target for source, target in joins if source == unit.ref}
    refs = hosts | {source for source, target in joins if target in hosts}
    return {unit} | {nodes[ref] for ref in refs if ref in nodes}


def _all_have(unit: Node, trait: str) -> bool:
    models = [node for node in unit.descendants() if node.kind == "model"]
    if trait in unit.traits or not models:
        return unit.has_trait(trait)
    return all(model.has_trait(trait) for model in models)


def weapons_in_combat(unit: Node) -> list[tuple[str, str]]:
    """Each model part with the weapons that it can fight with. Empty if no part has any."""
    for rule in unit.tree.book.rules:
        if isinstance(rule, WeaponsRule):
            parts = [unit, *(node for node in unit.descendants() if _is_part(node, rule))]
            armed = [(part.name, _weapons(part, rule)) for part in parts]
            if any(weapons for _, weapons in armed):
                return [(name, weapons or "None listed") for name, weapons in armed]
    return []


def _is_part(node: Node, rule: WeaponsRule) -> bool:
    return any(trait in node.offer.traits for trait in rule.traits)


def _weapons(part: Node, rule: WeaponsRule) -> str:
    gear = list(_gear(part, rule))
    held = [node for node in gear if rule.melee in node.traits]
    held = held or [node for node in gear if node.offer.id == rule.option]
    return listing(dict.fromkeys(node.name for node in held), "or") if held else ""


def _gear(part: Node, rule: WeaponsRule) -> Iterator[Node]:
    """Its options, without its mount and what that has."""
    for child in part.children:
        if not _is_part(child, rule):
            yield child
            yield from _gear(child, rule)
