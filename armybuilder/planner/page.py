"""What the planner's page shows."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from armybuilder.planner import wording
from armybuilder.presenters.proposals import seal
from rules.errors import InputError
from rules.odds import arrival_odds
from rules.tree.report import Report


@dataclass(frozen=True, slots=True)
class Card:
    """One proposal."""

    token: str
    # Each edit's words, and what it does to the total.
    edits: list[tuple[str, str]]
    before: str
    after: str
    limit: str
    over: bool
    verdict: str
    reason: str
    shifts: list[wording.Shift]
    adds: list[dict[str, str]]
    warnings: list[str]

    @property
    def summary(self) -> str:
        """Its edits in one line, with those that are alike said once."""
        alike = Counter(text for text, _ in self.edits).items()
        return ". ".join(text if n == 1 else f"{text}, {n} times" for text, n in alike)


def cards(list_id: str, version: int, outcome: dict[str, Any]) -> list[Card]:
    limit = outcome["limit"]
    return [
        Card(
            token=seal(list_id, version, proposal),
            edits=[(edit["text"], wording.signed(edit["points"])) for edit in proposal["edits"]],
            before=wording.amount(outcome["points"]),
            after=wording.amount(proposal["points"]),
            limit="" if limit is None else wording.amount(limit),
            over=limit is not None and proposal["points"] > limit,
            # A search that was kept from before an upgrade may have neither.
            verdict=proposal.get("verdict", ""),
            reason=proposal.get("reason", ""),
            shifts=list(map(wording.shift, proposal["odds"])),
            adds=proposal["adds"],
            warnings=proposal.get("warnings", []),
        )
        for proposal in outcome["proposals"]
        if proposal["moves"]
    ]


def reserves(report: Report) -> list[tuple[str, str]]:
    """What rolls to arrive, as (ref, title)."""
    try:
        arrivals = arrival_odds(report).arrivals
    except InputError:
        return []
    tree = report.tree
    refs = dict.fromkeys(ref for arrival in arrivals for ref in arrival.refs)
    return [(ref, tree.distinct_title(tree.by_ref[ref])) for ref in refs if ref in tree.by_ref]
