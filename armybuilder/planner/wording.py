"""The parts of an outcome's JSON, put into words."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rules.numbers import pretty
from rules.odds import percent

NO_LIMIT = "The list has no points limit, so a fill adds only what it must have."


@dataclass(frozen=True, slots=True)
class Shift:
    label: str
    before: str
    after: str
    # "up", "down" or "same".
    way: str


def amount(points: float) -> str:
    return pretty(Decimal(str(points)))


def signed(points: float) -> str:
    return f"{'+' if points > 0 else '−'}{amount(abs(points))}" if points else ""


def shift(figure: dict[str, str]) -> Shift:
    was, now = Fraction(figure["before"]), Fraction(figure["after"])
    shown = [percent(n) if figure["kind"] == "chance" else pretty(round(n)) for n in (was, now)]
    if was != now and shown[0] == shown[1]:
        scale, sign = (100, "%") if figure["kind"] == "chance" else (1, "")
        shown = [f"{pretty(round(n * scale, 2))}{sign}" for n in (was, now)]
    way = "up" if now > was else "down" if now < was else "same"
    return Shift(figure["label"], shown[0], shown[1], way)
