"""Runs one target on many inputs, and collects each distinct way in which it fails."""

import time
import traceback
from dataclasses import dataclass, field
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings

from fuzz.targets import Target
from rules.errors import InputError


@dataclass
class Tally:
    accepted: int = 0
    refused: int = 0
    # The input and the traceback of each failure, by where it was raised.
    finds: dict[str, tuple[Any, str]] = field(default_factory=dict)


def run_batch(
    target: Target, tally: Tally, number: int, inputs: int, max_seconds: float | None = None
) -> None:
    """The same `number` gives the same inputs."""

    @seed(number)
    @settings(
        max_examples=inputs,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(target.inputs())
    def attempt(value: Any) -> None:
        start = time.process_time()
        try:
            target.run(value)
            tally.accepted += 1
        except InputError:
            tally.refused += 1
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{type(error).__name__} in {frame.name}, line {frame.lineno}"
            tally.finds.setdefault(place, (value, traceback.format_exc(-5)))
        took = time.process_time() - start
        if max_seconds and took > max_seconds:
            tally.finds.setdefault("too slow", (value, f"It took {took:.1f} s."))

    attempt()
