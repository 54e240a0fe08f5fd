"""The exact distribution of a sum of chance amounts.

A distribution is a polynomial with whole coefficients, and a sum is their product. The running
product is packed into one long integer, a coefficient every so many bytes, so that adding an
amount takes a few shifts and additions instead of a loop over every total.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, gcd, prod

from rules.odds.dice import ODDS_TIME

# Each possible amount, with its weight.
Amount = Mapping[int, int]
# Cases of which exactly one holds. Each has a weight, and amounts that are independent within it.
# A case's chance goes by its own weight times the whole weight of each of its amounts.
Cases = Sequence[tuple[int, Sequence[Amount]]]

# A step of work is one pass over this many bytes.
_STEP_BYTES = 400


class Sum:
    """The sum of independent parts. It can tell how much work it is before any is done."""

    def __init__(self, parts: Sequence[Cases]) -> None:
        # Those that take the most passes go first, while the product is still short.
        self._parts = sorted(parts, key=lambda part: -sum(len(amounts) for _, amounts in part))
        amounts = (amount for part in parts for _, amounts in part for amount in amounts)
        self._step = gcd(*(value for amount in amounts for value in amount)) or 1
        self._lowest = sum(min(_floors(part)) for part in parts)

    def work(self, as_fractions: bool = False) -> int:
        steps, length, whole, totals = 0, 1, 1, 1
        for part in self._parts:
            ODDS_TIME.check()
            length += _span(part) // self._step
            whole *= _whole(part)
            totals *= sum(prod(map(len, amounts)) for _, amounts in part)
            factors = (
                w for weight, amounts in part for a in amounts for w in (weight, *a.values())
            )
            passes = sum(1 + factor.bit_length() // 90 for factor in factors)
            steps += length * 2 + length * _width(whole) * passes // _STEP_BYTES
        to_reduce = 10 + whole.bit_length() ** 2 // 20_000
        return steps + (min(length, totals) * to_reduce if as_fractions else 0)

    def chances(self) -> dict[int, Fraction]:
        """The chance of each total, lowest first."""
        weights = self._weights(self._parts)
        whole = sum(weights)
        return {
            self._lowest + n * self._step: Fraction(w, whole) for n, w in enumerate(weights) if w
        }

    def percentiles(self, *shares: Fraction) -> list[int]:
        """For each share, the lowest total that is not exceeded in at least so many games."""
        if not self._parts:
            return [0] * len(shares)
        # The last part is never multiplied in: a search needs the product at a few totals only.
        below = list(accumulate(self._weights(self._parts[:-1])))
        last = [(n, w) for n, w in enumerate(self._weights(self._parts[-1:])) if w]
        places = range(len(below) + last[-1][0])

        def up_to(place: int) -> int:
            return sum(w * below[min(place - n, len(below) - 1)] for n, w in last if n <= place)

        whole = up_to(places[-1])
        found = (bisect_left(places, ceil(share * whole), key=up_to) for share in shares)
        return [self._lowest + place * self._step for place in found]

    def _weights(self, parts: Sequence[Cases]) -> list[int]:
        weights = [1]
        for part in parts:
            weights = _add(weights, part, self._step)
        return weights


def _floors(part: Cases) -> list[int]:
    return [sum(map(min, amounts)) for _, amounts in part]


def _span(part: Cases) -> int:
    return max(sum(map(max, amounts)) for _, amounts in part) - min(_floors(part))


def _whole(part: Cases) -> int:
    return sum(weight * prod(sum(a.values()) for a in amounts) for weight, amounts in part)


def _width(whole: int) -> int:
    return whole.bit_length() // 8 + 1


def _add(weights: list[int], part: Cases, step: int) -> list[int]:
    """`weights` has one for every `step` from the lowest total, and so has the result."""
    width, floors = _width(sum(weights) * _whole(part)), _floors(part)
    floor, length = min(floors), len(weights) + _span(part) // step
    before = int.from_bytes(b"".join(w.to_bytes(width, "little") for w in weights), "little")
    after = 0
    for (weight, amounts), start in zip(part, floors, strict=True):
        packed = before * weight
        for amount in amounts:
            ODDS_TIME.check()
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
