"""Transports that give their capacity in a sentence."""

import pytest

from rules.army.model import CARRIED_BY
from rules.catalogue.army_rules import CapacityRule, LeadingRule
from rules.choices.gauges import load_gauges
from rules.choices.pairings import pairings
from rules.editing.arranging import relate
from rules.evaluation.evaluator import evaluate
from tests.rules.xml_games import band, category, entry, game, has, model, profile, said, unit
from tests.starter.lists import check, codes, pick

RULES = (
    CapacityRule(id="c", name="Transports", opening="room for"),
    LeadingRule(id="l", name="Leaders", abilities=("Leader",)),
)
TEMPLARS = "Imperium - Adeptus Astartes - Black Templars"
TEN = "It has room for 10 ORC FOOT models."
BULKY = f"{TEN} Each Big or Fat model takes up the space of 3 models."
CLAUSES = f"{TEN} It cannot transport Big models or Foot models (excluding Orc models)."
SPLIT = (
    "It has room for 6 Foot models. At first you can select one Mob unit from your army. "
    "If you do, that unit is split into two units."
)


def army(text):
    leads = profile("Leader", Text="It can be attached to the following unit: Mob")
    return game(
        *map(category, ("Orc", "Foot", "Big", "Vehicle")),
        unit("Mob", has("Orc"), has("Foot"), model("Boy"), model("Brute", has("Big"))),
        model("Boss", has("Orc"), has("Foot"), leads),
        model("Boar", has("Orc")),
        model("Tank", has("Vehicle")),
        model("Wagon", profile("Wagon", Capacity=text), entry("Cannon")),
        rules=RULES,
    )


def mob(boys, brutes=0):
    models = [pick("Boy", count=boys), pick("Brute", count=brutes)]
    return pick("Mob", *models, ref="m", carried_by="w")


@pytest.mark.parametrize(
    ("text", "load", "expected"),
    [
        (TEN, [mob(10)], []),
        (TEN, [mob(11)], ["transport-full"]),
        (TEN, [mob(10), pick("Boss", joins="m")], ["transport-full"]),
        (TEN, [mob(9), pick("Boss", joins="m", carried_by="w")], []),
        (TEN, [pick("Boar", carried_by="w")], ["transport-invalid"]),
        (BULKY, [mob(4, 2)], []),
        (BULKY, [mob(5, 2)], ["transport-full"]),
        (f"{TEN} It cannot transport Big models.", [mob(5)], []),
        (f"{TEN} It cannot transport Big models.", [mob(5, 1)], ["transport-invalid"]),
        (
            "It has room for 9 Foot models (excluding Big models).",
            [mob(1, 1)],
            ["transport-invalid"],
        ),
        (CLAUSES, [mob(5)], []),
        (CLAUSES, [mob(5, 1)], ["transport-invalid"]),
        ("It has room for 1 Foot unit.", [mob(20), pick("Boss", joins="m")], []),
        (
            "It has room for 5 Foot models and 1 Boar model.",
            [mob(5), pick("Boar", carried_by="w")],
            [],
        ),
        (SPLIT, [mob(10)], []),
        (SPLIT, [mob(14)], ["transport-full"]),
        (f"{TEN} On Tuesdays it takes more.", [mob(11)], ["unchecked-rule"]),
        ("It has room for 10 Elf models.", [mob(5)], ["unchecked-rule"]),
        ("It is full of rocks.", [mob(5)], ["transport-invalid"]),
    ],
)
def test_a_load_is_held_to_the_text(text, load, expected):
    assert codes(band(army(text), pick("Wagon", ref="w"), *load)) == expected


@pytest.mark.parametrize(("text", "expected"), [(TEN, ["transport-invalid"]), (SPLIT, [])])
def test_a_leader_rides_apart_from_its_unit_only_if_that_splits(text, expected):
    wagons, boss = [pick("Wagon", ref=ref) for ref in "wv"], pick("Boss", joins="m", carried_by="v")
    assert codes(band(army(text), *wagons, mob(5), boss)) == expected


def test_a_detachment_is_no_transport_for_having_one():
    report = band(army(TEN), "Wagon", pick("Boss", ref="b"))
    loaded = relate(report.army, CARRIED_BY, "b", report.detachments[0].ref)
    assert codes(evaluate(loaded, report.game)) == ["transport-invalid"]


def test_an_option_can_take_up_room():
    rules = army(f"{TEN} If this model is equipped with a cannon, it has a room for 6 Foot models.")
    assert said(band(rules, pick("Wagon", "Cannon", ref="w"), mob(7)))[0][2] == (
        "Wagon carries 7 models, 1 more than the 6 that it has room for. Unload Mob."
    )


def test_only_transports_are_offered():
    report = band(army(TEN), pick("Wagon", ref="w"), mob(10), "Boss", "Boar")
    offered = [pairings(report, unit)[0].partners for unit in report.units[2:]]
    assert [[(p.node.name, p.barred) for p in partners] for partners in offered] == [
        [("Wagon", "has no room")],
        [("Wagon", "cannot carry it")],
    ]


@pytest.mark.parametrize(
    ("text", "passenger", "is_asked"),
    [
        (TEN, pick("Boss", joins="m"), False),
        (TEN, pick("Boss", joins="m", carried_by="w"), True),
        (SPLIT, pick("Boss", joins="m"), True),
        (TEN, pick("Tank"), False),
        (TEN, pick("Tank", carried_by="w"), True),
        ("It has room for 1 Vehicle model.", pick("Tank"), True),
    ],
)
def test_a_joined_leader_and_a_tank_are_not_asked_for_a_transport(text, passenger, is_asked):
    report = band(army(text), pick("Wagon", ref="w"), mob(5), passenger)
    assert ("Transport" in [way.title for way in pairings(report, report.units[2])]) is is_asked


@pytest.mark.parametrize(
    ("passenger", "carrier", "expected"),
    [
        (pick("Tactical Squad"), "Rhino", []),
        (pick("Terminator Squad"), "Rhino", ["transport-invalid"]),
        (pick("Terminator Squad"), "Land Raider", []),
        (pick("Terminator Squad", size=10), "Land Raider", ["transport-full"]),
    ],
)
def test_real_transports(community, passenger, carrier, expected):
    units = [pick(carrier, ref="t"), passenger | {"carried_by": "t"}]
    faction = "Imperium - Adeptus Astartes - Space Marines"
    report = check(community("40k-10e"), faction, pick("Army Roster", units=units))
    assert [code for code in codes(report) if code != "too-few"] == expected


@pytest.mark.parametrize(
    ("edition", "faction", "passenger", "carrier", "rides"),
    [
        ("40k-10e", "Xenos - Aeldari", "Warp Spiders", "Wave Serpent", False),
        ("40k-10e", "Xenos - Aeldari", "Dire Avengers", "Wave Serpent", True),
        # The data leaves out a keyword of these.
        ("40k-10e", "Xenos - Aeldari", "Howling Banshees", "Wave Serpent", True),
        ("40k-10e", TEMPLARS, "Sternguard Veteran Squad", "Repulsor", True),
        ("40k-11e-leaders", TEMPLARS, "Sternguard Veteran Squad", "Repulsor", True),
    ],
)
def test_real_keywords(community, edition, faction, passenger, carrier, rides):
    units = [pick(carrier, ref="t"), pick(passenger, carried_by="t")]
    report = check(community(edition), faction, pick("Army Roster", units=units))
    assert {"unknown-name", "transport-invalid"}.isdisjoint(codes(report)) == rides


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEN, [("Passengers", 4, 10)]),
        ("It has room for 1 Foot unit.", [("Units", 1, 1)]),
        ("It has room for 5 Foot models and 1 Boar model.", [("Foot", 4, 5)]),
    ],
)
def test_a_gauge_says_what_it_counts(text, expected):
    report = band(army(text), pick("Wagon", ref="w"), mob(4))
    assert [(g.name, g.used, g.most) for g in load_gauges(report, report.units[0])] == expected
