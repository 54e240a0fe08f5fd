"""Units that arrive by taking the place of a host.

A check succeeds with a chance that depends only on how many hosts are left, and the host that it
takes does not depend on the turn. So one chain follows which units have arrived, a second follows
who is lost to the first, second... possession, and neither follows subsets of hosts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb, gcd, lcm, prod

from rules.caching import cached_property
from rules.errors import InputError
from rules.odds.dice import ODDS_TIME, SIDES, faces_under
from rules.odds.totals import Amount, Cases

MAX_POSSESSORS = 12
MAX_HOSTS = 200
# Units times hosts times turns. The length of the fractions grows with it.
MAX_DICE = 6_000


class Possessors:
    """Units that check one after another, each turn, against the same line of hosts."""

    def __init__(self, first_turns: Sequence[int], hosts: int, roll: int, turns: int) -> None:
        """Each unit starts in its one of `first_turns`. A host is taken on `roll` or more."""
        check_size(len(first_turns), hosts, turns)
        self._units = len(first_turns)
        self._hosts = hosts
        self._safe_faces = faces_under(roll)
        # For each turn, the weight of each set of arrived units, as a bit mask.
        self._by_turn: list[Mapping[int, int]] = []
        weights: Mapping[int, int] = {0: 1}
        for turn in range(1, turns + 1):
            for unit, first_turn in enumerate(first_turns):
                if turn >= first_turn:
                    weights = self._after_check(weights, 1 << unit)
            self._by_turn.append(weights)
        self._reduced: dict[int, Mapping[int, int]] = {}

    def arrived(self, member: int, turn: int) -> Fraction:
        """The chance that the unit at this place in the order has arrived by this turn."""
        return self._includes(1 << member, turn)

    def all_of(self, members: Sequence[int], turn: int) -> Fraction:
        return self._includes(sum(1 << member for member in members), turn)

    def none_of(self, members: Sequence[int], turn: int) -> Fraction:
        weights, unwanted = self._by_turn[turn - 1], sum(1 << member for member in members)
        found = sum(weight for mask, weight in weights.items() if not mask & unwanted)
        return Fraction(found, sum(weights.values()))

    def points(self, values: Sequence[int], turn: int) -> Cases:
        """The `values` of those that have arrived by this turn."""
        totals: defaultdict[int, int] = defaultdict(int)
        for mask, weight in self._by_turn[turn - 1].items():
            totals[sum(value for unit, value in enumerate(values) if mask >> unit & 1)] += weight
        common = gcd(*totals.values())
        return [(1, [{total: weight // common for total, weight in totals.items()}])]

    def net_points(self, values: Sequence[int], costs: Sequence[int]) -> Iterator[Cases]:
        """The `values` of those that have arrived, less their hosts' `costs`.

        It gives one turn at a time, the last first, so that a caller can stop at too much work.
        """
        losses = self._losses(costs)
        wholes = [sum(loss.values()) for loss in losses]
        common = lcm(*wholes)
        worths = [0]
        for value in values:
            worths += [worth + value for worth in worths]
        for turn in range(len(self._by_turn), 0, -1):
            gains: defaultdict[int, Counter[int]] = defaultdict(Counter)
            for mask, weight in self._lowest_terms(turn).items():
                gains[mask.bit_count()][worths[mask]] += weight
            yield [(common // wholes[n], [losses[n], g]) for n, g in gains.items()]

    def _lowest_terms(self, turn: int) -> Mapping[int, int]:
        """Kept, since it is slow, and the same for any prices."""
        ODDS_TIME.check()
        if turn not in self._reduced:
            weights = self._by_turn[turn - 1]
            shared = gcd(*weights.values())
            self._reduced[turn] = {mask: weight // shared for mask, weight in weights.items()}
        return self._reduced[turn]

    def net_work(self, costs: Sequence[int]) -> int:
        """The most steps that `net_points` takes to add up the hosts."""
        step = gcd(*costs) or 1
        spread = (max(costs, default=0) - min(costs, default=0)) // step
        kinds, taken = len(set(costs)), range(min(self._units, self._hosts))
        return self._hosts * sum(min(n * spread + 1, comb(kinds + n - 1, n)) for n in taken)

    def _losses(self, costs: Sequence[int]) -> list[Amount]:
        """Minus the cost of the hosts that 0, 1, 2... possessions take.

        Summed over the orders in which they can fall, a set of hosts has a weight in proportion
        to the product of each one's chance to be the first taken from the full line.
        """
        most = min(self._units, self._hosts)
        if not self._safe_faces:
            return [{-sum(costs[:n]): 1} for n in range(most + 1)]
        losses: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(most))]
        for place, cost in enumerate(costs):
            share = self._all_safe(place, self._hosts - 1)
            for n in reversed(range(most)):
                for total, weight in losses[n].items():
                    losses[n + 1][total - cost] += weight * share
        return list(losses)

    def lost(self, turn: int) -> list[Fraction]:
        """For each host in rolling order, the chance that it has been taken by this turn."""
        ODDS_TIME.check()
        kept, whole = self._kept
        counts = [0] * len(kept)
        for mask, weight in self._by_turn[turn - 1].items():
            counts[mask.bit_count()] += weight
        whole *= sum(counts)
        return [
            1 - Fraction(sum(w * row[host] for w, row in zip(counts, kept, strict=True)), whole)
            for host in range(self._hosts)
        ]

    def _includes(self, wanted: int, turn: int) -> Fraction:
        ODDS_TIME.check()
        weights = self._by_turn[turn - 1]
        found = sum(weight for mask, weight in weights.items() if mask & wanted == wanted)
        return Fraction(found, sum(weights.values()))

    def _after_check(self, before: Mapping[int, int], unit: int) -> Mapping[int, int]:
        ODDS_TIME.check()
        runs = SIDES**self._hosts
        most_taken = min(self._units, self._hosts)
        failures = [self._all_safe(self._hosts - n, self._hosts) for n in range(most_taken + 1)]
        after: defaultdict[int, int] = defaultdict(int)
        for mask, weight in before.items():
            failed = runs if mask & unit else failures[mask.bit_count()]
            if failed:
                after[mask] += weight * failed
            if failed < runs:
                after[mask | unit] += weight * (runs - failed)
        return after

    def _all_safe(self, first: int, dice: int) -> int:
        """In how many runs of `dice` dice the `first` ones take no host."""
        return int(self._safe_faces**first * SIDES ** (dice - first))

    @cached_property
    def _kept(self) -> tuple[list[list[int]], int]:
        """Each host's weight of outliving 0, 1, 2... possessions, and the weight of certainty."""
        lines = range(self._hosts, max(self._hosts - self._units, 0), -1)
        # For each length of line and each n: the runs in which one of its first n hosts is taken.
        among = [[SIDES**h - self._all_safe(n, h) for n in range(h + 1)] for h in lines]
        rows = []
        for taken in range(len(among) + 1):
            ODDS_TIME.check()
            # Works back from the line that is left. A host moves up when one ahead of it goes.
            row = [1] * (self._hosts - taken)
            for first in reversed(among[:taken]):
                padded = [0, *row, 0]
                row = [
                    first[n] * padded[n] + (first[-1] - first[n + 1]) * padded[n + 1]
                    for n in range(len(row) + 1)
                ]
            scale = prod(first[-1] for first in among[taken:])
            rows.append([weight * scale for weight in row])
        return rows, prod(first[-1] for first in among)


def check_size(units: int, hosts: int, turns: int = 1) -> None:
    if units > MAX_POSSESSORS:
        raise InputError(
            f"Exact odds are worked out for at most {MAX_POSSESSORS} units that possess a host,"
            f" and this list has {units:,}."
        )
    if hosts > MAX_HOSTS:
        raise InputError(
            f"Exact odds are worked out for at most {MAX_HOSTS} hosts, and this list has {hosts:,}."
        )
    if units * hosts * turns > MAX_DICE:
        raise InputError(
            f"Exact odds for {units} units that possess and {hosts} hosts are worked out for at"
            f" most {MAX_DICE // (units * hosts)} turns."
        )
