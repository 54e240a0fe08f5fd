"""The exact distribution of a sum of chance amounts.

A distribution is a polynomial with whole coefficients, and a sum is their product. The running
product is packed into one long integer, a coefficient every so many bytes, so that adding an
amount takes a few shifts and additions instead of a loop over every total.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, prod

from rules.odds.dice import Budget

# Each possible amount, with its weight.
Amount = Mapping[int, int]
# Cases of which exactly one holds. Each has a weight, and amounts that are independent within it.
# A case's chance goes by its own weight times the whole weight of each of its amounts.
Cases = Sequence[tuple[int, Sequence[Amount]]]

# A step of the budget is one pass over this many bytes.
_STEP_BYTES = 400


def sum_of(parts: Sequence[Cases], budget: Budget) -> dict[int, Fraction]:
    """The chance of each total that independent `parts` can add up to, lowest first."""
    values = [v for part in parts for _, amounts in part for amount in amounts for v in amount]
    step = gcd(*values) or 1
    lowest, weights = 0, [1]
    # Those that take the most passes go first, while the product is still short.
    for part in sorted(parts, key=lambda part: -sum(len(amounts) for _, amounts in part)):
        floors = [sum(map(min, amounts)) for _, amounts in part]
        lowest += min(floors)
        weights = _add(weights, part, floors, step, budget)
    whole = sum(weights)
    to_reduce = 10 + whole.bit_length() ** 2 // 20_000
    budget.spend((len(weights) - weights.count(0)) * to_reduce)
    return {lowest + n * step: Fraction(w, whole) for n, w in enumerate(weights) if w}


def _add(
    weights: list[int], part: Cases, floors: list[int], step: int, budget: Budget
) -> list[int]:
    """`weights` has one for every `step` from the lowest total, and so has the result."""
    whole = sum(weight * prod(sum(a.values()) for a in amounts) for weight, amounts in part)
    width = (sum(weights) * whole).bit_length() // 8 + 1
    floor, ceiling = min(floors), max(sum(map(max, amounts)) for _, amounts in part)
    length = len(weights) + (ceiling - floor) // step
    factors = [w for weight, amounts in part for a in amounts for w in (weight, *a.values())]
    passes = sum(1 + factor.bit_length() // 90 for factor in factors)
    budget.spend(length * 2 + length * width * passes // _STEP_BYTES)

    before = int.from_bytes(b"".join(w.to_bytes(width, "little") for w in weights), "little")
    after = 0
    for (weight, amounts), start in zip(part, floors, strict=True):
        packed = before * weight
        for amount in amounts:
            least = min(amount)
            shifted = (
                packed * w << (value - least) // step * width * 8
                for value, w in amount.items()
                if value != least
            )
            packed = sum(shifted, start=packed * amount[least])
        after += packed << (start - floor) // step * width * 8
    raw = after.to_bytes(length * width, "little")
    return [int.from_bytes(raw[n : n + width], "little") for n in range(0, len(raw), width)]
