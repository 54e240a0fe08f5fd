"""Points on the table by turn: those deployed and those arrived, less the hosts possessed."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count
from math import lcm

from rules.errors import InputError
from rules.numbers import Number, tidy
from rules.odds.forecast import Odds
from rules.odds.possession import Possessors
from rules.odds.totals import Cases, Sum

_SHARES = (Fraction(1, 10), Fraction(9, 10))
# Over all turns. A page waits for this, so it is far less than the command allows.
_MAX_STEPS = 2_500_000
# Rounding to more than this share of the dearest price would leave nothing of the prices.
_COARSEST = Fraction(1, 2)


@dataclass(frozen=True)
class Spread:
    mean: Fraction
    # The 10th and 90th percentiles.
    low: Number
    high: Number


@dataclass(frozen=True)
class Strength:
    deployed: Number
    by_turn: tuple[Spread, ...]
    # What prices were rounded to for the percentiles. 0 when they are exact, as means always are.
    rounded_to: int


def strength(odds: Odds, army_points: Number) -> Strength:
    deployed = army_points - sum(arrival.points for arrival in odds.arrivals)
    # Hosts that a game in progress has lost already are in no line.
    left = {host.id for line in odds.lines.values() for host in line}
    start = Fraction(deployed - sum(host.points for host in odds.hosts if host.id not in left))
    prices = [Fraction(a.points) for a in odds.arrivals] + [Fraction(h.points) for h in odds.hosts]
    finest = Fraction(1, lcm(*(price.denominator for price in prices)))
    for grain in (finest, *_grains(max(map(abs, prices), default=Fraction(0)) * _COARSEST)):
        if sums := _affordable_sums(odds, grain):
            by_turn = tuple(
                Spread(
                    Fraction(deployed) + odds.mean_arrived(turn) - odds.mean_lost(turn),
                    *(tidy(start + n * grain) for n in total.percentiles(*_SHARES)),
                )
                for turn, total in enumerate(sums, 1)
            )
            return Strength(tidy(deployed), by_turn, 0 if grain is finest else int(grain))
    raise InputError("These reserves can add up to too many totals to give points on the table.")


def _grains(most: Fraction) -> Iterator[Fraction]:
    """2, 5, 10, 20, 50..."""
    for power in count():
        for digit in (2, 5, 10):
            if digit * 10**power > most:
                return
            yield Fraction(digit * 10**power)


def _affordable_sums(odds: Odds, grain: Fraction) -> list[Sum] | None:
    """The sum for each turn in units of `grain`, unless they are too much work."""

    def units(points: Number) -> int:
        return round(Fraction(points) / grain)

    costs = {group: [units(host.points) for host in line] for group, line in odds.lines.items()}
    work = sum(group.net_work(line) for group, line in costs.items())
    if work > _MAX_STEPS // 4:
        return None
    # The last turn is the most work, so it is the first to show that there is too much.
    turns = range(odds.turns, 0, -1)
    by_group: list[Iterator[Cases]] = []
    for places, group in odds.groups:
        values = [units(odds.arrivals[n].points) for n in places]
        if isinstance(group, Possessors):
            by_group.append(group.net_points(values, costs[group]))
        else:
            by_group.append(map(partial(group.points, values), turns))
    sums = []
    for _ in turns:
        sums.append(Sum([next(by_turn) for by_turn in by_group]))
        work += sums[-1].work()
        if work > _MAX_STEPS:
            return None
    return sums[::-1]
