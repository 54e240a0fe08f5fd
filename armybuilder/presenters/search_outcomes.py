"""The JSON form of what a search found, which the pages and the command both show."""

from collections.abc import Iterator
from typing import Any

import msgspec

from rules.errors import InputError
from rules.odds import arrival_odds, exact
from rules.planner import Aim, Proposal, SearchOutcome
from rules.tree.problems import is_avoidable
from rules.tree.report import Report, json_number
from rules.words import listing

FOUND, UNCHANGED, CONFLICT, RAN_OUT = "found", "unchanged", "conflict", "ran-out"


def outcome_json(report: Report, outcome: SearchOutcome, goal: Aim | None = None) -> dict[str, Any]:
    """`report` is of the list that the search began with. `goal` says which odds to compare."""
    if any(proposal.moves for proposal in outcome.proposals):
        status = FOUND
    else:
        status = UNCHANGED if outcome.proposals else RAN_OUT if outcome.ran_out else CONFLICT
    return {
        "status": status,
        "points": json_number(report.points),
        "limit": None if report.limit is None else json_number(report.limit),
        "proposals": [_proposal(report, each, goal or Aim()) for each in outcome.proposals],
        "conflict": list(outcome.conflict),
        "proven": outcome.proven,
        "steps": outcome.steps,
    }


def _proposal(before: Report, proposal: Proposal, goal: Aim) -> dict[str, Any]:
    after = proposal.report
    added = (item for item in after.items if item.ref not in before.tree.by_ref and item.points)
    return {
        "edits": [{"text": e.text, "points": json_number(e.points)} for e in proposal.edits],
        "points": json_number(after.points),
        "legal": after.legal,
        "verdict": after.verdict.value,
        "reason": after.judgement.reason,
        "open_problems": len(after.open_errors),
        "warnings": [p.plain_message for p in after.problems if is_avoidable(p)],
        "odds": list(_odds(before, after, goal)),
        "adds": list({n.offer.id: {"entry": n.offer.id, "name": n.name} for n in added}.values()),
        "moves": msgspec.to_builtins(proposal.moves),
    }


def _odds(before: Report, after: Report, goal: Aim) -> Iterator[dict[str, str]]:
    reports, turn = (before, after), goal.turn
    try:
        odds = [arrival_odds(report, turn) for report in reports]
        if not any(each.arrivals for each in odds):
            return
        figures = [
            ("points", "Points expected on the table", [Aim(turn).figure(r) for r in reports]),
            ("chance", "Everything has arrived", [each.all_by_turn[-1] for each in odds]),
        ]
        if goal.refs:
            names = listing((before.tree.by_ref[ref].title for ref in goal.refs), most=4)
            figures.insert(0, ("chance", f"{names} there", [goal.figure(r) for r in reports]))
    except InputError:
        return  # a list whose odds are refused can still be repaired
    for kind, name, (was, now) in figures:
        label = f"{name} by turn {turn}"
        yield {"kind": kind, "label": label, "before": exact(was), "after": exact(now)}
