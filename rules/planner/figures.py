"""The figures that a search can aim to raise."""

from dataclasses import dataclass
from fractions import Fraction

from rules.army.battle_plan import LAST_TURN
from rules.errors import InputError
from rules.odds import arrival_odds
from rules.tree.report import Report


@dataclass(frozen=True)
class Aim:
    """The chance that all of `refs` have arrived by a turn. With none, the points on the table."""

    turn: int = 3
    refs: tuple[str, ...] = ()
    # With no `refs`: whether reserves may be cut or taken out.
    removes: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.turn <= LAST_TURN:
            raise InputError(f"The turn must be from 1 to {LAST_TURN}.")

    def figure(self, report: Report) -> Fraction:
        odds, nodes = arrival_odds(report, self.turn), report.tree.by_ref
        if not self.refs:
            waiting = sum(Fraction(a.points) * (1 - a.by_turn[-1]) for a in odds.arrivals)
            return Fraction(report.points) - waiting - odds.mean_lost(self.turn)
        if missing := [ref for ref in self.refs if ref not in nodes]:
            raise InputError(f"The list has no unit with the ref “{missing[0][:40]}”.")
        # A unit arrives with its detachment. What rolls for nothing is there from the start.
        refs = {node.ref for ref in self.refs for node in (nodes[ref], *nodes[ref].ancestors())}
        return odds.chance_of([a.id for a in odds.arrivals if refs & {*a.refs}], self.turn)
