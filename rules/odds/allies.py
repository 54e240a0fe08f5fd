"""How the reserves of a list come onto the table, and which of them may vanish again."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from rules.catalogue.army_rules import EntryRule, PlacementRule, VanishingRule
from rules.odds.starts import find_starts
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.sizes import size

Way = Literal["own edge", "random edge", "teleport"]
_R = TypeVar("_R", EntryRule, VanishingRule, PlacementRule)


@dataclass(frozen=True, slots=True)
class Entry:
    node: Node
    way: Way
    rule: EntryRule
    # The transport that it comes in with.
    carrier: Node | None = None


@dataclass(frozen=True, slots=True)
class Vanisher:
    node: Node
    # How many squads and vehicles roll at each check.
    models: int
    rule: VanishingRule


def find_entries(report: Report, alone: bool = False) -> list[Entry]:
    """How each enters if it starts in reserve, in list order. `alone` sets transports aside."""
    starts = find_starts(report)
    edge: Way = "own edge" if report.army.battle_plan.allies.own_edge else "random edge"
    entries = []
    for node, rule in _covered(report, EntryRule).items():
        leader = starts.leader(node)
        carrier = None if alone or leader is node else leader
        teleports = rule.teleport in (carrier or node).traits
        entries.append(Entry(node, "teleport" if teleports else edge, rule, carrier))
    return entries


def find_vanishers(report: Report) -> list[Vanisher]:
    """What checks for vanishing once it is in play, in list order."""
    return [
        Vanisher(node, _models(node, rule), rule)
        for node, rule in _covered(report, VanishingRule).items()
    ]


def find_placements(report: Report) -> dict[Node, PlacementRule]:
    """What is placed on a marker, in list order.

    Units that the player has deployed, or holds in ordinary reserve, use none.
    """
    starts = find_starts(report)

    def uses_marker(node: Node) -> bool:
        if starts.leader(node) is node:
            return not starts.is_held(node)
        return starts.leader(node) is None and node not in starts.leaders

    return {n: rule for n, rule in _covered(report, PlacementRule).items() if uses_marker(n)}


def length(number: int, measure: str) -> str:
    """6" or 10 cm."""
    return f"{number}\N{NO-BREAK SPACE}{measure}" if measure.isalpha() else f"{number}{measure}"


def _covered(report: Report, kind: type[_R]) -> dict[Node, _R]:
    """The first rule of a kind that fits each item. A detachment stands for all that is in it."""
    rules = [rule for rule in report.rules if isinstance(rule, kind)]
    found: dict[Node, _R] = {}
    for node in report.items if rules else ():
        if not node.known or node.number < 1 or any(a in found for a in node.ancestors()):
            continue
        if rule := next((rule for rule in rules if _fits(node, rule, report)), None):
            found[node] = rule
    return found


def _fits(node: Node, rule: EntryRule | VanishingRule | PlacementRule, report: Report) -> bool:
    if rule.trait in node.traits:
        return True
    foreign = node.role is DETACHMENT and node.faction != report.army.faction
    allies = () if isinstance(rule, PlacementRule) else rule.allies
    return foreign and report.game.is_among(node.faction, allies)


def _models(node: Node, rule: VanishingRule) -> int:
    if node.role is not DETACHMENT:
        return size(node)
    detachments = (node, *node.all_detachments())
    units = (unit for detachment in detachments for unit in detachment.children if unit.known)
    upgrades = sum(size(unit) for unit in units if rule.character not in unit.traits)
    fixed = (
        squads for detachment in detachments for squads in getattr(detachment.offer, "squads", ())
    )
    return upgrades + sum(int(squads.count) for squads in fixed)
