"""Rules that depend on the points limit, in a list that has none. They cannot be checked."""

from collections.abc import Iterable, Iterator

from rules.catalogue.logic import LIMIT_FIELD
from rules.evaluation import fields, wording
from rules.evaluation.bounds import Bound
from rules.evaluation.conditions import times
from rules.evaluation.nodes import Node
from rules.evaluation.problems import Problem
from rules.evaluation.tree import Tree
from rules.words import listing


def asking_for_a_limit(tree: Tree, findings: list[Problem]) -> list[Problem]:
    """The findings, with those that some limit might clear turned into a request for one."""
    if tree.points_type in tree.army.limits:
        return findings
    waiting = [finding for finding in findings if _needs_the_limit(finding)]
    if not waiting:
        return findings
    names = listing(dict.fromkeys(_subjects(waiting)), most=4)
    request = Problem(
        "unchecked-rule",
        f"What the list may have of {names} depends on its points limit, and it has none. "
        "Set a limit to check that.",
        tuple(node for finding in waiting for node in finding.nodes),
        "warning",
    )
    return [*(finding for finding in findings if finding not in waiting), request]


def _needs_the_limit(finding: Problem) -> bool:
    cause = finding.cause
    if isinstance(cause, Bound):
        limit = cause.limit
        # A share of the limit is well defined without one: it is then a share of the total.
        on_the_limit = limit.field.startswith(LIMIT_FIELD) and not limit.percent
        return on_the_limit or _reads_the_limit(cause.node, limit.id)
    if finding.code == "data-rule" and finding.severity == "error" and isinstance(cause, Node):
        effects = fields.effects_on(cause, "error")
        raised = (effect for effect, owner in effects if times(effect, owner))
        return all(effect.reads_the_limit for effect in raised)
    hider = fields.hider(finding.nodes[0]) if finding.source[1] == "hidden" else None
    if hider is None:
        return False
    last = fields.hiding_effect(hider)
    return last[0].reads_the_limit if last else _reads_the_limit(hider, "hidden")


def _reads_the_limit(node: Node, field: str) -> bool:
    return any(effect.reads_the_limit for effect, _ in fields.effects_on(node, field))


def _subjects(findings: Iterable[Problem]) -> Iterator[str]:
    for finding in findings:
        if isinstance(finding.cause, Bound):
            yield finding.cause.node.name
        else:
            yield from map(wording.placed, finding.nodes)
