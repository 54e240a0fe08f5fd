from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.evaluation.nodes import PICK, Node


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    # The detachments, units and options that it concerns.
    nodes: tuple[Node, ...] = ()
    # "error", "warning" or "info". Only an error makes a list illegal.
    severity: str = "error"
    # The id of what declares the broken rule, and the rule's own id.
    source: tuple[str, str] = ("", "")
    # Findings that share this are one broken rule, and are reported as one problem.
    rule: object = None

    @property
    def refs(self) -> list[str]:
        """The units and detachments that it concerns. An option stands for its unit."""
        holders = (node.unit if node.role is PICK else node for node in self.nodes)
        return list(dict.fromkeys(node.ref for node in holders if node.ref))


def _joined(messages: Iterable[str]) -> str:
    """Messages one after another. A way out that they all end on is given once."""
    distinct = list(dict.fromkeys(messages))
    endings = {message.rpartition(". ")[2] for message in distinct}
    if len(endings) == 1:
        ending = f" {endings.pop()}"
        distinct[:-1] = [message.removesuffix(ending) for message in distinct[:-1]]
    return " ".join(distinct)


def merged(findings: Iterable[Problem]) -> list[Problem]:
    """One problem per broken rule, errors first."""
    by_rule: dict[object, list[Problem]] = {}
    for number, finding in enumerate(findings):
        key = number if finding.rule is None else (finding.code, finding.rule)
        by_rule.setdefault(key, []).append(finding)
    problems = [
        replace(
            group[0],
            message=_joined(finding.message for finding in group),
            nodes=tuple(node for finding in group for node in finding.nodes),
        )
        for group in by_rule.values()
    ]
    # Data often states one limit twice, such as on a group and again on the link to it.
    distinct = {(p.code, p.severity, p.message, *p.refs): p for p in problems}
    return sorted(distinct.values(), key=lambda problem: problem.severity != "error")
