"""What a row's page shows, for its judges and for its player."""

from typing import Any

from django.http import HttpRequest

from armybuilder.events.decisions import last_attempt
from armybuilder.events.judging import judge
from armybuilder.events.models import Attempt, Entry
from armybuilder.events.settling import open_lines
from armybuilder.games.releases import open_release
from armybuilder.presenters.outline import outline
from armybuilder.presenters.review import CHOICE
from armybuilder.presenters.status import status
from rules.datasheets.datasheet import datasheet
from rules.evaluation.evaluator import evaluate
from rules.formats.text.review import GUESSED
from rules.tree.report import Report
from rules.upgrade.comparison import compare


def _report(attempt: Attempt) -> Report:
    army = Attempt.objects.get(pk=attempt.pk).army
    return evaluate(army, open_release(attempt.release_id))


def _last_judged(entry: Entry, earlier: list[Attempt]) -> Attempt | None:
    """Or else the one before the newest."""
    readable = [attempt for attempt in earlier if attempt.points is not None]
    decision = entry.decisions.exclude(status="").last()
    judged = [attempt for attempt in readable if decision and attempt.created <= decision.created]
    return next(reversed(judged or readable), None)


def _open_names(entry: Entry, report: Report) -> dict[str, Any]:
    lines = open_lines(entry, report)
    has_guesses = any(problem.code == "name-guessed" for problem in report.problems)
    return {
        "open_lines": [
            {
                "field": CHOICE + line.id,
                "text": line.text,
                "guess": line.match.key if line.match else "",
                "candidates": line.candidates,
                "others": [other for other in line.offered if other not in line.candidates],
            }
            for line in lines
        ],
        # A list that was imported earlier has kept its guesses, but not their lines.
        "old_guesses": has_guesses and all(line.status != GUESSED for line in lines),
    }


def entry_page(request: HttpRequest, entry: Entry, can_settle: bool) -> dict[str, Any]:
    """`?attempt=N` shows an earlier list in place of the newest."""
    event, attempts = entry.event, list(entry.attempts.defer("document", "text"))
    wanted = request.GET.get("attempt")
    earlier = next((a for n, a in enumerate(attempts[:-1], 1) if str(n) == wanted), None)
    context: dict[str, Any] = {
        "event": event,
        "entry": entry,
        "seen": last_attempt(event),
        "attempts": attempts,
        "earlier": earlier,
        "text": (earlier or entry).text,
        "decisions": entry.decisions.order_by("-pk"),
    }
    report = judge(entry, entry.army, event) if entry.document else None
    if report and not earlier:
        context |= _open_names(entry, report) if can_settle else {}
        if before := _last_judged(entry, attempts[:-1]):
            context |= {"changes": compare(_report(before), report), "since": before.created}
    if earlier:
        report = _report(earlier) if earlier.document else None
    if report:
        rows = outline(report, datasheet)
        context |= {"notes": report.army.notes, "rows": rows, "status": status(report)}
    return context
