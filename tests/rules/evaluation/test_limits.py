"""The problems that every game reports."""

import pytest

from tests.rules.xml_games import (
    band,
    between,
    category,
    cost,
    entry,
    force,
    game,
    group,
    has,
    limit,
    link,
    model,
    modifier,
    said,
    shared,
    unit,
    when,
)
from tests.starter.lists import check, codes, pick

CORE = ("Chaos Lord", "Horrors", "Horrors")


def test_the_limit_may_be_met_but_not_passed(chaos_list):
    assert chaos_list(*CORE, limit=210).legal
    message = "The list costs 210 points, 1 over the 209 limit. Cut 1 point, or raise the limit."
    assert said(chaos_list(*CORE, limit=209)) == [("over-limit", [], message)]


def test_other_costs_have_limits_too():
    report = band(game(unit("Boss", cost(3, "CP"), pts=10.5)), "Boss", limits={"cp": 2})
    assert report.as_json()["costs"] == {"pts": 10.5, "CP": 3}
    assert said(report)[0][2].startswith("The list costs 3 CP, 1 over the 2 limit.")


@pytest.mark.parametrize(
    ("extra", "code", "refs", "message"),
    [
        (
            [pick("Havocs", size=4)],
            "too-few",
            ["u4"],
            "Havocs has 4 models, and needs 5. Add 1.",
        ),
        (
            [pick("Havocs", "Aspiring Champion", size=11)],
            "too-many",
            ["u4"],
            "Havocs has 11 models, 1 more than the 10 allowed. Remove 1.",
        ),
        (
            [pick("Havocs", count=2, size=4)],
            "too-few",
            ["u4"],
            "The group of 2 × Havocs has 8 models, and needs 10. Add 2.",
        ),
        (
            ["Raptors", "Raptors"],
            "too-many",
            ["u4", "u5"],
            "The list has 2 × Raptors, 1 more than the 1 allowed. Remove 1.",
        ),
        (
            [pick("Chaos Sorcerer", count=2)],
            "too-many",
            ["u1", "u4"],
            "Standard Chart has 3 HQ choices (Chaos Lord and 2 × Chaos Sorcerer), "
            "1 more than the 2 allowed. Remove 1.",
        ),
        (
            [pick("Predator", pick("Autocannon", count=0))],
            "too-few",
            ["u4"],
            "Predator needs 1 choice from Turret: Autocannon or Twin-linked Lascannon.",
        ),
        (
            [pick("Chaos Sorcerer", "Axe of Khorne")],
            "unavailable",
            ["u4"],
            "Axe of Khorne in Chaos Sorcerer is not available while Chaos Sorcerer has no Mark of "
            "Khorne. Remove it.",
        ),
    ],
)
def test_a_problem_names_its_units_its_numbers_and_the_way_out(
    chaos_list, extra, code, refs, message
):
    assert said(chaos_list(*CORE, *extra)) == [(code, refs, message)]


def test_an_empty_slot_is_the_detachments_problem(chaos_list):
    assert said(chaos_list("Chaos Lord", "Horrors")) == [
        ("too-few", ["d1"], "Standard Chart has 1 Troops choice (Horrors), and needs 2. Add 1.")
    ]


def share(kind, percent):
    bound = limit(kind, percent, "roster", "limit::pts", percentValue=True)
    return game(
        force("Band", has("Heroes", bound)),
        category("Heroes"),
        unit("Hero", has("Heroes", primary=True), pts=1),
        unit("Grunt", pts=1),
    )


def spending(rules, heroes, grunts, **more):
    return band(rules, pick("Hero", count=heroes), pick("Grunt", count=grunts), **more)


def test_a_share_is_of_the_agreed_limit():
    assert spending(share("max", 25), 25, 0, limit=100).legal
    message = (
        "The list spends 26 points on Heroes (26 × Hero), 1 over the 25 allowed "
        "(25% of the 103 limit). Cut 1 point."
    )
    assert said(spending(share("max", 25), 26, 0, limit=103)) == [("too-many", ["u1"], message)]


@pytest.mark.parametrize(
    ("kind", "heroes", "advice", "repaired", "nearly"),
    [("max", 50, "Cut 30 points.", 20, 21), ("min", 5, "Add 15 points.", 20, 19)],
)
def test_the_way_out_of_a_share_of_the_total_allows_for_the_total_moving(
    kind, heroes, advice, repaired, nearly
):
    rules = share(kind, 25)
    assert said(spending(rules, heroes, 60))[0][2].endswith(advice)
    assert spending(rules, repaired, 60).legal
    assert not spending(rules, nearly, 60).legal


def test_a_percentage_of_a_cost_ignores_the_agreed_limit():
    half = limit("max", 50, "roster", "pts", percentValue=True)
    rules = game(unit("Hero", half, pts=1), unit("Grunt", pts=1))
    assert spending(rules, 5, 5, limit=100).legal
    assert not spending(rules, 6, 5, limit=100).legal


def test_a_trait_is_limited_wherever_it_is_held():
    once = limit("max", 1, "roster", includeChildSelections=True)
    rules = game(category("Relic", once), unit("Boss", entry("Axe", has("Relic"))))
    assert band(rules, pick("Boss", "Axe"), "Boss").legal
    assert said(band(rules, *[pick("Boss", "Axe")] * 2))[0][:2] == ("too-many", ["u1", "u2"])


def test_a_trait_can_be_needed_without_being_a_slot():
    rules = game(category("Chief", limit("min", 1, "roster")), unit("Boss", has("Chief")))
    assert band(rules, "Boss").legal
    assert codes(band(rules)) == ["too-few"]


def test_a_slot_is_counted_in_each_detachment_apart():
    rules = game(force("Band", has("HQ", limit("max", 1))), unit("Boss", has("HQ", primary=True)))
    one, two = pick("Band", units=["Boss"]), pick("Band", units=["Boss", "Boss"])
    assert check(rules, "Orcs", one, one).legal
    assert said(check(rules, "Orcs", one, two))[0][:2] == ("too-many", ["u2", "u3"])


def test_a_links_cost_replaces_its_targets_and_its_limits_add():
    rules = game(
        shared(entry("Axe", limit("max", 3), pts=5)),
        unit("Boss", link("cheap", "Axe", limit("max", 1, id="own"), pts=0)),
        unit("Mob", link("plain", "Axe")),
    )
    report = band(rules, *(pick(name, pick("Axe", count=2)) for name in ("Boss", "Mob")))
    assert [node.points for node in report.units] == [0, 10]
    assert [found[:2] for found in said(report)] == [("too-many", ["u1"])]


def test_a_limit_that_the_data_states_twice_is_one_problem():
    twice = group("Size", model("Boy"), *between(1, 2), limit("max", 2, "self", id="again"))
    assert codes(band(game(unit("Mob", twice)), pick("Mob", size=3))) == ["too-many"]


@pytest.mark.parametrize(("deep", "legal"), [(False, True), (True, False)])
def test_a_cost_limit_counts_options_only_when_it_says_so(deep, legal):
    cap = limit("max", 10, "force", "pts", includeChildSelections=deep)
    rules = game(unit("Boss", cap, entry("Axe", pts=5), pts=10))
    assert band(rules, pick("Boss", "Axe")).legal is legal


def test_a_price_that_depends_on_itself_is_reported():
    dearer = modifier("increment", "pts", 5, when("atLeast", 1, "Boss", field="pts"))
    report = band(game(unit("Boss", dearer, pts=10)), "Boss")
    assert (report.points, codes(report)) == (10, ["cost-loop"])


@pytest.mark.parametrize(
    ("rule", "phrase"),
    [
        (limit("roughly", 1), "a limit of type “roughly”"),
        (limit("max", 1, onTuesdays=True), "a limit with “onTuesdays”"),
        (limit("max", 1, "neighbour"), "a scope “neighbour”"),
        (modifier("shuffle", "pts", 1), "a modifier of type “shuffle”"),
        (modifier("set", "pts", 1, when("near", 1, "Boss")), "a condition of type “near”"),
        (modifier("set", "pts", 1, when("atLeast", 1, "Boss", "ally")), "a scope “ally”"),
    ],
)
def test_what_is_unsupported_warns_the_lists_that_touch_it(rule, phrase):
    rules = game(unit("Boss", rule), unit("Mob"))
    report = band(rules, "Mob", "Boss")
    message = f"The data for Boss has {phrase}, which is not checked. Check it by hand."
    assert said(report) == [("unchecked-rule", ["u2"], message)]
    assert report.legal
    assert not said(band(rules, "Mob"))


def test_what_cannot_change_a_verdict_gives_no_warning():
    harmless = modifier("shuffle", "name", "x"), limit("max", 1, "12ab-34cd")
    assert not said(band(game(unit("Boss", *harmless)), "Boss"))
