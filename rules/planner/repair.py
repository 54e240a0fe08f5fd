"""The search for a legal list: take the most urgent problem, and try what could lessen it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from rules.army.model import Pick
from rules.editing.edits import AddUnit, Remove, SetOption, SetSize
from rules.planner import additions, condition_moves, removals
from rules.planner.beam import explore
from rules.planner.candidates import Candidate
from rules.planner.knapsack import Item, at_least
from rules.planner.moves import Addition, Move, Moves, amount_of, target_of, without_amount
from rules.planner.remedies import remedies
from rules.planner.search import State, in_points
from rules.tree.bounds import Bound
from rules.tree.conditions import Amount
from rules.tree.nodes import DETACHMENT, PICK, Node
from rules.tree.problems import Problem

# How many candidates are tried for each unit of the beam's width.
_CANDIDATES = 6
_CANDIDATES_FOR_POINTS = 60
_COMBINATIONS = 4
# Copies of one unit that may be added together to make up a number.
_COPIES = 3
_STEPS_FOR_A_KIT = 8_000

Relevant = Callable[[Problem], bool]


class Repair:
    """A quest for lists without problems, or without those that are `relevant`."""

    def __init__(
        self, max_loss: Amount | None = None, wanted: int = 1, relevant: Relevant | None = None
    ) -> None:
        self.orders: list[Callable[[State], Any]] = [_headway, _thrift]
        self.max_loss = max_loss
        self._wanted = wanted
        self._relevant = relevant
        self._candidates: dict[tuple[State, Hashable], list[Candidate]] = {}
        self._combined: dict[tuple[State, Hashable, int], list[State]] = {}
        self.repaired: list[State] = []
        # The best of them that differ in more than their numbers.
        self.best: list[State] = []
        # Each problem that was worked on, as it first stood.
        self.met: dict[Hashable, Problem] = {}
        self.hit_the_limit = False
        # A list that fails this is a dead end.
        self.keeps: Callable[[State], bool] = lambda state: True
        # One that fails this is no answer, but may lead to one.
        self.accepts: Callable[[State], bool] = lambda state: True
        self.on_repaired: Callable[[], None] = lambda: None

    def _open(self, state: State) -> list[Hashable]:
        relevant = self._relevant
        return [key for key, f in state.errors.items() if relevant is None or relevant(f)]

    def meet(self, state: State) -> None:
        if self._open(state) or state in self.repaired or not self._within(state.lost):
            return
        if not (self.keeps(state) and self.accepts(state)):
            return
        self.repaired.append(state)
        self.best = []
        for other in sorted(self.repaired, key=lambda each: each.rank):
            if len(self.best) < self._wanted and all(_differs(other, each) for each in self.best):
                self.best.append(other)
        self.on_repaired()

    def _within(self, loss: Amount) -> bool:
        return self.max_loss is None or loss <= self.max_loss

    def is_hopeful(self, state: State) -> bool:
        if not self._open(state) or not self.keeps(state):
            return False
        loss = state.lost if self._relevant else state.least_loss
        if not self._within(loss):
            self.hit_the_limit |= self._within(state.lost)
            return False
        if len(self.best) < self._wanted:
            return True
        return (loss, state.edits) <= self.best[-1].rank[:2]

    def successors(self, state: State, width: int) -> tuple[list[State], bool]:
        """A need that nothing meets now may be met once another is, so then the next is tried."""
        for key in self._open(state):
            children, whole = self._lessening(state, key, width)
            is_need = state.errors[key].code in (
                "too-few",
                "leader-missing",
                "data-rule",
                "no-host",
            )
            if children or not whole or not is_need or state.search.obstacles:
                break
        if state.errors[key].code == "unavailable":
            children = [*children, *self._by_another_need(state, key, width)]
        return children, whole

    def _by_another_need(self, state: State, key: Hashable, width: int) -> Iterator[State]:
        """A choice that a unit has yet to make may be just what this one waits for."""
        for other in self._open(state):
            finding = state.errors[other]
            if (
                finding.code == "too-few"
                and finding.nodes
                and finding.nodes[0].role is not DETACHMENT
            ):
                children, _ = self._lessening(state, other, width)
                yield from (child for child in children if key not in child.errors)

    def _lessening(self, state: State, key: Hashable, width: int) -> tuple[list[State], bool]:
        finding, gap = state.errors[key], state.gap_left(key)
        self.met.setdefault((finding.code, finding.source), finding)
        if (state, key) not in self._candidates:
            found = remedies(state, finding)
            self._candidates[state, key] = [
                x for x in found if self._within(state.lost - min(x.points, 0))
            ]
        candidates = self._candidates[state, key]
        tried = _spread(
            candidates, width * (_CANDIDATES_FOR_POINTS if in_points(finding) else _CANDIDATES)
        )
        children: list[State] = []
        items: list[Item] = []
        for candidate in tried:
            for number in dict.fromkeys((1, candidate.span)):
                child = follow(state, candidate.times(number), cheapest=self._relevant is None)
                if child is None:
                    break
                if (closed := Fraction(gap) - Fraction(child.gap_left(key))) > 0:
                    children.append(child)
                    if child.errors.keys() <= state.errors.keys() or child.points >= state.points:
                        items += _items(state, child, candidate, number, closed)
                    break
                if _may_open_a_way(state, child) or _is_nearer(finding, child.errors.get(key)):
                    children.append(child)
        if any(item.size < gap for item in items):
            if (state, key, len(tried)) not in self._combined:
                self._combined[state, key, len(tried)] = list(_combinations(state, items, gap))
            combined = self._combined[state, key, len(tried)]
            children = [c for c in children if not _is_halfway(state, c, combined)] + combined
        return children, len(tried) == len(candidates)


def _not_in_points(state: State | None) -> int:
    return sum(not in_points(finding) for finding in state.errors.values()) if state else 0


def _headway(state: State) -> tuple[object, ...]:
    """Fewest problems first. While any but those in points were left, least loss decides next."""
    loss = state.least_loss if _not_in_points(state.before) else 0
    return _not_in_points(state), loss, state.mess, state.least_loss, state.rank


def _thrift(state: State) -> tuple[object, ...]:
    """Least loss first. A cut that is put off until the end can be made to measure."""
    early_cut = state.lost if _not_in_points(state.before) else 0
    return state.least_loss, early_cut, state.mess, state.rank


def _differs(one: State, other: State) -> bool:
    ours, theirs = (set(map(without_amount, state.moves)) for state in (one, other))
    return not theirs <= ours


def _spread(candidates: list[Candidate], most: int) -> list[Candidate]:
    """The first of them, with a few of each kind of move, so that one kind crowds out no other."""
    if len(candidates) <= most:
        return candidates
    chosen = dict.fromkeys(range(most))
    by_kind: dict[object, list[int]] = {}
    for place, candidate in enumerate(candidates):
        by_kind.setdefault((candidate.moves[0].kind, candidate.points < 0), []).append(place)
    for places in by_kind.values():
        chosen |= dict.fromkeys(places[: 1 + most // 4])
    return [candidates[place] for place in sorted(chosen)]


def _is_halfway(state: State, child: State, combined: list[State]) -> bool:
    """One model of the three that a unit lacks looks cheap, and would crowd out all three."""
    move, done = child.moves[-1], len(state.moves)
    if not isinstance(move, SetSize) or move.step < 0:
        return False
    whole = (other.moves[done] for other in combined if len(other.moves) == done + 1)
    return any(
        target_of(other) == target_of(move) and amount_of(other) > move.step for other in whole
    )


def _may_open_a_way(state: State, child: State) -> bool:
    """A new detachment repairs nothing by itself, but gives units a place."""
    made = child.tree.by_ref.get(child.made)
    return (
        made is not None and made.role is DETACHMENT and not additions.is_bought_whole(made.offer)
    )


def _is_nearer(before: Problem, after: Problem | None) -> bool:
    """Some gaps close only at the last of several edits.

    Two allies with one trait must both go, and what two conditions hide needs both of them met.
    """
    if after is None:
        return False
    if before.source[1] == "hidden":
        return _condition_changes_left(after) < _condition_changes_left(before)
    return before.code == "ally-trait-mixed" and len(after.nodes) < len(before.nodes)


def _condition_changes_left(hidden: Problem) -> int:
    return sum(1 for node in hidden.nodes for _ in condition_moves.to_show(node))


def _items(
    state: State, child: State, candidate: Candidate, number: int, closed: Amount
) -> Iterator[Item]:
    """A move as it was measured, and its multiples as they should be."""
    moves, change = child.moves[len(state.moves) :], child.points - state.points
    # Points lost come first, then edits, then deleting a unit, then points added.
    each = 1e6 * float(-change) if change < 0 else float(change) * (1e4 if _is_full(state) else 0.1)
    edit = 1e3 * len(moves) + 1e2 * (isinstance(moves[0], Remove))
    if isinstance(moves[0], Addition):
        for copy in range(_COPIES if len(moves) == 1 else 0):
            yield Item(closed, each + edit + copy, moves, (moves, copy))
        return
    node = candidate.node
    family = (node.parent, node.offer.groups[-1:] or node.offer) if node.unit is not node else node
    group, whole = node.unit, isinstance(moves[0], Remove)
    for times in range(1, candidate.span + 1) if number == 1 else [1]:
        scaled = candidate.times(times) if times > 1 else moves
        size = Fraction(closed) * times
        kin = (family, node.role is PICK and node)
        yield Item(size, each * times + edit, scaled, kin, group, whole, removes=change < 0)


def _is_full(state: State) -> bool:
    """Whether points that are added may well have to be cut elsewhere."""
    return state.least_loss > state.lost or (state.spare is not None and state.spare <= 0)


def _combinations(state: State, items: list[Item], gap: Amount) -> Iterator[State]:
    """The best way to close a gap by several edits, and then the best without its largest."""
    for _ in range(_COMBINATIONS):
        chosen = at_least(items, gap, state.search.spend)
        if not chosen:
            return
        child: State | None = state
        # Removals are made apart from additions, which would hide the points that they lose.
        for are_removals in (True, False):
            moves = [move for item in chosen if item.removes == are_removals for move in item.moves]
            # An option goes before whatever holds it does.
            moves.sort(key=lambda move: -_depth(state, move))
            child = child.after(tuple(moves)) if child and moves else child
        if child:
            yield child
        largest = max(chosen, key=lambda item: item.size).family
        items = [item for item in items if item.family != largest]


def _depth(state: State, move: Move) -> int:
    node = state.tree.by_ref.get(move.ref)
    return sum(1 for _ in node.ancestors()) + (isinstance(move, SetOption)) if node else 0


def follow(state: State, moves: Moves, cheapest: bool = False) -> State | None:
    """Makes the moves. A new unit comes with the choices made that it cannot be without."""
    first = moves[0]
    if isinstance(first, AddUnit) and first.kit is None:
        kits, key = state.search.kits, (state.tree.by_ref[first.ref].faction, first.key, cheapest)
        if key not in kits:
            kit = _kit(state, first, cheapest)
            state.search.spend(0)  # one that was cut short is not kept
            kits[key] = kit
        moves = (replace(first, kit=kits[key]), *moves[1:])
    return state.after(moves)


def _is_inside(finding: Problem, ref: str) -> bool:
    """Whether a problem is that unit's own affair."""
    if isinstance(finding.cause, Bound):
        return finding.cause.scope.unit.ref == ref or (
            finding.cause.scope.parent is not None and finding.cause.scope.parent.unit.ref == ref
        )
    is_itself = finding.code == "unavailable" and finding.nodes[0].ref == ref
    own = ("unavailable", "data-rule", "solitary-attached", "innate-weapons")
    return finding.code in own and finding.refs == [ref] and not is_itself


def _kit(state: State, move: Move, cheapest: bool) -> Pick | None:
    """None if the unit does as it comes."""
    plain = state.after((move,))
    if plain is None:
        return None
    search, ref, ready = state.search, plain.made, plain
    objective = Repair(relevant=lambda finding: _is_inside(finding, ref))
    kept, search.kept = search.kept, search.kept | {ref}
    with search.allowance(_STEPS_FOR_A_KIT):
        objective.on_repaired = lambda: search.wind_down(search.spent) if not cheapest else None
        explore(plain, objective, widest=1 if cheapest else 2)
    search.kept = kept
    ready = min(objective.repaired, key=lambda each: (each.points, each.edits), default=plain)
    if cheapest:
        ready = _cheapened(ready, ref)
    part = ready.tree.by_ref[ref].part
    return part if ready is not plain and isinstance(part, Pick) else None


def _cheapened(state: State, ref: str) -> State:
    unit: Node = state.tree.by_ref[ref]
    candidates = [
        x for x in removals.trims(state, [unit], state.tree.points_type) if x.node is not unit
    ]
    for candidate in sorted(candidates, key=lambda each: each.points):
        child = state.after(candidate.times(candidate.span))
        if child and child.points < state.points and child.errors.keys() <= state.errors.keys():
            return _cheapened(child, ref)
    return state


def repair_briefly(state: State, steps: int, max_loss: Amount | None) -> list[State]:
    """The legal lists that a short search finds, for a move that has broken something."""
    objective = Repair(max_loss)
    with state.search.allowance(steps):
        explore(state, objective, widest=1)
    return objective.repaired
