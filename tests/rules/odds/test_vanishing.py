import random
from fractions import Fraction

import pytest
from icepool import Die, d6
from icepool import map as jointly

from rules.catalogue.army_rules import VanishingRule
from rules.errors import InputError
from rules.odds.allies import find_entries, find_vanishers
from rules.odds.vanishing import leaves, vanishing_odds
from tests.starter.lists import pick


def ally(name, trait="Berserkers", **more):
    return pick(name, faction="Cursed Founding", trait=trait, **more)


@pytest.fixture
def rule(epic_list):
    return find_vanishers(epic_list(ally("Scout")))[0].rule


def test_worked_values(rule):
    assert leaves(rule, 10, 1) == Fraction(545, 3888)
    assert round(leaves(rule, 10, 1, models=4), 4) == Fraction("0.4534")
    assert leaves(rule, 20, 1) == Fraction(35, 7776)
    assert leaves(rule, 20, 2) == Fraction(1015621, 30233088)


def test_upgrades_that_are_models_roll_and_characters_do_not(epic_list):
    upgrades = [pick("Commander"), pick("Dreadnought"), pick("Razorback"), pick("Razorback")]
    report = epic_list(pick("Tactical"), ally("Tactical", units=upgrades), ally("Thunderhawk"))
    assert [vanisher.models for vanisher in find_vanishers(report)] == [9, 1]


def test_an_armys_own_detachments_neither_enter_nor_vanish(epic_list):
    report = epic_list(pick("Tactical"), faction="Cursed Founding")
    assert (find_entries(report), find_vanishers(report)) == ([], [])


@pytest.mark.parametrize(
    ("trait", "own_edge", "way"),
    [
        ("Berserkers", True, "own edge"),
        ("Berserkers", False, "random edge"),
        ("Apparitions", False, "teleport"),
    ],
)
def test_ways_in(epic_list, trait, own_edge, way):
    report = epic_list(
        ally("Thunderhawk", trait, ref="hawk"),
        ally("Scout", trait, carried_by="hawk"),
        plan={"allies": {"own_edge": own_edge}},
    )
    hawk, scouts = find_entries(report)
    assert (hawk.way, hawk.carrier, scouts.way, scouts.carrier) == (way, None, way, hawk.node)


def test_a_deployed_ally_first_checks_in_turn_2(epic_list, rule):
    report = epic_list(ally("Scout", ref="s"), plan={"postings": {"s": {}}})
    odds = vanishing_odds(report, 2)
    gone = leaves(rule, 10, 1, models=4)
    assert odds.fates[0].vanished == (0, gone)
    assert odds.points_in_play == (150, 150 * (1 - gone))


def test_passengers_arrive_with_their_flyer_and_check_apart(epic_list, rule):
    report = epic_list(ally("Thunderhawk", ref="hawk"), ally("Scout", carried_by="hawk"))
    hawk, scouts = vanishing_odds(report, 4).fates
    assert hawk.arrived == scouts.arrived == tuple(map(Fraction, ["1/3", "2/3", "8/9", "53/54"]))
    assert hawk.vanished[:2] == (0, Fraction(545, 3888) / 3)
    assert scouts.vanished[1] == leaves(rule, 10, 1, models=4) / 3


@pytest.mark.parametrize("distance", [0, 7, 16])
def test_arrival_and_vanishing_agree_with_a_game_played_in_icepool(epic_list, distance):
    report = epic_list(ally("Thunderhawk", units=[pick("Hunter")]))
    odds = vanishing_odds(report, 4, distance)
    step = d6.map(lambda face: 4 @ d6 if face == 1 else 0)
    waiting, gone = (-1, -1), (99, 99)

    def turn(state, needed):
        if state == waiting:
            return d6.map(lambda face: (0, 0) if face >= needed else waiting)

        def moved(a, b):
            after = (state[0] + a, state[1] + b)
            return gone if max(after) > distance else after

        return gone if state == gone else jointly(moved, step, step)

    game = Die([waiting])
    for n, needed in enumerate((5, 4, 3, 2)):
        game = game.map(lambda state, needed=needed: turn(state, needed), star=False)
        assert odds.fates[0].vanished[n] == game.probability(gone)
        assert odds.points_in_play[n] == 275 * (
            1 - game.probability(gone) - game.probability(waiting)
        )


@pytest.mark.parametrize("seed", range(8))
def test_other_numbers_agree_with_icepool(seed):
    roll, dice, checks, models = random.Random(seed).choices(range(1, 5), k=4)
    rule = VanishingRule(id="v", name="V", roll=roll, dice=dice)
    moved = checks @ d6.map(lambda face: dice @ d6 if face <= roll else 0)
    assert leaves(rule, 9, checks, models) == (moved.highest(models) > 9).probability(True)


@pytest.mark.parametrize(("turns", "distance"), [(0, 10), (13, 10), (6, -1)])
def test_impossible_questions_are_refused(epic_list, turns, distance):
    with pytest.raises(InputError, match=r"turns|distance"):
        vanishing_odds(epic_list(ally("Scout")), turns, distance)
