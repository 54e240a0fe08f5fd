import random

import pytest

from rules.choices import catalogue
from rules.editing.applying import apply
from rules.editing.edits import AddUnit
from rules.editing.picking import new_army
from rules.evaluation.evaluator import evaluate
from tests.rules.xml_games import band, between, entry, game, modifier, unit, when


def items(report):
    sections = catalogue.units(report, report.detachments[0]).sections
    return [item for section in sections for item in section.items]


def test_what_a_unit_starts_with_is_priced_in_the_list_that_it_would_join():
    dearer = modifier("set", "pts", 25, when("atLeast", 1, "Boss", scope="roster"))
    rules = game(unit("Boss"), unit("Wagon", entry("Ram", dearer, *between(1, 1), pts=5), pts=40))

    def price(*names):
        return next(item.points for item in items(band(rules, *names)) if item.name == "Wagon")

    assert [price(), price("Boss"), price()] == [45, 65, 45]


@pytest.mark.parametrize("name", ["40k-3e", "40k-10e", "40k-11e", "old-world", "aos-4e"])
def test_a_unit_costs_what_the_catalogue_said(community, name):
    rules, dice, checked = community(name), random.Random(1), 0
    for head in dice.sample(rules.factions, 3):
        report = evaluate(new_army(rules, head.key, limit=2000), rules)
        few = (
            dice.sample(found, min(len(found), 4))
            if (found := report.detachments and items(report))
            else []
        )
        for key in [item.key for item in few] * 3:
            for item in (item for item in items(report) if item.key == key):
                added = apply(report.army, rules, AddUnit(report.detachments[0].ref, key))
                report = evaluate(added.army, rules)
                assert report.tree.by_ref[added.ref].points == item.points, item.name
                checked += 1
    assert checked >= 6
