"""No line of a text is lost, and each unit ends up where the data lets it be."""

import pytest
from msgspec.structs import replace

from rules.army.battle_plan import BattlePlan, Deployment
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.text import move_list, read_text
from rules.formats.text.write import write_text
from rules.tree.sizes import size
from tests.rules.formats.text.test_reading import ORCS, choice, report_of, tally
from tests.rules.xml_games import (
    between,
    category,
    entry,
    force,
    game,
    has,
    limit,
    model,
    modifier,
    unit,
    when,
)


def read(text, rules=ORCS):
    return report_of(text.replace(" / ", "\n"), [rules])


def units(report):
    return [node.name for node in report.units if node.points or not node.known]


@pytest.mark.parametrize(
    ("text", "title", "names"),
    [
        ("Orcs / Warboss (800 pts)" + " / Wagon (50 pts)" * 5, "", ["Warboss"] + ["Wagon"] * 5),
        ("Warboss (800 pts)" + " / Wagon (50 pts)" * 5, "", ["Warboss"] + ["Wagon"] * 5),
        ("Warboss (50 pts) / Orcs / Wagon (50 pts)", "Warboss", ["Wagon"]),
        ("Mine / Orcs / Warboss (100 pts) / Wagon (50 pts)", "Mine", ["Warboss", "Wagon"]),
        ("Orcs / Grukk / Made Up / Wagon", "", ["Grukk", "Made Up", "Wagon"]),
        ("Orcs / Grukk (235 points) / Wagon (50 points)", "", ["Grukk", "Wagon"]),
        ("Faction: Orcs / Grukk / Wagon", "", ["Grukk", "Wagon"]),
        ("Mine / Grukk / Wagon", "Mine", ["Grukk", "Wagon"]),
        ("Orcs | Phantasms", "", ["Phantasms"]),
        ("Orcs / + 6 Raiders / + Trolls", "", ["Raiders", "Trolls"]),
        ("Orcs / #2 Wagon (50 points) / # Warboss / #Trolls", "", ["Wagon", "Warboss", "Trolls"]),
        ("+++ / + FACTION: Orcs / + VENUE: Hall / +++ / + 6 Raiders", "", ["Raiders"]),
        ("# Mine / Orcs / + Heavy + / ## Carts [50 pts] / Wagon [50 pts]", "Mine", ["Wagon"]),
    ],
)
def test_only_titles_and_headings_stay_off_the_list(text, title, names):
    report = read(text)
    assert (report.army.name, units(report)) == (title, names)


def test_a_plus_under_a_unit_is_an_option():
    assert {"Melee: Great Axe", "Laser"} <= tally(read("Warboss / + Great axe / + Laser")).keys()


@pytest.mark.parametrize(
    "text", ["Orcs - Ambush", "+++ / + FACTION: Orcs / + TACTIC: Ambush / +++"]
)
def test_a_setting_in_a_heading_is_taken(text):
    report = read(f"{text} / Wagon")
    assert (tally(report)["Ambush"], units(report)) == (1, ["Wagon"])


def test_a_free_setting_that_reveals_a_unit_is_switched_on():
    rules = game(
        entry("Show", entry("Legends"), entry("Allies")),
        entry("Tactic", choice("Tactics", "Ambush", "Stampede")),
        model("Spy", modifier("set", "hidden", True, when("lessThan", of="Allies")), pts=10),
        model("Scout", modifier("set", "hidden", True, when("lessThan", of="Ambush")), pts=10),
    )
    report = read("Orcs / Spy", rules)
    assert (tally(report), report.problems) == ({"Spy": 1, "Show": 1, "Allies": 1}, [])
    assert tally(read("Orcs / Scout", rules)) == {"Scout": 1}


def test_detachments_can_be_called_so(starter_games):
    text = "Tactical Detachment (275 pts)\nDevastater Detachment (250 pts)\nSquat Train (500 pts)"
    report = report_of(text, list(starter_games.values()))
    assert [f.name for f in report.detachments] == ["Tactical", "Devastator"]
    assert "Squat Train" in units(report)


def test_text_for_a_given_game_is_never_refused():
    review = read_text("10 Elves\n5 Dwarves\nWagon", [ORCS])
    assert [warning.code for warning in review.warnings] == ["faction-unknown"]
    assert units(evaluate(review.army, ORCS)) == ["Elves", "Dwarves", "Wagon"]


REGIMENTS = game(
    *map(category, ("Setup", "Hero", "Troops")),
    force(
        "Army",
        has("Setup"),
        force("Auxiliaries", has("Troops")),
        force("Regiment", has("Hero", *between(1, 1)), has("Troops"), limit("max", 3, "self")),
    ),
    model("Seer", has("Hero", primary=True), pts=100),
    unit(
        "Rats",
        has("Troops", primary=True),
        model("Rat", *between(10, 10), entry("Claws"), entry("Champion"), entry("Drum")),
        pts=150,
    ),
)


@pytest.mark.parametrize(
    ("line", "sizes"),
    [
        ("2x Rats (300)", [10, 10]),
        ("2x Rats", [10, 10]),
        ("2x Rats (150)", [2]),
        ("2 Rats", [2]),
        ("10x Rats (150)", [10]),
    ],
)
def test_a_number_that_cannot_be_a_size_counts_units(line, sizes):
    assert list(map(size, read(f"Orcs / {line}", REGIMENTS).units)) == sizes


def test_units_with_no_heading_get_child_detachments():
    report = read("Orcs / Seer / 3x Rats / Seer / Rats", REGIMENTS)
    for each in (report, report_of(write_text(report, "wtc"), [REGIMENTS])):
        assert each.problems == []
    assert [(f.name, [u.name for u in f.children]) for f in report.detachments[1:]] == [
        ("Regiment", ["Seer", "Rats", "Rats"]),
        ("Regiment", ["Seer", "Rats", "Rats"]),
    ]


def test_wtc_text_gives_each_model_its_own_wargear():
    report = read("Orcs / Rats (150) / • 10x Rat /   • 10x Claws, 1x Champion, 1x Drum", REGIMENTS)
    text = write_text(report, "wtc")
    assert text.splitlines()[-2:] == ["• 9x Rat: 9 with Claws", "• 1x Rat: Claws, Champion, Drum"]
    assert tally(report_of(text, [REGIMENTS])) == tally(report)


def test_wtc_text_adds_up_separate_picks_before_it_shares_them():
    drone = entry("Drone", entry("Carbine", *between(1, 1)))
    rules = game(unit("Suits", model("Suit", *between(2, 2), drone), pts=90))
    report = read("Orcs / Suits (90) / • 2x Suit: 2 with Carbine", rules)
    assert write_text(report, "wtc").splitlines()[-1] == "• 2x Suit: 2 with Carbine"


def test_a_move_keeps_the_size_and_the_plan():
    old, new = (
        game(unit("Guards", model(name, *between(10, 30), pts=5), entry("Shield")))
        for name in ("Models", "Guard")
    )
    army = read("Orcs / 25 Guards, Shield", old).army
    army = replace(
        army,
        battle_plan=BattlePlan(
            deployments={army.detachments[0].picks[0].ref: Deployment(rolls=(4,))}
        ),
    )
    report = evaluate(move_list(army, old, new).army, new)
    assert (size(report.units[0]), report.problems) == (25, [])
    assert (report.army.battle_plan, [report.units[0].ref]) == (
        army.battle_plan,
        list(army.battle_plan.deployments),
    )


def test_a_text_of_mostly_unknown_lines_is_refused(starter_games):
    text = "Vermin Swarm\n" + "".join(f"Gizmo mark {n} (10 points)\n" for n in range(102))
    with pytest.raises(InputError, match="More than 100 lines match nothing in Vermin Swarm"):
        read_text(text, [starter_games["vermin"]])
