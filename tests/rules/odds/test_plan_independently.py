"""The battle plan's figures for random armies, against rolling every die."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import lcm

import icepool
import pytest

from rules.odds.forecast import forecast
from rules.odds.past import Past
from rules.odds.strength import strength
from rules.odds.what_if import trigger_worth
from tests.rules.odds.test_independently import TURNS, by_brute_force, random_army

DEPLOYED = 500


def priced_army(seed):
    """A random army whose reserves have ids, and whose hosts differ in price."""
    reserves, triggers = random_army(seed)
    dice = random.Random(seed)
    prices = {f"h{n}": dice.choice([7, 30, 30, 106]) for n in range(4)}
    return (
        [
            replace(r, id=str(n), hosts=tuple(replace(h, points=prices[h.id]) for h in r.hosts))
            for n, r in enumerate(reserves)
        ],
        triggers,
        prices,
    )


def arrived_points(reserves, states):
    return sum(c * sum(reserves[n].points for n in there) for (_, there, _), c in states.items())


def assert_spread(spread, totals):
    scale = lcm(*(chance.denominator for chance in totals.values()))
    die = icepool.Die({total: int(chance * scale) for total, chance in totals.items()})
    assert spread.mean == die.mean()
    assert (spread.low, spread.high) == (die.quantile_low(1, 10), die.quantile_low(9, 10))


@pytest.mark.parametrize("seed", range(200, 240))
def test_points_on_the_table_and_questions(seed):
    reserves, triggers, prices = priced_army(seed)
    odds = forecast(reserves, TURNS, triggers)
    found = strength(odds, DEPLOYED + sum(reserve.points for reserve in reserves))
    assert (found.deployed, found.rounded_to) == (DEPLOYED, 0)
    dice = random.Random(seed)
    for turn, states in enumerate(by_brute_force(reserves, triggers), 1):
        asked = set(dice.sample(range(len(reserves)), dice.randint(1, len(reserves))))
        totals, every, some, loss = Counter(), 0, 0, 0
        for (_, arrived, lost), chance in states.items():
            gone = sum(prices[ref] for ref in lost)
            totals[DEPLOYED + sum(reserves[n].points for n in arrived) - gone] += chance
            every += chance * asked.issubset(arrived)
            some += chance * (not asked.isdisjoint(arrived))
            loss += chance * gone
        assert_spread(found.by_turn[turn - 1], totals)
        assert odds.mean_lost(turn) == loss
        assert odds.chance_of(set(map(str, asked)), turn) == every
        assert odds.chance_of(set(map(str, asked)), turn, any_one=True) == some


@pytest.mark.parametrize("seed", range(300, 310))
def test_the_worth_of_a_trigger(seed):
    reserves, triggers, _ = priced_army(seed)
    never, as_set, always = (
        arrived_points(reserves, list(by_brute_force(reserves, triggers | {"A": chances}))[2])
        for chances in ([Fraction(0)], triggers["A"], [Fraction(1)])
    )
    worth = trigger_worth(reserves, triggers, "A", 3)
    assert (worth.as_set, worth.if_always) == (as_set - never, always - never)


@pytest.mark.parametrize("seed", range(400, 420))
def test_odds_after_each_possible_past_add_up_to_the_odds_before(seed):
    reserves, triggers, _ = priced_army(seed)
    points = DEPLOYED + sum(reserve.points for reserve in reserves)

    def figures(odds):
        each = [a.by_turn[-1] for a in odds.arrivals] + [h.lost_by_turn[-1] for h in odds.hosts]
        return [*each, odds.all_by_turn[-1], strength(odds, points).by_turn[-1].mean]

    pasts = Counter()
    for (_, arrived, lost), chance in list(by_brute_force(reserves, triggers))[1].items():
        pasts[Past(turn=3, arrived=tuple(map(str, arrived)), lost_hosts=lost)] += chance
    weighted = [
        [chance * figure for figure in figures(forecast(reserves, TURNS, triggers, past))]
        for past, chance in pasts.items()
    ]
    after = [sum(column) for column in zip(*weighted, strict=True)]
    assert after == figures(forecast(reserves, TURNS, triggers))
