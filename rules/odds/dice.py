"""The die, and the limits that keep every calculation finite."""

from rules.budget import TimeBudget
from rules.errors import InputError

SIDES = 6
# The battle plan of the largest real army takes a tenth of this.
ODDS_TIME = TimeBudget(
    0.8,
    "This list is too large to work these odds out while you wait."
    " Export it, and the command `armybuilder odds` gives its arrivals.",
)


def faces_under(needed: int) -> int:
    """How many faces fail a roll of `needed` or more. No face fails or succeeds by itself."""
    return min(max(needed - 1, 0), SIDES)


def roll_text(needed: int) -> str:
    """4+, but a plain 6, since no face is higher."""
    return str(needed) if needed == SIDES else f"{needed}+"


class Budget:
    """Counts work before it is done, so that too much of it is refused alike on any machine."""

    def __init__(self, steps: int, refusal: str) -> None:
        self._left = steps
        self._refusal = refusal

    def spend(self, steps: int) -> None:
        ODDS_TIME.check()
        self._left -= steps
        if self._left < 0:
            raise InputError(self._refusal)
