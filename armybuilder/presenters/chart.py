"""Lays out arrival odds for presenters/_chart.html, and points on the table for the plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from rules.numbers import Number, pretty
from rules.odds import Odds, exact, percent
from rules.odds.strength import Strength
from rules.words import listing

# The three counts share no factor, so that the first 35 lines differ without their colours.
_COLOURS = 8
_DASHES = ("none", "7 4", "2 4", "10 4 2 4", "4 3")
_SHAPES = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",  # circle
    "M-3.6-3.6h7.2v7.2h-7.2z",  # square
    "M0-5L5 4H-5z",  # triangle
    "M0-5.2L5.2 0 0 5.2-5.2 0z",  # diamond
    "M0 5L5-4H-5z",  # triangle, point down
    "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",  # plus
    "M0-5.8L1.7-2.1 5.6-1.7 2.7 1 3.5 5 0 3-3.5 5-2.7 1-5.6-1.7-1.7-2.1z",  # star
)
# More columns than this do not fit a phone, and the table scrolls within its own box.
_TURNS_THAT_FIT = 6
_MAX_TURN_LABELS = 10
_MAX_GAPS = 5


@dataclass(frozen=True)
class Point:
    """A place in the plot, in percent from its top left, as text so that no locale changes it."""

    x: str
    y: str


@dataclass(frozen=True)
class Tick:
    label: str
    at: str


@dataclass(frozen=True)
class ChartLine:
    """The odds of one arrival, or of several whose odds are the same."""

    label: str
    # Which of the stylesheet's colours, from 1.
    colour: int
    dash: str
    shape: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Cell:
    percent: str
    exact: str


@dataclass(frozen=True)
class ChartRow:
    name: str
    # What an arrival carries, or the unit that a host is part of.
    detail: str
    points: str
    cells: tuple[Cell, ...]
    line: ChartLine | None = None
    caveat: str = ""


@dataclass(frozen=True)
class Plot:
    description: str
    turn_ticks: tuple[Tick, ...]
    chance_ticks: tuple[Tick, ...]
    lines: tuple[ChartLine, ...]
    # The outline of the area under the chance that everything has arrived.
    area: tuple[Point, ...]


@dataclass(frozen=True)
class Chart:
    plot: Plot
    turns: tuple[int, ...]
    arrivals: tuple[ChartRow, ...]
    everything: ChartRow
    hosts: tuple[ChartRow, ...]
    scrolls: bool


@dataclass(frozen=True)
class Column:
    """One turn's points: a bar from the 10th to the 90th percentile, and a dot at the mean."""

    turn: int
    x: str
    top: str
    bottom: str
    mean: str


@dataclass(frozen=True)
class StrengthChart:
    ticks: tuple[Tick, ...]
    columns: tuple[Column, ...]


def strength_chart(strength: Strength, army_points: Number) -> StrengthChart:
    spreads = strength.by_turn
    highest = Fraction(max(army_points, *(spread.high for spread in spreads)))
    lowest = Fraction(min(strength.deployed, *(spread.low for spread in spreads)))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MAX_GAPS >= highest - lowest)
    floor = lowest // step * step
    ceiling = max(-(-highest // step) * step, floor + step)

    def y(points: Number | Fraction) -> str:
        return _y((Fraction(points) - floor) / (ceiling - floor))

    return StrengthChart(
        ticks=tuple(Tick(pretty(n), y(n)) for n in range(floor, ceiling + 1, step)),
        columns=tuple(
            Column(turn, _x(turn, len(spreads)), y(spread.high), y(spread.low), y(spread.mean))
            for turn, spread in enumerate(spreads, 1)
        ),
    )


def chart(odds: Odds) -> Chart:
    lines = _lines(odds)
    turns = tuple(range(1, odds.turns + 1))
    top = _points(odds.all_by_turn)
    every_nth = -(-odds.turns // _MAX_TURN_LABELS)
    plot = Plot(
        description=(
            "Each reserve's chance to have arrived by each turn. Everything has arrived by turn"
            f" {odds.turns} with a chance of {percent(odds.all_by_turn[-1])}."
            " The table gives the figures."
        ),
        turn_ticks=tuple(Tick(str(turn), _x(turn, odds.turns)) for turn in turns[::every_nth]),
        chance_ticks=tuple(Tick(percent(c), _y(c)) for c in (Fraction(n, 4) for n in range(5))),
        lines=tuple(lines.values()),
        area=(Point(top[0].x, "100"), *top, Point(top[-1].x, "100")),
    )
    return Chart(
        plot=plot,
        turns=turns,
        arrivals=tuple(
            ChartRow(
                name=arrival.title,
                detail=f"with {listing(arrival.cargo)}" if arrival.cargo else "",
                points=pretty(arrival.points),
                cells=_cells(arrival.by_turn),
                line=lines[arrival.by_turn],
                caveat=arrival.caveat,
            )
            for arrival in odds.arrivals
        ),
        everything=ChartRow(
            name="Everything",
            detail="",
            points=pretty(sum(arrival.points for arrival in odds.arrivals)),
            cells=_cells(odds.all_by_turn),
        ),
        hosts=tuple(
            ChartRow(
                name=host.title,
                detail=f"in {host.unit}" if host.unit else "",
                points=pretty(host.points),
                cells=_cells(host.lost_by_turn),
            )
            for host in odds.hosts
        ),
        scrolls=odds.turns > _TURNS_THAT_FIT,
    )


def _lines(odds: Odds) -> dict[tuple[Fraction, ...], ChartLine]:
    names: dict[tuple[Fraction, ...], list[str]] = {}
    for arrival in odds.arrivals:
        names.setdefault(arrival.by_turn, []).append(arrival.title)
    return {
        chances: ChartLine(
            label=listing(sharing),
            colour=n % _COLOURS + 1,
            dash=_DASHES[n % len(_DASHES)],
            shape=_SHAPES[n % len(_SHAPES)],
            points=_points(chances),
        )
        for n, (chances, sharing) in enumerate(names.items())
    }


def _cells(chances: Sequence[Fraction]) -> tuple[Cell, ...]:
    return tuple(Cell(percent(chance), exact(chance)) for chance in chances)


def _points(chances: Sequence[Fraction]) -> tuple[Point, ...]:
    return tuple(Point(_x(turn, len(chances)), _y(c)) for turn, c in enumerate(chances, 1))


def _x(turn: int, turns: int) -> str:
    """The middle of the turn's column, so that a narrow table's figures line up under it."""
    return f"{100 * (turn - 0.5) / turns:.2f}"


def _y(chance: Fraction) -> str:
    return f"{float(100 * (1 - chance)):.2f}"
