"""What the planner promises a player, on the built-in games."""

import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

from rules.editing import arranging, picking
from rules.editing.applying import apply_all
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.planner import Aim, Wishes, aim, fill, fix, quick_fixes, why_not
from tests.rules.planner.brute_force import best_fix
from tests.rules.planner.small_games import small_list
from tests.starter.lists import codes, pick

MARINES = "Chaos Space Marines"
ALLY = {"faction": "Cursed Founding", "trait": "Berserkers"}
BRIEFLY = Wishes(steps=12_000)


def texts(proposal):
    return [edit.text for edit in proposal.edits]


def locking(report, *nodes):
    army = report.army
    for node in nodes:
        army = arranging.lock(army, node.ref, True)
    return evaluate(army, report.game)


def empty(game, limit):
    return evaluate(picking.new_army(game, game.factions[0].key, limit=limit), game)


@pytest.fixture
def too_dear(chaos_list):
    units = ("Chaos Lord", pick(MARINES, size=10), pick("Cultists", size=20), "Havocs")
    return chaos_list(*units, limit=chaos_list(*units).points - 30)


def test_fix_offers_different_lists_with_the_best_first(too_dear):
    proposals = fix(too_dear, BRIEFLY).proposals
    assert len({frozenset(texts(proposal)) for proposal in proposals}) == 3
    assert [p.lost for p in proposals] == sorted(p.lost for p in proposals)
    assert (proposals[0].lost, len(proposals[0].edits)) == (30, 1)
    for proposal in proposals:
        assert proposal.report.legal
        assert apply_all(too_dear.army, too_dear.game, proposal.moves) == proposal.army


def test_fix_changes_a_trait_rather_than_delete_an_ally(epic_list):
    allies = pick("Assault", **ALLY), pick("Bike", **ALLY | {"trait": "Immolation"})
    best = fix(epic_list(pick("Tactical"), *allies, limit=3000), BRIEFLY).proposals[0]
    assert (best.lost, [move.kind for move in best.moves]) == (0, ["trait"])


def test_edits_name_twins_as_the_players_list_does(chaos_list):
    report = chaos_list(*["Chaos Lord"] * 3, MARINES, MARINES, limit=1000)
    assert len(set(texts(fix(report, BRIEFLY).proposals[0]))) == 2


@pytest.mark.parametrize(
    "search", [fix, lambda report, wishes: aim(report, Aim(2), wishes)], ids=["fix", "aim"]
)
def test_locked_units_stay_as_they_are(too_dear, search):
    kept = too_dear.units[1:3]
    proposals = search(locking(too_dear, *kept), BRIEFLY).proposals
    assert proposals
    for proposal in proposals:
        assert all(arranging.find(proposal.army, unit.ref) == unit.part for unit in kept)


def test_fill_leaves_locked_units_and_excluded_ones(chaos_list):
    report = chaos_list("Chaos Lord", MARINES, "Cultists", limit=900)
    lord, _, cultists = report.units
    offered = report.detachments[0].menu.leaves
    excluded = frozenset(offer.id for offer in offered if offer.name not in (MARINES, "Havocs"))
    filled = fill(locking(report, lord), Wishes(excluded)).proposals[0].report
    assert filled.points >= 891
    assert filled.units[0].part == lord.part
    assert sum(p.count for p in filled.units[2].part.picks if p.name == "Cultist") <= sum(
        p.count for p in cultists.part.picks if p.name == "Cultist"
    )
    assert {unit.name for unit in filled.units[3:]} <= {MARINES, "Havocs"}


def test_a_lock_that_stands_in_the_way_is_named(too_dear):
    outcome = fix(locking(too_dear, *too_dear.units))
    assert not outcome.proposals
    assert any("is locked" in rule for rule in outcome.conflict)


@pytest.mark.parametrize("search", [fix, fill, lambda report: aim(report, Aim(2))])
def test_a_limit_below_the_compulsory_units_cannot_be_met(starter_games, search):
    outcome = search(empty(starter_games["chaos"], 40))
    assert not outcome.proposals
    assert not outcome.ran_out
    assert "The list may cost at most 40 points." in outcome.conflict


@pytest.mark.parametrize("seed", [1, 3, 4, 6, 9])
def test_running_out_of_steps_is_never_taken_for_a_conflict(seed):
    report = small_list(seed)
    possible = best_fix(report) is not None
    for steps in (0, 1, 30, 100, 300, 1500):
        wishes = Wishes(steps=steps)
        for outcome in (fix(report, wishes), aim(report, Aim(2), wishes)):
            assert not (possible and outcome.conflict)
            assert all(proposal.report.legal for proposal in outcome.proposals)
            assert steps or report.legal or outcome.ran_out


def test_a_fill_that_is_cut_short_gives_its_best_so_far(starter_games):
    report = empty(starter_games["chaos"], 1500)
    assert fill(report, Wishes(steps=1)).ran_out
    early = fill(report, Wishes(steps=700)).proposals[0].report
    assert early.legal
    assert 0 < early.points < 1500


@pytest.mark.parametrize(("slug", "limit"), [("chaos", 1500), ("epic", 3000), ("vermin", 4000)])
def test_fills_are_full_and_varied_and_another_differs(starter_games, slug, limit):
    armies = []
    for seed in (0, 1):
        filled = fill(empty(starter_games[slug], limit), seed=seed).proposals[0].report
        assert filled.legal
        assert filled.points >= limit * 0.99
        rows = Counter(row.name for row in (filled.detachments if slug == "epic" else filled.units))
        assert len(rows) >= 5
        assert max(rows.values()) <= 4
        armies.append(rows)
    assert armies[0] != armies[1]


def test_fill_spends_only_on_what_is_chosen(chaos_list):
    report = chaos_list("Chaos Lord", MARINES, "Cultists", limit=260)
    for kind, moves in (("models", {"size"}), ("upgrades", {"option"}), ("units", {"unit"})):
        best = fill(report, BRIEFLY, kinds=[kind]).proposals[0]
        assert {move.kind for move in best.moves} == moves


def test_aim_finds_that_champions_bring_a_greater_daemon_sooner(chaos_list):
    report = chaos_list("Chaos Lord", "Bloodthirster", MARINES, MARINES, "Cultists", limit=480)
    goal = Aim(2, (report.units[1].ref,))
    free = next(p for p in aim(report, goal).proposals if not p.lost)
    assert goal.figure(report) == Fraction(1, 6)
    assert free.figure >= 1 - Fraction(5, 6) ** 4
    assert all("Aspiring Champion" in text or "Demagogue" in text for text in texts(free))


def test_aim_finds_that_one_thunderhawk_brings_its_cargo_together(epic_list):
    allies = pick("Assault", **ALLY), pick("Devastator", **ALLY)
    report = epic_list(pick("Tactical"), *allies, limit=2000)
    goal = Aim(2, tuple(detachment.ref for detachment in report.detachments[1:]))
    best = aim(report, goal).proposals[0]
    assert (goal.figure(report), best.figure) == (Fraction(4, 9), Fraction(2, 3))
    assert sorted(texts(best)) == [
        "Add Thunderhawk (Cursed Founding)",
        "Put Assault in Thunderhawk",
        "Put Devastator in Thunderhawk",
    ]


def test_aim_leaves_alone_a_list_that_cannot_be_beaten(too_dear, chaos_list):
    report = chaos_list("Chaos Lord", MARINES, MARINES, limit=1000)
    outcome = aim(report, Aim(1, (report.units[0].ref,)))
    assert [(p.figure, p.edits) for p in outcome.proposals] == [(1, ())]
    with pytest.raises(InputError, match="no unit with the ref"):
        aim(too_dear, Aim(2, ("gone",)))


def test_aim_on_an_illegal_list_offers_no_mere_fix_beside_a_gain(chaos_list):
    report = chaos_list("Chaos Lord", "Bloodthirster", MARINES, limit=500)
    goal = Aim(2, (report.units[1].ref,))
    figures = [p.figure for p in aim(report, goal, Wishes(steps=40_000)).proposals]
    assert not report.legal
    assert min(figures) > goal.figure(report)


@pytest.mark.parametrize("steps", [1000, 3000])
def test_aim_has_an_answer_whenever_fix_has(too_dear, steps):
    wishes = Wishes(steps=steps)
    assert fix(too_dear, wishes).proposals
    assert aim(too_dear, Aim(2), wishes).proposals


def test_short_searches_say_when_their_steps_ran_out(too_dear):
    chart, none = too_dear.detachments[0], Wishes(steps=0)
    assert quick_fixes(too_dear, too_dear.problems[0], none).ran_out
    assert why_not(too_dear, chart.ref, chart.menu.leaves[0].key, wishes=none).outcome.ran_out
    assert not quick_fixes(locking(too_dear, chart), too_dear.problems[0]).ran_out


def test_why_not_names_the_condition_and_the_edit_that_meets_it(chaos_list):
    report = chaos_list("Chaos Lord", MARINES, MARINES, limit=1000)
    lord = report.units[0]
    axe = next(offer for offer in lord.menu.leaves if offer.name == "Axe of Khorne")
    unlock = why_not(report, lord.ref, axe.key)
    assert unlock.reasons == ("Needs Mark of Khorne on Chaos Lord.",)
    best = unlock.outcome.proposals[0].report
    assert best.legal
    assert {"Axe of Khorne", "Mark of Khorne"} <= {n.name for n in best.units[0].descendants()}


def test_why_not_explains_a_second_leader(chaos_list):
    report = chaos_list("Chaos Lord", MARINES, MARINES, limit=1000)
    chart = report.detachments[0]
    prince = next(offer for offer in chart.menu.leaves if offer.name == "Daemon Prince")
    unlock = why_not(report, chart.ref, prince.key)
    assert "only 1" in unlock.reasons[0]
    assert texts(unlock.outcome.proposals[0])[-1] == "Remove Chaos Lord"


def test_a_quick_fix_repairs_its_own_problem_and_leaves_the_other(chaos_list):
    report = chaos_list("Chaos Lord", "Daemon Prince", MARINES, limit=1000)
    assert codes(report) == ["leader-conflict", "too-few"]
    for problem in report.problems:
        fixes = quick_fixes(report, problem).proposals
        assert fixes
        for proposal in fixes:
            assert codes(proposal.report) == [c for c in codes(report) if c != problem.code]


_REQUESTS = """
from pathlib import Path
from rules.catalogue.game import Game
from rules.editing import arranging, picking
from rules.evaluation.evaluator import evaluate
from rules.formats.game_file import read_game
from rules.planner import Aim, Wishes, aim, fill, fix

wishes = Wishes(steps=6000)
for slug, limit in (("chaos", 800), ("epic", 1500), ("vermin", 2000)):
    files = Path("armybuilder/games/starter", slug).iterdir()
    game = Game.from_data(read_game({file.name: file.read_bytes() for file in files}))
    empty = evaluate(picking.new_army(game, game.factions[0].key, limit=limit), game)
    full = fill(empty, wishes).proposals[0]
    over = evaluate(arranging.set_limit(full.army, "pts", limit - 137), game)
    for outcome in (fix(over, wishes), aim(full.report, Aim(2), wishes)):
        print(full.moves, outcome.steps, [(p.moves, p.edits) for p in outcome.proposals])
"""


def test_the_same_request_gives_the_same_answer_in_another_process(pytestconfig):
    def answers(hash_seed):
        command = [sys.executable, "-c", _REQUESTS]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output(command, env=env, cwd=pytestconfig.rootpath, text=True)

    first = answers("1")
    assert first.count("Description(") >= 3
    assert answers("2") == first
