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
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.evaluation.unconfirmed import can_confirm
from rules.formats.text.write import STYLES
from rules.numbers import pretty


class Command(SiteCommand):
    help = "Rewrites a list, legal or not, in the format that OUT's ending names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a list in any format")
        parser.add_argument("out", metavar="OUT", help=f"ends in {ENDINGS}")
        parser.add_argument(
            "--game",
            default="",
            metavar="G",
            help="the game's slug or name, in place of the file's",
        )
        parser.add_argument("--style", choices=list(STYLES), help="for .txt (default: full)")

    def handle(self, *args: Any, **options: Any) -> None:
        file, out = options["file"], options["out"]
        ending = ending_of(out)
        if options["style"] and ending != "txt":
            raise InputError("--style is for text. Leave it out, or give OUT the ending .txt.")
        try:
            content = read_file(file)
            loaded = read_content(content, options["game"])
        except InputError as error:
            raise InputError(printable(f"{file}: {error}")) from None
        report = evaluate(loaded.army, loaded.game)
        write_file(Path(out), export(report, ending, options["style"] or "full"))

        if is_text(content) and not options["game"]:
            self.stderr.write(printable(f"{file}: {game_note(loaded.game)}"))
        for problem in report.problems:
            # Those that come of reading the file, as apart from those of the list in it.
            if problem.code == "unknown-name" or can_confirm(problem):
                self.stderr.write(printable(f"{file}: {problem.message}"))
        verdict = verdict_words(report.verdict, report.judgement.reason)
        summary = f"{loaded.game.info.name}, {pretty(report.points)} points, {verdict}"
        self.stdout.write(printable(f"Wrote {out}: {summary}"))
