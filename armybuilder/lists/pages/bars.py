"""A gauge, measured out for drawing."""

from dataclasses import dataclass
from fractions import Fraction

from rules.choices.gauges import Gauge
from rules.numbers import pretty


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    used: str
    # The bounds in words: "of 2–6", "of at least 1,000 pts".
    bounds: str
    # "under", "over" or "fine".
    state: str
    # In percent of the bar's width: how much is filled, and where the minimum lies.
    fill: int
    mark: int


def bar(gauge: Gauge) -> Bar:
    used, fewest, most = gauge.used, gauge.fewest, gauge.most
    if most is None:
        bounds = f"of at least {pretty(fewest)}" if fewest else ""
    else:
        bounds = (
            f"of {pretty(fewest)}–{pretty(most)}" if 0 < fewest < most else f"of {pretty(most)}"
        )
    state = "over" if most is not None and used > most else "under" if used < fewest else "fine"
    scale = Fraction(max(used, fewest, most or 0)) or 1
    return Bar(
        name=gauge.name,
        used=pretty(used),
        bounds=f"{bounds} {gauge.unit}".strip(),
        state=state,
        fill=max(round(100 * Fraction(used) / scale), 0) if bounds else 0,
        mark=round(100 * Fraction(fewest) / scale) % 100,
    )
