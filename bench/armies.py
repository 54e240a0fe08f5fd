"""Seeded lists and edits, made with the same functions as the builder's."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.army.model import Army
from rules.catalogue.game import Game
from rules.choices import catalogue
from rules.choices.options import Option, Options
from rules.editing import arranging, picking
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report
from rules.tree.sizes import size_holder

_OPTIONS_PER_UNIT = 3


@dataclass(frozen=True)
class Edit:
    """One edit, both as a function of the list and as the builder's form."""

    apply: Callable[[Army], Army]
    action: str
    form: dict[str, str]


def _leaves(options: list[Option]) -> list[Option]:
    return [leaf for o in options for leaf in (_leaves(o.members) if o.members else [o])]


def _option_edit(report: Report, ref: str, dice: random.Random) -> Edit | None:
    options = _leaves(Options(report).of(report.tree.by_ref[ref]))
    free = [option for option in options if not option.count and not option.barred]
    if not free:
        return None
    key = dice.choice(free).offer.key
    apply = partial(picking.set_option, game=report.game, parent_ref=ref, key=key, count=1)
    return Edit(apply, "option", {"ref": ref, "entry": key, "count": "1", "open": ref})


def _unit_keys(report: Report) -> list[str]:
    sections = catalogue.units(report, report.detachments[0]).sections
    return [item.key for section in sections for item in section.items if item.points]


def seeded_army(game: Game, faction: str, units: int, limit: int, seed: int = 1) -> Army:
    """Random units of the first detachment, each with up to three random options."""
    dice = random.Random(seed)
    army = picking.new_army(game, faction, "Bench", limit)
    keys = _unit_keys(evaluate(army, game))
    for _ in range(units):
        army, ref = picking.add_pick(army, game, army.detachments[0].ref, dice.choice(keys))
        for _ in range(_OPTIONS_PER_UNIT):
            if edit := _option_edit(evaluate(army, game), ref, dice):
                army = edit.apply(army)
    return army


def seeded_edits(army: Army, game: Game, number: int) -> list[Edit]:
    """Edits of one list in equal parts: an option, a size, a new unit, a removal."""
    dice, report = random.Random(2), evaluate(army, game)
    detachment, keys = army.detachments[0].ref, _unit_keys(report)
    units = [unit for unit in report.units if unit.points]
    squads = [unit.ref for unit in units if size_holder(unit)]

    def add(army: Army, key: str) -> Army:
        return picking.add_pick(army, game, detachment, key).army

    edits: list[Edit] = []
    for _ in range(20 * number):
        if len(edits) >= number:
            break
        ref, squad, key = dice.choice(units).ref, dice.choice(squads), dice.choice(keys)
        if option := _option_edit(report, ref, dice):
            grow = partial(picking.set_size, game=game, ref=squad, wanted=1, relative=True)
            edits += [
                option,
                Edit(grow, "size", {"ref": squad, "step": "1", "open": squad}),
                Edit(
                    partial(add, key=key),
                    "add-unit",
                    {"parent": detachment, "entry": key, "open": ref},
                ),
                Edit(partial(arranging.remove, ref=ref), "remove", {"ref": ref, "open": ref}),
            ]
    return edits
