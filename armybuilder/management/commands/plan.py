import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.common.terminal import printable, verdict_words
from armybuilder.games.list_files import (
    ENDINGS,
    ending_of,
    export,
    game_note,
    is_text,
    read_content,
    read_file,
    write_file,
)
from armybuilder.management.base import SiteCommand
from armybuilder.planner import wording
from armybuilder.presenters import search_outcomes
from rules import planner
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report
from rules.tree.verdict import Verdict


class Command(SiteCommand):
    help = (
        "Repairs or fills a list. Exits with 0 if it has written a legal list, 1 if it has found "
        "none, 2 if the list is unreadable."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="a list in any format")
        work = parser.add_mutually_exclusive_group(required=True)
        work.add_argument("--fix", action="store_true", help="make it legal, keeping the most")
        work.add_argument("--fill", action="store_true", help="spend the points that are left")
        add("--out", required=True, metavar="OUT", help=f"ends in {ENDINGS}")
        add("--game", default="", metavar="G", help="the game's slug or name, not the file's")
        add("--on", action="append", choices=planner.KINDS, help="what a fill buys (default: all)")
        add("--seed", type=int, default=0, metavar="N", help="another number gives another fill")
        add("--steps", type=int, metavar="N", help="the search's budget")
        add("--json", action="store_true", help="print the outcome as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        file, out = options["file"], options["out"]
        try:
            outcome = self._plan(file, out, options)
        except InputError as error:
            if not options["json"]:
                raise InputError(printable(str(error))) from None
            self.stdout.write(json.dumps({"file": file, "error": str(error)}))
            raise SystemExit(2) from None
        written = out if outcome["proposals"] else None
        if options["json"]:
            self.stdout.write(json.dumps({"file": file, "out": written} | outcome))
        else:
            lines = _success(outcome, out, options["fill"]) if written else _failure(outcome, file)
            self.stdout.write("\n".join(map(printable, lines)))
        if not written:
            raise SystemExit(1)

    def _plan(self, file: str, out: str, options: dict[str, Any]) -> dict[str, Any]:
        ending = ending_of(out)
        if options["fix"] and (options["on"] or options["seed"]):
            raise InputError("--on and --seed are for --fill.")
        if options["steps"] is not None and options["steps"] < 1:
            raise InputError("--steps must be at least 1.")
        report, wishes = self._read(file, options["game"]), planner.Wishes(steps=options["steps"])
        if options["fix"]:
            outcome = planner.fix(report, wishes)
        else:
            kinds = options["on"] or planner.KINDS
            outcome = planner.fill(report, wishes, None, kinds, options["seed"])
        if outcome.proposals:
            write_file(Path(out), export(outcome.proposals[0].report, ending, "full"))
        return search_outcomes.outcome_json(report, outcome)

    def _read(self, file: str, game: str) -> Report:
        try:
            content = read_file(file)
            loaded = read_content(content, game)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        if is_text(content) and not game:
            self.stderr.write(printable(f"{file}: {game_note(loaded.game)}"))
        for warning in loaded.warnings:
            self.stderr.write(printable(f"{file}: {warning.message}"))
        return evaluate(loaded.army, loaded.game)


def _success(outcome: dict[str, Any], out: str, filling: bool) -> Iterator[str]:
    best, limit = outcome["proposals"][0], outcome["limit"]
    verdict = verdict_words(Verdict(best["verdict"]), best["reason"])
    if filling and limit is None:
        yield wording.NO_LIMIT
    if not best["edits"]:
        unchanged = "The list is legal as it is." if verdict == "legal" else "Nothing was changed."
        yield "Nothing was added." if filling else unchanged
    for edit in best["edits"]:
        yield f"{wording.signed(edit['points']).replace('−', '-'):>7}  {edit['text']}"
    for shift in map(wording.shift, best["odds"] if best["edits"] else ()):
        yield f"{shift.label}: {shift.before} -> {shift.after}"
    of = "" if limit is None else f" of {wording.amount(limit)}"
    yield f"Wrote {out}: {verdict}, {wording.amount(best['points'])}{of} points"


def _failure(outcome: dict[str, Any], file: str) -> Iterator[str]:
    if outcome["status"] == search_outcomes.CONFLICT:
        yield f"{file}: these rules cannot be met together:"
        yield from (f"  - {rule}" for rule in outcome["conflict"])
    else:
        yield f"{file}: the budget ran out before a legal list was found, though one may exist."
        yield "Raise the budget with --steps."
    yield "Nothing was written."
