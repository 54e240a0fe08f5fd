from fractions import Fraction

import pytest

from rules.army import editing
from rules.army.model import CARRIED_BY, JOINS, walk
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from tests.starter.lists import pick


@pytest.fixture
def army(epic_list):
    scouts = pick("Scout", carried_by="d1", units=["Commander"])
    return epic_list("Thunderhawk", scouts, "Landing Craft").army


def ties(army):
    return {(relation.source, relation.target) for relation in army.relations}


@pytest.mark.parametrize("ref", ["d1", "d2"])
def test_removing_either_end_unties_it(army, ref):
    assert ties(editing.remove(army, ref)) == set()


def test_a_copy_rides_along_but_brings_no_passengers(army):
    copied, ref = editing.duplicate(army, "d2")
    assert [force.ref for force in copied.forces] == ["d1", "d2", ref, "d3"]
    assert ties(copied) == {("d2", "d1"), (ref, "d1")}
    assert ties(editing.duplicate(army, "d1").army) == {("d2", "d1")}


def test_ties_inside_a_copy_stay_inside_it(vermin_list):
    report = vermin_list(pick("Swarm Priest", joins="u2"), "Vermin Slaves")
    copied = evaluate(editing.duplicate(report.army, "d1").army, report.game)
    assert set(copied.related(JOINS)) == {tuple(force.children) for force in copied.forces}
    assert copied.points == 2 * report.points


def test_a_ref_is_never_used_again(army):
    copied, first = editing.duplicate(army, "d2")
    again, second = editing.duplicate(editing.remove(copied, first), "d2")
    refs = [part.ref for part in walk(again)]
    assert first != second
    assert len(set(refs)) == len(refs)


def test_moving_goes_past_a_sibling(army):
    assert [force.ref for force in editing.move(army, "d1", "d2").forces] == ["d2", "d1", "d3"]
    assert [force.ref for force in editing.move(army, "d3", "d1").forces] == ["d3", "d1", "d2"]


def test_a_unit_changes_detachment(army):
    assert [len(force.picks) for force in editing.transfer(army, "u1", "d3").forces] == [0, 0, 1]


def test_a_new_tie_replaces_the_last(army):
    assert ties(editing.relate(army, CARRIED_BY, "d2", "d3")) == {("d2", "d3")}
    assert ties(editing.relate(army, CARRIED_BY, "d2", "")) == set()


def test_names_and_notes(army):
    army = editing.annotate(
        editing.rename(editing.rename(army, "", "Raid"), "u1", "Bo"), "d1", "Red"
    )
    assert (army.name, editing.find(army, "u1").label, army.forces[0].notes) == (
        "Raid",
        "Bo",
        "Red",
    )


@pytest.mark.parametrize(
    ("change", "arguments", "cause"),
    [
        (editing.remove, ["u9"], "no longer in the list"),
        (editing.relate, [CARRIED_BY, "d2", "d9"], "no longer in the list"),
        (editing.move, ["d1", "u1"], "cannot move there"),
        (editing.transfer, ["d1", "d2"], "is not a unit"),
        (editing.set_trait, ["u1", "x"], "is not a detachment"),
        (editing.set_limit, ["pts", -1], "A limit must be from 0"),
        (editing.set_trigger, ["Khorne", [Fraction(3, 2)]], "must be from 0 to 1"),
    ],
)
def test_an_impossible_edit_names_its_cause(army, change, arguments, cause):
    with pytest.raises(InputError, match=cause):
        change(army, *arguments)
