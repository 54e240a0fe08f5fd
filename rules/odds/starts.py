"""Where each unit and detachment starts: as the game's rules say, unless the player posts it."""

from dataclasses import dataclass

from rules.army.battle_plan import Deployment
from rules.army.model import JOINS
from rules.catalogue.army_rules import PossessionRule, ReserveRule
from rules.numbers import Number
from rules.odds.dice import roll_text
from rules.odds.forecast import ArrivalRule
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.validators.possession import find_possessors
from rules.validators.transport import valid_loads

ORDINARY_RESERVE = "ordinary-reserve"


@dataclass(frozen=True)
class Starts:
    # In list order, each item that does not simply start where its detachment does, with the one
    # whose roll brings it in: itself or its transport. None means deployed.
    leaders: dict[Node, Node | None]
    rules: dict[Node, ArrivalRule]

    def points(self, node: Node) -> Number:
        """Its points, without those of the parts of it that start elsewhere."""
        if node.role is not DETACHMENT:
            return node.points
        apart = (other for other in self.leaders if self._above(other.parent) is node)
        return node.points - sum(other.points for other in apart)

    def leader(self, node: Node) -> Node | None:
        """The one whose arrival brings in this node, at any depth. None if it is deployed."""
        above = self._above(node)
        return self.leaders[above] if above else None

    def is_held(self, node: Node) -> bool:
        """Whether the player keeps it in ordinary reserve."""
        leader = self.leader(node)
        return leader is not None and self.rules[leader].id == ORDINARY_RESERVE

    def _above(self, node: Node | None) -> Node | None:
        while node is not None and node not in self.leaders:
            node = node.parent
        return node


def table_text(first_turn: int, rolls: tuple[int, ...]) -> str:
    """4+, 3+, 2+ from turn 2."""
    return f"{', '.join(map(roll_text, rolls))} from turn {first_turn}"


def posted_rules(report: Report) -> dict[Node, ReserveRule | None]:
    """The rule of each item that the player has posted. None for one that is deployed."""
    deployments = report.army.battle_plan.deployments
    posted = (node for node in report.items if node.ref in deployments and _is_real(node))
    return {node: _ordinary_reserve(deployments[node.ref]) for node in posted}


def find_starts(report: Report) -> Starts:
    posted = posted_rules(report)
    rules = {node: rule for node, rule in game_rules(report).items() if node not in posted}
    rules |= {node: rule for node, rule in posted.items() if rule}
    leaders: dict[Node, Node | None] = dict.fromkeys(posted) | {node: node for node in rules}

    def goes_with_detachment(node: Node) -> bool:
        return node not in posted and any(above in leaders for above in node.ancestors())

    riders = [
        (rider, carrier)
        for carrier, load in valid_loads(report).items()
        if carrier in posted or isinstance(rules.get(carrier), ReserveRule)
        for rider in load
    ]
    riders += (pair for pair in report.related(JOINS) if pair[1] in posted)
    for rider, carrier in riders:
        stays = rider in posted or isinstance(rules.get(rider), PossessionRule)
        if not stays and not goes_with_detachment(carrier):
            leaders[rider] = leaders[carrier]
    in_order = sorted(leaders, key=lambda node: node.order)
    return Starts({n: leaders[n] for n in in_order if not goes_with_detachment(n)}, rules)


def _ordinary_reserve(deployment: Deployment) -> ReserveRule | None:
    if not deployment.rolls:
        return None
    return ReserveRule(
        id=ORDINARY_RESERVE,
        name=f"Ordinary reserve ({table_text(deployment.first_turn, deployment.rolls)})",
        text="Roll a D6 at the start of each turn. The last roll holds for all later turns.",
        first_turn=deployment.first_turn,
        rolls=deployment.rolls,
        phase="Start of the turn",
    )


def game_rules(report: Report) -> dict[Node, ArrivalRule]:
    """The rule that each reserve arrives by: possession if it can, else the first that fits."""
    found: dict[Node, ArrivalRule] = {}
    for rule in report.rules:
        if isinstance(rule, PossessionRule):
            found = dict.fromkeys(find_possessors(rule, report), rule) | found
    for rule in report.rules:
        if isinstance(rule, ReserveRule):
            waiting = (node for node in report.items if _waits(node, rule, report))
            found = dict.fromkeys(waiting, rule) | found
    return {node: rule for node, rule in found.items() if _is_real(node)}


def _is_real(node: Node) -> bool:
    return node.known and node.number > 0


def _waits(node: Node, rule: ReserveRule, report: Report) -> bool:
    foreign = node.role is DETACHMENT and node.faction != report.army.faction
    ally = foreign and report.game.is_among(node.faction, rule.allies)
    return ally or rule.trait in node.traits
