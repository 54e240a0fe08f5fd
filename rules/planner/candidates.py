from typing import NamedTuple

from msgspec.structs import replace

from rules.numbers import Number
from rules.planner.moves import Moves, Step
from rules.tree.nodes import Node


class Candidate(NamedTuple):
    """Moves that are worth trying, with what they are expected to do. Only the evaluator knows."""

    moves: Moves
    # The points that it should add, or take off when below 0.
    points: Number
    # What it adds, removes or changes.
    node: Node
    # How many times over its one move can be made.
    span: int = 1
    # True when it is likely to break another rule, and so is tried last.
    doubtful: bool = False

    def times(self, number: int) -> Moves:
        return tuple(
            replace(m, step=m.step * number) if isinstance(m, Step) else m for m in self.moves
        )

    @property
    def promise(self) -> tuple[object, ...]:
        """The lowest first: what loses nothing, in few moves, and then adds least."""
        return self.doubtful, max(-self.points, 0), len(self.moves), self.points
