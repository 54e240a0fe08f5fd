"""The chance of each whole-number result of some dice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product

from rules.odds.dice import SIDES

# Results that cannot happen are left out.
Spread = Mapping[int, Fraction]

NOTHING: Spread = {0: Fraction(1)}


def _gathered(pairs: Iterable[tuple[int, Fraction]]) -> Spread:
    chances: defaultdict[int, Fraction] = defaultdict(Fraction)
    for result, chance in pairs:
        chances[result] += chance
    return {result: chance for result, chance in sorted(chances.items()) if chance}


def added(first: Spread, second: Spread) -> Spread:
    """The sum of two independent results."""
    return _gathered((a + b, p * q) for (a, p), (b, q) in product(first.items(), second.items()))


def repeated(spread: Spread, times: int) -> Spread:
    total = NOTHING
    for _ in range(times):
        total = added(total, spread)
    return total


def mixed(cases: Iterable[tuple[Fraction, Spread]]) -> Spread:
    """One of several spreads, each with the chance that it is the one."""
    return _gathered((n, weight * p) for weight, spread in cases for n, p in spread.items())


def maybe(chance: Fraction, spread: Spread) -> Spread:
    """The spread with this chance, and else 0."""
    return mixed([(chance, spread), (1 - chance, NOTHING)])


def dice_total(dice: int, sides: int = SIDES, plus: int = 0) -> Spread:
    die = dict.fromkeys(range(1, sides + 1), Fraction(1, sides))
    return added(repeated(die, dice), {plus: Fraction(1)})


def mean(spread: Spread) -> Fraction:
    return sum((result * chance for result, chance in spread.items()), Fraction(0))


def at_least(spread: Spread, least: int) -> Fraction:
    return sum((chance for result, chance in spread.items() if result >= least), Fraction(0))
