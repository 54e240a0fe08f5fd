"""How many of each column come closest to a set of targets. A local search, with a budget."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

# A search that is left with a cost like this looks further afield.
_WORTH_A_DETOUR = 30
_MAX_DETOURS = 12


class Target(NamedTuple):
    """A sum should be from `least` to `most`. Each one short or over has its cost."""

    least: float
    most: float
    short: float
    over: float

    def cost(self, value: float) -> float:
        if value < self.least:
            return (self.least - value) * self.short
        return (value - self.most) * self.over if value > self.most else 0


class Column(NamedTuple):
    # What one of it adds to each sum, by the target's place.
    adds: tuple[tuple[int, int], ...]
    cost: float
    # False for one that is only tried once the others have done what they can.
    is_likely: bool = True


class Budget:
    def __init__(self, steps: int) -> None:
        self.left = steps


class Search:
    def __init__(
        self, targets: Sequence[Target], columns: Sequence[Column], budget: Budget
    ) -> None:
        self._targets, self._columns, self._budget = targets, columns, budget
        self.counts = [0] * len(columns)
        self._open: list[int] = []
        self._sums = [0] * len(targets)
        self.cost = sum(target.cost(0) for target in targets)

    def run(self) -> list[int]:
        self._open = [n for n, column in enumerate(self._columns) if column.is_likely]
        self._descend()
        if len(self._open) < len(self._columns):
            self._open = list(range(len(self._columns)))
            self._descend()
        worst = max(map(Target.cost, self._targets, self._sums), default=0)
        if worst >= _WORTH_A_DETOUR:
            self._detours()
        self._avoid_costly()
        return self.counts

    def _avoid_costly(self) -> None:
        """Each costly column may be the best single step, where two cheap ones would do."""
        costly = {n for n in self._open if self._columns[n].cost >= _WORTH_A_DETOUR}
        if taken := [column for column in costly if self.counts[column]]:
            with self._unless_worse():
                for column in taken:
                    self._apply(column, -self.counts[column])
                self._open = [column for column in self._open if column not in costly]
                self._descend()

    @contextmanager
    def _unless_worse(self) -> Iterator[None]:
        before = self.cost, list(self.counts), list(self._sums)
        yield
        if self.cost >= before[0] - 1e-6:
            self.cost, self.counts, self._sums = before

    def _change(self, column: int, step: int) -> float:
        """What the cost would change by."""
        adds, total, _ = self._columns[column]
        total *= step
        for place, number in adds:
            least, most, short, over = self._targets[place]
            old = self._sums[place]
            new = old + number * step
            if old < least:
                total -= (least - old) * short
            elif old > most:
                total -= (old - most) * over
            if new < least:
                total += (least - new) * short
            elif new > most:
                total += (new - most) * over
        return total

    def _apply(self, column: int, step: int) -> float:
        change = self._change(column, step)
        self.cost += change
        self.counts[column] += step
        for place, number in self._columns[column].adds:
            self._sums[place] += number * step
        return change

    def _best_addition(self, barred: int) -> tuple[float, int]:
        self._budget.left -= len(self._open)
        changes = ((self._change(column, 1), column) for column in self._open if column != barred)
        return min(changes, default=(math.inf, -1))

    def _descend(self, barred: int = -1, kept: int = -1) -> None:
        while self._budget.left > 0:
            change, column = self._best_addition(barred)
            if change < -1e-6:
                self._apply(column, 1)
                while self._change(column, 1) <= change + 1e-6:
                    self._apply(column, 1)
            elif not self._exchange(barred, kept):
                return

    def _exchange(self, barred: int, kept: int) -> bool:
        """Drops one, or swaps it for another, wherever that helps."""
        improved = False
        for column in [c for c, count in enumerate(self.counts) if count]:
            while self.counts[column] > (column == kept):
                dropping = self._apply(column, -1)
                adding, other = self._best_addition(barred)
                if dropping + min(adding, 0) > -1e-6:
                    self._apply(column, 1)
                    break
                improved = True
                if adding < 0:
                    self._apply(other, 1)
        return improved

    def _detours(self) -> None:
        """Some improvements take two changes, of which the first makes things worse."""
        unmet = {n for n, target in enumerate(self._targets) if target.cost(self._sums[n])}
        touching = [c for c, column in enumerate(self._columns) if unmet & dict(column.adds).keys()]
        for column in sorted(touching, key=lambda c: self._change(c, 1))[:_MAX_DETOURS]:
            with self._unless_worse():
                if self.counts[column]:
                    self._apply(column, -self.counts[column])
                    self._descend(barred=column)
                else:
                    self._apply(column, 1)
                    self._descend(kept=column)
                self._descend()
