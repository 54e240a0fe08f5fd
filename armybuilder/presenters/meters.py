"""A gauge, measured out for drawing."""

from dataclasses import dataclass
from fractions import Fraction

from rules.choices.gauges import Gauge
from rules.numbers import pretty


@dataclass(frozen=True, slots=True)
class Meter:
    name: str
    used: str
    # The bounds in words: "of 6", "pts of the 1,000 needed".
    bounds: str
    # Points take more room to write than a count does.
    wide: bool
    # "under", "over" or "fine".
    state: str
    # In percent of the meter's width: how much is filled, and where the minimum lies.
    fill: int
    mark: int


def meter(gauge: Gauge) -> Meter:
    used, fewest, most = gauge.used, gauge.fewest, gauge.most
    if used < fewest:
        bounds = f"of the {pretty(fewest)} needed"
    elif most is not None:
        bounds = f"of {pretty(most)}"
    else:
        bounds = f"(at least {pretty(fewest)})" if fewest else ""
    state = "over" if most is not None and used > most else "under" if used < fewest else "fine"
    scale = Fraction(max(used, fewest, most or 0)) or 1
    return Meter(
        name=gauge.name,
        used=pretty(used),
        bounds=f"{gauge.unit} {bounds}".strip(),
        wide=bool(gauge.unit),
        state=state,
        fill=max(round(100 * Fraction(used) / scale), 0) if bounds else 0,
        mark=round(100 * Fraction(fewest) / scale) % 100,
    )
