"""Rules in the data that another rule says again, or that an army rule sets aside."""

from fractions import Fraction

from rules.catalogue.army_rules import LeaderRule, OptionalRule
from rules.catalogue.logic import Condition
from rules.tree.battle_size import size_rule
from rules.tree.bounds import Bound
from rules.tree.checks import effects_saying
from rules.tree.conditions import COMPARE, measure
from rules.tree.nodes import DETACHMENT, ROSTER, Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.scopes import resolve
from rules.tree.terms import is_among


def standing(report: Report, findings: list[Problem]) -> list[Problem]:
    kept = [finding for finding in findings if not _is_overruled(report, finding)]
    bounds = (finding.cause for finding in kept if isinstance(finding.cause, Bound))
    lacking = [found for found in bounds if found.too_few and found.counts_detachments]
    return [f for f in kept if not any(_asks_for_the_same(f, found) for found in lacking)]


def _asks_for_the_same(finding: Problem, lacking: Bound) -> bool:
    """Whether it is the author's note on a missing detachment, which tells of another builder."""
    node = finding.cause
    if (finding.code, finding.severity) != ("data-rule", "error") or not isinstance(node, Node):
        return False
    return all(
        any(_ends_once_met(condition, owner, lacking) for condition in effect.conditions)
        and all(condition.field == "forces" for condition in effect.conditions)
        for effect, owner in effects_saying(node, finding.message)
    )


def _ends_once_met(condition: Condition, owner: Node, lacking: Bound) -> bool:
    if condition.type not in COMPARE or condition.of not in ("any", lacking.key):
        return False
    if condition.percent or resolve(owner, condition.scope) is not lacking.scope:
        return False
    then = Fraction(measure(condition, owner, owner)) + Fraction(lacking.allowed)
    return not COMPARE[condition.type](then - Fraction(lacking.actual), Fraction(condition.value))


def _is_overruled(report: Report, finding: Problem) -> bool:
    found = finding.cause
    if not isinstance(found, Bound):
        return False
    return _is_points_limit(report, found) or _is_leader(report, found) or _may_wait(report, found)


def _is_points_limit(report: Report, found: Bound) -> bool:
    if found.cost_type != report.tree.points_type or not size_rule(report.tree.book):
        return False
    # With no battle size chosen, the data allows nothing. That choice is asked for already.
    same = found.allowed == (report.limit if report.tree.band else 0)
    return same and found.node.role is DETACHMENT and found.actual == report.points


def _is_leader(report: Report, found: Bound) -> bool:
    is_option = found.node.unit is not found.node
    if not is_option or found.scope.role not in (DETACHMENT, ROSTER):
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
