"""The planner against brute force. Set PLANNER_SEEDS to a number to try more games."""

import os

import pytest

from rules.editing import picking
from rules.editing.applying import apply_all
from rules.evaluation.evaluator import evaluate
from rules.planner import Aim, aim, fill, fix
from tests.rules.planner.brute_force import best_aim, best_fill, best_fix
from tests.rules.planner.small_games import small_list, with_limit

SEEDS = int(os.environ.get("PLANNER_SEEDS", "7"))


def best_of(report, outcome, expected):
    """Checks what every answer promises. None when it is right that there is no list."""
    assert bool(outcome.proposals) == (expected is not None), expected
    assert bool(outcome.conflict) == (expected is None)
    for proposal in outcome.proposals:
        army = apply_all(report.army, report.game, proposal.moves)
        assert army == proposal.army
        assert evaluate(army, report.game).legal
        assert report.points + sum(edit.points for edit in proposal.edits) == proposal.report.points
    return outcome.proposals[0] if outcome.proposals else None


def legal_list(seed):
    """With some points to spare. Empty if the game has no legal list, and for one seed in four."""
    report = small_list(seed)
    repaired = fix(with_limit(report, report.limit - 20)).proposals if seed % 4 else ()
    if repaired and (roomy := with_limit(repaired[0].report, report.limit)).legal:
        return roomy
    army = picking.new_army(report.game, report.army.faction, limit=report.limit)
    return evaluate(army, report.game)


# Each of the last five once showed a fault.
@pytest.mark.parametrize("seed", dict.fromkeys([*range(SEEDS), 8, 9, 12, 167, 321]))
def test_fix_loses_the_fewest_points_in_the_fewest_edits(seed):
    report = small_list(seed)
    expected = best_fix(report)
    if best := best_of(report, fix(report), expected):
        assert (best.lost, len(best.edits)) == expected


@pytest.mark.parametrize("seed", range(SEEDS))
def test_fill_comes_nearest_the_limit(seed):
    report = legal_list(seed)
    expected = best_fill(report)
    if best := best_of(report, fill(report), expected):
        assert (best.report.points, best.lost) == (expected, 0)


def goal_for(report, seed):
    late = ("Fiend", "Pack", "Raiders", "Riders")
    refs = tuple(node.ref for node in (*report.units, *report.detachments) if node.name in late)
    return Aim(2, refs[:2] if seed % 5 else (), removes=True)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_aim_reaches_the_highest_figure(seed):
    report = small_list(seed)
    goal = goal_for(report, seed)
    expected = best_aim(report, goal)
    outcome = aim(report, goal)
    if best := best_of(report, outcome, expected):
        assert best.figure == goal.figure(best.report) == expected
