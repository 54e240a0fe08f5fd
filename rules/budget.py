"""A limit on the CPU time of work that somebody is waiting for.

It never changes a result: the work either finishes or is refused. Nothing is limited outside
`time_limited`, so commands and jobs take as long as they need.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from rules.errors import InputError


class OverBudgetError(InputError):
    pass


@dataclass
class _Clock:
    began: float
    # Multiplies each budget.
    factor: float


_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


@contextmanager
def time_limited(factor: float | None = 1) -> Iterator[None]:
    """Starts the clock that budgets are checked against. None lifts an outer limit."""
    token = _clock.set(None if factor is None else _Clock(time.thread_time(), factor))
    try:
        yield
    finally:
        _clock.reset(token)


@contextmanager
def uncounted() -> Iterator[None]:
    """For loading a game's data, which is done once for everybody."""
    clock, began = _clock.get(), time.thread_time()
    with time_limited(None):
        yield
    if clock:
        clock.began += time.thread_time() - began


@dataclass(frozen=True)
class TimeBudget:
    seconds: float
    refusal: str

    def check(self) -> None:
        """Call it between steps that each take little of the budget."""
        clock = _clock.get()
        if clock and time.thread_time() - clock.began >= self.seconds * clock.factor:
            raise OverBudgetError(self.refusal)
