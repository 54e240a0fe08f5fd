"""Reserves that roll a die each turn until they arrive.

Triggers are all that ties one reserve's rolls to another's. Given which triggers held in which
turns, reserves are independent, so joint odds are a weighted sum over those histories.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import gcd, prod

from rules.odds.dice import ODDS_TIME, SIDES, Budget, faces_under
from rules.odds.totals import Amount, Cases

# Each trigger's chance in each turn from turn 1. The last one holds for all later turns.
Triggers = Mapping[str, Sequence[Fraction]]

# For each table of a group, how many of the equally likely runs of its dice have all failed.
_Misses = tuple[int, ...]

_MAX_STEPS = 500_000
_TOO_TANGLED = (
    "Too many uncertain triggers act on the same reserves to work out exact odds."
    " Ask for fewer turns, or set some triggers to yes or no."
)


def chance_in(turn: int, chances: Sequence[Fraction]) -> Fraction:
    return chances[min(turn, len(chances)) - 1] if chances else Fraction(0)


@dataclass(frozen=True, slots=True)
class Table:
    """What a reserve must roll."""

    first_turn: int
    # The roll needed in each turn from `first_turn`. The last one holds for all later turns.
    rolls: tuple[int, ...]
    # What each trigger adds to the roll in a turn in which it holds.
    bonuses: tuple[tuple[str, int], ...] = ()

    def needed(self, turn: int) -> int | None:
        """The roll needed before bonuses, or None in a turn without a roll."""
        if turn < self.first_turn:
            return None
        return self.rolls[min(turn - self.first_turn, len(self.rolls) - 1)]

    def from_turn(self, turn: int) -> "Table":
        """The same table without its rolls before `turn`."""
        gone = min(max(turn - self.first_turn, 0), len(self.rolls) - 1)
        return Table(max(turn, self.first_turn), self.rolls[gone:], self.bonuses)

    def can_succeed(self, triggers: Triggers) -> bool:
        """Whether there is any turn, however late, in which the roll can be made."""
        spans = (len(triggers.get(name, ())) for name, _ in self.bonuses)
        for turn in range(1, max([self.first_turn + len(self.rolls), *spans]) + 1):
            best = 0
            for name, bonus in self.bonuses:
                chance = chance_in(turn, triggers.get(name, ()))
                if chance == 1 or (chance > 0 and bonus > 0):
                    best += bonus
            if (needed := self.needed(turn)) is not None and needed - best <= SIDES:
                return True
        return False


@dataclass(frozen=True, slots=True)
class _Histories:
    """All that can have happened to a group's triggers by some turn."""

    # Histories that leave every table with the same misses are merged into one weight.
    weights: Mapping[_Misses, int]
    # The number of runs of one reserve's dice.
    runs: int


class Rollers:
    """Reserves whose rolls may depend on each other's, and on no one else's."""

    def __init__(
        self, tables: Sequence[Table], triggers: Triggers, turns: int, budget: Budget
    ) -> None:
        self._tables = tables
        self._counts = Counter(tables)
        self._places = {table: place for place, table in enumerate(self._counts)}
        self._by_turn: list[_Histories] = []
        histories = _Histories({(1,) * len(self._counts): 1}, 1)
        for turn in range(1, turns + 1):
            histories = self._after(histories, turn, triggers, budget)
            self._by_turn.append(histories)

    def arrived(self, member: int, turn: int) -> Fraction:
        """The chance that the reserve at this place in `tables` has arrived by this turn."""
        ODDS_TIME.check()
        now, place = self._by_turn[turn - 1], self._places[self._tables[member]]
        missed = sum(weight * misses[place] for misses, weight in now.weights.items())
        return 1 - Fraction(missed, sum(now.weights.values()) * now.runs)

    def all_of(self, members: Sequence[int], turn: int) -> Fraction:
        return self._jointly(members, turn, arrived=True)

    def none_of(self, members: Sequence[int], turn: int) -> Fraction:
        return self._jointly(members, turn, arrived=False)

    def points(self, values: Sequence[int], turn: int) -> Cases:
        """The `values` of those that have arrived by this turn."""
        ODDS_TIME.check()
        now = self._by_turn[turn - 1]
        places = [self._places[table] for table in self._tables]
        # Small weights make a short product.
        common = gcd(now.runs, *(missed for misses in now.weights for missed in misses))
        shared, runs = gcd(*now.weights.values()), now.runs // common
        return [
            (
                weight // shared,
                [
                    _amount(v, misses[p] // common, runs)
                    for v, p in zip(values, places, strict=True)
                ],
            )
            for misses, weight in now.weights.items()
        ]

    def _jointly(self, members: Sequence[int], turn: int, arrived: bool) -> Fraction:
        now = self._by_turn[turn - 1]
        counts = Counter(self._places[self._tables[member]] for member in members).items()
        found = sum(
            weight * prod((now.runs - misses[p] if arrived else misses[p]) ** n for p, n in counts)
            for misses, weight in now.weights.items()
        )
        return Fraction(found, sum(now.weights.values()) * now.runs ** len(members))

    def _after(
        self, before: _Histories, turn: int, triggers: Triggers, budget: Budget
    ) -> _Histories:
        if all(table.needed(turn) is None for table in self._counts):
            return before
        this_turn = self._misses_in(turn, triggers, budget)
        budget.spend(len(before.weights) * len(this_turn) * len(self._tables))
        weights: defaultdict[_Misses, int] = defaultdict(int)
        for (old, weight), (new, factor) in product(before.weights.items(), this_turn.items()):
            weights[tuple(a * b for a, b in zip(old, new, strict=True))] += weight * factor
        return _Histories(weights, before.runs * SIDES)

    def _misses_in(self, turn: int, triggers: Triggers, budget: Budget) -> Mapping[_Misses, int]:
        """The failing faces of each table, with a weight for each way that the triggers fall."""
        names = dict.fromkeys(name for table in self._counts for name, _ in table.bonuses)
        ways = [_ways(chance_in(turn, triggers.get(name, ()))) for name in names]
        budget.spend(prod(map(len, ways)) * (len(self._counts) + len(names)))
        weights: defaultdict[_Misses, int] = defaultdict(int)
        for fall in product(*ways):
            held = {name for name, (holds, _) in zip(names, fall, strict=True) if holds}
            misses = tuple(_failing_faces(table, turn, held) for table in self._counts)
            weights[misses] += prod(weight for _, weight in fall)
        return weights


def _amount(value: int, missed: int, runs: int) -> Amount:
    if value and 0 < missed < runs:
        return {0: missed, value: runs - missed}
    return {0 if missed else value: runs}


def _ways(chance: Fraction) -> list[tuple[bool, int]]:
    both = [(True, chance.numerator), (False, chance.denominator - chance.numerator)]
    return [(holds, weight) for holds, weight in both if weight]


def _failing_faces(table: Table, turn: int, held: set[str]) -> int:
    needed = table.needed(turn)
    if needed is None:
        return SIDES
    return faces_under(needed - sum(bonus for name, bonus in table.bonuses if name in held))


def group_rollers(
    tables: Sequence[Table], triggers: Triggers, turns: int
) -> list[tuple[list[int], Rollers]]:
    """Splits reserves into groups that are independent, each with its places in `tables`."""
    uncertain = {name for name, chances in triggers.items() if any(0 < c < 1 for c in chances)}
    groups: list[tuple[set[str], set[Table]]] = []
    for table in dict.fromkeys(tables):
        names, members = {name for name, _ in table.bonuses} & uncertain, {table}
        for linked in [group for group in groups if group[0] & names]:
            groups.remove(linked)
            names |= linked[0]
            members |= linked[1]
        groups.append((names, members))
    budget = Budget(_MAX_STEPS, _TOO_TANGLED)
    places = [[n for n, table in enumerate(tables) if table in members] for _, members in groups]
    return [(ns, Rollers([tables[n] for n in ns], triggers, turns, budget)) for ns in places]
