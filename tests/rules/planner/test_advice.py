"""The planner does not make a list worse in ways that the verdict does not count."""

import pytest

from rules.catalogue.army_rules import LeadingRule
from rules.choices.free_picks import unused_free_picks
from rules.choices.starting import Start
from rules.editing import picking
from rules.evaluation.evaluator import evaluate
from rules.planner import Aim, Wishes, aim, fill, fix, quick_fixes, why_not
from rules.tree.terms import is_commander_mark
from tests.rules import xml_games as xml
from tests.rules.planner.test_promises import BRIEFLY, MARINES, empty, locking, texts
from tests.starter.lists import codes, pick


def named(things, name):
    return next(thing for thing in things if thing.name == name)


@pytest.mark.parametrize("seed", range(10))
def test_a_fill_strands_no_greater_daemon(chaos_list, seed):
    start = chaos_list("Daemon Prince", *["Bloodthirster"] * (seed % 2), limit=1000)
    filled = fill(start, seed=seed).proposals[0].report
    assert codes(filled) == []


def test_the_first_army_has_no_warning(starter_games):
    assert codes(fill(empty(starter_games["chaos"], 1500)).proposals[0].report) == []


def test_fix_does_not_remove_the_only_host(chaos_list):
    units = "Daemon Prince", "Bloodthirster", pick(MARINES, "Aspiring Champion"), "Cultists"
    report = chaos_list(*units, limit=chaos_list(*units).points - 15)
    assert (
        [codes(p.report) for p in fix(report).proposals] == [[]] * len(fix(report).proposals) != []
    )


@pytest.fixture
def stranded(chaos_list):
    return chaos_list("Daemon Prince", "Bloodthirster", MARINES, "Cultists", limit=1000)


def test_fix_and_a_click_clear_a_warning_and_keep_every_unit(stranded):
    [warning] = stranded.problems
    for outcome in (fix(stranded), quick_fixes(stranded, warning)):
        best = outcome.proposals[0].report
        assert (codes(best), len(best.units)) == ([], 4)


def test_a_warning_is_added_only_when_nothing_else_works(chaos_list):
    units = "Daemon Prince", "Bloodthirster", pick(MARINES, "Aspiring Champion"), "Bloodletters"
    report = chaos_list(*units, limit=chaos_list(*units).points - 15)
    others = (unit for unit in report.units if unit.name != MARINES)
    leaves = report.detachments[0].menu.leaves
    wishes = Wishes(excluded=frozenset(o.id for o in leaves if o.name != MARINES), steps=40_000)
    assert codes(fix(locking(report, *others), wishes).proposals[0].report) == ["no-host"]


def test_aim_keeps_the_reserves_unless_it_may_remove_them(chaos_list):
    units = "Chaos Lord", MARINES, "Cultists", "Bloodletters", "Horrors"
    report = chaos_list(*units, limit=chaos_list(*units).points)
    outcome = aim(report, Aim(2), BRIEFLY)
    for proposal in outcome.proposals:
        assert {"Bloodletters", "Horrors"} <= {unit.name for unit in proposal.report.units}
    assert outcome.only_removal_helps
    assert aim(report, Aim(2, removes=True), Wishes(steps=60_000)).proposals[0].figure > Aim(
        2
    ).figure(report)


def test_fill_keeps_to_what_is_owned(starter_games):
    report = empty(starter_games["chaos"], 1500)
    ids = {offer.name: offer.id for offer in report.detachments[0].menu.leaves}
    owned = {"Chaos Lord": 1, MARINES: 2, "Havocs": 1}
    wishes = Wishes(
        owned={ids[name]: n for name, n in owned.items()}, only_owned=True, steps=30_000
    )
    names = [unit.name for unit in fill(report, wishes).proposals[0].report.units]
    assert {name: names.count(name) for name in names} == owned


@pytest.mark.parametrize("scope", ["self", "roster"])
def test_fill_meets_a_minimum_on_a_detachments_spend(scope):
    needs = xml.limit("min", 1500, scope, "pts", includeChildSelections=True)
    units = (xml.unit(f"Mob {n}", pts=45 + 10 * n) for n in range(12))
    game = xml.game(xml.force("Band", needs), *units)
    outcome = fill(xml.band(game, limit=2000), Wishes(steps=30_000))
    assert outcome.proposals[0].report.legal
    assert outcome.proposals[0].report.points >= 1980


def test_fill_pairs_leaders():
    text = "This model can be attached to the following units:\n■ Mob"
    leads = xml.profile("Leader", kind="Abilities", Description=text)
    rule = LeadingRule(id="l", name="Leaders", abilities=("Leader",))
    game = xml.game(xml.model("Boss", leads, pts=50), xml.unit("Mob", pts=50), rules=(rule,))
    assert texts(fill(xml.band(game, "Boss", "Mob", limit=100)).proposals[0]) == [
        "Have Boss join Mob"
    ]


def test_each_namesake_gets_its_own_fix(chaos_list):
    report = chaos_list("Chaos Lord", pick(MARINES, size=11), pick(MARINES, size=11))
    assert len({problem.handle for problem in report.problems}) == 2
    for number, problem in enumerate(report.problems, 1):
        assert f"{MARINES} {number} " in texts(quick_fixes(report, problem).proposals[0])[0]


def started(game, faction, **answers):
    army = picking.new_army(game, faction, limit=2000)
    asked = {q.key: q.choices for q in Start(army, game, {}, False).questions}
    keys = {
        k: next(c[0] for c in asked[k.replace("_", "-")] if c[1] == v) for k, v in answers.items()
    }
    return Start(army, game, {k.replace("_", "-"): v for k, v in keys.items()}, False).report()


def test_fill_takes_the_free_picks_and_leaves_the_general(community):
    report = started(community("aos-4e-2026-03"), "Stormcast Eternals", commander="Knight-Arcanum")
    assert {"Battle Formation", "Battle Tactic Cards"} <= {
        p.title for p in unused_free_picks(report)
    }
    filled = fill(report).proposals[0].report
    assert filled.legal
    assert unused_free_picks(filled) == []
    assert [p.unit.name for p in filled.tree.picks if is_commander_mark(p)] == ["Knight-Arcanum"]


def test_why_not_switches_to_the_detachment_that_it_names(community):
    game = community("40k-10e")
    report = started(
        game, "Xenos - Necrons", pick_detachment="Awakened Dynasty", commander="Overlord"
    )
    overlord = named(report.units, "Overlord")
    unlock = why_not(report, overlord.ref, named(overlord.menu.leaves, "Eternal Madness").key)
    assert "Annihilation Legion" in unlock.reasons[0]
    assert "Swap Awakened Dynasty for Annihilation Legion in Detachment" in texts(
        unlock.outcome.proposals[0]
    )
    assert all(len(p.report.detachments) == 1 for p in unlock.outcome.proposals)


def test_why_not_speaks_of_regiments_as_a_player_does(community):
    report = started(community("aos-4e-2026-03"), "Stormcast Eternals", commander="Knight-Arcanum")
    regiment = report.detachments[1]
    unlock = why_not(report, regiment.ref, named(regiment.menu.leaves, "Lord-Celestant").key)
    assert unlock.reasons == ("Needs a regiment of its own.",)
    assert [len(d.children) for d in unlock.outcome.proposals[0].report.detachments[1:]] == [1, 1]


def test_a_short_search_finds_the_one_cut_that_closes_a_large_excess(chaos_list):
    units = "Chaos Lord", *[pick(MARINES, "Flamer", "Lascannon", size=8)] * 6, "Havocs", "Raptors"
    report = chaos_list(*units, limit=chaos_list(*units).points - 70)
    assert texts(quick_fixes(report, report.problems[0], steps=400).proposals[0]) == [
        "Remove Havocs"
    ]


def test_fix_makes_the_open_choice_that_a_hidden_unit_waits_for():
    choices = xml.entry("Ice"), xml.entry("Fire", xml.has("Fiery"), pts=5)
    lord = xml.unit("Lord", xml.group("Mark", *choices, *xml.between(1, 1)), pts=50)
    hidden = xml.modifier("set", "hidden", True, xml.when("lessThan", 1, "Fiery"))
    game = xml.game(lord, xml.unit("Imps", hidden, pts=80), xml.category("Fiery"))
    report = xml.band(game, "Lord", "Imps", limit=135)
    assert "unavailable" in codes(report)
    best = evaluate(fix(report).proposals[0].army, game)
    assert (best.legal, [unit.name for unit in best.units]) == (True, ["Lord", "Imps"])
