"""Seeded ways in which players make a legal list illegal."""

import random
from collections.abc import Callable

from rules.army.model import Army
from rules.choices import catalogue
from rules.choices.pairings import pairings
from rules.editing import arranging, picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.numbers import Number
from rules.tree.nodes import DETACHMENT
from rules.tree.report import Report
from rules.tree.sizes import size_holder

Breakage = Callable[[Report, random.Random], Army]

_TRIES = 200


def _add_unit(report: Report, dice: random.Random) -> Army:
    """Barred and hidden ones too."""
    detachment = dice.choice(report.detachments)
    sections = catalogue.units(report, detachment, show_hidden=dice.random() < 0.2).sections
    item = dice.choice([item for section in sections for item in section.items])
    return picking.add_pick(report.army, report.game, detachment.ref, item.key).army


def _duplicate(report: Report, dice: random.Random) -> Army:
    rows = [item for item in report.items if item.role is not DETACHMENT or item.own_points]
    return arranging.duplicate(report.army, dice.choice(rows).ref).army


def _remove_unit(report: Report, dice: random.Random) -> Army:
    return arranging.remove(report.army, dice.choice(report.units).ref)


def _add_option(report: Report, dice: random.Random) -> Army:
    parent = dice.choice([pick for pick in report.tree.picks if pick.menu.plain_leaves])
    key = dice.choice(parent.menu.plain_leaves).key
    return picking.add_pick(report.army, report.game, parent.ref, key).army


def _remove_option(report: Report, dice: random.Random) -> Army:
    option = dice.choice([pick for pick in report.tree.picks if pick.unit is not pick])
    return picking.set_count(report.army, report.game, option.ref, 0)


def _resize(report: Report, dice: random.Random) -> Army:
    squad = dice.choice([unit for unit in report.units if size_holder(unit)])
    step = dice.choice((-3, -1, 1, 2, 5, 10))
    return picking.set_size(report.army, report.game, squad.ref, step, relative=True)


def _change_trait(report: Report, dice: random.Random) -> Army:
    detachment = dice.choice(report.detachments)
    trait = dice.choice(["", *detachment.offer.book.faction.detachment_traits])
    return arranging.set_trait(report.army, detachment.ref, trait)


def _pair(report: Report, dice: random.Random) -> Army:
    item = dice.choice(report.items)
    way = dice.choice(pairings(report, item))
    return arranging.relate(report.army, way.kind, item.ref, dice.choice(way.partners).node.ref)


_BREAKAGES: tuple[Breakage, ...] = (
    *(_add_unit, _duplicate, _remove_unit),
    *(_add_option, _remove_option, _resize, _change_trait, _pair),
)


def broken(report: Report, dice: random.Random) -> Report:
    """With one to three edits, each of which breaks a rule, or breaks it further."""
    for _ in range(dice.randint(1, 3)):
        known = {problem.message for problem in report.open_errors}
        for _ in range(_TRIES):
            try:
                worse = evaluate(dice.choice(_BREAKAGES)(report, dice), report.game)
            except (IndexError, InputError):
                continue  # the list has nothing for this kind of edit
            messages = {problem.message for problem in worse.open_errors}
            if messages - known and len(messages) >= len(known):
                report = worse
                break
    return report


def points_kept(before: Report, after: Report) -> Number:
    """Each unit and detachment counts for the lower of its two prices."""

    def prices(report: Report) -> dict[str, Number]:
        return {i.ref: i.own_points if i.role is DETACHMENT else i.points for i in report.items}

    now = prices(after)
    return sum(min(price, now.get(ref, 0)) for ref, price in prices(before).items())
