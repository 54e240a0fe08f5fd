"""Where each unit and detachment starts."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from msgspec.structs import replace

from armybuilder.battle_plan.sections.base import Section
from armybuilder.battle_plan.sections.question import turn_field
from rules.army.battle_plan import MAX_ROLLS, Deployment
from rules.army.model import Army
from rules.numbers import Number
from rules.odds.dice import SIDES
from rules.odds.starts import Starts, find_starts, game_rules, table_text
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report

_FREE = "free"
_USUAL = {
    "deployed": Deployment(),
    "standard": Deployment(first_turn=2, rolls=(4, 3, 2)),
    "early": Deployment(first_turn=1, rolls=(5, 4, 3, 2)),
    "quick": Deployment(first_turn=2, rolls=(3, 3, 1)),
    "certain": Deployment(first_turn=2, rolls=(1,)),
}
# What a free table starts as. It is none of the usual ones, so that its fields stay on the page.
_FIRST_FREE = Deployment(first_turn=2, rolls=(4,))


def _label(deployment: Deployment) -> str:
    if deployment.rolls == (1,):
        return f"Reserve: arrives in turn {deployment.first_turn}"
    table = table_text(deployment.first_turn, deployment.rolls)
    return f"Reserve: {table}" if deployment.rolls else "Deployed"


class _RollsField(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        rolls = re.findall(r"[^\s,+/]+", super().clean(value))
        faces = [str(face) for face in range(1, SIDES + 1)]
        if not 0 < len(rolls) <= MAX_ROLLS or not all(roll in faces for roll in rolls):
            raise ValidationError(
                f"Enter up to {MAX_ROLLS} rolls from 1 to {SIDES}, one for each turn: 4, 3, 2."
            )
        return tuple(map(int, rolls))


@dataclass(frozen=True)
class DeploymentRow:
    ref: str
    title: str
    points: Number
    is_detachment: bool
    start: forms.BoundField
    # The fields of a free table, when it has one.
    table: list[forms.BoundField]


class DeploymentSection(Section):
    slug = "postings"
    template = "battle_plan/deployment.html"
    title = "Where each unit starts"

    reset = forms.BooleanField(required=False)

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(report.units or report.points)

    def prepare(self) -> None:
        report = self.report
        self._items = [node for node in report.items if _can_be_posted(node, report)]
        starts, rules = find_starts(report), game_rules(report)
        keys = {deployment: key for key, deployment in _USUAL.items()}
        usual = [(key, _label(deployment)) for key, deployment in _USUAL.items()]
        for node in self._items:
            deployment = report.army.battle_plan.deployments.get(node.ref)
            if deployment:
                default = f"By the rules: {rules[node].name}" if node in rules else "By the rules"
            else:
                default = _unposted(node, starts)
            self.fields[f"at-{node.ref}"] = forms.ChoiceField(
                required=False,
                label=node.tree.distinct_title(node),
                choices=[("", default), *usual, (_FREE, "Reserve: your own table…")],
            )
            key = (
                keys.get(deployment, _FREE)
                if deployment and deployment.rolls
                else deployment and "deployed"
            )
            self.initial[f"at-{node.ref}"] = key or ""
            if self.is_bound:
                has_table = self._posted(f"at-{node.ref}") == _FREE
                if has_table and self._posted(f"rolls-{node.ref}") is not None:
                    self._add_table(node, deployment or _FIRST_FREE)
            elif deployment and key == _FREE:
                self._add_table(node, deployment)

    def _posted(self, name: str) -> str | None:
        return self.data.get(self.add_prefix(name))

    def _add_table(self, node: Node, deployment: Deployment) -> None:
        self.fields[f"from-{node.ref}"] = turn_field("First turn")
        self.fields[f"rolls-{node.ref}"] = _RollsField(required=False, label="Rolls, turn by turn")
        self.initial[f"from-{node.ref}"] = deployment.first_turn
        self.initial[f"rolls-{node.ref}"] = ", ".join(map(str, deployment.rolls))

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and self.cleaned_data.get("reset"):
            # Tables that are about to go need not be right.
            self.errors.clear()

    def apply(self, army: Army) -> Army:
        given, deployments = self.cleaned_data, {}
        for ref in () if given["reset"] else (node.ref for node in self._items):
            if self._posted(f"at-{ref}") is None:
                deployment = army.battle_plan.deployments.get(ref)
            elif f"rolls-{ref}" in given:
                deployment = Deployment(
                    first_turn=given[f"from-{ref}"], rolls=given[f"rolls-{ref}"]
                )
            else:
                deployment = (_USUAL | {_FREE: _FIRST_FREE}).get(given[f"at-{ref}"])
            if deployment:
                deployments[ref] = deployment
        return replace(army, battle_plan=replace(army.battle_plan, deployments=deployments))

    def rows(self) -> list[DeploymentRow]:
        return [
            DeploymentRow(
                node.ref,
                node.title,
                node.points,
                node.role is DETACHMENT,
                self[f"at-{node.ref}"],
                [self[n] for n in (f"from-{node.ref}", f"rolls-{node.ref}") if n in self.fields],
            )
            for node in self._items
        ]

    def any_posted(self) -> bool:
        return any(row.start.initial for row in self.rows())

    def figures(self) -> dict[str, Any]:
        return {}


def _can_be_posted(node: Node, report: Report) -> bool:
    """Not a detachment's upgrade or a free setting of the army, unless a file has posted it."""
    is_setting = node.kind == "upgrade" and not node.points
    is_extra = node.role is not DETACHMENT and (is_setting or bool(node.detachment.own_points))
    return (
        node.known
        and node.number > 0
        and (not is_extra or node.ref in report.army.battle_plan.deployments)
    )


def _unposted(node: Node, starts: Starts) -> str:
    leader = starts.leader(node)
    if leader is None:
        return "By the rules: deployed"
    if leader is node:
        return f"By the rules: {starts.rules[node].name}"
    return f"Arrives with {leader.tree.distinct_title(leader)}"
