"""The verdict on one list, by an event's release and limit."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.events.models import Verdict
from rules.army.editing import set_limit
from rules.catalogue.game import Game
from rules.evaluation.evaluator import evaluate
from rules.evaluation.report import Report
from rules.evaluation.tree import Tree
from rules.formats.list_file import Loaded
from rules.numbers import pretty
from rules.upgrade import Upgrade, upgrade

# The warnings that leave a verdict in doubt. The others are advice to the player.
_DOUBTS = (
    "name-guessed",
    "own-price",
    "price-differs",
    "release-missing",
    "slot-ignored",
    "unchecked-rule",
)


class Judgement(NamedTuple):
    report: Report
    verdict: Verdict
    # Each with its severity: "error" or "warning".
    reasons: list[tuple[str, str]]


def judge(loaded: Loaded, game: Game, limit: int) -> Judgement:
    army, doubts = loaded.army, []
    if loaded.game.release != game.release:
        moved = upgrade(evaluate(army, loaded.game), game)
        army, doubts = moved.army, [*_price_changes(moved)]
    report = evaluate(set_limit(army, Tree(army, game).points_type, limit), game)
    doubts += (p.plain_message for p in report.problems if p.code in _DOUBTS)
    for problem, waiver in report.waived.items():
        note = f" Their note: {waiver.note}" if waiver.note else ""
        doubts.append(f"Waived by the player: {problem.plain_message}{note}")
    # A name that was not understood is the likely cause of the other errors.
    causes_first = sorted(report.open_errors, key=lambda problem: problem.code != "unknown-name")
    errors = [problem.plain_message for problem in causes_first]
    in_doubt = Verdict.REVIEW if errors or doubts else Verdict.LEGAL
    verdict = Verdict.ILLEGAL if report.judgement.broken else in_doubt
    reasons = [("error", text) for text in errors] + [("warning", text) for text in doubts]
    return Judgement(report, verdict, list(dict.fromkeys(reasons)))


def _price_changes(moved: Upgrade) -> Iterator[str]:
    changes = [
        f"{old.title} costs {pretty(new.points)} here and {pretty(old.points)} there."
        for old in moved.before.units
        if (new := moved.after.tree.by_ref[old.ref]).known and new.points != old.points
    ]
    if changes or moved.before.points != moved.after.points:
        opening = (
            f"The list comes to {pretty(moved.after.points)} points in the event's release, and "
            f"to {pretty(moved.before.points)} in the one that it was made with."
        )
        yield " ".join((opening, *dict.fromkeys(changes)))
