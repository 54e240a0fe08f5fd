"""What "why not" says of conditions as imported data writes them."""

import pytest

from rules.editing import arranging
from rules.evaluation.evaluator import evaluate
from rules.planner import why_not
from tests.rules.xml_games import (
    band,
    conditions,
    entry,
    force,
    game,
    limit,
    modifier,
    per,
    unit,
    when,
)


def hide(*tests):
    return modifier("set", "hidden", "true", *tests)


def show(*tests):
    return modifier("set", "hidden", "false", *tests)


def lacks(name):
    return when("lessThan", 1, name, "parent")


def ask(report, parent, name):
    return why_not(report, parent.ref, next(o.key for o in parent.menu.leaves if o.name == name))


def ask_for_axe(*rules, **more):
    options = [entry(name, limit("max", 1, id=f"max-{name}")) for name in ("Horse", "Mark", "Helm")]
    orcs = game(unit("Boss", entry("Axe", *rules, **more), *options), unit("Seer"))
    report = band(orcs, "Boss")
    return ask(report, report.units[0], "Axe")


NOT_A_SEER = when("notInstanceOf", 1, "Seer", "ancestor")


@pytest.mark.parametrize(
    ("rules", "needs"),
    [
        ([hide(lacks("Horse")), hide(lacks("Mark"))], "Horse on Boss and Mark on Boss"),
        ([hide(conditions("or", lacks("Horse"), lacks("Mark")))], "Horse on Boss and Mark on Boss"),
        ([hide(lacks("Horse"), lacks("Mark"))], "Horse on Boss or Mark on Boss"),
        (
            [hide(lacks("Helm")), hide(lacks("Horse"), lacks("Mark"))],
            "Helm on Boss and either Horse on Boss or Mark on Boss",
        ),
        ([hide(NOT_A_SEER, lacks("Mark"))], "Mark on Boss"),
    ],
)
def test_it_tells_all_of_these_from_any_of_these(rules, needs):
    unlock = ask_for_axe(*rules)
    assert unlock.reasons == (f"Needs {needs}.",)
    assert unlock.outcome.proposals[0].report.legal


def test_a_repeat_is_a_condition_too():
    assert ask_for_axe(show(per("Mark")), hidden=True).reasons == ("Needs Mark on Boss.",)


def test_what_no_edit_changes_is_not_called_a_need():
    unlock = ask_for_axe(hide(NOT_A_SEER), hide(lacks("Mark")))
    assert unlock.reasons == ("Only for Seer.",)
    assert not unlock.outcome.proposals
    assert not unlock.outcome.ran_out


def test_a_maximum_names_what_would_raise_it():
    raised = modifier("increment", "max", 1, when("atLeast", 1, "Mark", "parent"))
    unlock = ask_for_axe(limit("max", 0), raised)
    assert unlock.reasons == ("Boss may have no Axe. That changes with Mark on Boss.",)
    assert unlock.outcome.proposals


def test_swapping_a_unit_for_its_twin_unlocks_nothing():
    report = band(game(unit("Boss", limit("max", 1, "force"))), "Boss")
    unlock = ask(report, report.detachments[0], "Boss")
    assert unlock.reasons == ("Band may have at most 1 × Boss.",)
    assert not unlock.outcome.proposals


def test_it_removes_nothing_from_a_locked_detachment():
    orcs = game(force("Band"), unit("Boss", hide(when("atLeast", 1, "Seer"))), unit("Seer"))
    report = band(orcs, "Seer")
    assert ask(report, report.detachments[0], "Boss").outcome.proposals
    locked = evaluate(arranging.lock(report.army, report.detachments[0].ref, True), orcs)
    unlock = ask(locked, locked.detachments[0], "Boss")
    assert unlock.reasons == ("Needs no Seer in Band.", "Seer is locked.")
    assert not unlock.outcome.proposals
