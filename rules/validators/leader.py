"""An army has so many leaders, no fewer and no more."""

from collections.abc import Iterator

from rules.catalogue.army_rules import LeaderRule
from rules.evaluation import wording
from rules.evaluation.nodes import Node
from rules.evaluation.problems import Problem
from rules.evaluation.report import Report
from rules.words import listing


def _with_trait(report: Report, trait: str) -> list[Node]:
    return list(dict.fromkeys(node.unit for node in report.tree.picks if trait in node.traits))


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
        message += f" Add {'one' if missing == 1 else missing}"
        able = [u for u in report.units if any(rule.trait in o.traits for o in u.menu.plain_leaves)]
        names = listing(dict.fromkeys(unit.title for unit in able), "or")
        message += f", or choose that option for {names}." if able else "."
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


def bars(rule: LeaderRule, report: Report, candidate: Node) -> str:
    if rule.trait not in candidate.traits:
        return ""
    others = [unit for unit in _with_trait(report, rule.trait) if unit is not candidate.unit]
    if sum(unit.number for unit in others) < rule.max:
        return ""
    names = wording.names(others)
    return f"The army may have only {rule.max} {rule.title}" + (
        f", and has {names}." if names else "."
    )
