"""The job behind a plan, and its state as JSON."""

import json
from typing import Any

import msgspec

from armybuilder.games.releases import open_release
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter
from armybuilder.presenters.search_outcomes import outcome_json
from rules import planner
from rules.army.model import Army
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import write_list


def search(
    reporter: Reporter, release: str, mode: str, kinds: list[str], seed: int, steps: int | None
) -> str:
    """The result is JSON in a string, as PostgreSQL's own JSON would reorder its keys."""
    game, wishes = open_release(release), planner.Wishes(steps=steps)
    report = evaluate(msgspec.json.decode(reporter.job.payload, type=Army), game)

    def progress(spent: int, most: int) -> None:
        reporter("Searching", spent, most)

    if mode == "fix":
        outcome = planner.fix(report, wishes, progress)
    else:
        outcome = planner.fill(report, wishes, progress, kinds or planner.KINDS, seed)
    best = next((write_list(p.report.army, game) for p in outcome.proposals), "null")
    return json.dumps({"outcome": outcome_json(report, outcome), "list": json.loads(best)})


def plan_json(job: Job, url: str) -> dict[str, Any]:
    return {
        "id": job.pk,
        "url": url,
        "state": job.state,
        "percent": 100 if job.finished else job.percent,
        **(json.loads(job.result) if job.result else {"outcome": None, "list": None}),
        "error": job.error or None,
    }
