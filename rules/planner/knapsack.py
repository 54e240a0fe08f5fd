"""Choosing several small edits whose sizes add up to what is needed."""

import math
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import NamedTuple

from rules.planner.moves import Moves
from rules.tree.conditions import Amount

# A larger sum is counted in coarser steps.
_FINEST = 1_500
_OPERATIONS_PER_STEP = 60


class Item(NamedTuple):
    size: Amount
    cost: float
    moves: Moves
    # Only one item of a family is taken, and an item that is `whole` rules out its group's others.
    family: Hashable
    group: Hashable = None
    whole: bool = False
    # True if it takes points off the list.
    removes: bool = False


# For each sum: the lowest cost that reaches it, the last item, and the cell before that.
_Cell = tuple[float, Item | None, "_Cell | None"]


def at_least(items: Iterable[Item], needed: Amount, spend: Callable[[int], None]) -> list[Item]:
    """The cheapest choice that reaches `needed`, or else the one that comes nearest."""
    return _solve(list(items), needed, True, spend)


def at_most(items: Iterable[Item], room: Amount, spend: Callable[[int], None]) -> list[Item]:
    """The choice that comes nearest to `room` without passing it, and then the cheapest."""
    return _solve(list(items), room, False, spend)


def _solve(
    items: list[Item], goal: Amount, may_pass: bool, spend: Callable[[int], None]
) -> list[Item]:
    sizes = [Fraction(item.size) for item in items]
    grain = Fraction(
        math.gcd(*(size.numerator for size in sizes)) or 1,
        math.lcm(*(size.denominator for size in sizes)),
    )
    grain *= math.ceil(Fraction(goal) / grain / _FINEST) or 1
    inward, outward = (math.floor, math.ceil) if may_pass else (math.ceil, math.floor)
    top = outward(Fraction(goal) / grain)
    groups: dict[Hashable, dict[Hashable, list[tuple[int, Item]]]] = {}
    for item, size in zip(items, sizes, strict=True):
        families = groups.setdefault(item.group, {})
        families.setdefault(None if item.whole else item.family, []).append(
            (inward(size / grain), item)
        )

    def extend(
        base: dict[int, _Cell], into: dict[int, _Cell], family: list[tuple[int, Item]]
    ) -> None:
        spend(len(base) * len(family) // _OPERATIONS_PER_STEP)
        for total, cell in base.items():
            for size, item in family if total < top else ():
                reached, cost = total + size, cell[0] + item.cost
                if reached > top and not may_pass:
                    continue
                reached = min(reached, top)
                if reached not in into or cost < into[reached][0]:
                    into[reached] = (cost, item, cell)

    table: dict[int, _Cell] = {0: (0.0, None, None)}
    for families in groups.values():
        before, wholes = table, families.pop(None, [])
        for family in families.values():
            base, table = table, dict(table)
            extend(base, table, family)
        table = dict(table)
        extend(before, table, wholes)
    chosen = []
    cell: _Cell | None = table[max(table)]
    while cell and cell[1]:
        chosen.append(cell[1])
        cell = cell[2]
    return chosen[::-1]
