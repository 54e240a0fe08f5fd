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


def merged(findings: Iterable[Problem]) -> list[Problem]:
    """One problem per broken rule, errors first."""
    by_rule: dict[object, list[Problem]] = {}
    for number, finding in enumerate(findings):
        key = number if finding.rule is None else (finding.code, finding.rule)
        by_rule.setdefault(key, []).append(finding)
    problems = [
        replace(
            group[0],
            message=" ".join(dict.fromkeys(finding.message for finding in group)),
            nodes=tuple(node for finding in group for node in finding.nodes),
        )
        for group in by_rule.values()
    ]
    return sorted(problems, key=lambda problem: problem.severity != "error")
