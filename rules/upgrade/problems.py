"""Telling which problem of a list is which, once its data has changed."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from rules.army.model import Army, Waiver
from rules.evaluation.problems import Problem
from rules.evaluation.report import Report

# Signs that two problems of one kind are the same, surest first.
_SIGNS: tuple[Callable[[Problem], object], ...] = (
    lambda problem: (problem.message, problem.refs),
    lambda problem: (problem.key, problem.refs),
    lambda problem: (problem.source if problem.source[1] else problem.key, problem.refs),
    lambda problem: (re.sub(r"\d[\d,.]*", "", problem.message), problem.refs),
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
    waivers = (replace(w, key=now[w].key) if w in now else w for w in after.army.waivers)
    # A text has a line for each of two like units, which one waiver covers.
    distinct = {waiver.key or waiver.message: waiver for waiver in waivers}
    return replace(after.army, waivers=tuple(distinct.values()))
