"""Both sides' points, turn by turn."""

from dataclasses import dataclass

from rules.catalogue.army_rules import TermsRule
from rules.tracker.events import Result, Side

SIDES: tuple[Side, ...] = ("own", "their")


@dataclass(frozen=True)
class Scoreboard:
    terms: TermsRule
    values: dict[tuple[int, Side, str], int]

    @property
    def names(self) -> tuple[str, ...]:
        return self.terms.scores + self.terms.pools

    def value(self, turn: int, side: Side, name: str) -> int:
        """A score is that turn's own, and a pool stays as it was left."""
        turns = range(turn, 0, -1) if name in self.terms.pools else [turn]
        return next(
            (self.values[t, side, name] for t in turns if (t, side, name) in self.values), 0
        )

    def total(self, side: Side, *names: str) -> int:
        """Of these scores, or of all."""
        names = names or self.terms.scores
        return sum(
            v for (_, whose, name), v in self.values.items() if whose == side and name in names
        )

    @property
    def result(self) -> Result | None:
        """None if nobody has scored."""
        own, their = map(self.total, SIDES)
        return "won" if own > their else "lost" if own < their else "drew" if own else None
