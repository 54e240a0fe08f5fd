"""What a reader left open stays with the list until its player settles it."""

import json

import pytest

from rules.army.model import Unconfirmed
from rules.editing import arranging, picking
from rules.editing.confirming import confirm, with_unconfirmed
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list, write_list
from rules.formats.text import move_list, read_text
from rules.tree.verdict import Verdict
from tests.rules.xml_games import band, entry, game, model, said
from tests.starter.lists import codes, pick


def orcs(wagon=50):
    return game(model("Warboss", entry("Banner", pts=5), pts=100), model("Wagon", pts=wagon))


ORCS = orcs()


@pytest.fixture
def report():
    review = read_text("Orcs\n105 - Warbuss, Bannor\n90 - 2x Wagon", [ORCS])
    return evaluate(review.army, ORCS)


def left(army, rules=ORCS):
    return codes(evaluate(army, rules))


def test_guesses_and_prices_are_reported_on_their_units(report):
    boss, wagon, _ = (unit.ref for unit in report.units)
    guesses = "“Warbuss” was guessed to mean Warboss. “Bannor” was guessed to mean Banner."
    assert said(report) == [
        ("name-guessed", [boss], guesses),
        ("price-differs", [wagon], "Wagon costs 100 in the data and 90 in the text."),
    ]
    assert (report.legal, report.verdict) == (True, Verdict.NEEDS_REVIEW)
    assert report.judgement.reason == "2 names were guessed and 1 price differs from the data"


def test_confirming_settles_a_unit_a_kind_or_everything(report):
    assert left(confirm(report.army, report.units[0].ref)) == ["price-differs"]
    assert left(confirm(report.army, code="price-differs")) == ["name-guessed"]
    assert evaluate(confirm(report.army), ORCS).verdict is Verdict.LEGAL


def test_changing_a_unit_settles_that_unit_and_other_edits_do_not(report):
    army, (boss, wagon, _) = report.army, report.units
    assert left(picking.set_count(army, ORCS, boss.children[0].ref, 0)) == ["price-differs"]
    assert [note.code for note in arranging.remove(army, boss.ref).unconfirmed] == ["price-differs"]
    army = picking.add_pick(army, ORCS, wagon.detachment.ref, wagon.entry.key).army
    assert left(arranging.rename(army, boss.ref, "Grim")) == ["name-guessed", "price-differs"]


def test_a_detachments_price_goes_when_it_is_changed_and_its_guessed_name_stays(report):
    detachment = report.detachments[0]
    notes = (
        Unconfirmed(code="name-guessed", message="Guessed", ref=detachment.ref),
        Unconfirmed(code="price-differs", ref=detachment.ref, points=1),
    )
    army = with_unconfirmed(confirm(report.army), notes)
    assert left(army) == ["name-guessed", "price-differs"]
    assert left(arranging.remove(army, report.units[0].ref)) == ["name-guessed"]


def test_they_outlast_an_export_and_a_move(report):
    again = read_list(write_list(report.army, ORCS).encode(), lambda *_: ORCS).army
    assert again == report.army
    assert left(move_list(report.army, ORCS, ORCS).army) == ["name-guessed", "price-differs"]


def test_a_release_that_agrees_with_the_text_ends_the_difference(report):
    assert left(report.army, orcs(wagon=45)) == ["name-guessed"]


def test_what_a_file_left_open_is_kept_too():
    report = band(ORCS, pick("Wagon", slot="Elite", stated_costs={"pts": 45}), release="gone")
    assert codes(report) == ["price-differs", "release-missing", "slot-ignored"]
    assert left(confirm(report.army, "u1")) == ["release-missing"]


@pytest.mark.parametrize(
    "note",
    [
        {"code": "over-limit", "message": "x"},
        {"code": "name-guessed"},
        {"code": "price-differs", "ref": "u1", "points": "NaN"},
        "text",
    ],
)
def test_a_bad_note_in_a_file_is_refused(note):
    with pytest.raises(InputError, match=r"unconfirmed|stated cost"):
        read_list(json.dumps({"unconfirmed": [note]}).encode(), lambda *_: ORCS)
