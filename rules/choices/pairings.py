"""What a unit or detachment can join, ride in, or be assigned to."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.army.model import CARRIED_BY, JOINS
from rules.catalogue.army_rules import JoiningRule, TransportRule
from rules.evaluation.nodes import FORCE, Node
from rules.evaluation.report import Report
from rules.evaluation.settings import is_setting
from rules.validators import joining, relations, transport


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
    for association in getattr(node.offer, "associations", ()):
        partners = [Partner(other) for other in relations.partners(node, association)]
        yield association.id, "Assigned to", partners, True
    if node.unit is not node:
        return
    for rule in report.rules:
        if isinstance(rule, JoiningRule) and (joining.can_join(rule, node) or JOINS in current):
            if node.role is not FORCE or JOINS in current:
                yield JOINS, "Joins", _hosts(rule, report, node), True
        elif isinstance(rule, TransportRule):
            yield CARRIED_BY, "Transport", _carriers(rule, report, node, current), True
    for kind, title in ((JOINS, "Joins"), (CARRIED_BY, "Transport")):
        free = node.role is not FORCE and not is_setting(node) and not _has_pairing_rule(report)
        if not relations.is_checked(report, kind) and (free or kind in current):
            others = (unit for unit in report.units if unit is not node and not is_setting(unit))
            yield kind, title, [Partner(unit) for unit in others], False


def _has_pairing_rule(report: Report) -> bool:
    return any(relations.is_checked(report, kind) for kind in (JOINS, CARRIED_BY))


def _hosts(rule: JoiningRule, report: Report, node: Node) -> list[Partner]:
    faults = ((unit, joining.fault(rule, node, unit)) for unit in report.units if unit is not node)
    hosts = [Partner(unit, fault[1] if fault else "") for unit, fault in faults]
    return sorted(hosts, key=lambda host: bool(host.barred))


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
