"""What New Recruit adds to BattleScribe's format."""

import pytest

from rules.editing.picking import set_option
from rules.evaluation.evaluator import evaluate
from rules.tree.profiles import readings
from rules.tree.sizes import size
from tests.rules.xml_games import (
    Tag,
    band,
    category,
    conditions,
    contents,
    cost,
    entry,
    force,
    game,
    has,
    limit,
    model,
    modifier,
    per,
    profile,
    rule,
    said,
    shared,
    shown,
    unit,
    when,
)
from tests.starter.lists import check, codes, pick


@pytest.mark.parametrize(
    ("scope", "found"),
    [
        ("root-entry", "Mob"),
        ("unit", "Mob"),
        ("model", "Boy"),
        ("model-or-unit", "Boy"),
        ("upgrade", "Gun"),
        ("upgrade-self", "Sight"),
        ("Boy", "Boy"),
        ("Sight", "Sight"),
    ],
)
def test_a_scope_is_the_nearest_such_node(scope, found):
    def is_scope(name):
        sight = entry("Sight", modifier("set", "pts", 1, when("instanceOf", 1, name, scope)))
        rules = game(unit("Mob", model("Boy", entry("Gun", sight))))
        return band(rules, pick("Mob", pick("Boy", pick("Gun", "Sight")))).points

    assert list(filter(is_scope, ["Mob", "Boy", "Gun", "Sight"])) == [found]


@pytest.mark.parametrize("severity", ["error", "warning", "info"])
def test_an_authors_message(severity):
    rules = game(unit("Boss", modifier("add", severity, "Too proud", when("atLeast", 2, "Boss"))))
    assert not said(band(rules, "Boss"))
    report = band(rules, "Boss", "Boss")
    assert said(report) == [("data-rule", ["u1", "u2"], "Boss: Too proud")]
    assert report.legal is (severity != "error")


@pytest.mark.parametrize(
    ("kind", "value", "once", "thrice"),
    [
        ("multiply", 2, 24, 72),
        ("divide", 2, 6, 2),
        ("divide", 0, 12, 12),
        ("modulo", 5, 2, 2),
        ("power", 2, 144, 12**6),
        ("cumulative-add", 2, 14, 18),
        ("cumulative-multiply", 2, 24, 96),
        ("cumulative-power", 2, 144, 12**8),
        ("cumulative-power", 64, 10**18, 10**18),
        ("power", -64, 0, 0),
        ("floor", 20, 20, 20),
        ("floor", 5, 12, 12),
        ("ceil", 5, 5, 5),
    ],
)
def test_arithmetic(kind, value, once, thrice):
    rules = game(
        unit("Boss", modifier(kind, "pts", value, per("Axe", "self")), entry("Axe"), pts=12)
    )
    prices = [band(rules, pick("Boss", pick("Axe", count=n))).points for n in (0, 1, 3)]
    assert prices == [12, once, thrice]


def test_modifiers_run_in_steps_whatever_their_order():
    steps = [("cumulative-add", 1), ("ceil", 20), ("multiply", 3), ("set", 10)]
    boss = unit("Boss", *(modifier(kind, "pts", value) for kind, value in steps))
    assert band(game(boss), "Boss").points == 21


@pytest.mark.parametrize(
    ("edit", "name"),
    [
        (modifier("prepend", "name", "Big"), "Big Gun D6+3"),
        (modifier("append", "name", "old", join=", "), "Gun D6+3, old"),
        (modifier("replace", "name", "Bow", arg="Gun"), "Bow D6+3"),
        (modifier("increment", "name", 1, position=2), "Gun D6+4"),
        (modifier("increment", "name", 1, position=9), "Gun D6+3"),
    ],
)
def test_text_edits(edit, name):
    assert band(game(unit("Gun D6+3", edit)), "Gun D6+3").units[0].name == name


@pytest.mark.parametrize(
    ("affects", "changed"),
    [
        ("self", ["Mob"]),
        ("entries", ["Boy", "Flag"]),
        ("self.entries.recursive", ["Mob", "Boy", "Axe", "Flag"]),
        ("entries.recursive.Sharp", ["Axe"]),
    ],
)
def test_a_modifier_reaches_other_nodes(affects, changed):
    flag = entry("Flag", modifier("increment", "pts", 1, scope="unit", affects=affects))
    rules = game(unit("Mob", model("Boy", entry("Axe", has("Sharp"))), flag))
    report = band(rules, pick("Mob", pick("Boy", "Axe"), "Flag"), pick("Mob", "Boy"))
    assert [node.name for node in report.tree.picks if node.own_points] == changed


def test_a_modifier_reaches_profiles_of_one_type():
    profiles = [Tag("profile", id=kind, name="Plain", typeName=kind) for kind in ("Body", "Gun")]
    flag = entry("Flag", modifier("set", "name", "Proud", scope="unit", affects="profiles.Body"))
    report = band(game(unit("Mob", flag, *profiles)), pick("Mob", "Flag"), "Mob")
    names = [[reading.name for reading in readings(mob)] for mob in report.units]
    assert names == [["Proud", "Plain"], ["Plain", "Plain"]]


@pytest.mark.parametrize(
    ("kind", "value", "prices"), [("atLeast", 2, [0, 0, 5, 5]), ("always", 1, [0, 5, 10, 15])]
)
def test_a_local_group_counts_earlier_copies(kind, value, prices):
    tests = when("before"), when("instanceOf", 1, "Mob", "self")
    repeats = int(kind == "always")
    earlier = Tag(
        "localConditionGroup", *tests, type=kind, value=value, scope="force", repeats=repeats
    )
    report = band(game(unit("Mob", modifier("increment", "pts", 5, earlier))), *["Mob"] * 4)
    assert [mob.points for mob in report.units] == prices


YES, NO = when("always"), when("never")
MOBS, BOSSES = when("atLeast", 0, "Mob"), when("atLeast", 0, "Boss")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (YES, True),
        (NO, False),
        (conditions("not", YES, NO), True),
        (conditions("not", YES, YES), False),
        (conditions("count", YES, YES, NO, min=2, max=2), True),
        (conditions("count", YES, YES, YES, min=2, max=2), False),
        (conditions("count", YES, NO, min=2), False),
        (conditions("greater", MOBS, BOSSES), True),
        (conditions("less", MOBS, BOSSES), False),
        (conditions("equal", MOBS, conditions("add", BOSSES, BOSSES)), True),
        (conditions("subtract", MOBS, BOSSES, BOSSES), False),
    ],
)
def test_conditions(condition, holds):
    rules = game(unit("Boss", modifier("set", "pts", 1, condition)), unit("Mob"))
    assert band(rules, "Boss", "Mob", "Mob").points == holds


@pytest.mark.parametrize(("axes", "expected"), [(1, ["too-few"]), (2, []), (3, ["too-many"])])
def test_exactly(axes, expected):
    rules = game(unit("Boss", entry("Axe", limit("exactly", 2))))
    assert codes(band(rules, pick("Boss", pick("Axe", count=axes)))) == expected


@pytest.mark.parametrize("negative", [True, False])
def test_minus_one_is_no_limit_unless_marked_negative(negative):
    rules = game(unit("Boss", limit("max", -1, negative=negative)))
    assert band(rules, "Boss").legal is not negative


def test_a_limit_in_the_authors_words():
    rules = game(unit("Boss", limit("max", 1, message="Only {value} {this}, not {current}. {odd}")))
    assert said(band(rules, "Boss", "Boss"))[0][2] == "Only 1 Boss, not 2. {odd}"


@pytest.mark.parametrize(("automatic", "left"), [(True, 1), (False, 2)])
def test_an_automatic_limit_adjusts_the_count(automatic, left):
    fewer = modifier("set", "max", 1, when("atLeast", 1, "Shield", "parent"))
    axe = entry("Axe", limit("max", 2, automatic=automatic), fewer)
    rules = game(unit("Boss", axe, entry("Shield")))
    army = band(rules, pick("Boss", pick("Axe", count=2))).army
    assert (
        contents(evaluate(set_option(army, rules, "u1", "Shield", 1), rules).units[0])["Axe"]
        == left
    )


def test_a_default_amount_is_a_starting_count():
    rules = game(unit("Mob", model("Boy", defaultAmount=7)))
    assert [size(mob) for mob in band(rules, "Mob", pick("Mob", size=3)).units] == [7, 3]


def test_sort_index_orders_options():
    rules = game(unit("Boss", entry("C"), entry("B", sortIndex=2), entry("A", sortIndex=1)))
    assert [offer.name for offer in band(rules, "Boss").units[0].menu.items] == ["A", "B", "C"]


def test_a_linked_detachment_has_the_links_price():
    wing = Tag("forceEntryLink", Tag("cost", typeId="pts", value=7), id="hired", targetId="Wing")
    rules = game(force("Wing", pts=20), force("Band", wing))
    report = check(rules, "Orcs", "Wing", pick("Band", detachments=["Wing"]))
    assert [item.points for item in report.items] == [20, 7, 7]


@pytest.mark.parametrize("kind", ["mount", "crew", "unit-group"])
def test_more_kinds_of_entry_can_be_counted(kind):
    rules = game(
        unit("Boss", modifier("increment", "pts", 1, per(kind, "self")), entry("X", type=kind))
    )
    report = band(rules, pick("Boss", "X"), "Boss")
    assert [boss.points for boss in report.units] == [1, 0]
    assert not said(report)


@pytest.mark.parametrize(("kind", "price"), [("exponent", 80), ("triangular", 22)])
def test_prices_that_rise_in_steps(kind, price):
    rules = game(unit("Mob", entry("Boy"), modifier(kind, "pts", 2, per("Boy", "self")), pts=10))
    assert band(rules, pick("Mob", pick("Boy", count=3))).points == price


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        (modifier("increment", "A", 1, position=0), "3D7+3"),
        (modifier("replace", "A", "x", arg="2"), "xD6+x"),
        (modifier("replace", "A", "x", arg="2", position=-1), "2D6+x"),
        (modifier("replace", "A", "x", arg="2", position=1), "xD6+2"),
        (modifier("replace", "A", "x", arg="2", position=3), "2D6+2"),
        (modifier("append", "A", "+2", skipIfPresent="+2"), "2D6+2"),
        (modifier("append", "A", "+1", skipIfPresent="+1", join=""), "2D6+2+1"),
    ],
)
def test_edits_at_a_position(edit, text):
    rules = game(unit("Boss", profile("Axe", edit, A="2D6+2")))
    assert shown(band(rules, "Boss").units[0]) == {"Axe": [text]}


def test_a_profiles_own_modifier_reaches_other_profiles():
    sharper = modifier("increment", "S", 1, scope="root-entry", affects="entries.profiles.Weapon")
    rules = game(
        unit(
            "Boss",
            entry("Axe", profile("Axe", kind="Weapon", S=4)),
            entry("Stone", profile("Whetstone", sharper, kind="Ability", S=0)),
        )
    )
    with_stone, without = band(rules, pick("Boss", "Axe", "Stone"), pick("Boss", "Axe")).units
    assert [shown(option) for option in with_stone.children] == [
        {"Axe": ["5"]},
        {"Whetstone": ["0"]},
    ]
    assert shown(without.children[0]) == {"Axe": ["4"]}


def test_a_modifier_adds_a_rule():
    flies = modifier("add", "add-info", "Fly", when("atLeast", 1, "Wings", "self"))
    rules = game(shared(rule("Fly")), unit("Boss", flies, entry("Wings")))
    report = band(rules, pick("Boss", "Wings"), "Boss")
    assert ([shown(u) for u in report.units], report.problems) == ([{"Fly": []}, {}], [])


@pytest.mark.parametrize(
    ("test", "shows"), [("Band", True), ("roster", True), ("Fleet", False)], ids=str
)
def test_a_modifier_shows_a_kind_of_cost(test, shows):
    reveal = modifier("set", "hidden", False, when("instanceOf", 1, test, "self"), scope="roster")
    report = band(game(Tag("costType", reveal, id="DP", name="DP", hidden=True)))
    assert report.tree.shows_cost("DP") is shows


def test_a_count_moves_by_its_step():
    rules = game(unit("Mob", entry("Boy", step=5)))
    army = band(rules, pick("Mob", pick("Boy", count=10))).army
    for change, left in ((1, 15), (-1, 5)):
        changed = set_option(army, rules, "u1", "Boy", change, relative=True)
        assert contents(evaluate(changed, rules).units[0]) == {"Boy": left}


def test_a_link_finds_a_shared_detachment():
    rules = game(shared(force("Shared")), Tag("forceEntryLink", id="link", targetId="Shared"))
    assert [offer.name for offer in rules.book("orcs").detachments] == ["Shared"]


def test_each_member_of_a_trait_pays_its_price():
    rules = game(category("Elite", cost(5)), unit("Boss", has("Elite"), pts=10), unit("Boy", pts=1))
    assert band(rules, "Boss", "Boss", "Boy").points == 31


def test_a_limit_counts_the_child_that_it_names():
    rules = game(unit("Mob", limit("max", 1, "self", childId="Gun"), entry("Gun"), entry("Axe")))
    assert band(rules, pick("Mob", "Gun", pick("Axe", count=3))).problems == []
    assert said(band(rules, pick("Mob", pick("Gun", count=2)))) == [
        ("too-many", ["u1"], "Mob has 2 × Gun, 1 more than the 1 allowed. Remove 1.")
    ]


def test_every_slot_of_a_message():
    text = "{roster}: {unit} has {current} {field} of {of}, over {total} ({value}{%}). {Axe}"
    share = limit("max", 10, "force", "limit::pts", percentValue=True, message=text)
    report = band(game(unit("Boss", share, entry("Axe"), pts=60)), "Boss", limit=500, name="Raid")
    assert said(report)[0][2] == "Raid: Boss has 60 points of Boss, over 50 (10%). Axe"
