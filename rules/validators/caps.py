"""Units that are banned, or may be taken only so often."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules.catalogue.army_rules import CapRule
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.settings import is_army_setting
from rules.words import fold

_MARK = re.compile(r"\[([^]]*)\]")


def unmarked_name(name: str) -> str:
    return fold(_MARK.sub("", name))


def _applies(rule: CapRule, unit: Node) -> bool:
    book = unit.offer.book
    marks = {*map(fold, (*map(book.trait_name, unit.traits), *_MARK.findall(unit.name)))}
    if not marks.isdisjoint(map(fold, rule.unless)):
        return False
    is_named = unmarked_name(unit.name) in map(unmarked_name, rule.units)
    has_keyword = not marks.isdisjoint(map(fold, rule.keywords))
    return is_named or has_keyword or not (rule.units or rule.keywords)


def check(rule: CapRule, report: Report) -> Iterator[Problem]:
    # In some games, what is bought is a detachment.
    bought = (item for item in report.items if item.detachment is not item or not item.is_frame)
    alike: defaultdict[str, list[Node]] = defaultdict(list)
    for unit in bought:
        if unit.known and not is_army_setting(unit) and _applies(rule, unit):
            alike[unit.name].append(unit)
    for name, units in alike.items():
        if (excess := sum(unit.number for unit in units) - rule.max) <= 0:
            continue
        message = f"{rule.name}: {name} is not allowed. Remove it."
        if rule.max:
            message = (
                f"{rule.name}: the list may have at most {rule.max} × {name}, "
                f"and has {rule.max + excess}. Remove {excess}."
            )
        code = "too-many" if rule.max else "unavailable"
        yield Problem(code, message, tuple(units), source=(rule.id, name), gap=excess)
