"""An army has so many leaders, no fewer and no more."""

from collections.abc import Iterator

from rules.catalogue.army_rules import LeaderRule
from rules.tree import wording
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report


def _with_trait(report: Report, trait: str) -> list[Node]:
    return list(dict.fromkeys(node.unit for node in report.tree.picks if trait in node.traits))


def _way_out(rule: LeaderRule, report: Report, missing: int) -> str:
    add = f"Add {'one' if missing == 1 else missing}"
    options = wording.options_for(rule.trait, report.tree.root)
    if not options:
        return add
    is_unit = any(rule.trait in unit.traits for unit in report.tree.book.units.leaves)
    return f"{add}, or choose {options}" if is_unit else f"Choose {options}"


def check(rule: LeaderRule, report: Report) -> Iterator[Problem]:
    leaders = _with_trait(report, rule.trait)
    number = sum(unit.number for unit in leaders)
    present = number + len(set(_with_trait(report, rule.stand_in)) - set(leaders))
    if present < rule.min:
        if present:
            message = f"The army needs {rule.min} × {rule.title}, and has {present}."
        else:
            message = f"The army has no {rule.title} to lead it."
        missing = rule.min - present
        message += f" {_way_out(rule, report, missing)}."
        yield Problem("leader-missing", message, tuple(leaders), gap=missing, cause=rule)
    elif number > rule.max:
        yield Problem(
            "leader-conflict",
            f"The army may have only {rule.max} {rule.title}, and has {number} "
            f"({wording.names(leaders)}). Keep {rule.max}.",
            tuple(leaders),
            gap=number - rule.max,
            cause=rule,
        )


def why_barred(rule: LeaderRule, report: Report, candidate: Node) -> str:
    if rule.trait not in candidate.traits:
        return ""
    others = [unit for unit in _with_trait(report, rule.trait) if unit is not candidate.unit]
    if sum(unit.number for unit in others) < rule.max:
        return ""
    names = wording.names(others)
    return f"The army may have only {rule.max} {rule.title}" + (
        f", and has {names}." if names else "."
    )
