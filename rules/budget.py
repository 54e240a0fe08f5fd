"""A limit on the CPU time of work that somebody is waiting for.

It never changes a result: the work either finishes or is refused. Nothing is limited outside
`time_limited`, so commands and jobs take as long as they need.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from rules.errors import InputError

_SLOW_SECONDS = 0.15


class OverBudgetError(InputError):
    pass


@dataclass
class _Clock:
    began: float
    # Multiplies each budget.
    factor: float
    when_slow: Callable[[], None] | None


_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


@contextmanager
def time_limited(
    factor: float | None = 1, when_slow: Callable[[], None] | None = None
) -> Iterator[None]:
    """Starts the clock that budgets are checked against. None lifts an outer limit.

    `when_slow` is called once, at the first check that finds the work to be slow.
    """
    token = _clock.set(None if factor is None else _Clock(time.thread_time(), factor, when_slow))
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
        if not (clock := _clock.get()):
            return
        spent = time.thread_time() - clock.began
        if spent >= self.seconds * clock.factor:
            raise OverBudgetError(self.refusal)
        if spent > _SLOW_SECONDS and (tell := clock.when_slow):
            clock.when_slow = None
            tell()
