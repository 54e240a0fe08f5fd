"""What an admin sees before a release becomes current."""

from typing import Any

import msgspec

from armybuilder.editor.job_pages import game_of_job
from armybuilder.editor.releasing.impact import Impact, measure_impact
from armybuilder.games.examples import example_in
from armybuilder.games.models import Game
from armybuilder.games.publishing import freeze_draft
from armybuilder.games.releases import open_release, release_data
from armybuilder.jobs.running import Reporter
from rules.catalogue.audit import Finding
from rules.catalogue.release import affected_factions
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.evaluation.soundness import check_data
from rules.upgrade.changes import Section, compare

EXAMPLE_FAULT = "an example list that is not legal"


class Review(msgspec.Struct):
    release: str
    # The release that was current, which all of this is measured against.
    current: str | None
    sections: list[Section] = []
    new_findings: list[Finding] = []
    old_findings: list[Finding] = []
    impact: Impact = msgspec.field(default_factory=Impact)


def make_review(report: Reporter, game_pk: int, release: str = "") -> Any:
    """Reviews an earlier release, or else the draft."""
    row = game_of_job(game_pk)
    target = row.releases.get(pk=release) if release else freeze_draft(row, report)
    review = Review(target.pk, row.current_release_id)
    keys = None
    if review.current and review.current != target.pk:
        old, new = open_release(review.current), open_release(target)
        review.sections = compare(old, new, report)
        keys = affected_factions(old, new)
        review.impact = measure_impact(target, report)
    report("Checking the data")
    findings = check_data(release_data(target), keys, report)
    known = set(findings) if review.current == target.pk else set()
    if findings and review.current and not known:
        known = set(check_data(release_data(review.current), {f.faction for f in findings}))
    findings += _example_faults(row, target.pk)
    known.update(_example_faults(row, review.current) if review.current else ())
    for finding in findings:
        (review.old_findings if finding in known else review.new_findings).append(finding)
    return msgspec.to_builtins(review)


def _example_faults(game: Game, release: str) -> list[Finding]:
    if not game.example:
        return []
    try:
        judgement = evaluate(example_in(game, release), open_release(release)).judgement
        faults = [problem.message for problem in (*judgement.broken, *judgement.doubts)]
    except InputError as error:
        faults = [str(error)]
    return [Finding(EXAMPLE_FAULT, fault) for fault in faults]
