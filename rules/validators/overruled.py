"""Limits in the data that an army rule says again, or sets aside."""

from rules.catalogue.army_rules import LeaderRule, OptionalRule
from rules.evaluation.battle_size import size_rule
from rules.evaluation.bounds import Bound
from rules.evaluation.nodes import FORCE, ROSTER
from rules.evaluation.problems import Problem
from rules.evaluation.report import Report
from rules.evaluation.terms import is_among


def is_overruled(report: Report, finding: Problem) -> bool:
    found = finding.cause
    if not isinstance(found, Bound):
        return False
    return _is_points_limit(report, found) or _is_leader(report, found) or _may_wait(report, found)


def _is_points_limit(report: Report, found: Bound) -> bool:
    if found.cost_type != report.tree.points_type or not size_rule(report.tree.book):
        return False
    # With no battle size chosen, the data allows nothing. That choice is asked for already.
    same = found.allowed == (report.limit if report.tree.band else 0)
    return same and found.node.role is FORCE and found.actual == report.points


def _is_leader(report: Report, found: Bound) -> bool:
    is_option = found.node.unit is not found.node
    if not is_option or found.scope.role not in (FORCE, ROSTER):
        return False
    rules = (finding.cause for finding in report.findings if isinstance(finding.cause, LeaderRule))
    return any(
        rule.trait in found.node.traits
        and found.allowed == (rule.max if found.too_many else rule.min)
        for rule in rules
    )


def _may_wait(report: Report, found: Bound) -> bool:
    setting = found.node.unit
    names = (n for rule in report.rules if isinstance(rule, OptionalRule) for n in rule.settings)
    return found.too_few and not setting.children and is_among(setting.offer.name, names)
