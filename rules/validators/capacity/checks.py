"""Whether a transport may carry its passengers, and has room for them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.army.model import CARRIED_BY
from rules.catalogue.army_rules import CapacityRule
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.profiles import abilities
from rules.tree.report import Report
from rules.tree.sizes import size
from rules.validators.capacity.text import Capacity, Hold, read_capacity
from rules.validators.phrases import Phrases, has_option, plain
from rules.words import listing


class Usage(NamedTuple):
    hold: Hold
    used: int


def capacity_of(rule: CapacityRule, unit: Node) -> Capacity | None:
    """None for a unit that is no transport."""
    if unit.role is DETACHMENT:
        return None
    opening = rule.opening.casefold()
    texts = (text for _, text in abilities(unit) if opening in plain(text).casefold())
    found = next((read_capacity(text, rule.opening) for text in texts), None)
    if found and any(_is_unknown(hold, unit) for hold in found.holds):
        return Capacity(is_read=False)
    return found


def _is_unknown(hold: Hold, carrier: Node) -> bool:
    items = hold.takes.items
    return bool(items) and len(hold.takes.unknown(carrier.offer.book.keywords)) == len(items)


def _models(unit: Node) -> list[tuple[Node, int]]:
    marked = [node for node in (unit, *unit.descendants()) if node.kind == "model"]
    inmost = [n for n in marked if all(inner.kind != "model" for inner in n.descendants())]
    found = [(model, model.number) for model in inmost]
    # Some data marks models as upgrades.
    unmarked = size(unit) - sum(number for _, number in found)
    return [*found, (unit, unmarked)] if unmarked > 0 else found


def _holds_for(capacity: Capacity, model: Node) -> list[Hold]:
    return [hold for hold in capacity.holds if not hold.takes.items or hold.takes.fits(model)]


def refusal(capacity: Capacity, passenger: Node, carrier: Node) -> str:
    """Why it cannot ride there with all who have joined it, however much room there is."""
    party = passenger.tree.ties.attached_unit(passenger)
    for unit in party:
        for model, _ in _models(unit):
            if not _holds_for(capacity, model):
                takes = listing((i for hold in capacity.holds for i in hold.takes.items), "or")
                but = listing(i for hold in capacity.holds for i in hold.takes.exceptions)
                return (
                    f"{carrier.title} cannot carry {unit.title}: it takes only {takes}"
                    f"{but and ', but not '}{but}."
                )
            for barred in capacity.barred:
                spared = party[1:] or not capacity.spares_joined
                if (barred if spared else Phrases(barred.items)).fits(model):
                    named = [item for item in barred.items if Phrases((item,)).fits(model)]
                    return f"{carrier.title} cannot carry {unit.title}: it takes no {named[0]}."
    return ""


def usage(capacity: Capacity, carrier: Node, load: list[Node]) -> list[Usage]:
    holds = list(capacity.holds)
    rooms = [room for name, room in capacity.room_with.items() if has_option(carrier, name)]
    used, ties = dict.fromkeys(holds, 0), carrier.tree.ties
    for party in {frozenset(ties.attached_unit(unit)) for unit in load}:
        taken = dict.fromkeys(holds, 0)
        for unit in party:
            for model, number in _models(unit):
                bulk = max((n for who, n in capacity.bulky if who.fits(model)), default=1)
                # The narrowest hold is the one that is meant for it.
                for hold in sorted(_holds_for(capacity, model))[:1]:
                    taken[hold] += number * bulk
        halves = [size(unit) - size(unit) // 2 for unit in party if capacity.halved.fits(unit)]
        if halves and taken[holds[0]] > holds[0].room:
            taken[holds[0]] -= halves[0]
        for hold, models in taken.items():
            used[hold] += min(models, 1) if hold.by_unit else models
    return [
        Usage(hold._replace(room=rooms[0]) if rooms and hold is holds[0] else hold, used[hold])
        for hold in holds
    ]


def overflow(capacity: Capacity, carrier: Node, load: list[Node]) -> str:
    return "; ".join(
        f"{used} {'units' if hold.by_unit else 'models'}, {used - hold.room} more than the "
        f"{hold.room} that it has room for"
        for hold, used in usage(capacity, carrier, load)
        if used > hold.room
    )


def loads(report: Report) -> dict[Node, list[Node]]:
    found: dict[Node, list[Node]] = {}
    for passenger, carrier in report.related(CARRIED_BY):
        if passenger.known and carrier.known and passenger is not carrier:
            found.setdefault(carrier, []).append(passenger)
    return found


def _parted(rule: CapacityRule, report: Report) -> Iterator[Problem]:
    """Leaders in another transport than their unit. Only a unit that splits can be in two."""
    carriers = dict(report.related(CARRIED_BY))
    for leader, unit in report.tree.ties.joins:
        one, other = carriers.get(leader), carriers.get(unit)
        if one is None or other is None or one is other:
            continue
        capacities = filter(None, (capacity_of(rule, one), capacity_of(rule, other)))
        if not any(capacity.halved.fits(unit) for capacity in capacities):
            message = (
                f"{leader.title} has joined {unit.title}, and so cannot ride in another "
                f"transport. Unload {leader.title}."
            )
            yield Problem("transport-invalid", message, (leader, one))


def check(rule: CapacityRule, report: Report) -> Iterator[Problem]:
    yield from _parted(rule, report)
    for carrier, load in loads(report).items():
        capacity = capacity_of(rule, carrier)
        if capacity and not capacity.is_read:
            message = f"What {carrier.title} may carry could not be read. Check it by hand."
            yield Problem("unchecked-rule", message, (carrier, *load), "warning")
            continue
        riding = []
        for passenger in load:
            reason = f"{carrier.title} is not a transport, so it cannot carry {passenger.title}."
            if capacity is None or (reason := refusal(capacity, passenger, carrier)):
                message = f"{reason} Unload {passenger.title}."
                yield Problem("transport-invalid", message, (passenger, carrier))
            else:
                riding.append(passenger)
        if capacity and (excess := overflow(capacity, carrier, riding)):
            names = listing(dict.fromkeys(passenger.title for passenger in riding), "or")
            gap = sum(max(used - h.room, 0) for h, used in usage(capacity, carrier, riding))
            message = f"{carrier.title} carries {excess}. Unload {names}."
            yield Problem("transport-full", message, (carrier, *riding), gap=gap)
