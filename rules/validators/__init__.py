"""Army rules: one module per kind. Each reads its numbers and traits from the rule's data."""

from collections.abc import Iterator, Sequence

from rules.catalogue import army_rules as kinds
from rules.numbers import Number
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.validators import (
    allies,
    associations,
    caps,
    joining,
    leader,
    possession,
    relations,
    transport,
    weapons,
)
from rules.validators.capacity import checks as capacity
from rules.validators.leading.checks import Leading


def check(report: Report, more_rules: Sequence[kinds.CapRule] = ()) -> Iterator[Problem]:
    for rule in (*report.rules, *more_rules):
        match rule:
            case kinds.CapRule():
                yield from caps.check(rule, report)
            case kinds.CapacityRule():
                yield from capacity.check(rule, report)
            case kinds.LeaderRule():
                yield from leader.check(rule, report)
            case kinds.AllyRule():
                yield from allies.check(rule, report)
            case kinds.TransportRule():
                yield from transport.check(rule, report)
            case kinds.JoiningRule():
                yield from joining.check(rule, report)
            case kinds.WeaponsRule():
                yield from weapons.check(rule, report)
            case kinds.PossessionRule():
                yield from possession.check(rule, report)
    yield from allies.check_strangers(report)
    yield from allies.check_traits(report)
    leading = Leading(report)
    if not relations.has_rule(report, kinds.JoiningRule):
        yield from leading.check()
    yield from relations.check(report, leading)
    yield from associations.check(report)


def why_barred(report: Report, candidate: Node, price: Number) -> Iterator[str]:
    """Why taking something that is on offer would break an army rule."""
    for rule in report.rules:
        reason = ""
        match rule:
            case kinds.LeaderRule():
                reason = leader.why_barred(rule, report, candidate)
            case kinds.AllyRule():
                reason = allies.why_barred(rule, report, candidate, price)
            case kinds.JoiningRule():
                reason = joining.why_barred(rule, candidate)
        if reason:
            yield reason
    if candidate.detachment is candidate and (reason := allies.stranger_fault(report, candidate)):
        yield reason
