"""Random armies, played out by methods that share no code and no shortcut with rules.odds."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest
from msgspec.structs import replace

from rules.catalogue.army_rules import PossessionRule, ReserveRule, Trigger
from rules.odds.forecast import Reserve, forecast
from tests.rules.odds.builders import POSSESSION, daemon, fractions, hosts

NAMES = ("A", "B", "C")
TURNS = 4


def random_army(seed):
    dice = random.Random(seed)
    reserves = []
    for _ in range(dice.randint(1, 4)):
        rule = ReserveRule(
            id="r",
            name="Reserves",
            first_turn=dice.randint(1, 3),
            rolls=tuple(dice.choices(range(1, 9), k=dice.randint(1, 3))),
        )
        triggers = tuple(
            Trigger(name=name, trait=name, bonus=dice.choice([1, 1, 2, -1]))
            for name in dice.sample(NAMES, dice.randint(0, 2))
        )
        points = dice.choice([0, 27, 75, 75, 100, -10])
        reserves.append(
            Reserve(id="", refs=(), names=(), title="", points=points, rule=rule, triggers=triggers)
        )
    line, roll = hosts(dice.randint(0, 4)), dice.choice([6, 6, 5, 1])
    for _ in range(dice.randint(0, 3)):
        rule = replace(POSSESSION, first_turn=dice.randint(1, 2), roll=roll)
        reserves.append(daemon(line, dice.choice([75, 80, 140]), rule))
    dice.shuffle(reserves)
    choices = fractions("0 1 1/2 1/3 9/10")
    return reserves, {name: dice.choices(choices, k=dice.randint(1, 3)) for name in NAMES}


def at(values, index):
    return values[min(index, len(values) - 1)]


def arrives(reserve, turn, held, face):
    bonus = sum(trigger.bonus for trigger in reserve.triggers if held[NAMES.index(trigger.name)])
    return face + bonus >= at(reserve.rule.rolls, turn - reserve.rule.first_turn)


def dice_of(reserves, turn):
    """Every die that may be rolled in a turn, in order: whose it is, and for which host."""
    for n, reserve in enumerate(reserves):
        if turn >= reserve.rule.first_turn:
            possesses = isinstance(reserve.rule, PossessionRule)
            yield from ((n, host) for host in (reserve.hosts if possesses else [None]))


def after_die(reserves, turn, n, host, state, face):
    """A state is the triggers that hold, the reserves that have arrived, and the hosts lost."""
    held, arrived, lost = state
    if n in arrived or (host and host.ref in lost):
        return state
    if face >= reserves[n].rule.roll if host else arrives(reserves[n], turn, held, face):
        lost = tuple(sorted([*lost, host.ref])) if host else lost
        return held, tuple(sorted([*arrived, n])), lost
    return state


def by_brute_force(reserves, triggers):
    states = {((), (), ()): Fraction(1)}
    for turn in range(1, TURNS + 1):
        chances = [at(triggers[name], turn - 1) for name in NAMES]
        before, states = states, Counter()
        for held in product([False, True], repeat=len(NAMES)):
            if weight := prod(c if h else 1 - c for c, h in zip(chances, held, strict=True)):
                for (_, arrived, lost), chance in before.items():
                    states[held, arrived, lost] += chance * weight
        for n, host in dice_of(reserves, turn):
            before, states = states, Counter()
            for state, chance in before.items():
                ends = Counter(after_die(reserves, turn, n, host, state, f) for f in range(1, 7))
                for end, faces in ends.items():
                    states[end] += chance * faces / 6
        yield states


def by_icepool(reserves, triggers):
    """Works with the turn in which each reserve arrives, for each whole history of triggers."""
    coins = [
        icepool.coin(chance.numerator, chance.denominator)
        for turn in range(TURNS)
        for chance in (at(triggers[name], turn) for name in NAMES)
    ]

    def points_given(*history):
        total = icepool.Die([0])
        for reserve in reserves:
            there = icepool.Die([False])
            for turn in range(reserve.rule.first_turn, TURNS + 1):
                held = history[(turn - 1) * len(NAMES) : turn * len(NAMES)]
                there |= icepool.Die([arrives(reserve, turn, held, f) for f in range(1, 7)])
            total += there * reserve.points
        return total

    total = icepool.map(points_given, *(coin.simplify() for coin in coins), star=False)
    return {points: total.probability(points) for points in total if total.quantity(points)}


@pytest.mark.parametrize("seed", range(40))
def test_every_figure_agrees_with_rolling_every_die(seed):
    reserves, triggers = random_army(seed)
    odds = forecast(reserves, TURNS, triggers)
    for turn, states in enumerate(by_brute_force(reserves, triggers)):
        there, taken, points = Counter(), Counter(), Counter()
        for (_, arrived, lost), chance in states.items():
            there.update(dict.fromkeys(arrived, chance))
            there["all"] += chance * (len(arrived) == len(reserves))
            taken.update(dict.fromkeys(lost, chance))
            points[sum(reserves[n].points for n in arrived)] += chance
        assert [a.by_turn[turn] for a in odds.arrivals] == [there[n] for n in range(len(reserves))]
        assert odds.all_by_turn[turn] == there["all"]
        assert odds.points_by_turn[turn] == dict(points)
        assert {h.ref: h.lost_by_turn[turn] for h in odds.hosts if h.lost_by_turn[turn]} == taken


@pytest.mark.parametrize("seed", range(100, 112))
def test_points_agree_with_icepool(seed):
    army, triggers = random_army(seed)
    reserves = [reserve for reserve in army if isinstance(reserve.rule, ReserveRule)]
    triggers["C"] = [Fraction(seed % 2)]
    assert forecast(reserves, TURNS, triggers).points_by_turn[-1] == by_icepool(reserves, triggers)
