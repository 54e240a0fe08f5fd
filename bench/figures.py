from statistics import quantiles
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    value: float
    # None for a figure that is only shown.
    target: float | None
    unit: str
    # Whether the target is the least that it may be, rather than the most.
    at_least: bool = False
    note: str = ""

    @property
    def is_missed(self) -> bool:
        if self.target is None:
            return False
        return self.value < self.target if self.at_least else self.value > self.target

    def row(self) -> str:
        row = f"{self.work:<66}{self.value:>9.2f} {self.unit:<3}"
        if self.target is not None:
            goal = f"{'at least' if self.at_least else 'at most'} {self.target:<5g}"
            row += f" {goal} {'MISSED' if self.is_missed else 'ok'}"
        return row.rstrip() + (f"\n    {self.note}" if self.note else "")


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
