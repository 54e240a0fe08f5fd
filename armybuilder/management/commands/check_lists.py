import json
import textwrap
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from armybuilder.common.terminal import printable
from armybuilder.games.list_files import Part, game_note, is_text, lists_in, read_content, read_file
from armybuilder.management.base import SiteCommand
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.numbers import pretty
from rules.tree.nodes import DETACHMENT
from rules.tree.report import Report
from rules.tree.verdict import Doubt, Verdict

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2
_WIDTH = 88


class Command(SiteCommand):
    help = (
        "Says of each list whether it is legal, is illegal or needs review. Exits with 0 if none "
        "has an error, 1 if one has, 2 if one is unreadable."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="one list or many: JSON, .ros, .rosz or text"
        )
        parser.add_argument(
            "--game",
            default="",
            metavar="G",
            help="the game's slug or name, in place of the file's",
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON per list")

    def handle(self, *args: Any, **options: Any) -> None:
        worst = max(
            [self._check(file, options["game"], options["json"]) for file in options["files"]]
        )
        if worst:
            raise SystemExit(worst)

    def _check(self, file: str, game: str, as_json: bool) -> int:
        try:
            parts = lists_in(read_file(file), game)
        except InputError as error:
            return self._refuse(file, {"file": file}, error, as_json)
        return max([self._check_list(file, part, game, as_json) for part in parts])

    def _refuse(self, name: str, origin: dict[str, Any], error: InputError, as_json: bool) -> int:
        if as_json:
            self.stdout.write(json.dumps(origin | {"error": str(error)}))
        else:
            self.stderr.write(printable(f"{name}: {error}"))
        return UNREADABLE

    def _check_list(self, file: str, part: Part, game: str, as_json: bool) -> int:
        name = part.name_in(file)
        origin: dict[str, Any] = {"file": file}
        if part.line:
            origin |= {"line": part.line, "player": part.player or None}
        try:
            loaded = read_content(part.content, game)
        except InputError as error:
            return self._refuse(name, origin, error, as_json)
        report = evaluate(loaded.army, loaded.game)
        if is_text(part.content) and not game:
            self.stderr.write(printable(f"{name}: {game_note(loaded.game)}"))
        if as_json:
            self.stdout.write(json.dumps(origin | report.as_json()))
        else:
            self.stdout.write("\n".join(map(printable, _describe(name, report))) + "\n\n")
        return LEGAL if report.legal else ILLEGAL


def _describe(file: str, report: Report) -> Iterator[str]:
    limit = "" if report.limit is None else f" of {pretty(report.limit)}"
    verdict = report.verdict if report.verdict is Verdict.LEGAL else report.verdict.upper()
    yield f"{file}: {verdict}, {pretty(report.points)}{limit} points"
    names = (report.army.name, report.tree.book.faction.name, report.game.info.name)
    yield " / ".join(dict.fromkeys(filter(None, names)))
    if report.verdict is Verdict.NEEDS_REVIEW:
        yield from textwrap.wrap(f"To review: {report.judgement.reason}.", _WIDTH)
    yield ""
    rows = [("Ref", "Name", "Points")]
    for item in report.items:
        depth = sum(above.role is DETACHMENT for above in item.ancestors())
        rows.append((item.ref, "  " * depth + item.title, pretty(item.points)))
    rows += [
        ("", f"{line.name} (own price)", pretty(line.points)) for line in report.army.own_lines
    ]
    rows.append(("", "Total", pretty(report.points)))
    for key, total in report.costs.items():
        if total and key != report.tree.points_type:
            rows.append(("", report.tree.cost_types[key].name, pretty(total)))
    ref_width, name_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    for ref, name, points in rows:
        yield f"  {ref:<{ref_width}}  {name:<{name_width}}  {points:>7}"
    for problem in report.problems:
        refs = f" ({', '.join(problem.refs)})" if problem.refs else ""
        yield ""
        waiver = report.waived.get(problem)
        waived = f", waived{waiver.note and ': '}{waiver.note}" if waiver else ""
        hangs = report.judgement.doubts.get(problem) is Doubt.HANGS_ON_NAME
        unsure = ", unless a name that was not read meets it" if hangs else ""
        yield f"  {problem.severity}: {problem.code}{refs}{waived}{unsure}"
        yield from textwrap.wrap(
            problem.message, _WIDTH, initial_indent="    ", subsequent_indent="    "
        )
