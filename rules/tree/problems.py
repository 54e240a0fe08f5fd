import hashlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.tree.conditions import Amount
from rules.tree.nodes import PICK, Node


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    # The detachments, units and options that it concerns.
    nodes: tuple[Node, ...] = ()
    # "error", "warning" or "info". Only an error can make a list illegal.
    severity: str = "error"
    # The id of what declares the broken rule, and the rule's own id.
    source: tuple[str, str] = ("", "")
    # Findings that share this are one broken rule, and are reported as one problem.
    rule: object = None
    # For the planner: by how much the rule is broken, in whatever it counts, and what broke it.
    # That is a limit as it stands, an army rule, or the node whose modifiers decide.
    gap: Amount = field(default=1, compare=False)
    cause: object = field(default=None, compare=False)
    # On one of a report's `problems`: the findings that were joined into it.
    findings: tuple["Problem", ...] = field(default=(), compare=False, repr=False)
    # The findings of the problems that say the same, and are left out for it.
    repeats: tuple["Problem", ...] = field(default=(), compare=False, repr=False)

    @property
    def all_findings(self) -> tuple["Problem", ...]:
        return self.findings + self.repeats

    @property
    def cases(self) -> int:
        """How many things it is about. A finding that only sums up the others is none of them."""
        return max(sum(bool(finding.nodes or finding.cause) for finding in self.findings), 1)

    @property
    def refs(self) -> list[str]:
        """The units and detachments that it concerns. An option stands for its unit."""
        holders = (node.unit if node.role is PICK else node for node in self.nodes)
        return list(dict.fromkeys(node.ref for node in holders if node.ref))

    @property
    def handle(self) -> str:
        """Tells it from the same problem on a namesake, which has the same `key`."""
        return f"{self.key}-{zlib.crc32(ascii(self.refs).encode()):x}"

    @property
    def plain_message(self) -> str:
        return " ".join(self.message.split())

    @property
    def key(self) -> str:
        """What a waiver knows it by: the rule and the offenders' entries, not refs or wording."""
        paths = sorted(_path(node) for node in self.nodes)
        # The data's own messages have no id but their text.
        text = self.message if self.code == "data-rule" else ""
        identity = ascii((self.code, self.source, text, paths))
        return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _path(node: Node) -> list[str]:
    """Its entry, and those above it as far as its unit."""
    chain = [node, *(above for above in node.ancestors() if above.role is PICK)]
    return [link.offer.path or link.offer.name for link in chain if link.parent]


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
            findings=tuple(group),
        )
        for group in by_rule.values()
    ]
    # Data often states one limit twice, such as on a group and again on the link to it.
    distinct: dict[tuple[str, ...], Problem] = {}
    for problem in problems:
        shown = (problem.code, problem.severity, problem.message, *problem.refs)
        twin = distinct.get(shown)
        distinct[shown] = replace(problem, repeats=twin.all_findings) if twin else problem
    return sorted(distinct.values(), key=lambda problem: problem.severity != "error")


def is_avoidable(problem: Problem) -> bool:
    """A warning about the army itself, and not about how it was read or what was checked."""
    return problem.severity == "warning" and problem.code in ("no-host", "data-rule")
