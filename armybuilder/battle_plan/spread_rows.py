"""The rows of a chart of chances."""

from fractions import Fraction

from rules.odds.spreads import Spread, at_least

# A longer distribution has its tails gathered, each in one row.
_MAX_ROWS = 13


def spread_rows(wounds: Spread, rare: float = 0) -> list[tuple[str, Fraction, Fraction]]:
    """Each number of wounds, with its chance and the chance of it or more.

    A tail whose chance is under `rare` is one row.
    """
    low, high = 0, max(wounds)
    while low < high and 1 - at_least(wounds, low + 2) < rare:
        low += 1
    while low < high and at_least(wounds, high - 1) < rare:
        high -= 1
    while high - low >= _MAX_ROWS:
        if 1 - at_least(wounds, low + 1) < at_least(wounds, high):
            low += 1
        else:
            high -= 1
    rows = []
    for number in range(low, high + 1):
        first = 0 if number == low else number
        last = max(wounds) if number == high else number
        or_more = at_least(wounds, first)
        label = str(first) if first == last else f"{first}\N{EN DASH}{last}"
        rows.append((label, or_more - at_least(wounds, last + 1), or_more))
    return rows
