from statistics import quantiles
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    value: float
    target: float
    unit: str
    # Whether the target is the least that it may be, rather than the most.
    at_least: bool = False


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
