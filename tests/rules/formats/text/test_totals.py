"""A unit is read by what its lines add up to, and a list that breaks a rule stays illegal."""

import re

import pytest

from rules.formats.text import read_text
from rules.formats.text.match import units
from rules.tree.sizes import size
from rules.tree.verdict import Verdict
from tests.rules.formats.text.test_reading import APP, ORCS, choice, gear, line_of, report_of, tally
from tests.rules.xml_games import between, entry, game, group, limit, model, unit

RIDERS = game(
    unit(
        "Riders",
        model("Rider Chief", *between(1, 1), choice("Arm", "Pistol", "Gun", default="Pistol")),
        group(
            "Ranks",
            *between(2, 5),
            model("Rider", *gear("Pistol"), pts=20),
            model("Rider w/ gun", limit("max", 2), *gear("Gun"), pts=20),
            default="Rider",
        ),
        pts=20,
    ),
    model("Carrier", *gear("Gun"), group("Mount", entry("Gun", id="second", pts=10)), pts=70),
    unit(
        "Archers",
        model("Archer", *between(10, 30), entry("Longbow", limit("max", 1), pts=1), pts=5),
    ),
    unit(
        "Walkers",
        group(
            "Kinds",
            *between(1, 3),
            model("Walker (Cannon)", pts=40),
            model("Walker (Lance)", pts=50),
            default="Walker (Cannon)",
        ),
    ),
)


def read(text, rules=RIDERS):
    return report_of("Orcs\n" + text.replace(" / ", "\n"), [rules])


def owners(report, name):
    return sorted((n.parent.name, n.number) for n in report.tree.picks if n.name == name)


def test_lost_indents_make_no_difference():
    assert tally(report_of(re.sub(r"(?m)^ +", "", APP))) == tally(report_of(APP))


def test_a_squads_guns_stay_off_its_chief_and_it_keeps_its_size():
    report = read("Riders (60 pts) / • 1x Rider Chief / • 1x Pistol / • 2x Rider / • 2x Gun")
    assert (size(report.units[0]), report.verdict) == (3, Verdict.LEGAL)
    assert owners(report, "Gun") == [("Rider w/ gun", 2)]


@pytest.mark.parametrize(("guns", "points"), [(1, 70), (2, 80)])
def test_a_fixed_gun_leaves_the_optional_mount_empty(guns, points):
    assert read(f"Carrier / • {guns}x Gun").points == points


def test_an_option_with_no_count_arms_the_whole_unit():
    report = read("20 Archers, Longbow")
    assert (tally(report)["Longbow"], report.points) == (20, 120)


def test_a_model_that_is_named_for_its_weapon_stands_for_no_other():
    assert read("2x Walkers: 2x Walker (Lance)").points == 100


def test_a_stated_price_chooses_among_readings_and_the_datas_price_counts():
    assert size(read("Riders (120 pts)").units[0]) == 6
    report = read("Riders (55 pts) / • 1x Rider Chief / • 2x Rider")
    assert (report.points, [p.code for p in report.problems]) == (60, ["price-differs"])


@pytest.mark.parametrize(
    "text",
    [
        "Riders (120 pts) / • 1x Rider Chief / • 6x Rider / • 6x Pistol",
        "Archers / • 5x Archer",
        "4x Walkers (160 pts)",
        "Riders (100 pts) / • 1x Rider Chief / • 1x Gun / • 4x Rider / • 3x Gun / • 1x Pistol",
        "Riders (60 pts) / • 1x Rider Chief / • 1x Gun / • 1x Pistol / • 2x Rider / • 4x Pistol",
    ],
)
def test_a_unit_that_breaks_a_rule_is_illegal_whatever_its_price_says(text):
    assert read(text).verdict is Verdict.ILLEGAL


def test_a_search_that_runs_out_of_steps_marks_its_unit_as_guessed(monkeypatch):
    monkeypatch.setattr(units, "MAX_STEPS", 5)
    review = read_text(APP, [ORCS])
    assert line_of(review, "Raiders (69 points)").status == "guessed"
    assert "name-guessed" in {warning.code for warning in review.warnings}


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", "*proxied with an older model"),
        ("", "* Proxied with older models"),
        ("", "Good luck, and see you on Saturday!"),
        ("", "Cheers"),
        ("Spring Open, round 3", ""),
        ("Team: The Night Shift", ""),
    ],
)
def test_a_line_that_is_plainly_no_pick_is_a_note(above, below):
    text = f"{above}\n" + APP.replace("Exported", f"{below}\n\nExported")
    review = read_text(text, [ORCS])
    assert line_of(review, above or below.removeprefix("* ")).status == "note"
    assert (review.army.name, review.warnings) == ("Night raid", [])
    assert tally(report_of(text)) == tally(report_of(APP))


@pytest.mark.parametrize("line", ["Trolls (70 points)", "3x Trolls", "3 Trolls"])
def test_a_line_with_a_price_or_a_count_is_never_a_note(line):
    report = report_of(APP.replace("Exported", f"{line}\n\nExported"))
    assert [node.name for node in report.tree.picks if not node.known] == ["Trolls"]


def test_a_priced_unit_that_the_data_lacks_keeps_options_that_the_unit_above_could_have():
    report = read("69 - 7 Raiders / 70 - Trolls, Banner", ORCS)
    assert owners(report, "Banner") == [("Trolls", 1)]


@pytest.mark.parametrize("number", ["2000", "2,000", "2.000", "2 000", "2\u202f000"])
@pytest.mark.parametrize("line", ["Points limit: {}", "Mine 70/{} pts", "Big game ({} points)"])
def test_a_stated_limit_is_the_lists_however_it_is_written(line, number):
    assert report_of(f"{line.format(number)}\nOrcs\nCarrier (70 pts)", [RIDERS]).limit == 2000


def with_line(line):
    return APP.replace("Wagon (50", f"{line}\n\nWagon (50")


@pytest.mark.parametrize(
    "line",
    [
        "*Trolls (50 points)*",
        "*2x Laser",
        "Note: Trolls (380 points)",
        "Built with Malice (200 points)",
        "Trolls 50pts warlord",
        "Wounds of Doom (200)",
        "Wagonn",
        "Enhancement: Laser (+15 pts)",
        "Warboss (100 points) - 2x Laser",
        "5x Raiders (40 pts): 5x Laser",
        "5x Raiders (40 pts): 5 with Laser",
        "Raiders (40 pts)\n• 1x Troll\n• 1x Knife\n• 4x Raider",
        "CHARACTERS\nTroll Shrine",
    ],
)
def test_a_pick_that_was_not_read_never_leaves_the_list_legal(line):
    assert report_of(with_line(line)).verdict is not Verdict.LEGAL


@pytest.mark.parametrize(
    "title",
    ["#1 list", "*Mine*", "Made with love", "Army: Mine", "2026 - GT", "GT 2", "Warboss"],
)
def test_any_title_gives_its_limit(title):
    report = report_of(f"{title} 170/150 pts\nOrcs\nWarboss (100)\nWagon (50)")
    assert (report.army.name, report.limit, report.points) == (title.strip("*"), 150, 150)


@pytest.mark.parametrize(
    "header",
    ["Factions used: Orcs\n", "Warboss: Sam", "".join(f"Round {n}: won\n" for n in range(12))],
)
def test_an_events_header_changes_nothing(header):
    report = report_of(f"{header}\n{APP}")
    assert (report.army.name, report.problems) == ("Night raid", [])
    assert tally(report) == tally(report_of(APP))


@pytest.mark.parametrize("bullet", ["", "*", "⁃ "])
def test_other_bullets_make_no_difference(bullet):
    assert tally(report_of(re.sub(r"(?m)^ +(?:• )?", bullet, APP))) == tally(report_of(APP))


def test_an_enhancement_that_only_the_header_names_is_taken():
    header = "+ FACTION: Orcs\n+ ENHANCEMENT: Skull Crown (on Char1: Warboss)\n+++\n"
    assert report_of(f"{header}Char1: 1x Warboss (115 pts)").points == 115


def test_a_long_run_of_units_under_one_is_read():
    assert len(read("Carrier (70 pts)" + " / • Carrier 70 pts" * 1100).units) == 1101
