"""When the reserves arrive, and how many points are on the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from armybuilder.battle_plan.sections.base import USUAL_TURNS, Section
from armybuilder.presenters.chart import strength_chart
from rules.errors import InputError
from rules.numbers import Number, pretty
from rules.odds import Odds
from rules.odds.allies import find_vanishers
from rules.odds.chances import in_games
from rules.odds.dice import roll_text
from rules.odds.forecast import Reserve
from rules.odds.strength import Strength, strength
from rules.tree.report import Report
from rules.words import listing

# The turn by which most games are decided.
KEY_TURN = 3
# The least that rounds to 9 games of 10.
_RELIABLE = Fraction(17, 20)


@dataclass(frozen=True)
class Step:
    """One turn of a timeline."""

    chance: Fraction
    needs: int | None = None

    @property
    def width(self) -> int:
        return round(self.chance * 100)

    @property
    def roll(self) -> str:
        return roll_text(self.needs) if self.needs else ""


def cargo(reserve: Reserve) -> str:
    return f"with {listing(reserve.cargo)}" if reserve.cargo else ""


class Arrivals(Section):
    slug = "arrivals"
    template = "battle_plan/arrivals.html"
    title = "Arrivals"

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(report.units or report.points)

    def figures(self) -> dict[str, Any]:
        odds, points = self.odds(USUAL_TURNS), self.report.points
        if not odds.arrivals:
            return {"headline": f"All your {pretty(points)} points start on the table."}
        turn = _headline_turn(odds)
        chance = odds.all_by_turn[turn - 1]
        figures: dict[str, Any] = {
            "odds": odds,
            "turns": range(1, odds.turns + 1),
            "headline": f"By turn {turn} you have all your {_noun(odds)} in {in_games(chance)}."
            if chance
            else f"Not all your {_noun(odds)} can arrive by turn {turn}.",
            "chance": chance,
            # How full each of ten pips is.
            "pips": [min(max(round(chance * 1000) - n * 100, 0), 100) for n in range(10)],
            "sentences": list(_wait(odds, turn)),
            "timeline": [
                (arrival, cargo(arrival), list(map(Step, arrival.by_turn, arrival.needs)))
                for arrival in odds.arrivals
            ],
            "everything": list(map(Step, odds.all_by_turn)),
        }
        try:
            found = strength(odds, points)
        except InputError as error:
            return figures | {"no_strength": str(error)}
        return figures | {
            "on_the_table": list(_on_the_table(found, points, turn)),
            "vanishing": bool(find_vanishers(self.report)),
            "strength": found,
            "chart": strength_chart(found, points),
        }


def _headline_turn(odds: Odds) -> int:
    possible = (turn for turn in range(KEY_TURN, odds.turns + 1) if odds.all_by_turn[turn - 1])
    return next(possible, odds.turns)


def _noun(odds: Odds) -> str:
    nouns = {rule.noun for rule in odds.rules}
    return (nouns.pop() if len(nouns) == 1 else "") or "reserves"


def _wait(odds: Odds, after: int) -> Iterator[str]:
    chances = odds.all_by_turn
    if late := [arrival.title for arrival in odds.arrivals if not arrival.by_turn[-1]]:
        yield f"{listing(late)} cannot be there by then."
    if chances[after - 1] < _RELIABLE and after < odds.turns:
        turn = next((n for n, c in enumerate(chances, 1) if c >= _RELIABLE), odds.turns)
        yield f"By turn {turn} you have them all in {in_games(chances[turn - 1])}."


def _on_the_table(found: Strength, points: Number, turn: int) -> Iterator[str]:
    yield f"You deploy {pretty(found.deployed)} of your {pretty(points)} points."
    then = found.by_turn[turn - 1]
    yield f"By turn {turn} you have {pretty(round(then.mean))} on the table, on average."
    if then.low != then.high and not found.rounded_to:
        yield (
            f"In at least 8 games of 10 it is between {pretty(then.low)} and {pretty(then.high)}."
        )
