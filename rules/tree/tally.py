"""Counting picks in a scope. Detachments keep an index, so no condition scans the list."""

from collections.abc import Iterable, Iterator

from rules.tree.nodes import FORCE, ROSTER, Node


def record(node: Node, keys: Iterable[str], amount: int) -> None:
    """Note in the index of a pick's detachment that `amount` more picks count as `keys`."""
    force = node.force
    deep = force.deep_counts
    for key in keys:
        deep[key] = deep.get(key, 0) + amount
    if node.parent is force:
        direct = force.direct_counts
        for key in keys:
            direct[key] = direct.get(key, 0) + amount


def count(scope: Node, key: str, deep: bool, child_forces: bool) -> int:
    """How many picks in `scope` count as `key`."""
    role = scope.role
    if role is FORCE:
        total = (scope.deep_counts if deep else scope.direct_counts).get(key, 0)
        if child_forces:
            for force in scope.forces:
                total += count(force, key, deep, True)
        return total
    if role is ROSTER:
        memo, question = scope.tree.memo, (scope, "picks", key, deep)
        if question not in memo:
            memo[question] = sum([count(f, key, deep, True) for f in scope.forces])
        return memo[question]
    total = 0
    for child in scope.children:
        if key in child.keys:
            total += child.number
        if deep and child.children:
            total += count(child, key, True, False)
    return total


def forces_in(scope: Node, child_forces: bool) -> list[Node]:
    """The detachments whose picks a query on `scope` sees. The list always sees nested ones."""
    below = list(scope.all_forces()) if child_forces or scope.role is ROSTER else []
    return [scope, *below] if scope.role is FORCE else below


def members(scope: Node, key: str, deep: bool, child_forces: bool) -> Iterator[Node]:
    """The picks that `count` counts."""
    for holder in forces_in(scope, child_forces) if scope.role in (FORCE, ROSTER) else [scope]:
        for node in holder.descendants() if deep else holder.children:
            if key in node.keys:
                yield node


def force_members(scope: Node, key: str, child_forces: bool) -> list[Node]:
    """The detachments inside `scope` that count as `key`. The list always sees nested ones."""
    inside = scope.all_forces() if child_forces or scope.role is ROSTER else scope.forces
    return [force for force in inside if key in force.keys]


def count_forces(scope: Node, key: str, child_forces: bool) -> int:
    memo, question = scope.tree.memo, (scope, key, child_forces)
    if question not in memo:
        memo[question] = len(force_members(scope, key, child_forces))
    return memo[question]
