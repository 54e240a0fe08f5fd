"""How full each slot, share and transport is."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.catalogue.army_rules import AllyRule, CapacityRule, TransportRule
from rules.catalogue.offers import SlotOffer
from rules.numbers import Number
from rules.tree import fields
from rules.tree.bounds import bounds
from rules.tree.by_limit import follows_from, reads_unset
from rules.tree.conditions import Amount
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.wording import usable
from rules.validators import allies, transport
from rules.validators.capacity import checks as capacity
from rules.words import listing


@dataclass(frozen=True, slots=True)
class Gauge:
    name: str
    used: Number
    fewest: Amount = 0
    most: Amount | None = None
    # What it measures, such as "pts". Empty for a count.
    unit: str = ""


def slot_gauge(detachment: Node, slot: SlotOffer) -> Gauge | None:
    """A slot's share of the points if it has one, else its count. None if it has no limit."""
    group = detachment.group(slot)
    found = [b for b in bounds(group) if b.limit.type != "min" or b.allowed > 0]
    kinds = [b.cost_type for b in found if b.cost_type in ("", detachment.tree.points_type)]
    if not kinds or fields.is_hidden(group):
        return None
    found = [b for b in found if b.cost_type == max(kinds)]
    used = found[0].actual
    fewest = max(
        (usable(b.allowed, used, False) for b in found if b.limit.type != "max"), default=0
    )
    most = min(
        (usable(b.allowed, used, True) for b in found if b.limit.type != "min"), default=None
    )
    return Gauge(group.name, used, fewest, most, "pts" if max(kinds) else "")


def slot_gauges(detachment: Node) -> list[Gauge]:
    slots = (slot for slot in getattr(detachment.offer, "slots", {}).values() if slot.limits)
    gauges = (slot_gauge(detachment, slot) for slot in slots)
    return [gauge for gauge in gauges if gauge and (gauge.used or gauge.fewest or gauge.most)]


def army_gauges(report: Report) -> Iterator[Gauge]:
    """The costs other than points, and the allies' share."""
    for key, cost_type in report.tree.cost_types.items():
        used, limit = report.costs[key], report.army.limits.get(key)
        if key != report.tree.points_type and (limit or (used and report.tree.shows_cost(key))):
            yield Gauge(cost_type.name, used, most=limit or _cap_on(report, key))
    for rule in report.rules:
        if isinstance(rule, AllyRule) and rule.share:
            found = allies.find_allies(rule, report)
            if found or report.game.is_among(report.army.faction, rule.hosts):
                used = allies.spent(found)
                most = usable(allies.allowance(rule, report)[0], used, True)
                yield Gauge("Allies", used, most=most, unit="pts")


def _cap_on(report: Report, cost_type: str) -> Amount | None:
    """The most of it that the list's detachments let the whole list spend."""
    root = report.tree.root
    whole_list = (root,) if root.detachments[1:] else (root, *root.detachments)
    found = (
        b for detachment in report.detachments for b in bounds(detachment) if b.scope in whole_list
    )
    caps = (b for b in found if b.limit.field == cost_type and b.limit.type != "min")
    unset = reads_unset(report.tree)
    known = (b for b in caps if not b.limit.of and not (unset and follows_from(b, unset)))
    return min((b.allowed for b in known), default=None)


def load_gauges(report: Report, carrier: Node) -> Iterator[Gauge]:
    for rule in report.rules:
        if isinstance(rule, TransportRule) and transport.is_carrier(rule, carrier):
            load = transport.valid_loads(report).get(carrier, [])
            for hold, used, room in transport.usage(rule, carrier, load):
                if used or room:
                    yield Gauge(hold.name.capitalize(), used, most=room)
        elif isinstance(rule, CapacityRule) and (load := capacity.loads(report).get(carrier, [])):
            found = capacity.capacity_of(rule, carrier)
            for space, taken in capacity.usage(found, carrier, load) if found else ():
                if taken and found and found.is_read:
                    kinds = listing(space.takes.items, "or") if found.holds[1:] else ""
                    name = kinds or ("Units" if space.by_unit else "Passengers")
                    yield Gauge(name, taken, most=space.room)
