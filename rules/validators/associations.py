"""The data's associations: who may be tied to whom, and how many."""

from collections.abc import Iterable, Iterator

from rules.catalogue.book import Book
from rules.catalogue.data import Association
from rules.catalogue.logic import Condition
from rules.numbers import pretty
from rules.tree import tally, wording
from rules.tree.bounds import bounds
from rules.tree.conditions import Amount, holds, times
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.scopes import resolve
from rules.words import listing


def shown(node: Node) -> list[Association]:
    """Its associations, without those that are hidden."""
    return [a for a in getattr(node.offer, "associations", ()) if not _is_hidden(node, a)]


def _is_hidden(node: Node, association: Association) -> bool:
    own, _ = node.offer.book.effects_of((association,))
    changes = [effect for effect in own.get("hidden", ()) if times(effect, node)]
    return changes[-1].modifier.value.lower() == "true" if changes else association.hidden


def partners(node: Node, association: Association) -> list[Node]:
    """The picks that an association lets `node` be tied to."""
    scope = resolve(node, association.scope)
    # Data that means any unit says "unit", though it marks a unit of one as a model.
    key = "any" if association.joins and association.of == "unit" else association.of
    return [
        other
        for other in (tally.members(scope, key, True, True) if scope else ())
        if other is not node and (other.unit is other or not association.joins)
        if all(holds(condition, other, node) for condition in association.conditions)
    ]


def allows(node: Node, association: Association, partner: Node) -> bool:
    return partner in partners(node, association)


def wanted_ids(association: Association) -> list[str]:
    """The ids that a partner can count as."""

    def asked(conditions: Iterable[Condition]) -> Iterator[str]:
        for condition in conditions:
            if condition.type == "instanceOf" and not condition.from_owner:
                yield condition.of
            elif condition.type in ("and", "or"):
                yield from asked(condition.conditions)

    return list(asked(association.conditions)) or [association.of]


def named(book: Book, association: Association) -> list[str]:
    return list(filter(None, map(book.name_of, wanted_ids(association))))


def max_partners(host: Node, partners: list[Node]) -> Amount | None:
    """How many like these the host's own limits allow. None if they do not say."""
    limits = (found for found in bounds(host) if found.limit.field == "associations")
    caps = (found for found in limits if found.limit.type != "min")
    return min((c.allowed for c in caps if all(c.key in p.keys for p in partners)), default=None)


def check(report: Report) -> Iterator[Problem]:
    nodes = report.tree.by_ref
    targets: dict[tuple[str, str], list[Node]] = {}
    for tie in report.army.relations:
        if tie.target in nodes:
            targets.setdefault((tie.source, tie.kind), []).append(nodes[tie.target])
    joined = {source.unit for source, _ in report.tree.ties.joins}
    for node in report.tree.picks:
        for association in shown(node):
            if not association.joins:
                yield from _check(node, association, targets.get((node.ref, association.id), []))
            elif association.min > 0 and node.unit not in joined:
                hosts = listing(dict.fromkeys(named(node.offer.book, association)), "or")
                message = f"{node.unit.title} must join a unit{hosts and ': '}{hosts}."
                yield Problem("too-few", message, (node.unit,), cause=association)


def _check(node: Node, association: Association, tied: list[Node]) -> Iterator[Problem]:
    allowed = partners(node, association)
    name = wording.placed(node)
    for target in tied:
        if target not in allowed:
            message = f"{name} cannot be assigned to {target.title}. Choose another."
            yield Problem("unavailable", message, (node, target))
    if 0 <= association.max * node.number < len(tied):
        most = pretty(association.max * node.number)
        message = f"{name} is assigned to {len(tied)}, more than the {most} allowed. Keep {most}."
        yield Problem("too-many", message, (node,), gap=len(tied) - association.max * node.number)
    # Roster files do not record who carries what, so it is enough that somebody can.
    elif (able := sum(partner.number for partner in allowed)) < association.min:
        wanted = node.offer.book.name_of(association.of) or association.of
        message = (
            f"{name} must be assigned to {pretty(association.min)} × {wanted}, "
            f"and there are {able}. Add one, or remove it."
        )
        yield Problem("too-few", message, (node,), gap=association.min - able, cause=association)
