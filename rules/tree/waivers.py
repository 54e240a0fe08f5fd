"""Which errors a waiver covers: its problem, while that is no larger than it was."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.army.model import Waiver
from rules.numbers import Number, parse_number, tidy
from rules.tree.checks import effects_saying
from rules.tree.conditions import Amount, margin, times
from rules.tree.nodes import Node
from rules.tree.problems import Problem

Gaps = tuple[Number, ...]

_PLACES = 6
# The problems whose own gap is their size. Any other grows with the number of its offenders.
_MEASURED = frozenset(["over-limit", "too-many", "too-few", "ally-share", "transport-full"])
# A waiver without gaps has only its stored message to say how large its problem was.
_STATED_GAP = re.compile(r", (\d[\d,.]*) (?:over|more than|short of) the \d")
_NUMBER = re.compile(r"\d+(?:[,.]\d+)*")


def _gap(finding: Problem) -> Amount:
    if finding.code in _MEASURED:
        return finding.gap
    size = finding.gap * max(sum(node.number for node in finding.nodes), 1)
    if finding.code == "data-rule" and isinstance(finding.cause, Node):
        # The data's own message states no amount, but the conditions that raise it have one.
        for effect, owner in effects_saying(finding.cause, finding.message):
            margins = sum(margin(condition, owner) for condition in effect.conditions)
            size = Fraction(size) + Fraction(times(effect, owner)) + margins
    return size


def gaps_of(problems: Iterable[Problem]) -> Gaps:
    """By how much the rule is broken in each place, largest first."""
    exact = (_gap(finding) for problem in problems for finding in problem.findings)
    return tuple(sorted((tidy(round(Fraction(gap), _PLACES)) for gap in exact), reverse=True))


class Errors:
    """A list's errors, as waivers find them."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self._by_key: dict[str, list[Problem]] = {}
        self._by_message: dict[str, list[Problem]] = {}
        for problem in problems:
            if problem.severity == "error":
                self._by_key.setdefault(problem.key, []).append(problem)
                self._by_message.setdefault(problem.plain_message, []).append(problem)

    def about(self, waiver: Waiver) -> list[Problem]:
        """Those that it was given for, whatever their size. Like units have one each."""
        found = *self._by_key.get(waiver.key, ()), *self._by_message.get(waiver.message, ())
        return list(dict.fromkeys(found))

    def allowed(self, waiver: Waiver) -> Gaps:
        """What it was given for. Empty if that cannot be told."""
        if waiver.gaps:
            return waiver.gaps
        problems = self.about(waiver)
        if stated := _STATED_GAP.findall(waiver.message):
            gaps = [parse_number(text.replace(",", "")) or 0 for text in stated]
            if all(problem.plain_message != waiver.message for problem in problems):
                return tuple(sorted(gaps, reverse=True))
        numbers = _NUMBER.findall(waiver.message)
        return gaps_of(p for p in problems if numbers in ([], _NUMBER.findall(p.message)))

    def covered(self, waiver: Waiver) -> list[Problem]:
        problems = self.about(waiver)
        now, given = gaps_of(problems), sorted(self.allowed(waiver), reverse=True)
        is_within = len(now) <= len(given) and all(a <= b for a, b in zip(now, given, strict=False))
        return problems if is_within else []
