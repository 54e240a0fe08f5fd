"""What a list adds up to besides points: models, wounds, and what else its game counts."""

import re
from collections import Counter

from rules.choices.homes import needs_a_leader
from rules.datasheets.models import models_of
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting

_WHOLE = re.compile(r"\d{1,4}(?=\*?$)")


def drops(army: Node) -> int:
    """A led or a hired detachment deploys as one, and in any other each unit does."""
    return sum(
        1
        if needs_a_leader(inner.offer) or inner.own_points
        else sum(not is_army_setting(unit) for unit in inner.children)
        for inner in army.detachments
    )


def totals(report: Report) -> dict[str, int]:
    """By name. One that comes to nothing is left out."""
    terms, found = report.game.terms, Counter[str]()
    columns = {"Wounds": terms.wound_stats} | {name: (name,) for name in terms.totals}
    for model in (model for unit in report.units if unit.known for model in models_of(unit)):
        found["Models"] += model.node.number
        for name, among in columns.items():
            if number := _WHOLE.match(model.stat(*among)):
                found[name] += model.node.number * int(number[0])
    for detachment in report.detachments:
        found["Models"] += sum(squad.count for squad in getattr(detachment.offer, "squads", ()))
    for name in terms.drops[:1]:
        found[name] = sum(map(drops, report.tree.root.detachments))
    return {name: total for name, total in found.items() if total}
