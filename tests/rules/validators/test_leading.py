"""Who may join whom. The sentences here follow the data's patterns, with units of our own."""

import pytest

from rules.army.model import JOINS
from rules.catalogue.army_rules import LeadingRule
from rules.choices.pairings import pairings
from rules.editing.arranging import relate
from rules.evaluation.evaluator import evaluate
from rules.planner import fix
from tests.rules.xml_games import (
    Tag,
    band,
    category,
    entry,
    game,
    has,
    limit,
    model,
    profile,
    said,
    unit,
    when,
)
from tests.starter.lists import check, codes, pick

RULE = LeadingRule(id="r", name="Leaders", abilities=("Leader", "Support"))
LEADS = "This model can be attached to the following units:"
BESIDE = "You can attach this model to a unit even if one Boss model has already been attached."


def ability(text, name="Leader"):
    return profile(name, kind="Abilities", Description=text)


def army(*more, mob=(), boss=f"{LEADS}\n■ Spear Mob\n■ Archers"):
    return game(
        category("Foot"),
        category("Faction: Orcs"),
        unit("Spear Mob", has("Foot"), has("Faction: Orcs"), model("Boy"), *mob),
        unit("Archers", has("Foot"), model("Archer")),
        model("Wagon"),
        model("Boss", ability(boss)),
        *more,
        rules=(RULE,),
    )


def joined(rules, host, *joiners):
    units = (pick(j, joins="h") if isinstance(j, str) else j | {"joins": "h"} for j in joiners)
    host = pick(host) if isinstance(host, str) else host
    return band(rules, host | {"ref": "h"}, *units)


@pytest.mark.parametrize(
    "text",
    [
        f"{LEADS}\n■ SPEAR MOB\n■ ARCHERS",
        f"{LEADS} **^^Archers, Spear\xa0Mob^^**.",
        f"{LEADS}\n- Archers\n- Spear Mobs\n\n{BESIDE}",
        f"{LEADS} Spear Mob Squad",
        f"{LEADS} Orcs Foot",
        f"{LEADS} Foot (excluding Archers)",
        "This model can lead the following unit: Archers or Spear Mob",
    ],
)
def test_a_leader_joins_what_its_text_names_and_nothing_else(text):
    rules = army(boss=text)
    assert codes(joined(rules, "Spear Mob", "Boss")) == []
    assert codes(joined(rules, "Wagon", "Boss")) == ["unavailable"]


def test_a_wrong_join_says_what_would_do():
    message = "Boss cannot join Wagon. It can join Spear Mob or Archers."
    assert said(joined(army(), "Wagon", "Boss")) == [("unavailable", ["u2", "h"], message)]
    assert "it is not a leader" in said(joined(army(), "Boss", "Wagon"))[0][2]


@pytest.mark.parametrize(("source", "target"), [("b", "d"), ("d", "m"), ("b", "o")])
def test_only_units_join_each_other(source, target):
    report = band(army(), pick("Spear Mob", pick("Boy", ref="o"), ref="m"), pick("Boss", ref="b"))
    ends = (report.detachments[0].ref if ref == "d" else ref for ref in (source, target))
    assert codes(evaluate(relate(report.army, JOINS, *ends), report.game)) == ["unavailable"]


def test_a_text_that_is_not_understood_needs_review():
    report = joined(army(boss="It goes with whoever will have it."), "Wagon", "Boss")
    assert (codes(report), report.verdict) == (["unchecked-rule"], "needs review")


@pytest.mark.parametrize(
    ("joiners", "expected"),
    [
        (["Boss", "Boss"], ["too-many"]),
        (["Boss", "Shaman"], ["too-many"]),
        (["Doc", "Boss"], []),
        (["Doc", "Shaman"], ["too-many"]),
        (["Doc", "Boss", "Doc"], ["too-many"]),
        (["Boss", "Banner"], []),
        (["Banner", "Banner"], ["too-many"]),
    ],
)
def test_a_unit_takes_one_of_each_role_unless_a_text_allows_more(joiners, expected):
    rules = army(
        model("Shaman", ability(f"{LEADS} Spear Mob")),
        model("Doc", ability(f"{LEADS} Spear Mob. {BESIDE}")),
        model("Banner", ability(f"{LEADS} Spear Mob", "Support")),
    )
    assert codes(joined(rules, "Spear Mob", *joiners)) == expected


@pytest.mark.parametrize(
    ("boys", "first", "expected"),
    [(20, "Boss", []), (10, "Boss", ["too-many"]), (20, "Doc", ["too-many"])],
)
def test_a_large_unit_may_take_two(boys, first, expected):
    text = (
        "With a Starting Strength of 20, attach up to two Leader units to it "
        "(but only if one of those is a BOSS model)."
    )
    rules = army(model("Doc", ability(f"{LEADS} Spear Mob")), mob=[ability(text, "Horde")])
    mob = pick("Spear Mob", pick("Boy", count=boys))
    assert codes(joined(rules, mob, first, "Doc")) == expected


def test_a_unit_may_stand_in_for_another():
    text = "If a Boss model from your army can be attached to an Archers unit, it can join this."
    rules = army(unit("Snipers", ability(text, "Kin")), model("Doc", ability(f"{LEADS} Archers")))
    assert codes(joined(rules, "Snipers", "Boss")) == []
    assert codes(joined(rules, "Snipers", "Doc")) == ["unavailable"]


def test_options_add_replace_and_unlock_hosts():
    armed = f"{LEADS} Archers. It cannot be attached to Archers unless it is equipped with a bow."
    chief = model(
        "Chief",
        ability(armed),
        entry("Long bow"),
        entry("Whip", ability("The bearer can be attached to a Wagon unit.", "Whip")),
        entry("Boar", ability("Replace the list of units it can be attached to: Wagon.", "Boar")),
    )

    def hosts(*options):
        reports = {h: joined(army(chief), h, pick("Chief", *options)) for h in ("Archers", "Wagon")}
        return [host for host, report in reports.items() if report.legal]

    assert hosts() == []
    assert hosts("Long bow", "Whip") == ["Archers", "Wagon"]
    assert hosts("Long bow", "Boar") == ["Wagon"]


def test_a_retinue_follows_its_master_and_takes_no_place():
    text = "It can join one other unit from your army that is being led by a Boss model."
    rules = army(unit("Runts", ability(text, "Retinue")))
    assert codes(joined(rules, "Archers", "Boss", "Runts")) == []
    assert codes(joined(rules, "Archers", "Runts")) == ["unavailable"]
    assert codes(joined(rules, "Archers", "Boss", "Runts", "Runts")) == ["too-many"]


@pytest.mark.parametrize(("leader", "expected"), [("Boss", []), ("Doc", ["too-many"])])
def test_a_retinue_may_keep_its_unit_for_one_leader(leader, expected):
    text = (
        "It can join one of the following units. ■ Archers\n"
        "This unit is choosy, and only Boss can join a unit this unit has joined."
    )
    rules = army(unit("Runts", ability(text, "Retinue")), model("Doc", ability(f"{LEADS} Archers")))
    assert codes(joined(rules, "Archers", "Runts", leader)) == expected


def test_joins_offers_the_right_units_first():
    units = ("Wagon", pick("Spear Mob", ref="m"), "Archers", pick("Boss", joins="m"), "Boss")
    report = band(army(), *units)
    [way] = pairings(report, report.units[-1])
    assert [(p.node.name, p.barred) for p in way.partners][:3] == [
        ("Archers", ""),
        ("Spear Mob", "has no room"),
        ("Wagon", "cannot be joined"),
    ]
    assert pairings(report, report.units[0]) == []


def associated(*rules, **more):
    wanted = when("instanceOf", 1, "Mob", "self")
    leads = Tag(
        "association", wanted, id="a", scope="force", childId="unit", action="group", **more
    )
    return game(
        category("Leader"),
        unit("Mob", limit("max", 1, "self", "associations", childId="Leader"), pts=10),
        model("Wagon"),
        model("Boss", leads, has("Leader"), ability(f"{LEADS} Wagon"), pts=50),
        rules=rules,
    )


@pytest.mark.parametrize("rules", [(), (RULE,)])
def test_associations_go_before_text_and_need_no_pack(rules):
    assert codes(joined(associated(*rules), "Mob", "Boss")) == []
    assert codes(joined(associated(*rules), "Wagon", "Boss")) == ["unavailable"]
    assert codes(joined(associated(*rules), "Mob", "Boss", "Boss")) == ["too-many"]


@pytest.mark.parametrize("others", [["Mob"], []])
def test_a_unit_that_must_join_is_joined_by_a_fix(others):
    report = band(associated(min=1), "Boss", *others)
    assert said(report) == [("too-few", ["u1"], "Boss must join a unit: Mob.")]
    best = fix(report).proposals[0]
    assert (best.report.points, len(best.army.relations)) == (60, 1)


def test_real_leaders_of_the_tenth_edition(community):
    def verdict(host, *leaders):
        units = [pick(host, ref="h"), *(pick(leader, joins="h") for leader in leaders)]
        faction = "Imperium - Adeptus Astartes - Space Marines"
        report = check(community("40k-10e"), faction, pick("Army Roster", units=units))
        return [code for code in codes(report) if code != "too-few"]

    assert verdict("Intercessor Squad", "Captain", "Lieutenant") == []
    assert verdict("Intercessor Squad", "Captain", "Chaplain") == ["too-many"]
    assert verdict("Redemptor Dreadnought", "Captain") == ["unavailable"]
    assert verdict("Terminator Squad", "Captain") == ["unavailable"]
