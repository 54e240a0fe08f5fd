"""Telling which problem of a list is which, once its data has changed."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.army.model import Army, Waiver
from rules.tree.bounds import Bound
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.report import Report


def _subject(problem: Problem) -> object:
    """What it is about, without the ids and the numbers, which new data can change."""
    cause = problem.cause
    if isinstance(cause, Bound):
        return cause.limit.type, cause.limit.field, cause.node.offer.name, cause.scope.ref
    return problem.key if cause is None or isinstance(cause, Node) else type(cause)


# Signs that two problems of one kind are the same, surest first.
_SIGNS: tuple[Callable[[Problem], object], ...] = (
    lambda problem: (problem.message, problem.refs),
    lambda problem: (problem.key, problem.refs),
    lambda problem: (problem.source if problem.source[1] else problem.key, problem.refs),
    lambda problem: (_subject(problem), problem.refs),
    lambda problem: problem.message,
)


def successors(before: Report, after: Report) -> dict[Problem, Problem]:
    """Each problem of `before` that is still there, with what it has become."""
    pairs: dict[Problem, Problem] = {}
    for sign in _SIGNS:
        taken = set(pairs.values())
        free: dict[str, list[Problem]] = {}
        for new in after.problems:
            if new not in taken:
                free.setdefault(repr((new.code, new.severity, sign(new))), []).append(new)
        for old in before.problems:
            same = free.get(repr((old.code, old.severity, sign(old))))
            if same and old not in pairs:
                pairs[old] = same.pop(0)
    return pairs


def follow_waivers(after: Report, before: Report | None = None) -> Army:
    """The list of `after`, with each waiver keyed on its problem as that is now."""
    now: dict[Waiver, Problem] = {waiver: problem for problem, waiver in after.waived.items()}
    if before and before.waived:
        pairs = successors(before, after)
        now = {waiver: pairs[old] for old, waiver in before.waived.items() if old in pairs} | now
    distinct: dict[str, Waiver] = {}
    for waiver in after.army.waivers:
        followed = (before or after).measured(waiver)
        if waiver in now:
            followed = replace(followed, key=now[waiver].key)
        # A text has a line for each of two like units, which one waiver covers.
        name = followed.key or followed.message
        if name in distinct and not waiver.key:
            followed = replace(followed, gaps=(*distinct[name].gaps, *followed.gaps))
        distinct[name] = followed
    return replace(after.army, waivers=tuple(distinct.values()))
