"""The battle size and the points limit are one thing."""

import json

import pytest

from armybuilder.builder.differences import differences
from rules.catalogue.army_rules import BattleSize, BattleSizeRule
from rules.editing import picking
from rules.editing.battle_size import sized_for
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export, read_any
from rules.planner import fix
from rules.upgrade import upgrade
from tests.rules.xml_games import band, between, entry, game, group, limit, unit
from tests.starter.lists import codes, pick

SIZES = (BattleSize(name="Raid", points=1000), BattleSize(name="War", points=2000))
RULE = BattleSizeRule(id="r", name="Size", setting="Size", sizes=SIZES)
CHOICE = group("Sizes", entry("Raid"), entry("War"), *between(1, 1))
GAME = game(entry("Size", CHOICE, limit("min", 1)), unit("Mob", pts=670), rules=(RULE,))


def state(army, rules=GAME):
    report = evaluate(army, rules)
    setting = next(unit for unit in report.units if "Size" in unit.name)
    return report.limit, [pick.name for pick in setting.children]


def read(content):
    return read_any(content, lambda *_: GAME, lambda: [GAME]).army


@pytest.mark.parametrize(
    ("points", "sizes"),
    [(500, ["Raid"]), (1000, ["Raid"]), (1001, ["War"]), (5000, ["War"]), (None, [])],
)
def test_the_limit_sets_the_size(points, sizes):
    assert state(picking.new_army(GAME, "Orcs", limit=points)) == (points, sizes)
    for before in (750, 2000):
        army = picking.new_army(GAME, "Orcs", limit=before)
        assert state(sized_for(army, GAME, points)) == (points, sizes)


@pytest.mark.parametrize(
    ("before", "size", "after"), [(None, "Raid", 1000), (2000, "Raid", 1000), (500, "War", 2000)]
)
def test_the_size_sets_the_limit(before, size, after):
    army = picking.new_army(GAME, "Orcs", limit=before)
    army = picking.set_option(army, GAME, army.detachments[0].picks[0].ref, size, 1)
    assert (army.limits, state(army)) == ({"pts": after}, (after, [size]))


@pytest.mark.parametrize("stated", [None, 2000])
@pytest.mark.parametrize("ending", ["json", "rosz", "txt"])
def test_a_list_from_outside_is_held_to_its_size(stated, ending):
    report = band(GAME, pick("Size", "Raid"), "Mob", "Mob", limit=stated)
    assert (report.points, codes(report)) == (1340, ["over-limit"])
    assert codes(evaluate(read(export(report, ending)), GAME)) == ["over-limit"]


def test_a_file_with_only_a_limit_gets_its_size():
    content = {"game": "skirmish", "limit": 1500, "detachments": [pick("Band", units=["Mob"])]}
    assert state(read(json.dumps(content).encode())) == (1500, ["War"])


def test_an_upgrade_shows_the_limit_that_a_size_brings():
    unruled = game(entry("Size", CHOICE, limit("min", 1)))
    moved = upgrade(band(unruled, pick("Size", "Raid"), limit=2000), GAME)
    [line] = differences(moved).other_costs
    assert (line.title, line.before, line.after) == ("Points limit", 2000, 1000)


def test_a_fix_keeps_the_limit():
    proposals = fix(band(GAME, pick("Size", "Raid"), "Mob", "Mob")).proposals
    assert {state(proposal.army)[0] for proposal in proposals} == {1000}


def test_the_eleventh_edition_has_its_own_way_past_2000(community):
    rules = community("40k-11e-leaders")
    army = picking.new_army(rules, "Xenos - Necrons", limit=3000)
    assert state(army, rules) == (
        3000,
        ["2. Strike Force (2000 Point limit)", "Override points limit?"],
    )
    assert state(sized_for(army, rules, 1000), rules) == (1000, ["1. Incursion (1000 Point limit)"])
