"""Model parts that always have an option, such as a beast's own weapons."""

from collections.abc import Iterator

from rules.catalogue.army_rules import WeaponsRule
from rules.tree import wording
from rules.tree.problems import Problem
from rules.tree.report import Report


def check(rule: WeaponsRule, report: Report) -> Iterator[Problem]:
    for node in report.tree.picks:
        trait = next((trait for trait in rule.traits if trait in node.offer.traits), None)
        if trait is None or any(child.offer.id == rule.option for child in node.children):
            continue
        book = node.offer.book
        if option := book.entry(rule.option):
            message = (
                f"{wording.placed(node)} is a {book.trait_name(trait)}, so it always has "
                f"{option.name}. Put that option back."
            )
            yield Problem("innate-weapons", message, (node,), rule=rule.id, cause=rule)
