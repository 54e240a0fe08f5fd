"""What has happened so far in a game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.odds.totals import Cases


@dataclass(frozen=True, kw_only=True)
class Past:
    """The state at the start of `turn`, before any of its rolls."""

    turn: int = 1
    # The id of each reserve that has arrived, or the ref of any of its members.
    arrived: Collection[str] = ()
    # The id of each host that has been possessed.
    lost_hosts: Collection[str] = ()


class Settled:
    """Reserves that have arrived already, so that nothing about them is left to chance."""

    def arrived(self, member: int, turn: int) -> Fraction:
        return Fraction(1)

    def all_of(self, members: Sequence[int], turn: int) -> Fraction:
        return Fraction(1)

    def none_of(self, members: Sequence[int], turn: int) -> Fraction:
        return Fraction(not members)

    def points(self, values: Sequence[int], turn: int) -> Cases:
        return [(1, [{sum(values): 1}])]
