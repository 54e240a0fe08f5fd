"""What would make the data's conditions come out otherwise."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.catalogue.effects import Effect
from rules.catalogue.logic import LIMIT_FIELD, Condition, Repeat
from rules.editing.edits import SetTrait
from rules.planner import additions, removals
from rules.planner.candidates import Candidate
from rules.planner.search import State
from rules.tree import fields, tally
from rules.tree.conditions import COMPARE, holds, measure, times
from rules.tree.nodes import ABSENT, DETACHMENT, GROUP, Node
from rules.tree.scopes import resolve

# Traits that modifiers give are followed to their own conditions, this many times over.
_MAX_DEPTH = 2


class ConditionChange(NamedTuple):
    """One test that stands in the way, as its owner sees it."""

    test: Condition | Repeat
    owner: Node

    @property
    def change(self) -> int | None:
        """How many more of what it counts would turn it, or fewer. None if either might."""
        test = self.test
        if isinstance(test, Repeat) or test.type not in COMPARE:
            return None
        now, was = measure(test, self.owner, self.owner), holds(test, self.owner, self.owner)
        distance = Fraction(test.value) - Fraction(now)
        tries = {math.floor(distance) + shift for shift in (-1, 0, 1, 2)} | {-1, 1}
        turning = [
            n for n in tries if now + n >= 0 and COMPARE[test.type](now + n, test.value) != was
        ]
        return min(turning, key=abs, default=0)


def _turning(condition: Condition, owner: Node, wanted: bool) -> Iterator[ConditionChange]:
    """The tests inside a condition that keep it from being as `wanted`."""
    if holds(condition, owner, owner) == wanted:
        return
    if not condition.conditions:
        yield ConditionChange(condition, owner)
    for member in condition.conditions:
        if condition.type in ("and", "or", "not"):
            yield from _turning(member, owner, wanted != (condition.type == "not"))
        else:
            yield from _turning(member, owner, not holds(member, owner, owner))


def of_effects(effects: Iterable[tuple[Effect, Node]]) -> Iterator[ConditionChange]:
    """What would switch each effect off if it applies, and on if it does not."""
    for effect, owner in effects:
        applies = all(holds(condition, owner, owner) for condition in effect.conditions)
        for condition in effect.conditions:
            yield from _turning(condition, owner, not applies)
        if applies:
            yield from (ConditionChange(repeat, owner) for repeat in effect.repeats)


def to_show(node: Node) -> Iterator[ConditionChange]:
    """What keeps a node hidden, through its groups too."""
    assert node.parent
    for part in (*map(node.parent.group, node.offer.groups), node):
        if fields.hidden_itself(part):
            yield from of_effects(
                (effect, owner)
                for effect, owner in fields.effects_on(part, "hidden")
                if (effect.modifier.value.lower() == "true") == bool(times(effect, owner))
            )


def candidates_for(
    state: State, condition_changes: Iterable[ConditionChange], depth: int = 0
) -> Iterator[Candidate]:
    for condition_change in condition_changes:
        test, owner = condition_change
        if isinstance(test, Condition) and test.type.endswith("nstanceOf"):
            yield from _retagging(state, test, owner, depth)
            continue
        scope = resolve(owner, test.scope)
        if scope is None or scope.role is ABSENT or test.field.startswith(LIMIT_FIELD):
            continue
        key, change = test.of or "any", condition_change.change
        deep = test.deep or test.scope == "ancestor"
        at_once = abs(change or 1) if test.field == "selections" and not test.percent else 1
        candidates: list[Candidate] = []
        if change is None or change > 0:
            candidates += additions.bringing(state, key, scope, deep)
            if deep and not candidates:
                candidates += additions.bringing_in_two(state, key, scope)
        if change is None or change < 0:
            for member in _members(scope, key, test, deep):
                candidates += removals.without(state, member)
        for candidate in candidates:
            number = min(max(at_once, 1), candidate.span)
            yield candidate._replace(
                moves=candidate.times(number), points=candidate.points * number
            )


def _members(scope: Node, key: str, test: Condition | Repeat, deep: bool) -> list[Node]:
    if test.field == "forces":
        return tally.detachment_members(scope, key, True)
    return list(tally.members(scope, key, deep, test.child_forces))


def _retagging(state: State, test: Condition, owner: Node, depth: int) -> Iterator[Candidate]:
    """A node is what it is, but a trait can come and go, and a unit can change its detachment."""
    found = resolve(owner, test.scope)
    nodes = list(owner.ancestors()) if test.scope == "ancestor" else [found] if found else []
    for node in nodes:
        if node.role is DETACHMENT and test.of in node.offer.book.faction.detachment_traits:
            trait = "" if test.of in node.keys else test.of
            yield Candidate((SetTrait(node.ref, trait),), 0, node)
        elif node.role not in (DETACHMENT, GROUP) and depth < _MAX_DEPTH:
            effects = (p for p in fields.trait_effects(node) if p[0].modifier.value == test.of)
            yield from candidates_for(state, of_effects(effects), depth + 1)
