"""The catalogue is kept from one tap to the next. It must be what a fresh look would give."""

import random
from unittest.mock import patch

import pytest

from bench.armies import seeded_army, seeded_edits
from rules.choices import catalogue, on_offer
from rules.editing.applying import apply
from rules.editing.edits import SetLimit
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from tests.rules.xml_games import band, entry, game, limit, modifier, per, unit, when
from tests.starter.lists import pick


def kept_and_fresh(report):
    kept = catalogue.units(report, report.detachments[0], show_hidden=True)
    with patch.object(on_offer, "_ON_OFFER", {}):
        return kept, catalogue.units(report, report.detachments[0], show_hidden=True)


@pytest.mark.parametrize(
    "logic",
    [
        modifier("set", "hidden", "true", when("atLeast", 1, "Axe", includeChildSelections="true")),
        modifier("increment", "pts", 3, per("upgrade", "roster", includeChildSelections="true")),
        modifier(
            "set",
            "name",
            "Poor",
            when("atLeast", 10, "any", field="pts", includeChildSelections="true"),
        ),
        limit("max", 14, "force", "pts", includeChildSelections="true"),
    ],
)
def test_a_unit_that_asks_about_an_option_follows_it(logic):
    rules = game(unit("Boss", entry("Axe", pts=5), logic, pts=4))
    without, _ = kept_and_fresh(band(rules, "Boss", pick("Boss")))
    armed, fresh = kept_and_fresh(band(rules, "Boss", pick("Boss", "Axe")))
    assert without != armed == fresh


@pytest.mark.parametrize(
    ("name", "faction"),
    [
        ("40k-3e", "Chaos Space Marines"),
        ("40k-10e", "Chaos Space Marines"),
        ("40k-11e", "Orks"),
        ("t9a", "Vermin"),
        ("old-world", "Empire"),
    ],
)
def test_after_any_edits_it_is_as_a_fresh_one(community, name, faction):
    rules, dice = community(name), random.Random(1)
    key = next(head.key for head in rules.factions if faction in head.name)
    army = seeded_army(rules, key, 6, 2000)
    edits = seeded_edits(army, rules, 24)
    assert edits
    for edit in edits:
        try:
            army = edit.apply(army)
        except InputError:
            army = apply(
                army, rules, SetLimit(rules.book(key).points_type.id, dice.choice([500, 3000]))
            ).army
        kept, fresh = kept_and_fresh(evaluate(army, rules))
        assert kept == fresh


def test_an_option_that_no_unit_asks_about_leaves_it_alone():
    rules = game(unit("Boss", entry("Axe", pts=5), limit("max", 3, "roster"), pts=4))
    kept_and_fresh(band(rules, "Boss"))
    report = band(rules, pick("Boss", "Axe"))
    with patch.object(on_offer, "item_for", side_effect=AssertionError):
        assert catalogue.units(report, report.detachments[0], show_hidden=True).sections
