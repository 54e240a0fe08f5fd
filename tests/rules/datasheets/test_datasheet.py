import pytest

from rules.catalogue.army_rules import TermsRule
from rules.datasheets.datasheet import datasheet
from rules.datasheets.totals import totals
from tests.rules.xml_games import (
    band,
    between,
    category,
    entry,
    game,
    has,
    model,
    profile,
    rule,
    unit,
)
from tests.starter.lists import pick


def body(name, wounds=1):
    return profile(name, T=4, W=wounds, OC=2)


def gun(name, number=1):
    line = profile(name, kind="Guns", Range='24"', A=1, BS="3+", S=4, Keywords="Heavy, Blast")
    return entry(name, line, *between(number, number))


def ability(name, text):
    return profile(name, kind="Abilities", Description=text)


def sheet_of(*contents, terms=None):
    rules = (TermsRule(id="t", name="Terms", **terms),) if terms else ()
    return datasheet(band(game(*contents, rules=rules), "Mob").units[0])


def lines(table):
    return [
        (line.count, line.name, dict(zip(table.columns, line.values, strict=True)))
        for line in table.lines
    ]


def test_models_that_an_option_brings_are_counted_with_their_weapons():
    boys = entry("8 with guns", *between(1, 1), model("Boy", *between(8, 8), gun("Gun")))
    sheet = sheet_of(unit("Mob", body("Boy"), model("Boss", *between(1, 1), gun("Gun", 2)), boys))
    assert sheet.models == 9
    assert [line.count for table in sheet.tables for line in table.lines] == [9, 10]
    assert [remark.value for remark in sheet.weapons[0].lines[0].remarks] == ["Heavy, Blast"]


@pytest.mark.parametrize(
    ("source", "saves"),
    [
        (ability("Invulnerable Save", "This model has a 4+ invulnerable save."), {"Inv": "4+"}),
        (ability("Invulnerable Save", "5+"), {"Inv": "5+"}),
        (
            ability("Invulnerable Save*", "4+\n* This model has a 4+ invulnerable save in melee."),
            {"Inv": "4+*"},
        ),
        (ability("Aura", "Models in this unit have an Invulnerable\xa0save of 6+"), {"Inv": "6+"}),
        (
            ability("Ion", "This model has a 5+ invulnerable save against ranged attacks."),
            {"Inv": "5+*"},
        ),
        (
            ability("Tough", "The bearer has the Feel No Pain 5+ ability and 9 wounds."),
            {"FNP": "5+*"},
        ),
        (
            ability(
                "Both", "This model has a 4+ invulnerable save and the Feel No Pain 6+ ability."
            ),
            {"Inv": "4+", "FNP": "6+"},
        ),
        (
            ability(
                "Lead",
                "While it is leading a unit, that unit has a 4+ invulnerable save.",
            ),
            {},
        ),
        (ability("Gift", "Friendly units nearby have a 4+ invulnerable save."), {}),
        (rule("Feel No Pain 5+"), {"FNP": "5+"}),
        (has("WARD (6+)"), {"Ward": "6+"}),
    ],
)
def test_a_save_is_on_the_stat_line(source, saves):
    sheet = sheet_of(category("WARD (6+)"), model("Mob", body("Mob"), source))
    assert lines(sheet.stats[0])[0][2] == {"T": "4", "W": "1", "OC": "2", **saves}


def test_a_model_with_a_shield_gets_a_line_of_its_own():
    shield = ability("Shield", "The bearer has a 4+ invulnerable save.")
    guard = model("Guard", *between(1, 1), entry("Shield", shield, *between(1, 1)))
    sheet = sheet_of(unit("Mob", body("Boy"), model("Boy", *between(4, 4)), guard))
    found = [(count, name, values["Inv"]) for count, name, values in lines(sheet.stats[0])]
    assert found == [(4, "Boy", "–"), (1, "Guard", "4+")]


def test_the_slot_is_a_keyword_too():
    traits = has("Vehicle", primary=True), has("Faction: Orcs"), has("Smoke")
    names = map(category, ("Vehicle", "Faction: Orcs", "Smoke"))
    sheet = sheet_of(*names, model("Mob", body("Mob"), *traits))
    assert (sheet.keywords, sheet.faction_keywords) == (["Vehicle", "Smoke"], ["Orcs"])


def test_an_ability_keeps_a_long_timing():
    timing = "Once Per Battle (Army), Reaction: You declared an ability for this unit, at any time"
    spell = profile("Rage", kind="Ability", Timing=timing, Cost="1", Effect="Fight.", Keywords="")
    [found] = sheet_of(model("Mob", body("Mob"), spell)).abilities
    assert found.text == f"Timing: {timing}\nCost: 1\nEffect: Fight."


def test_what_a_setting_summons_has_a_datasheet_each():
    summoned = (unit(n, body(n, 6), has("WARD (6+)"), *between(1, 1)) for n in ("Axe", "Icon"))
    slot = has("Configuration", primary=True)
    names = category("WARD (6+)"), category("Configuration")
    sheet = sheet_of(*names, entry("Mob", slot, entry("Lore", *between(1, 1), *summoned)))
    assert not sheet.stats
    found = [(c.name, lines(c.stats[0])[0][2]["Ward"], c.keywords) for c in sheet.companions]
    assert found == [("Axe", "6+", ["WARD (6+)"]), ("Icon", "6+", ["WARD (6+)"])]


def test_the_built_in_daemons_have_their_invulnerable_save(chaos_list):
    for unit_ in chaos_list("Bloodletters", "Bloodthirster", "Terminators").units:
        assert lines(datasheet(unit_).stats[0])[0][2]["Inv"] == "5+"


def test_totals_add_up_what_the_pack_names():
    mob = unit(
        "Mob",
        model("Boy", body("Boy"), *between(5, 9)),
        model("Boss", body("Boss", 3), *between(1, 1)),
    )
    rules = game(mob, entry("Doctrine"), rules=(TermsRule(id="t", name="T", totals=("OC",)),))
    report = band(rules, "Mob", pick("Mob", size=8), "Doctrine")
    assert totals(report) == {"Models": 14, "Wounds": 18, "OC": 28}
