import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.editing import arranging
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export
from rules.formats.text import move_list, read_text
from rules.formats.text.review import LEAVE_UNMATCHED
from rules.formats.text.write import write_text
from tests.rules.xml_games import between, entry, force, game, group, limit, model, unit


def gear(*names):
    return [entry(name, *between(1, 1)) for name in names]


def choice(name, *options, **more):
    return group(name, *between(1, 1), *(entry(option) for option in options), **more)


ORCS = game(
    force("Warband", force("Mob")),
    entry("Tactic", choice("Tactics", "Ambush", "Stampede")),
    entry(
        "Battle Size",
        limit("min", 1, "force"),
        choice("Sizes", "1. Raid (500 Point limit)", "2. War (900 Point limit)"),
    ),
    model(
        "Warboss",
        choice("Weapon", "Melee: Club", "Melee: Great Axe", default="Melee: Club"),
        entry("Warlord", limit("max", 1)),
        group("Relics", limit("max", 1), entry("Relic: Skull Crown (on foot)", pts=15)),
        pts=100,
    ),
    model("Gorm, the Old", pts=120),
    unit(
        "Raiders",
        model("Raider Chief", *between(1, 1), choice("Arm", "Knife", "Whip", default="Knife")),
        group(
            "4-9 Raiders",
            *between(4, 9),
            model("Raider", *gear("Knife", "Sling"), pts=10),
            model("Raider w/ torch", limit("max", 2), *gear("Knife", "Torch"), pts=12),
            default="Raider",
        ),
        entry("Banner", limit("max", 1), pts=5),
    ),
    model(
        "Wagon",
        group("Guns", *between(1, 1), entry("2 bolters", entry("Bolter", *between(2, 2)))),
        pts=50,
    ),
)

APP = """Night raid (236 points)

Orcs
Raid (500 points)
Ambush

CHARACTERS

Warboss (115 points)
  • Warlord
  • 1x Great axe
  • Enhancement: Skull Crown

OTHER DATASHEETS

Raiders (69 points)
  • 1x Raider Chief
    • 1x Whip
      1x Banner
  • 6x Raider
    • 6x Knife
      4x Sling
      2x Torch

Wagon (50 points)
  • 2x Bolter

Exported with App Version: v1"""
MARKDOWN = """Orcs - Night raid - [234 pts]

# ++ Warband ++ [234 pts]
## Configuration
Battle Size: Raid (500 Point limit)
Tactic: Ambush

## Character [115 pts]
Warboss [115 pts]: Warlord, Great axe, Skull Crown
Raiders [69 pts]:
• 1x Raider Chief: Whip, Banner
• 4x Raider: Knife, Sling
• 2x Raider w/ torch: Knife, Torch
Wagon [50 pts]: 2 bolters (2x Bolter)"""
HEADER = """++++++++
+ FACTION KEYWORD: Greenskins - Orcs
+ DETACHMENT: Ambush
+ TOTAL ARMY POINTS: 234pts
+ WARLORD: Char1: Warboss
++++++++
"""
WTC = f"""{HEADER}
Char1: 1x Warboss (115 pts)
1 with Great axe
Enhancement: Skull Crown (+15 pts)

7x Raiders (69 pts)
• 1x Raider Chief
    1 with Whip
      • Banner, Raider
• 6x Raider
    4 with Knife, Sling
    2 with Knife, Torch

1x Wagon (50 pts)
1 with 2x Bolter"""
COMPACT = f"""{HEADER}
Char1: 1x Warboss (115 pts): Warlord, Great axe
Enhancement: Skull Crown (+15 pts)
7x Raiders (69 pts): Banner
• 1x Raider Chief: Whip
• 6x Raider: 4 with Knife, Sling, 2 with Knife, Torch
1x Wagon (50 pts): 2x Bolter"""
EVENT = """Orcs
0 - Tactic, Ambush
115 - Warboss, Warlord, Great Axe (Skull Crown)
69 - 7 Raiders, Whip and Banner, 2x Raider w/ torch
50 - Wagon
234"""
STYLES = [APP, MARKDOWN, WTC, COMPACT, EVENT]


def report_of(text, games=(ORCS,), **more):
    review = read_text(text, games, **more)
    return evaluate(review.army, review.game)


def tally(report):
    counts = {}
    for node in report.tree.picks:
        counts[node.name] = counts.get(node.name, 0) + node.number
    return counts


def line_of(review, text):
    return next(line for line in review.lines if line.text == text)


@pytest.mark.parametrize("text", STYLES)
def test_each_style_gives_the_same_list(text):
    report = report_of(text)
    assert (report.points, report.problems) == (234, [])
    ones = "Tactic, Ambush, Battle Size, 1. Raid (500 Point limit), Warboss, Warlord, Raiders, "
    ones += "Melee: Great Axe, Relic: Skull Crown (on foot), Raider Chief, Whip, Banner, Wagon"
    assert tally(report) == dict.fromkeys(ones.split(", "), 1) | {
        "2 bolters": 1,
        "Bolter": 2,
        "Raider": 4,
        "Raider w/ torch": 2,
        "Knife": 6,
        "Sling": 4,
        "Torch": 2,
    }


@pytest.mark.parametrize("text", STYLES)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "> " + text.replace("\n", "\n> "),
        lambda text: f"```text\n{text}\n```",
        lambda text: f"For Saturday, round 2\n\n{text}",
        lambda text: text.replace("Warboss", "\x1b[32mWarboss\x1b[0m"),
        str.upper,
        str.lower,
    ],
)
def test_text_as_people_have_it(text, change):
    assert tally(report_of(change(text))) == tally(report_of(text))


@pytest.mark.parametrize("text", STYLES)
def test_every_line_is_in_the_review(text):
    lines = read_text(text, [ORCS]).lines
    written = {number for number, line in enumerate(text.split("\n"), 1) if line}
    assert {line.number for line in lines} == written
    assert len({line.id for line in lines}) == len(lines)


def test_our_own_text_can_be_quoted():
    report = report_of(APP)
    quoted = "".join(f"> {line}\n" for line in write_text(report).splitlines())
    assert tally(report_of(quoted)) == tally(report)


def test_the_title_and_the_limit_are_kept():
    report = report_of(APP)
    assert (report.army.name, report.limit) == ("Night raid", 500)


@pytest.mark.parametrize(("first", "title", "units"), [("Warboss", "", 3), ("Patrol", "Patrol", 2)])
def test_a_dear_first_line_is_the_title_unless_it_is_a_unit(first, title, units):
    report = report_of(f"{first} (100 points)\nRaiders (40 points)\nWagon (50 points)")
    assert (report.army.name, sum(unit.points > 0 for unit in report.units)) == (title, units)


def test_numbered_headings_are_child_detachments():
    text = "Orcs\nTactic - Ambush\nDrops: 2\nMob 1\nWarboss (100)\nRaiders (40)\nMob 2\nWagon (50)"
    detachments = [
        (f.name, [u.name for u in f.children if u.points]) for f in report_of(text).detachments
    ]
    assert detachments[1:] == [("Mob", ["Warboss", "Raiders"]), ("Mob", ["Wagon"])]


def test_a_plain_list_finds_its_built_in_game(starter_games):
    text = "My daemons\n- 10 Bloodletters\n- 2x Bloodthirster\n- 8 plaguebearer"
    report = report_of(text, list(starter_games.values()))
    assert report.game is starter_games["chaos"]
    assert report.army.name == "My daemons"
    assert (tally(report)["Bloodletter"], tally(report)["Bloodthirster"]) == (10, 2)


def test_a_faction_line_is_not_its_namesake_unit(starter_games):
    report = report_of("Chaos Space Marines\n8 Bloodletters", [starter_games["chaos"]])
    assert [unit.name for unit in report.units] == ["Bloodletters"]


@pytest.mark.parametrize(
    ("written", "status", "name"),
    [
        ("120 - Gorm, the Old", "matched", "Gorm, the Old"),
        ("40 - Raider", "matched", "Raiders"),
        ("45 - Raider", "guessed", "Raiders"),
        ("100 - Warbuss", "guessed", "Warboss"),
        ("100 - Warboss Grim", "not-found", None),
        ("40 - Riders of Gorm", "not-found", None),
        ("50 - Dragon", "not-found", None),
    ],
)
def test_only_another_spelling_is_guessed(written, status, name):
    line = line_of(read_text(f"Orcs\n50 - Wagon\n{written}", [ORCS]), written)
    assert (line.status, line.match and line.match.name) == (status, name)


def test_what_is_not_found_stays_on_the_list():
    report = report_of("Orcs\n100 - Warboss, Laser\n70 - 3 Trolls, Rocks")
    unknown = [p.nodes[0].name for p in report.problems if p.code == "unknown-name"]
    assert {"Laser", "Trolls"} <= set(unknown)
    assert "Rocks" in tally(report)


def test_a_choice_picks_a_candidate_or_refuses_a_match():
    text = "Orcs\n100 - Warboss Grim, Axe\n50 - Wagon"
    boss = line_of(read_text(text, [ORCS]), "100 - Warboss Grim, Axe")
    choices = {boss.id: boss.candidates[0].key}
    second = read_text(text, [ORCS], choices=choices)
    axe = line_of(second, "Axe")
    choices |= {axe.id: axe.candidates[0].key, line_of(second, "50 - Wagon").id: LEAVE_UNMATCHED}
    report = report_of(text, choices=choices)
    assert {"Warboss", "Melee: Great Axe"} <= tally(report).keys()
    assert [node.name for node in report.tree.picks if not node.known] == ["Wagon"]


def test_both_prices_are_shown():
    (warning,) = read_text("Orcs\n90 - Warboss\n50 - Wagon", [ORCS]).warnings
    assert warning.message == "Warboss costs 100 in the data and 90 in the text."


def test_prices_tell_editions_apart():
    old, new = (game(model("Warboss", pts=price)) for price in (80, 100))
    review = read_text("Orcs\n100 - Warboss", [old, new])
    assert review.game is new


def test_a_missing_game_is_named(starter_games):
    with pytest.raises(InputError, match=r"Warhammer 40,000.*import-data"):
        read_text(WTC, list(starter_games.values()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no text"),
        ("x" * 600_000, "characters"),
        ("Wagon " * 500, "Line 1"),
        ("Wagon\n" * 3_000, "names"),
        ("Wagon, " + "a (" * 30 + ")" * 30, "nest"),
        ("".join(f"{' ' * n}• Wagon\n" for n in range(30)), "nest"),
        ("99999 Raiders", "count"),
    ],
    ids=range(7),
)
def test_limits_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text, [ORCS])


PIECES = [
    "\n",
    "\n  • ",
    "\n    ",
    ", ",
    ": ",
    " (",
    ")",
    "0x ",
    "2x ",
    "3 with ",
    "0 ",
    " (5 pts)",
]
PIECES += ["Raiders", "Raider", "Torch", "Bolter", "Wagon", "Mob", "Ambush", "Orcs", " and ", " | "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_is_read_or_refused_alike_each_time(pieces):
    text = "".join(pieces)
    try:
        review = read_text(text, [ORCS], "Orcs")
    except InputError:
        return
    report = evaluate(review.army, ORCS)
    again = evaluate(read_text(export(report, "txt").decode(), [ORCS]).army, ORCS)
    assert again.points == report.points
    assert read_text(text, [ORCS], "Orcs").army == review.army


def test_a_move_within_one_edition_changes_nothing():
    army = read_text(APP, [ORCS]).army
    assert move_list(army, ORCS, ORCS).army == army


def test_a_move_goes_by_id_then_by_name_and_keeps_what_was_written():
    army = read_text("Orcs\n100 - Warboss, Great Axe\n50 - Wagon\n40 - 6 Raiders", [ORCS]).army
    boss, wagon, raiders = (pick.ref for pick in army.detachments[0].picks[:3])
    army = arranging.annotate(arranging.rename(army, boss, "Grim"), wagon, "Red")
    army = arranging.relate(army, "joins", boss, raiders)
    later = game(
        force("Warband"),
        model("Chief", entry("Great Axe"), id="Warboss", pts=90),
        unit("Raider", model("Models", *between(5, 20), pts=8), id="new"),
    )
    moved = move_list(army, ORCS, later).army
    picks = moved.detachments[0].picks
    assert [(p.name, p.label, p.notes) for p in picks[:3]] == [
        ("Chief", "Grim", ""),
        ("Wagon", "", "Red"),
        ("Raider", "", ""),
    ]
    assert (picks[1].key, moved.relations) == ("", army.relations)
    assert evaluate(moved, later).points == 90 + 6 * 8
