"""Legal, Illegal and Needs review."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from armybuilder.games import starter
from rules.army.model import Waiver
from rules.editing.house_rules import waive
from rules.editing.replacing import with_parts
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from rules.tree.verdict import Doubt, Verdict
from tests.rules.xml_games import (
    band,
    between,
    category,
    conditions,
    entry,
    force,
    game,
    group,
    has,
    limit,
    model,
    modifier,
    per,
    unit,
    when,
)
from tests.starter.lists import check, codes, pick

LEGAL, REVIEW, ILLEGAL = Verdict.LEGAL, Verdict.NEEDS_REVIEW, Verdict.ILLEGAL
CORE = ("Chaos Lord", "Horrors", "Horrors")


def doubts(report):
    return list(report.judgement.doubts.values())


def test_a_list_without_problems_is_legal(chaos_list):
    report = chaos_list(*CORE)
    assert (report.verdict, report.judgement.summary) == (LEGAL, "Legal")


def test_advice_leaves_a_list_legal(chaos_list):
    no_host = chaos_list("Daemon Prince", "Bloodthirster", "Horrors", "Horrors")
    advised = band(game(unit("Boss", modifier("add", "warning", "Mind the gap"))), "Boss")
    assert (codes(no_host), codes(advised)) == (["no-host"], ["data-rule"])
    assert no_host.verdict is advised.verdict is LEGAL


def test_an_unread_name_needs_review_and_is_still_not_legal_in_json(chaos_list):
    answer = chaos_list(*CORE, "Teapot").as_json()
    assert (answer["verdict"], answer["legal"]) == ("needs review", False)


def test_a_rule_that_was_not_checked_needs_review():
    report = band(game(unit("Boss", modifier("conjure", "pts", 1))), "Boss")
    assert (report.legal, doubts(report)) == (True, [Doubt.UNCHECKED_RULE])
    assert report.judgement.summary == "Needs review: 1 rule was not checked"


def test_house_rules_need_review(chaos_list):
    over = chaos_list(*CORE, limit=100, own_lines=[{"name": "Relic", "points": 5}])
    assert over.judgement.summary == "Illegal: 1 problem"
    (problem,) = over.open_errors
    waived = evaluate(waive(over.army, Waiver(key=problem.key, message="Agreed")), over.game)
    assert (waived.verdict, doubts(waived)) == (REVIEW, [Doubt.WAIVER, Doubt.OWN_PRICE])


def test_a_waiver_that_nothing_needs_is_no_doubt(chaos_list):
    assert chaos_list(*CORE, waivers=[{"message": "Long repaired"}]).verdict is LEGAL


def test_an_unread_unit_may_be_what_is_missing(chaos_list):
    assert chaos_list("Horrors", "Horrors").verdict is ILLEGAL
    report = chaos_list("Kaos Lawd", "Horrors", "Horrors")
    assert doubts(report) == [Doubt.UNREAD_NAME, Doubt.HANGS_ON_NAME, Doubt.HANGS_ON_NAME]
    assert report.judgement.summary == "Needs review: 1 name was not read"


@pytest.mark.parametrize(
    ("units", "terms", "code"),
    [
        ((), {"limit": 100}, "over-limit"),
        ((pick("Bloodletters", size=11),), {}, "too-many"),
        ((pick("Bloodletters", "Spoon", size=11),), {}, "too-many"),
        ((pick("Havocs", size=4),), {}, "too-few"),
    ],
)
def test_what_no_reading_could_repair_is_illegal(chaos_list, units, terms, code):
    report = chaos_list(*CORE, "Teapot", *units, **terms)
    assert (report.verdict, [p.code for p in report.judgement.broken]) == (ILLEGAL, [code])


@pytest.mark.parametrize("slug", ["chaos", "epic", "vermin"])
def test_no_one_unread_name_makes_a_legal_list_illegal(starter_games, slug):
    rules, example = starter_games[slug], Path(starter.__path__[0], slug, "example.json")
    army = read_list(example.read_bytes(), lambda *_: rules).army
    for ref in evaluate(army, rules).tree.by_ref:
        unread = with_parts(army, lambda p, ref=ref: replace(p, key="") if p.ref == ref else p)
        judgement = evaluate(unread, rules).judgement
        assert judgement.verdict is REVIEW, (ref, judgement.broken)


def test_an_unread_option_may_meet_a_minimum_of_its_own_unit_only():
    orcs = game(unit("Mob", group("Arms", *between(1, 1), entry("Axe"), entry("Bow"))))
    assert band(orcs, pick("Mob", "Ax")).verdict is REVIEW
    assert band(orcs, pick("Mob", "Ax"), "Mob").verdict is ILLEGAL


@pytest.mark.parametrize("by_modifier", [False, True])
def test_an_unread_option_may_meet_the_armys_minimum_if_its_unit_offers_that(by_modifier):
    crowned = modifier("add", "category", "Chief", when("atLeast", of="Crown", scope="self"))
    boss = (entry("Crown"), crowned) if by_modifier else (entry("Crown", has("Chief")),)
    needed = has("Chief", limit("min", 1, "force", includeChildSelections=True))
    orcs = game(
        category("Chief"), force("Band", needed), unit("Boss", *boss), unit("Mob", entry("Axe"))
    )
    assert band(orcs, pick("Boss", "Crown")).verdict is LEGAL
    assert band(orcs, pick("Boss", "Tiara"), "Mob").verdict is REVIEW
    assert band(orcs, "Boss", pick("Mob", "Tiara")).verdict is ILLEGAL


def test_an_unread_option_is_no_missing_unit(chaos_list):
    assert chaos_list(pick("Horrors", "Spoon"), "Horrors").verdict is ILLEGAL


def test_an_unread_unit_counts_only_in_its_own_detachment():
    orcs = game(category("HQ"), force("Band", has("HQ", limit("min", 1))))
    unread, empty = pick("Band", units=["Bos"]), pick("Band")
    assert check(orcs, "Orcs", unread).verdict is REVIEW
    assert check(orcs, "Orcs", unread, empty).verdict is ILLEGAL


def test_only_an_unread_detachment_may_be_a_missing_one():
    orcs = game(force("Band"), force("Guard", limit("min", 1, "roster", "forces")))
    assert check(orcs, "Orcs", "Band", "Gaurd").verdict is REVIEW
    assert band(orcs, "Gaurd").verdict is ILLEGAL


def test_the_missing_general_may_be_an_unread_name(vermin_list):
    def general_is_doubted(*units):
        report = vermin_list(*units)
        (problem,) = (p for p in report.problems if p.code == "leader-missing")
        return problem not in report.judgement.broken

    assert general_is_doubted("Teapot")
    assert general_is_doubted(pick("Vermin Senator", "Generalissimo"))
    assert not general_is_doubted("Vermin Senator", pick("Giant Rats", "Generalissimo"))


def test_what_is_hidden_for_want_of_something_may_be_shown_by_an_unread_name():
    lacking, having = when("lessThan", of="Shrine"), when("atLeast", of="Boss")
    orcs = game(
        unit("Shrine"),
        unit("Boss"),
        unit("Priest", modifier("set", "hidden", True, lacking)),
        unit("Idol", modifier("set", "hidden", False, when("atLeast", of="Shrine")), hidden=True),
        unit("Rival", modifier("set", "hidden", True, having)),
        unit("Hermit", modifier("set", "hidden", True, conditions("or", lacking, having))),
        unit("Ghost", hidden=True),
    )
    names = ("Priest", "Idol", "Rival", "Hermit", "Ghost")
    found = [band(orcs, "Boss", "Shryne", name).verdict for name in names]
    assert found == [REVIEW, REVIEW, ILLEGAL, ILLEGAL, ILLEGAL]
    assert band(orcs, "Shryne", "Hermit").verdict is REVIEW


def test_a_trait_that_is_lacking_may_come_from_an_unread_leader():
    led = modifier("add", "category", "Led", scope="force", affects="self.entries.recursive")

    def needing(trait):
        return modifier("set", "hidden", True, when("notInstanceOf", of=trait, scope="self"))

    orcs = game(
        *map(category, ("Led", "Winged")),
        unit("Boss", led),
        unit("Mob", needing("Led")),
        unit("Flock", needing("Winged")),
    )
    assert band(orcs, "Boss", "Mob").verdict is LEGAL
    assert band(orcs, "Bos", "Mob").verdict is REVIEW
    assert band(orcs, "Bos", "Flock").verdict is ILLEGAL


def test_the_datas_own_error_is_judged_by_its_condition():
    orcs = game(
        unit("Boss"),
        unit("Guard", modifier("add", "error", "No", when("lessThan", of="Boss"))),
        unit("Rival", modifier("add", "error", "No", when("atLeast", of="Guard"))),
    )
    assert band(orcs, "Guard", "Bos").verdict is REVIEW
    assert band(orcs, "Guard", "Rival", "Bos").verdict is ILLEGAL


def test_a_maximum_that_grows_with_what_was_not_read_is_not_known_to_be_passed():
    for_each = modifier("increment", "max", 1, per("Orc", value=5))
    by_option = modifier("set", "max", 2, when("atLeast", of="Pack", scope="parent"))
    orcs = game(
        unit("Mob", model("Orc"), entry("Gun", limit("max", 0), for_each)),
        unit("Boss", entry("Pack"), entry("Bomb", limit("max", 1), by_option)),
    )
    gun, bombs = pick("Gun", count=1), pick("Bomb", count=2)
    assert band(orcs, pick("Mob", pick("Ork", count=5), gun)).verdict is REVIEW
    assert band(orcs, pick("Mob", gun), "Ork").verdict is ILLEGAL
    assert band(orcs, pick("Boss", "Pakc", bombs)).verdict is REVIEW
    assert band(orcs, pick("Boss", bombs), "Pakc").verdict is ILLEGAL


def test_a_share_of_the_total_is_in_doubt_and_a_share_of_the_limit_is_not():
    share = limit("max", 50, "roster", "limit::pts", percentValue=True)
    orcs = game(unit("Boss", share, pts=100))
    assert band(orcs, "Boss", "Mob").verdict is REVIEW
    assert band(orcs, "Boss", "Mob", limit=150).verdict is ILLEGAL
