"""What the commands that bring games print."""

import shutil

from django.core.management import CommandParser

from armybuilder.games.installing import Result
from armybuilder.management.base import SiteCommand


class GameCommand(SiteCommand):
    def add_import_options(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rules", default="", metavar="NAME", help="attach these army rules, such as chaos"
        )
        parser.add_argument(
            "--as",
            dest="as_slug",
            default="",
            metavar="SLUG",
            help="name the game, to keep it beside another version",
        )

    def show_step(self, step: str, done: int = 0, total: int = 0) -> None:
        """On a terminal, each step replaces the last."""
        if self.stdout.isatty():
            width = shutil.get_terminal_size().columns - 1
            self.stdout.write(f"{step[:width]:{width}}", ending="\r")
            self.stdout.flush()
        else:
            self.stdout.write(step)

    def clear_step(self) -> None:
        if self.stdout.isatty():
            self.show_step("")

    def show_result(self, result: Result) -> None:
        self.clear_step()
        if result.error:
            self.stderr.write(" ".join(result.summary.splitlines()))
            return
        self.stdout.write(result.summary)
        for note in result.notes:
            self.stdout.write(f"  {note}")
        if result.changed:
            self.show_remarks(result.warnings, result.conflicts, result.draft_waits)

    def show_remarks(self, warnings: list[str], conflicts: list[str], draft_waits: bool) -> None:
        for warning in warnings:
            self.stdout.write(f"  Warning: {warning}")
        for conflict in conflicts:
            self.stdout.write(f"  Conflict with an admin's edit, which is kept: {conflict}")
        if draft_waits:
            self.stdout.write("  The draft has an admin's edits, which are still not published.")
