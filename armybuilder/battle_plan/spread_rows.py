"""The rows of a chart of chances."""

from fractions import Fraction

from rules.odds.spreads import Spread, at_least

# A longer distribution has its tails gathered, each in one row.
_MAX_ROWS = 13


def spread_rows(wounds: Spread, rare: float = 0) -> list[tuple[str, Fraction, Fraction]]:
    """Each number of wounds that can happen, with its chance and the chance of it or more.

    A tail whose chance is under `rare` is one row.
    """
    numbers = sorted(number for number, chance in wounds.items() if chance)
    or_more = [*(at_least(wounds, number) for number in numbers), Fraction(0)]
    low, high = 0, len(numbers) - 1
    while low < high and 1 - or_more[low + 2] < rare:
        low += 1
    while low < high and or_more[high - 1] < rare:
        high -= 1
    while high - low >= _MAX_ROWS:
        if 1 - or_more[low + 1] < or_more[high]:
            low += 1
        else:
            high -= 1
    rows = []
    for place in range(low, high + 1):
        first = 0 if place == low else place
        last = len(numbers) - 1 if place == high else place
        label = "\N{EN DASH}".join(map(str, sorted({numbers[first], numbers[last]})))
        rows.append((label, or_more[first] - or_more[last + 1], or_more[first]))
    return rows
