"""Lists written by hand."""

import json

import pytest

from rules.formats.list_file import read_list
from tests.rules.xml_games import (
    band,
    between,
    category,
    contents,
    entry,
    force,
    game,
    group,
    has,
    limit,
    model,
    modifier,
    said,
    unit,
    when,
)
from tests.starter.lists import codes, pick


def load(rules, *units, **more):
    content = {"detachments": [pick("Band", units=units)], **more}
    return read_list(json.dumps(content).encode(), lambda *_: rules)


def test_names_match_whatever_their_case_spacing_and_typography(chaos_list):
    report = chaos_list(pick(" chaos  LORD", "markofnurgle", "Nurgle\u2019s\u00a0Rot"))
    assert (report.points, said(report, "unknown-name")) == (80, [])


def test_items_have_refs_by_position_and_the_points_under_them(epic_list):
    report = epic_list(pick("Scout", ref="eyes", units=["Hunter"]), pick("Bike", units=["Hunter"]))
    assert [tuple(item.values()) for item in report.as_json()["items"]] == [
        ("eyes", "Scout", 225),
        ("u1", "Hunter", 75),
        ("d2", "Bike", 225),
        ("u2", "Hunter", 75),
    ]


def test_a_given_ref_wins_over_one_by_position(epic_list):
    assert [f.ref for f in epic_list(pick("Scout", ref="d2"), "Bike").detachments] == ["d2", "d2b"]


def test_an_added_unit_never_takes_a_ref_that_the_file_names_in_vain():
    rules = game(unit("Boss"), unit("Banner", limit("min", 1)))
    assert codes(band(rules, pick("Boss", joins="u2"))) == ["unknown-name"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (pick("Havocs"), {"Havoc": 5}),
        (pick("Havocs", size=8), {"Havoc": 8}),
        (pick("Havocs", size="8"), {"Havoc": 8}),
        (pick("Havocs", size=8.0, joins=None), {"Havoc": 8}),
        (pick("Havocs", "Havoc", size=8), {"Havoc": 8}),
        (pick("Havocs", size=8, count=2), {"Havoc": 16}),
        (pick("Havocs", "Aspiring Champion"), {"Havoc": 4, "Aspiring Champion": 1}),
        (pick("Havocs", "Aspiring Champion", size=8), {"Havoc": 7, "Aspiring Champion": 1}),
        (pick("Havocs", pick("Aspiring Champion", count=0)), {"Havoc": 5}),
        (pick("Havocs", pick("Havoc", count=3)), {"Havoc": 3}),
        (pick("Chaos Lord", size=1), {"Exalted Champion": 1}),
        (pick("Chaos Lord", "Exalted Champion"), {"Exalted Champion": 1}),
        (pick("Chaos Lord", "Mighty Champion"), {"Mighty Champion": 1}),
    ],
)
def test_what_is_left_out_takes_its_default(chaos_list, written, expected):
    assert contents(chaos_list(written).units[0]) == expected


def test_an_option_in_a_subgroup_displaces_a_starting_option():
    arms = group(
        "Arms", entry("Axe", defaultAmount=1), group("Relics", entry("Maul")), limit("max", 1)
    )
    report = band(game(unit("Boss", arms)), "Boss", pick("Boss", "Maul"))
    assert list(map(contents, report.units)) == [{"Axe": 1}, {"Maul": 1}]


def test_a_choice_without_a_default_is_left_to_the_player():
    rules = game(unit("Boss", group("Arms", entry("Axe"), entry("Maul"), *between(1, 1))))
    assert codes(band(rules, "Boss")) == ["too-few"]


def test_a_size_that_the_models_contradict_is_reported(chaos_list):
    message = "Havocs has 7 models, but the list gives its size as 9. Set its size to 7."
    report = chaos_list(pick("Havocs", pick("Havoc", count=7), size=9))
    assert said(report, "too-many") == [("too-many", ["u1"], message)]


def twins(*first):
    return game(
        force("Band", has("Elite"), has("Core")),
        category("Elite"),
        category("Core"),
        unit("Mob", has("Elite", primary=True), *first, id="elite", pts=2),
        unit("Mob", has("Core", primary=True), model("Drummer"), id="core", pts=1),
        unit("Boss"),
    )


def test_among_namesakes_the_available_one_wins_wherever_the_reason_stands():
    rules = twins(modifier("set", "hidden", True, when("atLeast", 1, "Boss")))
    lists = (["Mob"], ["Boss", "Mob"], ["Mob", "Boss"])
    assert [band(rules, *units).points for units in lists] == [2, 1, 1]


def test_slot_options_and_room_decide_between_namesakes():
    assert band(twins(), pick("Mob", slot="core")).points == 1
    assert band(twins(), pick("Mob", "Drummer")).points == 1
    assert [mob.points for mob in band(twins(limit("max", 1)), "Mob", "Mob").units] == [2, 1]


def test_a_slot_that_fits_no_namesake_gives_a_warning():
    [warning] = load(twins(), pick("Mob", slot="Heavy")).warnings
    assert (warning.code, warning.refs) == ("slot-ignored", ["u1"])
    assert warning.message == "Mob is in Elite, not “Heavy”. Correct its slot."
    assert not load(twins(), pick("Mob", slot="Elite")).warnings


@pytest.mark.parametrize(
    ("written", "points", "hint"),
    [
        (pick("Havoks", "Lascannon", size=9), 0, "counts for nothing. Did you mean Havocs?"),
        (pick("Havocs", "Lascanon"), 75, "Did you mean Lascannon?"),
        (pick("Havocs", "Power Fist"), 75, "Put it in the options of Aspiring Champion."),
        (pick("Predator", "Turret"), 100, "a group: name Autocannon or Twin-linked Lascannon."),
        (pick("Horrors", "Zzz"), 75, "The choices are Horror."),
    ],
)
def test_an_unknown_name_costs_nothing_and_says_what_was_meant(chaos_list, written, points, hint):
    report = chaos_list(written)
    [(_, refs, message)] = said(report, "unknown-name")
    assert (report.points, refs) == (points, ["u1"])
    assert hint in message


def test_an_unknown_detachment_keeps_its_units(epic_list):
    report = epic_list(pick("Tacticle", units=["Hunter"]))
    assert report.points == 75
    assert said(report)[0][2].endswith("only its units are counted. Did you mean Tactical?")


def test_an_empty_list_is_read(epic_list):
    assert epic_list().as_json() == {
        "legal": True,
        "verdict": "legal",
        "points": 0,
        "costs": {"pts": 0},
        "problems": [],
        "items": [],
    }


def test_a_release_that_is_not_here_gives_a_warning():
    [warning] = load(game(), release="gone").warnings
    assert (warning.code, warning.severity) == ("release-missing", "warning")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_as_editors_save_it(encoding):
    assert read_list('{"name": "Khârn"}'.encode(encoding), lambda *_: game()).army.name == "Khârn"
