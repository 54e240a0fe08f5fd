"""Counting picks in a scope. Detachments keep an index, so no condition scans the list."""

from collections.abc import Iterable, Iterator

from rules.tree.nodes import DETACHMENT, ROSTER, Node


def record(node: Node, keys: Iterable[str], amount: int) -> None:
    """Note in the index of a pick's detachment that `amount` more picks count as `keys`."""
    detachment = node.detachment
    deep = detachment.deep_counts
    for key in keys:
        deep[key] = deep.get(key, 0) + amount
    if node.parent is detachment:
        direct = detachment.direct_counts
        for key in keys:
            direct[key] = direct.get(key, 0) + amount


def count(scope: Node, key: str, deep: bool, child_forces: bool) -> int:
    """How many picks in `scope` count as `key`."""
    role = scope.role
    if role is DETACHMENT:
        total = (scope.deep_counts if deep else scope.direct_counts).get(key, 0)
        if child_forces:
            for detachment in scope.detachments:
                total += count(detachment, key, deep, True)
        return total
    if role is ROSTER:
        memo, question = scope.tree.memo, (scope, "picks", key, deep)
        if question not in memo:
            memo[question] = sum([count(f, key, deep, True) for f in scope.detachments])
        return memo[question]
    total = 0
    for child in scope.children:
        if key in child.keys:
            total += child.number
        if deep and child.children:
            total += count(child, key, True, False)
    return total


def detachments_in(scope: Node, child_forces: bool) -> list[Node]:
    """The detachments whose picks a query on `scope` sees. The list always sees nested ones."""
    below = list(scope.all_detachments()) if child_forces or scope.role is ROSTER else []
    return [scope, *below] if scope.role is DETACHMENT else below


def members(scope: Node, key: str, deep: bool, child_forces: bool) -> Iterator[Node]:
    """The picks that `count` counts."""
    for holder in (
        detachments_in(scope, child_forces) if scope.role in (DETACHMENT, ROSTER) else [scope]
    ):
        for node in holder.descendants() if deep else holder.children:
            if key in node.keys:
                yield node


def detachment_members(scope: Node, key: str, child_forces: bool) -> list[Node]:
    """The detachments inside `scope` that count as `key`. The list always sees nested ones."""
    inside = scope.all_detachments() if child_forces or scope.role is ROSTER else scope.detachments
    return [detachment for detachment in inside if key in detachment.keys]


def count_detachments(scope: Node, key: str, child_forces: bool) -> int:
    memo, question = scope.tree.memo, (scope, key, child_forces)
    if question not in memo:
        memo[question] = len(detachment_members(scope, key, child_forces))
    return memo[question]
