"""Whether a change in one thing, with all else as it is, could change what a modifier does."""

from collections.abc import Callable

from rules.catalogue.effects import Effect
from rules.catalogue.logic import Condition, Repeat
from rules.tree import fields
from rules.tree.conditions import holds
from rules.tree.nodes import Node

# Says whether a condition or a repeat reads the thing in question.
Reads = Callable[[Condition | Repeat], bool]


def _mentions(query: Condition | Repeat, reads: Reads) -> bool:
    inner = query.conditions + query.where if isinstance(query, Condition) else ()
    return reads(query) or any(_mentions(member, reads) for member in inner)


def _outcomes(condition: Condition, node: Node, reads: Reads) -> set[bool]:
    """What it could come to, with all else in the list as it is."""
    if not _mentions(condition, reads):
        return {holds(condition, node, node)}
    if condition.type not in ("and", "or"):
        return {False, True}
    members = [_outcomes(member, node, reads) for member in condition.conditions]
    join = all if condition.type == "and" else any
    return {join(map(min, members)), join(map(max, members))}


def turns_on(effect: Effect, owner: Node, reads: Reads) -> bool:
    """Whether it could start, stop or repeat more often by that alone."""
    if not any(_mentions(query, reads) for query in (*effect.conditions, *effect.repeats)):
        return False
    outcomes = [_outcomes(condition, owner, reads) for condition in effect.conditions]
    varies = any(len(o) > 1 for o in outcomes) or any(_mentions(r, reads) for r in effect.repeats)
    return varies and all(map(max, outcomes))


def hiding_turns_on(hider: Node, reads: Reads) -> bool:
    """Whether that alone could show what is hidden."""
    last = fields.hiding_effect(hider)
    effects = [last] if last else fields.effects_on(hider, "hidden")
    return any(turns_on(effect, owner, reads) for effect, owner in effects)
