import shutil
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.commands import SiteCommand
from armybuilder.games.importing import Imported, import_data
from rules.words import counted


class Command(SiteCommand):
    help = "Imports and publishes game data: BattleScribe files, or Army Builder's own format."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="PATH", type=Path, help="a folder, archive or file")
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

    def handle(self, *args: Any, path: Path, rules: str, as_slug: str, **options: Any) -> None:
        try:
            outcome = import_data(path, rules, as_slug, self._show_step)
        finally:
            if self.stdout.isatty():
                self._show_step("")
        for imported in outcome.games:
            self._report(imported)
        for note in outcome.notes:
            self.stdout.write(f"Warning: {note}")

    def _show_step(self, step: str) -> None:
        """On a terminal, each step replaces the last."""
        if self.stdout.isatty():
            width = shutil.get_terminal_size().columns - 1
            self.stdout.write(f"{step[:width]:{width}}", ending="\r")
            self.stdout.flush()
        else:
            self.stdout.write(step)

    def _report(self, imported: Imported) -> None:
        game, update = imported.game, imported.update
        assert game.current_release
        title = f"{game.name} as {game.slug}: {counted(len(imported.arrival.factions), 'faction')}"
        verb = "Imported" if update.changed else "Nothing changed. Already have"
        self.stdout.write(f"{verb} {title}, release {game.current_release.number}.")
        if game.attached_rules:
            self.stdout.write(f"  The {game.attached_rules} rules are attached.")
        for warning in imported.warnings:
            self.stdout.write(f"  Warning: {warning}")
        for conflict in update.conflicts:
            self.stdout.write(f"  Conflict with an admin's edit, which is kept: {conflict}")
        if update.draft_waits:
            self.stdout.write("  The draft has an admin's edits, which are still not published.")
