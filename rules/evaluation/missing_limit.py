"""Rules that depend on the points limit, in a list that has none. They cannot be checked."""

from collections.abc import Iterable, Iterator

from rules.catalogue.logic import LIMIT_FIELD
from rules.tree import fields, wording
from rules.tree.bounds import Bound
from rules.tree.by_limit import follows_from, reads_unset
from rules.tree.checks import effects_saying
from rules.tree.dependence import Reads, hiding_turns_on, turns_on
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.tree import Tree
from rules.words import listing


def asking_for_a_limit(tree: Tree, findings: list[Problem]) -> list[Problem]:
    """The findings, with those that some limit might clear turned into a request for one."""
    reads = reads_unset(tree)
    if reads is None:
        return findings
    waiting = [finding for finding in findings if _needs_the_limit(finding, reads)]
    if not waiting:
        return findings
    names = listing(dict.fromkeys(_subjects(waiting)), most=4)
    has_limit = tree.points_type in tree.army.limits
    unset, way_out = ("battle size", "Choose one") if has_limit else ("points limit", "Set a limit")
    request = Problem(
        "unchecked-rule",
        f"What the list may have of {names} depends on its {unset}, and it has none. "
        f"{way_out} to check that.",
        tuple(node for finding in waiting for node in finding.nodes),
        "warning",
    )
    return [*(finding for finding in findings if finding not in waiting), request]


def _needs_the_limit(finding: Problem, reads: Reads) -> bool:
    cause = finding.cause
    if isinstance(cause, Bound):
        limit = cause.limit
        # A share of the limit is well defined without one: it is then a share of the total.
        on_the_limit = limit.field.startswith(LIMIT_FIELD) and not limit.percent
        unset = cause.node.tree.points_type not in cause.node.tree.army.limits
        return (on_the_limit and unset) or follows_from(cause, reads)
    if finding.code == "data-rule" and finding.severity == "error" and isinstance(cause, Node):
        raised = effects_saying(cause, finding.message)
        return all(turns_on(effect, owner, reads) for effect, owner in raised)
    hider = fields.hider(finding.nodes[0]) if finding.source[1] == "hidden" else None
    return hider is not None and hiding_turns_on(hider, reads)


def _subjects(findings: Iterable[Problem]) -> Iterator[str]:
    for finding in findings:
        if isinstance(finding.cause, Bound):
            found = finding.cause
            kind = found.node.tree.cost_types.get(found.cost_type)
            yield kind.name.strip() if kind and found.node.role is DETACHMENT else found.node.name
        else:
            yield from map(wording.placed, finding.nodes)
