from fractions import Fraction

import pytest

from rules.army.model import CARRIED_BY, JOINS, walk
from rules.editing import arranging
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
    assert ties(arranging.remove(army, ref)) == set()


def test_a_copy_rides_along_but_brings_no_passengers(army):
    copied, ref = arranging.duplicate(army, "d2")
    assert [detachment.ref for detachment in copied.detachments] == ["d1", "d2", ref, "d3"]
    assert ties(copied) == {("d2", "d1"), (ref, "d1")}
    assert ties(arranging.duplicate(army, "d1").army) == {("d2", "d1")}


def test_ties_inside_a_copy_stay_inside_it(vermin_list):
    report = vermin_list(pick("Swarm Priest", joins="u2"), "Vermin Slaves")
    copied = evaluate(arranging.duplicate(report.army, "d1").army, report.game)
    assert set(copied.related(JOINS)) == {
        tuple(detachment.children) for detachment in copied.detachments
    }
    assert copied.points == 2 * report.points


def test_a_ref_is_never_used_again(army):
    copied, first = arranging.duplicate(army, "d2")
    again, second = arranging.duplicate(arranging.remove(copied, first), "d2")
    refs = [part.ref for part in walk(again)]
    assert first != second
    assert len(set(refs)) == len(refs)


def test_moving_goes_past_a_sibling(army):
    assert [detachment.ref for detachment in arranging.move(army, "d1", "d2").detachments] == [
        "d2",
        "d1",
        "d3",
    ]
    assert [detachment.ref for detachment in arranging.move(army, "d3", "d1").detachments] == [
        "d3",
        "d1",
        "d2",
    ]


def test_a_unit_changes_detachment(army):
    assert [
        len(detachment.picks) for detachment in arranging.transfer(army, "u1", "d3").detachments
    ] == [0, 0, 1]


def test_a_new_tie_replaces_the_last(army):
    assert ties(arranging.relate(army, CARRIED_BY, "d2", "d3")) == {("d2", "d3")}
    assert ties(arranging.relate(army, CARRIED_BY, "d2", "")) == set()


def test_names_and_notes(army):
    army = arranging.annotate(
        arranging.rename(arranging.rename(army, "", "Raid"), "u1", "Bo"), "d1", "Red"
    )
    assert (army.name, arranging.find(army, "u1").label, army.detachments[0].notes) == (
        "Raid",
        "Bo",
        "Red",
    )


@pytest.mark.parametrize(
    ("change", "arguments", "cause"),
    [
        (arranging.remove, ["u9"], "no longer in the list"),
        (arranging.relate, [CARRIED_BY, "d2", "d9"], "no longer in the list"),
        (arranging.move, ["d1", "u1"], "cannot move there"),
        (arranging.transfer, ["d1", "d2"], "is not a unit"),
        (arranging.set_trait, ["u1", "x"], "is not a detachment"),
        (arranging.set_limit, ["pts", -1], "A limit must be from 0"),
        (arranging.set_trigger, ["Khorne", [Fraction(3, 2)]], "must be from 0 to 1"),
    ],
)
def test_an_impossible_edit_names_its_cause(army, change, arguments, cause):
    with pytest.raises(InputError, match=cause):
        change(army, *arguments)
