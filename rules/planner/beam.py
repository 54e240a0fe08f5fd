"""Beam search that widens until it has seen everything, or its steps run out."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice
from typing import Any, Protocol

from rules.planner.search import State


class Objective(Protocol):
    # Each order puts the most promising first. The beam takes from all of them in turn.
    orders: list[Callable[[State], Any]]

    def successors(self, state: State, width: int) -> tuple[Iterable[State], bool]:
        """More of them at a greater width, and whether these are all."""

    def meet(self, state: State) -> None:
        """Is shown each list that the search reaches."""

    def is_hopeful(self, state: State) -> bool:
        """Whether something better could come of it."""


def explore(root: State, objective: Objective, widest: int | None = None) -> bool:
    """True if nothing was left unseen. Earlier rounds' evaluations are not paid for again."""
    objective.meet(root)
    width = 1
    while not _round(root, objective, width):
        if width == widest:
            return False
        width *= 2
    return True


def _round(root: State, objective: Objective, width: int) -> bool:
    complete, level = True, [root]
    seen: dict[Hashable, Any] = {root.mark: root.rank}
    while level:
        reached: dict[Hashable, State] = {}
        for state in level:
            if not objective.is_hopeful(state):
                continue
            successors, whole = objective.successors(state, width)
            complete &= whole
            for child in successors:
                if child.mark not in seen or child.rank < seen[child.mark]:
                    seen[child.mark], reached[child.mark] = child.rank, child
                    objective.meet(child)
        hopeful = list(filter(objective.is_hopeful, reached.values()))
        in_turn = chain(
            *zip(*(sorted(hopeful, key=order) for order in objective.orders), strict=True)
        )
        level = list(islice(dict.fromkeys(in_turn), width))
        complete &= len(level) == len(hopeful)
    return complete
