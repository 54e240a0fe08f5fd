"""Behaviour that community data relies on, and that the format's specs leave open."""

import pytest

from rules.catalogue.game import Game, GameData, GameInfo
from rules.editing.picking import new_army
from rules.formats.battlescribe.data import read_data_file
from tests.rules.xml_games import (
    Tag,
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
    link,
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


@pytest.mark.parametrize("key", ["Axe", "axe-link", "Arms", "upgrade", "Sharp", "Gear"])
def test_a_pick_counts_as_its_entry_link_group_type_and_categories(key):
    rules = game(
        shared(entry("Axe", has("Sharp"))),
        unit("Boss", group("Arms", has("Gear"), link("axe-link", "Axe"))),
        unit("Tax", modifier("increment", "pts", 1, when("atLeast", 1, key))),
    )
    assert band(rules, "Tax", pick("Boss", "Axe")).points == 1
    assert band(rules, "Tax", "Boss").points == 0


def test_a_detachment_deals_only_in_the_units_of_its_slots():
    rules = game(
        force("Band", has("Foot")),
        force("Fleet", has("Ships")),
        category("Ships"),
        unit("Boy", has("Foot", primary=True), limit("min", 1)),
        unit("Raft", has("Ships", primary=True), limit("min", 1)),
        unit("Banner", limit("min", 1)),
    )
    assert contents(band(rules).detachments[0]) == {"Boy": 1, "Banner": 1}
    assert band(rules).legal
    message = (
        "Band has no Ships slot, so it cannot take Raft. "
        "Remove it, or move it to another detachment."
    )
    assert said(band(rules, "Raft")) == [("unavailable", ["u1"], message)]


def test_the_first_hero_leads():
    leads = modifier("add", "category", "Leader", when("lessThan", 1, "Leader"))
    report = band(game(unit("Hero", leads)), "Hero", "Hero", "Hero")
    assert ["Leader" in hero.traits for hero in report.units] == [True, False, False]


def test_trait_modifiers_run_until_nothing_changes():
    follows = modifier("add", "category", "Guard", when("atLeast", 1, "Leader"))
    rules = game(unit("Boy", follows), unit("Hero", modifier("add", "category", "Leader")))
    assert "Guard" in band(rules, "Boy", "Hero").units[0].traits
    assert "Guard" not in band(rules, "Boy").units[0].traits


@pytest.mark.parametrize("hidden", [True, False])
def test_hidden_minimums_are_not_enforced(hidden):
    axe = entry("Axe", limit("min", 1), hidden=hidden)
    kit = group("Kit", entry("Rope", limit("min", 1)), hidden=hidden)
    boss = pick("Boss", pick("Axe", count=0), pick("Rope", count=0))
    assert codes(band(game(unit("Boss", axe, kit)), boss)) == ([] if hidden else ["too-few"] * 2)


@pytest.mark.parametrize(("axes", "expected"), [(4, ["too-few"]), (5, []), (11, ["too-many"])])
def test_a_limit_on_the_parent_grows_with_its_number(axes, expected):
    rules = game(unit("Mob", model("Boy", entry("Axe", *between(1, 2)))))
    assert (
        codes(band(rules, pick("Mob", pick("Boy", pick("Axe", count=axes), count=5)))) == expected
    )


def test_a_condition_on_a_stack_sees_one_models_share():
    dearer = modifier("increment", "pts", 1, per("Axe", "self"))
    rules = game(unit("Mob", model("Boy", dearer, entry("Axe"))))
    assert band(rules, pick("Mob", pick("Boy", pick("Axe", count=5), count=5))).points == 5


def test_the_list_counts_nested_detachments():
    rules = game(force("Band", force("Wing", limit("max", 1, "roster", "forces"))))
    winged = pick("Band", detachments=["Wing"])
    assert check(rules, "Orcs", winged, "Band").legal
    assert said(check(rules, "Orcs", winged, winged))[0][:2] == ("too-many", ["d2", "d4"])


@pytest.mark.parametrize(
    ("scope", "key", "points"),
    [
        ("ancestor", "Band", 1),
        ("ancestor", "Wing", 0),
        ("force", "Band", 1),
        ("force", "Wing", 0),
        ("primary-catalogue", "orcs", 1),
        ("primary-catalogue", "elves", 0),
    ],
)
def test_instance_of_sees_detachments_and_factions(scope, key, points):
    axe = entry("Axe", modifier("set", "pts", 1, when("instanceOf", 1, key, scope)))
    assert band(game(unit("Boss", axe)), pick("Boss", "Axe")).points == points


def test_only_a_targets_children_have_the_link_in_their_path():
    rules = game(shared(unit("Boss", entry("Axe"))), link("boss-link", "Boss", entry("Hat")))
    [boss] = band(rules, pick("Boss", "Axe", "Hat")).army.detachments[0].picks
    assert [part.key for part in (boss, *boss.picks)] == [
        "boss-link::Boss",
        "boss-link::Axe",
        "Hat",
    ]


def test_a_cost_modifier_needs_no_declared_cost():
    report = band(game(unit("Boss", modifier("increment", "CP", 2))), "Boss")
    assert report.costs == {"pts": 0, "CP": 2}


def test_a_limit_of_0_is_none():
    assert band(game(unit("Boss", pts=10)), "Boss", limit=0).legal
    assert new_army(game(CP=0), "Orcs").limits == {}
    assert new_army(game(CP=6), "Orcs").limits == {"CP": 6}


def test_root_entries_arrive_through_chains_of_links():
    def file(tag, name, *links, **more):
        links = (Tag("catalogueLink", targetId=t, importRootEntries=units) for t, units in links)
        xml = Tag(tag, *links, unit(f"{name} unit", **more), id=name, name=name)
        return read_data_file(str(xml).encode()).faction

    factions = (
        file("catalogue", "Horde", ("Tribes", False)),
        file("catalogue", "Tribes", ("Giants", True), ("Lore", False), ("Private", True)),
        file("catalogue", "Giants"),
        file("catalogue", "Lore"),
        file("catalogue", "Private", **{"import": False}),
    )
    system = file("gameSystem", "Game", **{"import": False})
    data = GameData(info=GameInfo(slug="g", name="Game"), system=system, factions=factions)
    offered = [offer.name for offer in Game.from_data(data).book("Horde").units.leaves]
    assert offered == ["Horde unit", "Giants unit", "Game unit"]


def test_a_traits_rules_and_profiles_belong_to_its_members():
    not_monsters = modifier("set", "hidden", True, when("instanceOf", 1, "Monster", "ancestor"))
    rules = game(
        category("Hero", rule("Brave"), profile("Guarded", not_monsters, Ward="5+")),
        unit("Boss", has("Hero")),
        unit("Dragon", has("Hero"), has("Monster")),
        unit("Boy"),
    )
    assert [shown(u) for u in band(rules, "Boss", "Dragon", "Boy").units] == [
        {"Guarded": ["5+"], "Brave": []},
        {"Brave": []},
        {},
    ]


@pytest.mark.parametrize(("season", "expected"), [("Summer", []), ("Winter", ["unavailable"])])
def test_a_group_in_a_root_entry_can_ask_for_the_detachment_as_its_parent(season, expected):
    reveal = modifier("set", "hidden", False, when("instanceOf", 1, "Summer", "parent"))
    cards = entry("Cards", group("Summer cards", reveal, entry("Raid"), hidden=True))
    rules = game(force("Summer"), force("Winter"), cards)
    assert codes(check(rules, "Orcs", pick(season, units=[pick("Cards", "Raid")]))) == expected


def test_the_list_counts_picks_in_nested_detachments():
    crown = entry("Crown", limit("max", 1, "roster", includeChildSelections=True))
    rules = game(force("Army", force("Regiment")), unit("Boss", crown))
    regiments = [pick("Regiment", units=[pick("Boss", "Crown")]) for _ in range(2)]
    assert codes(check(rules, "Orcs", pick("Army", detachments=regiments[:1]))) == []
    assert codes(check(rules, "Orcs", pick("Army", detachments=regiments))) == ["too-many"]


def test_a_groups_profiles_belong_to_what_holds_the_group():
    wolves = group("Wolves", profile("Wolf", W=2), model("Wolf"))
    secret = group("Secret", profile("Ghost", W=1), model("Ghost"), hidden=True)
    assert shown(band(game(unit("Pack", wolves, secret)), "Pack").units[0]) == {"Wolf": ["2"]}


def test_a_profiles_parent_is_the_pick_that_has_it_before_the_one_above():
    both = modifier("set", "A", 4, when("equalTo", 2, "Fist", "parent"))
    fast = modifier("set", "M", 9, when("atLeast", 1, "Drums", "parent"))
    walker = model("Walker", profile("Walker", both, fast, A=3, M=6), entry("Fist"))
    rules = game(unit("Talon", walker, entry("Drums")))
    talon = pick("Talon", pick("Walker", "Fist"), pick("Walker", "Fist"), "Drums")
    assert shown(band(rules, talon).units[0].children[0]) == {"Walker": ["3", "9"]}


def test_a_unit_that_hides_as_soon_as_it_is_taken_is_never_asked_for():
    hides = modifier("set", "hidden", True, when("atLeast", 1, "any"))
    report = band(game(entry("Notice", hides, limit("min", 1), defaultAmount=1)))
    assert (report.units, report.problems) == ([], [])
