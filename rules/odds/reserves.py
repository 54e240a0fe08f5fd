"""Finds what starts in reserve in a list, and gives its odds."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rules.catalogue.army_rules import PossessionRule, ReserveRule
from rules.errors import InputError
from rules.numbers import Number, tidy
from rules.odds.arrival import Triggers
from rules.odds.chances import parse_chance
from rules.odds.forecast import Host, Odds, Reserve, forecast
from rules.odds.past import Past
from rules.odds.possession import check_size
from rules.odds.starts import Starts, find_starts
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.validators.possession import find_hosts
from rules.words import fold, suggestion

Chance = Fraction | int | str


def arrival_odds(
    report: Report,
    turns: int = 6,
    triggers: Mapping[str, Chance | Sequence[Chance]] | None = None,
    past: Past | None = None,
) -> Odds:
    """When the reserves of a list arrive, be it legal or not.

    `triggers` gives a trigger's chance in every turn, or one chance per turn of which the last
    repeats. A trigger that it leaves out is as the list has saved it, and else never holds.

    With `past`, only the rolls from its turn on are left to chance. Figures still start at turn 1,
    and for earlier turns they show the state that `past` describes.
    """
    return forecast(find_reserves(report), turns, read_triggers(report, triggers or {}), past)


def find_reserves(report: Report) -> list[Reserve]:
    """Each roll, and each unit that possesses, in the order of its first member."""
    starts = find_starts(report)
    parties: dict[Node, list[Node]] = {}
    for node, leader in starts.leaders.items():
        if leader is not None:
            parties.setdefault(leader, []).append(node)
    rules = {leader: starts.rules[leader] for leader in parties}
    lines = {
        rule: _line_of_hosts(rule, report, starts)
        for rule in dict.fromkeys(rules.values())
        if isinstance(rule, PossessionRule)
    }
    reserves: list[Reserve] = []
    for leader, members in parties.items():
        rule = rules[leader]
        if isinstance(rule, PossessionRule):
            reserves += (_possessor(leader, key, rule, lines[rule]) for key in _ids(leader))
        else:
            reserves.append(_roller(leader, members, rule, starts))
    return reserves


def _ids(node: Node) -> list[str]:
    return [node.ref, *(f"{node.ref}#{n}" for n in range(2, node.number + 1))][: node.number]


def _roller(leader: Node, members: list[Node], rule: ReserveRule, starts: Starts) -> Reserve:
    return Reserve(
        id=leader.ref,
        refs=tuple(node.ref for node in members),
        names=tuple(node.name for node in members),
        title=leader.tree.distinct_title(leader),
        cargo=tuple(node.tree.distinct_title(node) for node in members if node is not leader),
        points=tidy(sum(map(starts.points, members))),
        rule=rule,
        triggers=tuple(trigger for trigger in rule.triggers if leader.has_trait(trigger.trait)),
    )


def _possessor(unit: Node, key: str, rule: PossessionRule, hosts: tuple[Host, ...]) -> Reserve:
    points = _each(unit.points, unit)
    return Reserve(
        id=key,
        refs=(unit.ref,),
        names=(unit.name,),
        title=unit.tree.distinct_title(unit),
        points=points,
        rule=rule,
        hosts=hosts,
    )


def _line_of_hosts(rule: PossessionRule, report: Report, starts: Starts) -> tuple[Host, ...]:
    """The hosts in rolling order: the player's, then cheapest first, with ties in list order."""
    nodes = [node for node in find_hosts(rule, report) if not starts.is_held(node)]
    units = sum(unit.number for unit, its in starts.rules.items() if its is rule)
    check_size(units, sum(node.number for node in nodes))
    hosts = (
        Host(
            id=key,
            ref=node.ref,
            name=node.name,
            title=node.tree.distinct_title(node),
            points=_each(sum(part.own_points for part in _with_wargear(node, rule)), node),
            unit="" if node.unit is node else node.tree.distinct_title(node.unit),
        )
        for node in nodes
        for key in _ids(node)
    )
    places = {key: n for n, key in enumerate(dict.fromkeys(report.army.battle_plan.host_order))}

    def rank(host: Host) -> tuple[int, Number]:
        return places.get(host.id, places.get(host.ref, len(places))), host.points

    return tuple(sorted(hosts, key=rank))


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


def read_triggers(report: Report, given: Mapping[str, Chance | Sequence[Chance]]) -> Triggers:
    """The chances of each of the game's triggers: as given, else as saved, else none."""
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
