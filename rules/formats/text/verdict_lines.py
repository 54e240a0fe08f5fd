"""The lines with which the text of a list that is not legal says so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.army.model import Unconfirmed
from rules.evaluation.unconfirmed import can_confirm
from rules.tree.report import Report
from rules.tree.verdict import Doubt, Verdict

_MAX_PROBLEMS = 10
_MAX_MESSAGE = 1_000
# These doubts come of how a list was read, so only the text can carry them on.
_TO_CONFIRM = {
    "name-guessed": "Guessed name",
    "faction-unknown": "Guessed faction",
    "price-differs": "Price to confirm",
    "slot-ignored": "Slot to confirm",
    "release-missing": "Release to confirm",
    "unchecked-rule": "Rule to confirm",
}
_CODES = {label.casefold(): code for code, label in _TO_CONFIRM.items()}
_SAID = re.compile(rf"(?i)(?:{Verdict.ILLEGAL}|{Verdict.NEEDS_REVIEW}): \d.*|(?:problem|doubt): .+")


def verdict_lines(report: Report) -> Iterator[str]:
    judgement = report.judgement
    if judgement.verdict is Verdict.LEGAL:
        return
    yield judgement.summary
    for problem in judgement.broken[:_MAX_PROBLEMS]:
        yield f"Problem: {problem.plain_message[:_MAX_MESSAGE]}"
    doubts = [
        p for p, doubt in judgement.doubts.items() if doubt not in (Doubt.WAIVER, Doubt.OWN_PRICE)
    ]
    for place, problem in enumerate(doubts):
        label = _TO_CONFIRM.get(problem.code) if can_confirm(problem) else None
        if label or place < _MAX_PROBLEMS:
            yield f"{label or 'Doubt'}: {problem.plain_message[:_MAX_MESSAGE]}"


@dataclass
class VerdictLines:
    unconfirmed: list[Unconfirmed] = field(default_factory=list)

    def take(self, line: str) -> bool:
        """Reads one line. False if it is none of these. The verdict itself is worked out afresh."""
        label, _, message = " ".join(line.split()).partition(": ")
        if message and label.casefold() in _CODES:
            self.unconfirmed.append(Unconfirmed(code=_CODES[label.casefold()], message=message))
            return True
        return bool(_SAID.fullmatch(f"{label}: {message}"))
