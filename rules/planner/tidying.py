"""Leaving out the moves that a search made on its way, and that its answer does not need."""

from collections.abc import Callable, Iterator

from rules.army.model import walk
from rules.editing.applying import apply
from rules.editing.edits import Remove
from rules.errors import InputError
from rules.planner.moves import Move, refs_of, target_of, with_refs
from rules.planner.search import State

# A move, and the refs of what it made.
_Made = tuple[Move, list[str]]


def tidied(state: State, is_as_good: Callable[[State, State], bool]) -> Iterator[State]:
    """Each list that does as well with fewer moves."""
    root = state.search.root
    army, game, trail = root.report.army, root.report.game, list[_Made]()
    for move in state.moves:
        had = {part.ref for part in walk(army)}
        army = apply(army, game, move).army
        trail.append((move, [part.ref for part in walk(army) if part.ref not in had]))
    for target in dict.fromkeys(target_of(move) for move in _suspects(state)):
        shorter = [(move, made) for move, made in trail if target_of(move) != target]
        if (other := _replayed(root, shorter)) and is_as_good(other, state):
            trail = shorter
            yield (state := other)


def _suspects(state: State) -> list[Move]:
    """Changes to what was later removed come first, as they are sure to be needless."""
    here = state.tree.by_ref
    return sorted(state.moves, key=lambda move: isinstance(move, Remove) or move.ref in here)


def _replayed(root: State, trail: list[_Made]) -> State | None:
    """New parts get other refs this time. A move of something that was never made is skipped."""
    army, game = root.report.army, root.report.game
    refs = {ref: ref for ref in ("", *root.tree.by_ref)}
    moves = []
    for move, made in trail:
        if not refs.keys() >= set(refs_of(move)):
            continue
        moves.append(with_refs(move, refs.__getitem__))
        had = {part.ref for part in walk(army)}
        root.search.spend(len(had) // 2)
        try:
            army = apply(army, game, moves[-1]).army
        except InputError:
            return None
        refs |= zip(made, (part.ref for part in walk(army) if part.ref not in had), strict=False)
    state: State | None = root
    # One at a time, so that each is charged with the points that it loses.
    for move in moves:
        state = state and (state.after((move,)) or state)
    return state
