"""A waiver holds while its problem is no larger than it was."""

import json

import pytest
from msgspec.structs import replace

from rules.editing.applying import with_house_rules
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export, read_any
from rules.upgrade import upgrade
from tests.rules.xml_games import (
    band,
    conditions,
    entry,
    force,
    game,
    limit,
    modifier,
    unit,
    when,
)
from tests.starter.lists import pick


def orcs(price=5):
    crowded = conditions("or", when("greaterThan", 2, of="Runt"), when("atLeast", of="Nobody"))
    return game(
        force("Band", modifier("add", "error", "Too many runts.", crowded)),
        unit("Mob", entry("Boy", pts=price)),
        unit("Boss", entry("Axe", limit("max", 1))),
        unit("Crew", entry("Gunner", limit("min", 9))),
        unit("Mek", entry("Relic", hidden=True)),
        unit("Herd", entry("Runt")),
    )


ORCS = orcs()


def holding(holder, option, *counts):
    units = (pick(holder, pick(option, count=count)) for count in counts)
    return band(ORCS, *units, limit=490)


def given(report, waivers):
    return evaluate(with_house_rules(report.army, report.game, (), waivers), report.game)


def waivers_of(report):
    assert report.open_errors
    return [report.waiver_for(problem) for problem in report.open_errors]


def loaded(content):
    return evaluate(read_any(content, lambda *_: ORCS, lambda: [ORCS]).army, ORCS)


@pytest.mark.parametrize(
    ("holder", "option", "smaller", "then", "larger"),
    [
        ("Mob", "Boy", [99], [100], [101]),
        ("Boss", "Axe", [2], [3], [4]),
        ("Boss", "Axe", [3], [3, 3], [3, 3, 3]),
        ("Boss", "Axe", [2, 4], [4, 3], [5, 2]),
        ("Crew", "Gunner", [6], [5], [4]),
        ("Mek", "Relic", [1], [2], [3]),
        ("Mek", "Relic", [1], [1], [1, 1]),
        ("Herd", "Runt", [3], [4], [5]),
    ],
)
@pytest.mark.parametrize("ending", ["json", "ros", "txt"])
def test_it_lapses_when_the_problem_grows(holder, option, smaller, then, larger, ending):
    waivers = waivers_of(holding(holder, option, *then))
    for counts in (smaller, then, larger):
        report = given(holding(holder, option, *counts), waivers)
        for seen in (report, loaded(export(report, ending))):
            assert bool(seen.open_errors) == (counts is larger)


@pytest.mark.parametrize(
    ("holder", "option", "holds", "then", "larger"),
    [("Mob", "Boy", 99, 100, 171), ("Boss", "Axe", 2, 3, 4), ("Crew", "Gunner", 5, 5, 4)],
)
def test_one_without_gaps_covers_what_its_message_states(holder, option, holds, then, larger):
    waivers = [replace(w, gaps=()) for w in waivers_of(holding(holder, option, then))]
    for count in (holds, then, larger):
        report = given(holding(holder, option, count), waivers)
        assert bool(report.open_errors) == (count == larger)


@pytest.mark.parametrize("measured", [True, False])
def test_it_does_not_grow_with_an_update(measured):
    over = holding("Mob", "Boy", 100)
    waived = given(over, [w if measured else replace(w, gaps=()) for w in waivers_of(over)])
    assert upgrade(waived, orcs("4.95")).after.open_errors == []
    assert upgrade(waived, orcs(6)).after.open_errors


@pytest.mark.parametrize("gap", ["NaN", -1, "1e99"])
def test_a_gap_in_a_file_is_a_number_from_zero_up(gap):
    content = json.loads(export(holding("Mob", "Boy", 100), "json"))
    content["waivers"] = [{"message": "Agreed", "gaps": [gap]}]
    with pytest.raises(InputError, match="gaps of a waiver"):
        loaded(json.dumps(content).encode())
