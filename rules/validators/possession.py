"""A unit that arrives by possession needs a host."""

from collections.abc import Iterator

from rules.catalogue.army_rules import PossessionRule
from rules.tree import wording
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.words import counted


def find_possessors(rule: PossessionRule, report: Report) -> list[Node]:
    return [unit for unit in report.units if rule.trait in unit.traits]


def find_hosts(rule: PossessionRule, report: Report) -> list[Node]:
    """The models that can be possessed, at any depth, in list order."""
    picks = report.tree.picks
    return [
        node for node in picks if rule.host in node.traits and rule.trait not in node.unit.traits
    ]


def check(rule: PossessionRule, report: Report) -> Iterator[Problem]:
    possessors = find_possessors(rule, report)
    needed = sum(unit.number for unit in possessors)
    hosts = sum(host.number for host in find_hosts(rule, report))
    if hosts < needed:
        yield Problem(
            "no-host",
            f"{wording.names(possessors)} need{'s' if needed == 1 else ''} "
            f"{counted(needed, 'character')} to possess, and the army has {hosts or 'none'}, so "
            f"{needed - hosts} will never arrive. Add a character, such as a squad champion.",
            tuple(possessors),
            "warning",
            gap=needed - hosts,
            cause=rule,
        )
