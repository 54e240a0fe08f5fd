"""What a unit or detachment can join, ride in, or be assigned to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.army.model import CARRIED_BY, JOINS
from rules.catalogue.army_rules import CapacityRule, JoiningRule, LeadingRule, TransportRule
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.settings import is_setting
from rules.tree.terms import is_vehicle
from rules.validators import associations, joining, relations, transport
from rules.validators.capacity import checks as capacity
from rules.validators.leading.checks import Leading


@dataclass(frozen=True, slots=True)
class Partner:
    node: Node
    barred: str = ""

    @property
    def title(self) -> str:
        return self.node.tree.distinct_title(self.node)


@dataclass(frozen=True, slots=True)
class Pairing:
    kind: str
    title: str
    # The ref that it is tied to now, or "".
    current: str
    partners: list[Partner]
    # False where the data does not say what may pair with what.
    checked: bool = True


def pairings(report: Report, node: Node) -> list[Pairing]:
    current = {r.kind: r.target for r in report.army.relations if r.source == node.ref}
    found = [
        Pairing(kind, title, current.get(kind, ""), partners, checked)
        for kind, title, partners, checked in _ways(report, node, current)
    ]
    return [pairing for pairing in found if pairing.partners or pairing.current]


def _ways(
    report: Report, node: Node, current: dict[str, str]
) -> Iterator[tuple[str, str, list[Partner], bool]]:
    for association in associations.shown(node):
        if not association.joins or association.id in current:
            partners = [Partner(other) for other in associations.partners(node, association)]
            yield association.id, "Joins" if association.joins else "Assigned to", partners, True
    if node.unit is not node:
        return
    ruled = set()
    for rule in report.rules:
        if isinstance(rule, JoiningRule):
            ruled.add(JOINS)
            if JOINS in current or (joining.can_join(rule, node) and node.role is not DETACHMENT):
                yield JOINS, "Joins", _hosts(rule, report, node), True
        elif isinstance(rule, TransportRule):
            ruled.add(CARRIED_BY)
            yield CARRIED_BY, "Transport", _carriers(rule, report, node, current), True
        elif isinstance(rule, CapacityRule):
            ruled.add(CARRIED_BY)
            yield CARRIED_BY, "Transport", _by_capacity(rule, report, node, current), True
    is_unit = node.role is not DETACHMENT and not is_setting(node)
    free = is_unit and not ruled and not relations.has_rule(report, LeadingRule)
    leading = Leading(report)
    if JOINS not in ruled and leading.covers(node):
        ruled.add(JOINS)
        if is_unit or JOINS in current:
            yield JOINS, "Joins", _led(leading, report, node, current), True
    for kind, title in ((JOINS, "Joins"), (CARRIED_BY, "Transport")):
        if kind not in ruled and (free or kind in current):
            yield kind, title, list(map(Partner, _other_units(report, node))), False


def with_refusals(unchecked: Pairing, node: Node) -> Pairing:
    """Marks the partners that no game would allow, which takes a look at each one's card."""
    refusal = "cannot be joined" if unchecked.kind == JOINS else "is not a transport"
    partners = [
        Partner(each.node, refusal if relations.impossible(unchecked.kind, node, each.node) else "")
        for each in unchecked.partners
    ]
    return replace(unchecked, partners=_allowed_first(partners))


def _other_units(report: Report, node: Node) -> list[Node]:
    return [unit for unit in report.units if unit is not node and not is_setting(unit)]


def _allowed_first(partners: list[Partner]) -> list[Partner]:
    return sorted(partners, key=lambda partner: bool(partner.barred))


def _led(leading: Leading, report: Report, node: Node, current: dict[str, str]) -> list[Partner]:
    if not (leading.joiner(node).can_join or JOINS in current):
        return []
    partners, barred = [], []
    for unit in _other_units(report, node):
        fault = leading.fault(node, unit)
        if fault and fault.certain:
            barred.append(Partner(unit, "cannot be joined"))
        else:
            partners.append(Partner(unit, "has no room" if leading.is_full(unit, node) else ""))
    return _allowed_first(partners) + barred


def _by_capacity(
    rule: CapacityRule, report: Report, node: Node, current: dict[str, str]
) -> list[Partner]:
    is_aboard = CARRIED_BY in current
    if (node.role is DETACHMENT or is_setting(node)) and not is_aboard:
        return []
    # Whoever has joined a unit rides with it.
    if JOINS in current and not (is_aboard or _may_split(rule, report, node)):
        return []
    loads, partners = capacity.loads(report), []
    # A squad is told why a transport refuses it. A tank would not think to ask.
    shows_refusals = is_aboard or not is_vehicle(node)
    for carrier in _other_units(report, node):
        found = capacity.capacity_of(rule, carrier)
        if found and found.is_read:
            load = [*loads.get(carrier, []), node]
            reason = "cannot carry it" if capacity.refusal(found, node, carrier) else ""
            full = "has no room" if capacity.overflow(found, carrier, load) else ""
            if shows_refusals or not reason:
                partners.append(Partner(carrier, reason or full))
        elif found or carrier.ref == current.get(CARRIED_BY):
            partners.append(Partner(carrier, "" if found else "is not a transport"))
    return _allowed_first(partners)


def _may_split(rule: CapacityRule, report: Report, node: Node) -> bool:
    party = report.tree.ties.attached_unit(node)
    capacities = filter(None, (capacity.capacity_of(rule, unit) for unit in report.units))
    return any(found.halved.fits(unit) for found in capacities for unit in party)


def _hosts(rule: JoiningRule, report: Report, node: Node) -> list[Partner]:
    faults = ((unit, joining.fault(rule, node, unit)) for unit in report.units if unit is not node)
    return _allowed_first([Partner(unit, fault[1] if fault else "") for unit, fault in faults])


def _carriers(
    rule: TransportRule, report: Report, node: Node, current: dict[str, str]
) -> list[Partner]:
    carriers = [item for item in report.items if transport.is_carrier(rule, item)]
    # Passengers are the same sort of thing as their transports: detachments, or units.
    carriers = [c for c in carriers if c is not node and c.role is node.role]
    if transport.is_carrier(rule, node) and CARRIED_BY not in current:
        return []
    loads, found = transport.valid_loads(report), []
    for carrier in carriers:
        load = [*(other for other in loads.get(carrier, []) if other is not node), node]
        excess = transport.overflow(rule, carrier, load)
        reason = transport.fault(rule, node, carrier) or (excess and f"It would carry {excess}.")
        found.append(Partner(carrier, reason))
    return found
