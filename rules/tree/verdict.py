"""Legal, Illegal or Needs review. Every page, command and answer takes its verdict from here."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum

from rules.tree.problems import Problem
from rules.tree.unread import UnreadNames
from rules.words import counted, listing


class Verdict(StrEnum):
    LEGAL = "legal"
    NEEDS_REVIEW = "needs review"
    ILLEGAL = "illegal"

    @property
    def label(self) -> str:
        return self.capitalize()


class Doubt(Enum):
    """Why a problem keeps a list from being Legal, though it shows no rule to be broken."""

    # The words for one, and for several.
    UNREAD_NAME = "name was not read", "names were not read"
    HANGS_ON_NAME = "rule may be met by what was not read", "rules may be met by what was not read"
    UNKNOWN_FACTION = "faction was guessed", "factions were guessed"
    GUESSED_NAME = "name was guessed", "names were guessed"
    UNCHECKED_RULE = "rule was not checked", "rules were not checked"
    WAIVER = "problem is waived", "problems are waived"
    OWN_PRICE = "line has the player's own price", "lines have the player's own price"
    OTHER_PRICE = "price differs from the data", "prices differ from the data"
    IGNORED_SLOT = "unit is not in the slot given", "units are not in the slot given"
    MISSING_RELEASE = "release of the game is missing", "releases of the game are missing"


# Other warnings are advice to the player, and leave a list Legal.
_DOUBTS = {
    "unknown-name": Doubt.UNREAD_NAME,
    "faction-unknown": Doubt.UNKNOWN_FACTION,
    "name-guessed": Doubt.GUESSED_NAME,
    "unchecked-rule": Doubt.UNCHECKED_RULE,
    "own-price": Doubt.OWN_PRICE,
    "price-differs": Doubt.OTHER_PRICE,
    "slot-ignored": Doubt.IGNORED_SLOT,
    "release-missing": Doubt.MISSING_RELEASE,
}


@dataclass(frozen=True)
class Judgement:
    # The rules that are known to be broken, and are not waived.
    broken: list[Problem]
    # In the order of their kinds. An illegal list can have doubts too.
    doubts: dict[Problem, Doubt]

    @property
    def verdict(self) -> Verdict:
        if self.broken:
            return Verdict.ILLEGAL
        return Verdict.NEEDS_REVIEW if self.doubts else Verdict.LEGAL

    @property
    def reason(self) -> str:
        """Such as "3 problems" or "1 name was not read". Empty for a legal list."""
        if self.broken:
            return counted(len(self.broken), "problem")
        numbers: Counter[Doubt] = Counter()
        for problem, doubt in self.doubts.items():
            if doubt is not Doubt.HANGS_ON_NAME:
                numbers[doubt] += 1 if doubt is Doubt.WAIVER else problem.cases
        return listing(
            (f"{n} {doubt.value[n > 1]}" for doubt, n in numbers.items()), most=len(Doubt)
        )

    @property
    def summary(self) -> str:
        return ": ".join(filter(None, (self.verdict.label, self.reason)))


def _doubt_about(finding: Problem, unread: UnreadNames) -> Doubt | None:
    """None for an error means that its rule is known to be broken."""
    if finding.severity == "error" and finding.code not in _DOUBTS:
        return Doubt.HANGS_ON_NAME if unread.may_explain(finding) else None
    return _DOUBTS.get(finding.code)


def judge(
    problems: Sequence[Problem], waived: Container[Problem], unread: UnreadNames
) -> Judgement:
    broken, doubts = [], {}
    for problem in problems:
        # A rule is broken if it is known to be in any one place.
        kinds = [_doubt_about(finding, unread) for finding in problem.findings or (problem,)]
        if problem in waived:
            doubts[problem] = Doubt.WAIVER
        elif kinds[0] and all(kinds):
            doubts[problem] = kinds[0]
        elif problem.severity == "error":
            broken.append(problem)
    order = list(Doubt)
    return Judgement(broken, dict(sorted(doubts.items(), key=lambda pair: order.index(pair[1]))))
