"""Ties between picks that no army rule covers: loose ends, associations, and free pairings."""

from collections.abc import Iterator

from rules.army.model import CARRIED_BY, JOINS
from rules.catalogue.army_rules import JoiningRule, TransportRule
from rules.catalogue.data import Association
from rules.evaluation import tally, wording
from rules.evaluation.nodes import FORCE, Node
from rules.evaluation.problems import Problem
from rules.evaluation.report import Report
from rules.evaluation.scopes import resolve
from rules.numbers import pretty
from rules.words import suggestion

_VERBS = {JOINS: "joins", CARRIED_BY: "is carried by"}
_RULES = {JOINS: JoiningRule, CARRIED_BY: TransportRule}
# Each loose end is compared with this many refs at most, or a long list would take minutes.
_MOST_REFS_TRIED = 200


def is_checked(report: Report, kind: str) -> bool:
    """Whether the game has a rule for this kind of relation."""
    return any(isinstance(rule, _RULES[kind]) for rule in report.rules)


def partners(node: Node, association: Association) -> list[Node]:
    """The picks that an association lets `node` be tied to."""
    scope = resolve(node, association.scope)
    found = tally.members(scope, association.of, True, True) if scope else ()
    return [other for other in found if other is not node]


def check(report: Report) -> Iterator[Problem]:
    nodes = report.tree.by_ref
    refs = [item.ref for item in report.items[:_MOST_REFS_TRIED]] if report.army.relations else []
    targets: dict[tuple[Node, str], list[Node]] = {}
    for relation in report.army.relations:
        source, target = nodes.get(relation.source), nodes.get(relation.target)
        verb = _VERBS.get(relation.kind, "is tied to")
        if source is None:
            continue
        if target is None:
            hint = suggestion(relation.target, (ref for ref in refs if ref != source.ref))
            message = f"{source.title} {verb} “{relation.target}”, but nothing has that ref.{hint}"
            yield Problem("unknown-name", message, (source,))
        elif relation.kind not in _RULES:
            targets.setdefault((source, relation.kind), []).append(target)
        elif not is_checked(report, relation.kind):
            if source is target:
                message = f"{source.title} {verb} itself. Pair it with another unit, or none."
                yield Problem("unavailable", message, (source,))
            elif relation.kind == JOINS and FORCE in (source.role, target.role):
                message = (
                    f"{source.title} cannot join {target.title}: only units join each other. "
                    "Undo the join."
                )
                yield Problem("unavailable", message, (source, target))
            else:
                message = (
                    f"{source.title} {verb} {target.title}. The data does not say whether it may, "
                    "so this is unchecked."
                )
                yield Problem("unchecked-rule", message, (source, target), "warning")
    for node in report.tree.picks:
        for association in getattr(node.offer, "associations", ()):
            tied = targets.get((node, association.id), [])
            yield from _check_association(node, association, tied)


def _check_association(node: Node, association: Association, tied: list[Node]) -> Iterator[Problem]:
    allowed = partners(node, association)
    name = wording.placed(node)
    for target in tied:
        if target not in allowed:
            message = f"{name} cannot be assigned to {target.title}. Choose another."
            yield Problem("unavailable", message, (node, target))
    if 0 <= association.max * node.number < len(tied):
        most = pretty(association.max * node.number)
        message = f"{name} is assigned to {len(tied)}, more than the {most} allowed. Keep {most}."
        yield Problem("too-many", message, (node,))
    # Roster files do not record who carries what, so it is enough that somebody can.
    elif (able := sum(partner.number for partner in allowed)) < association.min:
        wanted = node.offer.book.name_of(association.of) or association.of
        message = (
            f"{name} must be assigned to {pretty(association.min)} × {wanted}, "
            f"and there are {able}. Add one, or remove it."
        )
        yield Problem("too-few", message, (node,), gap=association.min - able, cause=association)
