"""What makes a list quick to build."""

import pytest

from armybuilder.builder.panel import panel
from armybuilder.builder.view_state import ViewState
from armybuilder.presenters.outline import outline
from rules.catalogue.army_rules import LeadingRule, TermsRule
from rules.choices import catalogue
from rules.choices.free_picks import other_settings, unused_free_picks
from rules.choices.homes import add_unit
from rules.choices.size_steps import size_steps
from rules.choices.starting import Start
from rules.editing.picking import new_army
from rules.evaluation.evaluator import evaluate
from tests.rules.xml_games import (
    band,
    between,
    category,
    entry,
    force,
    game,
    group,
    has,
    limit,
    model,
    modifier,
    profile,
    rule,
    said,
    unit,
    when,
)
from tests.starter.lists import pick


def offered(report, search=""):
    sections = catalogue.units(report, report.detachments[0], search).sections
    return {item.name: item.found_by for section in sections for item in section.items}


def doctrine(*limits):
    choices = group("Doctrines", entry("Fast"), entry("Slow"), *limits)
    return entry("Doctrine", *between(1, 1), choices)


def test_a_price_in_steps_is_a_choice_of_sizes():
    dearer = modifier("set", "pts", 200, when("atLeast", 11, "model", "self"))
    mob = unit("Mob", model("Boy", *between(9, 19)), model("Boss", *between(1, 1)), dearer, pts=90)
    report = band(game(mob, unit("Few", model("Man", *between(1, 5), pts=5))), "Mob", "Few")
    steps = [(s.models, s.points, s.is_current) for s in size_steps(report.units[0])]
    assert steps == [(10, 90, True), (20, 200, False)]
    assert size_steps(report.units[1]) == []


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("mob", ""),
        ("big gun", "Big gun"),
        ("deep str", "Deep Strike"),
        ("blast", "Blast"),
        ("foot", "Foot"),
    ],
)
def test_search_finds_weapons_abilities_and_keywords(search, found):
    gun = entry("Gun", profile("Big gun", Range='9"', Keywords="Heavy, Blast"))
    rules = game(category("Foot"), unit("Mob", has("Foot"), rule("Deep Strike"), gun), unit("Cart"))
    assert offered(band(rules), search) == {"Mob": found}


def test_settings_stand_apart_from_units():
    report = band(game(doctrine(), entry("Show more", limit("max", 1)), unit("Mob")), "Mob")
    [row] = outline(report, id)
    assert [setting.name for setting in row.settings] == ["Doctrine"]
    assert (
        [unit_.name for slot in row.slots for unit_ in slot.units]
        == list(offered(report))
        == ["Mob"]
    )
    assert [setting.name for setting in other_settings(report.detachments[0])] == ["Show more"]
    assert [free.title for free in unused_free_picks(report)] == ["Doctrine"]
    assert panel(report, report.tree.by_ref[row.settings[0].ref], ViewState(), {}).foot is None


def test_a_new_list_asks_for_what_it_needs():
    boss = model("Boss", has("Character"), entry("Warlord", limit("max", 1)), pts=50)
    rules = game(doctrine(*between(1, 1)), category("Character"), boss, unit("Mob"))
    army = new_army(rules, "Orcs")
    asked = Start(army, rules, {}, suggests=True).questions
    assert [(q.title, q.answer, [c[1] for c in q.choices]) for q in asked] == [
        ("Doctrine", "Fast", ["Fast", "Slow"]),
        ("Warlord", "", ["Boss"]),
    ]
    report = Start(army, rules, {"pick-doctrine": "Slow", "commander": "Boss"}, False).report()
    assert (said(report), [p.name for p in report.tree.picks]) == (
        [],
        ["Doctrine", "Slow", "Boss", "Warlord"],
    )


def test_adding_a_unit_finds_it_a_regiment():
    regiment = force("Regiment", has("Hero", *between(1, 1)), has("Troop", limit("max", 1)))
    army = force("Band", has("Terrain"), regiment, force("Loose", has("Troop")))
    units = unit("Lord", has("Hero", primary=True)), unit("Mob", has("Troop", primary=True))
    rules = game(army, *map(category, ("Hero", "Troop", "Terrain")), *units)
    report = Start(new_army(rules, "Orcs"), rules, {}, False).report()
    assert list(offered(report)) == ["Lord", "Mob"]
    for name in ("Lord", "Mob", "Mob", "Lord", "Mob"):
        report = evaluate(add_unit(report, report.detachments[0].ref, name).army, rules)
    found = [(each.name, [u.name for u in each.children]) for each in report.detachments[1:]]
    assert found == [
        ("Regiment", ["Lord", "Mob"]),
        ("Loose", ["Mob"]),
        ("Regiment", ["Lord", "Mob"]),
    ]


def test_no_message_describes_another_apps_buttons():
    message = modifier("add", "error", "You need a regiment. Click the + to add one.")
    terms = TermsRule(id="t", name="Terms", app_words=("click",))
    assert said(band(game(force("Band", message), rules=(terms,))))[0][2] == "You need a regiment."


def test_a_leader_nests_with_its_unit_and_a_summary_names_gear_once():
    leads = profile("Leader", Description="This model can be attached to the following units: Mob")
    kit = entry("Axe and pistol", *(entry(n, limit("min", 1)) for n in ("Axe", "Pistol")))
    leading = LeadingRule(id="l", name="Leaders", abilities=("Leader",))
    rules = game(model("Boss", leads, kit), unit("Mob"), rules=(leading,))
    report = band(rules, pick("Boss", "Axe and pistol", joins="m"), pick("Mob", ref="m"))
    [mob] = outline(report, id)[0].slots[0].units
    assert [(row.name, row.summary) for row in mob.joiners] == [("Boss", "Axe and pistol")]


def test_the_fold_that_a_problem_is_in_starts_open():
    guns = group("Guns", limit("max", 1), *(entry(f"Gun {n}") for n in range(9)))
    rules = game(unit("Mob", guns))
    for options, folded in ((["Gun 1"], True), (["Gun 1", "Gun 2"], False)):
        report = band(rules, pick("Mob", *options))
        [shown] = panel(report, report.units[0], ViewState(), {}).part.controls
        assert (shown.folded, shown.troubled) == (folded, not folded)
