"""What the evaluator says about a list."""

from typing import Any

from msgspec.structs import replace

from rules.army.model import Army, Waiver
from rules.caching import cached_property
from rules.catalogue.army_rules import AnyRule
from rules.catalogue.game import Game
from rules.numbers import Number, tidy
from rules.tree.nodes import Node
from rules.tree.problems import Problem, is_avoidable, merged
from rules.tree.tree import Tree
from rules.tree.unread import UnreadNames
from rules.tree.verdict import Judgement, Verdict, judge
from rules.tree.waivers import Errors, gaps_of


class Report:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.army: Army = tree.army
        self.game: Game = tree.game
        # The army and arrival rules that apply to the list's faction.
        self.rules: tuple[AnyRule, ...] = tree.book.rules
        # Every detachment, nested ones too, and every root unit, in list order.
        self.detachments: list[Node] = tree.detachments
        self.units: list[Node] = [
            unit for detachment in tree.detachments for unit in detachment.children
        ]
        # The total in each cost type, by its id.
        self.costs: dict[str, Number] = {}
        # Each place where a rule is broken. `problems` joins those of one rule.
        self.findings: list[Problem] = []

    @cached_property
    def problems(self) -> list[Problem]:
        return merged(self.findings)

    @cached_property
    def _errors(self) -> Errors:
        return Errors(self.problems)

    @cached_property
    def waived(self) -> dict[Problem, Waiver]:
        """The errors that the list's house rules let pass."""
        covering = {p: waiver for waiver in self.army.waivers for p in self._errors.covered(waiver)}
        return {p: covering[p] for p in self.problems if p in covering} if covering else {}

    @property
    def idle_waivers(self) -> list[Waiver]:
        """Those that cover nothing now."""
        in_use = set(self.waived.values())
        return [waiver for waiver in self.army.waivers if waiver not in in_use]

    def has_lapsed(self, waiver: Waiver) -> bool:
        """Whether its problem has grown."""
        return bool(self._errors.about(waiver)) and not self._errors.covered(waiver)

    def waiver_for(self, problem: Problem, note: str = "") -> Waiver:
        waiver = Waiver(key=problem.key, message=problem.plain_message, note=note)
        return replace(waiver, gaps=gaps_of(self._errors.about(waiver)))

    def measured(self, waiver: Waiver) -> Waiver:
        """The waiver with its gaps, if it had none and this list shows what they are."""
        if waiver.gaps or not self._errors.covered(waiver):
            return waiver
        return replace(waiver, gaps=self._errors.allowed(waiver))

    def is_waived(self, finding: Problem) -> bool:
        """Whether a finding is part of a waived problem."""
        return any(finding in problem.all_findings for problem in self.waived)

    @property
    def open_errors(self) -> list[Problem]:
        return [p for p in self.problems if p.severity == "error" and p not in self.waived]

    @property
    def repairable(self) -> list[Problem]:
        """The open errors, and then the warnings that an edit could clear."""
        return [*self.open_errors, *filter(is_avoidable, self.problems)]

    @property
    def legal(self) -> bool:
        """Whether it has no error, waived or not. What a player is told is `verdict`."""
        return all(finding.severity != "error" for finding in self.findings)

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.problems, self.waived, UnreadNames(self.tree))

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def points(self) -> Number:
        return self.costs.get(self.tree.points_type, 0)

    @property
    def limit(self) -> Number | None:
        return self.army.limits.get(self.tree.points_type)

    @property
    def items(self) -> list[Node]:
        """Each detachment, and then its units."""
        return [
            item for detachment in self.detachments for item in (detachment, *detachment.children)
        ]

    def related(self, kind: str) -> list[tuple[Node, Node]]:
        """The (source, target) pairs of one kind of relation whose ends are both in the list."""
        nodes = self.tree.by_ref
        return [
            (nodes[relation.source], nodes[relation.target])
            for relation in self.army.relations
            if relation.kind == kind and relation.source in nodes and relation.target in nodes
        ]

    def as_json(self) -> dict[str, Any]:
        # Two files of one game can each declare a cost type of the same name.
        costs: dict[str, Number] = {}
        for key, total in self.costs.items():
            name = self.tree.cost_types[key].name.strip()
            costs[name] = costs.get(name, 0) + total
        return {
            "legal": self.legal,
            "verdict": self.verdict.value,
            "points": json_number(self.points),
            "costs": {name: json_number(total) for name, total in costs.items()},
            "problems": [
                {"code": p.code, "severity": p.severity, "message": p.message, "refs": p.refs}
                | ({"waived": True} if p in self.waived else {})
                for p in self.problems
            ],
            "items": [
                {"ref": item.ref, "name": item.name, "points": json_number(item.points)}
                for item in self.items
            ],
        }


def json_number(value: Number) -> int | float:
    value = tidy(value)
    return value if isinstance(value, int) else float(value)
