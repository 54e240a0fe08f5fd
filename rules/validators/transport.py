"""What a transport may carry, and how much."""

from collections.abc import Iterator

from rules.army.model import CARRIED_BY
from rules.catalogue.army_rules import Hold, TransportRule
from rules.numbers import Number, parse_number, pretty
from rules.tree.nodes import DETACHMENT, PICK, Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.words import listing


def _worth(value: str) -> Number:
    number = parse_number(value)
    return 1 if number is None else number


def room(node: Node, trait: str) -> Number:
    """The sum of a trait's values over a node, its fixed squads and its picks."""
    total = sum(
        _worth(part.traits[trait]) * part.number
        for part in (node, *node.descendants())
        if trait in part.traits
    )
    for squad in getattr(node.offer, "squads", ()):
        total += sum(_worth(t.value) * squad.count for t in squad.traits if t.target == trait)
    return total


def is_carrier(rule: TransportRule, node: Node) -> bool:
    return bool(room(node, rule.carrier))


def fault(rule: TransportRule, passenger: Node, carrier: Node) -> str:
    """Why the one cannot ride in the other at all, however much room there is."""
    if passenger is carrier:
        return f"{carrier.title} cannot carry itself."
    if not is_carrier(rule, carrier):
        return f"{carrier.title} is not a transport, so it cannot carry {passenger.title}."
    if is_carrier(rule, passenger):
        return f"{carrier.title} cannot carry {passenger.title}, which is a transport itself."
    if carrier.role is DETACHMENT and passenger.role is PICK:
        return (
            f"{carrier.title} carries whole detachments, "
            f"and {passenger.title} is part of {passenger.detachment.title}."
        )
    if passenger.faction != carrier.faction:
        return (
            f"{carrier.title} carries only {carrier.offer.book.faction.name}, "
            f"and {passenger.title} is {passenger.offer.book.faction.name}."
        )
    return ""


def _loads(rule: TransportRule, report: Report) -> dict[Node, list[Node]]:
    loads: dict[Node, list[Node]] = {}
    for passenger, carrier in sorted(report.related(CARRIED_BY), key=lambda pair: pair[0].order):
        if not fault(rule, passenger, carrier):
            loads.setdefault(carrier, []).append(passenger)
    return loads


def valid_loads(report: Report) -> dict[Node, list[Node]]:
    """Each transport with the passengers that it may carry, in list order, room or no room."""
    rules = (rule for rule in report.rules if isinstance(rule, TransportRule))
    return {carrier: load for rule in rules for carrier, load in _loads(rule, report).items()}


def usage(
    rule: TransportRule, carrier: Node, load: list[Node]
) -> list[tuple[Hold, Number, Number]]:
    """For each kind of room: how much is used, and how much there is."""
    return [
        (hold, sum(room(passenger, hold.load) for passenger in load), room(carrier, hold.capacity))
        for hold in rule.holds
    ]


def overflow(rule: TransportRule, carrier: Node, load: list[Node]) -> str:
    return "; ".join(
        f"{pretty(used)} {hold.name}, {pretty(used - capacity)} more than the "
        f"{pretty(capacity)} that it has room for"
        if capacity
        else f"{pretty(used)} {hold.name}, and has no room for any"
        for hold, used, capacity in usage(rule, carrier, load)
        if used > capacity
    )


def check(rule: TransportRule, report: Report) -> Iterator[Problem]:
    for passenger, carrier in report.related(CARRIED_BY):
        if passenger.known and carrier.known and (reason := fault(rule, passenger, carrier)):
            message = f"{reason} Unload {passenger.title}."
            yield Problem("transport-invalid", message, (passenger, carrier), rule=rule.id)
    for carrier, load in _loads(rule, report).items():
        if excess := overflow(rule, carrier, load):
            names = listing(dict.fromkeys(passenger.title for passenger in load), "or")
            message = f"{carrier.title} carries {excess}. Unload {names}."
            gap = sum(max(used - space, 0) for _, used, space in usage(rule, carrier, load))
            yield Problem("transport-full", message, (carrier, *load), rule=rule.id, gap=gap)
