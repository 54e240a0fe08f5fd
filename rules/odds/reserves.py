"""Finds what starts in reserve in a list, and gives its odds."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rules.catalogue.army_rules import PossessionRule, ReserveRule
from rules.errors import InputError
from rules.evaluation.nodes import FORCE, Node
from rules.evaluation.report import Report
from rules.numbers import Number, tidy
from rules.odds.arrival import Triggers
from rules.odds.chances import parse_chance
from rules.odds.forecast import ArrivalRule, Host, Odds, Reserve, forecast
from rules.odds.possession import check_size
from rules.validators.possession import find_hosts, find_possessors
from rules.validators.transport import valid_loads
from rules.words import fold, suggestion

Chance = Fraction | int | str


def arrival_odds(
    report: Report,
    turns: int = 6,
    triggers: Mapping[str, Chance | Sequence[Chance]] | None = None,
) -> Odds:
    """When the reserves of a list arrive, be it legal or not.

    `triggers` gives a trigger's chance in every turn, or one chance per turn of which the last
    repeats. A trigger that it leaves out is as the list has saved it, and else never holds.
    """
    return forecast(find_reserves(report), turns, _read_triggers(report, triggers or {}))


def find_reserves(report: Report) -> list[Reserve]:
    """Each roll, and each unit that possesses, in the order of its first member."""
    rules = _arrival_rules(report)
    # What each member of an arrival comes in with: itself, or its transport.
    leaders = {node: node for node in rules}
    for carrier, load in valid_loads(report).items():
        if isinstance(rules.get(carrier), ReserveRule):
            riders = (node for node in load if not isinstance(rules.get(node), PossessionRule))
            leaders |= dict.fromkeys(riders, carrier)
    parties: dict[Node, list[Node]] = {}
    for node in sorted(leaders, key=lambda node: node.order):
        if not any(above in leaders for above in node.ancestors()):
            parties.setdefault(leaders[node], []).append(node)

    lines = {
        rule: _line_of_hosts(rule, report)
        for rule in dict.fromkeys(rules.values())
        if isinstance(rule, PossessionRule)
    }
    reserves: list[Reserve] = []
    for leader, members in parties.items():
        rule = rules[leader]
        if isinstance(rule, PossessionRule):
            reserves += [_possessor(leader, rule, lines[rule])] * leader.number
        else:
            reserves.append(_roller(leader, members, rule))
    return reserves


def _arrival_rules(report: Report) -> dict[Node, ArrivalRule]:
    """The rule that each reserve arrives by: possession if it can, else the first that fits."""
    found: dict[Node, ArrivalRule] = {}
    for rule in report.rules:
        if isinstance(rule, PossessionRule):
            found = dict.fromkeys(find_possessors(rule, report), rule) | found
    for rule in report.rules:
        if isinstance(rule, ReserveRule):
            waiting = (node for node in report.items if _waits(node, rule, report))
            found = dict.fromkeys(waiting, rule) | found
    return {node: rule for node, rule in found.items() if node.known and node.number > 0}


def _waits(node: Node, rule: ReserveRule, report: Report) -> bool:
    foreign = node.role is FORCE and node.faction != report.army.faction
    ally = foreign and report.game.is_among(node.faction, rule.allies)
    return ally or rule.trait in node.traits


def _roller(leader: Node, members: list[Node], rule: ReserveRule) -> Reserve:
    return Reserve(
        refs=tuple(node.ref for node in members),
        names=tuple(node.name for node in members),
        title=leader.title,
        cargo=tuple(node.title for node in members if node is not leader),
        points=tidy(sum(node.points for node in members)),
        rule=rule,
        triggers=tuple(trigger for trigger in rule.triggers if leader.has_trait(trigger.trait)),
    )


def _possessor(unit: Node, rule: PossessionRule, hosts: tuple[Host, ...]) -> Reserve:
    points = _each(unit.points, unit)
    return Reserve(
        refs=(unit.ref,),
        names=(unit.name,),
        title=unit.title,
        points=points,
        rule=rule,
        hosts=hosts,
    )


def _line_of_hosts(rule: PossessionRule, report: Report) -> tuple[Host, ...]:
    """The hosts in rolling order: cheapest first, and ties in list order."""
    nodes = find_hosts(rule, report)
    units = sum(unit.number for unit in find_possessors(rule, report))
    check_size(units, sum(node.number for node in nodes))
    hosts = (
        Host(
            ref=node.ref,
            name=node.name,
            title=node.title,
            points=_each(sum(part.own_points for part in _with_wargear(node, rule)), node),
            unit="" if node.unit is node else node.unit.title,
        )
        for node in nodes
        for _ in range(node.number)
    )
    return tuple(sorted(hosts, key=lambda host: host.points))


def _with_wargear(host: Node, rule: PossessionRule) -> Iterator[Node]:
    """A host and its options, without any retinue or squad that is nested under it."""
    yield host
    for option in host.children:
        parts = (option, *option.descendants())
        if not any(part.kind in ("unit", "model") or rule.host in part.traits for part in parts):
            yield from parts


def _each(points: Number, node: Node) -> Number:
    """An equal share for each of the models that one pick stands for."""
    return tidy(points if node.number == 1 else round(Fraction(points) / node.number, 2))


def _read_triggers(report: Report, given: Mapping[str, Chance | Sequence[Chance]]) -> Triggers:
    rules = (rule for rule in report.game.rules.rules if isinstance(rule, ReserveRule))
    known = [trigger.name for rule in rules for trigger in rule.triggers]
    for name in given:
        if fold(name) not in map(fold, known):
            hint = suggestion(name, known) or " It has no triggers."
            raise InputError(f"{report.game.info.name} has no trigger called “{name}”.{hint}")
    # A saved trigger that the game no longer has is passed over.
    settings = {
        fold(name): value for name, value in (*report.army.triggers.items(), *given.items())
    }
    return {name: _read_chances(name, settings.get(fold(name), ())) for name in known}


def _read_chances(name: str, value: Chance | Sequence[Chance]) -> tuple[Fraction, ...]:
    chances = value if isinstance(value, Sequence) and not isinstance(value, str) else [value]
    try:
        return tuple(parse_chance(str(chance)) for chance in chances)
    except InputError as error:
        raise InputError(f"Trigger {name}: {error}") from None
