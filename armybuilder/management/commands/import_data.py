from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.games.importing import Imported, import_data
from armybuilder.management.game_command import GameCommand
from rules.words import counted


class Command(GameCommand):
    help = "Imports and publishes game data: BattleScribe files, or Army Builder's own format."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="PATH", type=Path, help="a folder, archive or file")
        self.add_import_options(parser)

    def handle(self, *args: Any, path: Path, rules: str, as_slug: str, **options: Any) -> None:
        try:
            outcome = import_data(path, rules, as_slug, self.show_step)
        finally:
            self.clear_step()
        for imported in outcome.games:
            self._report(imported)
        for note in outcome.notes:
            self.stdout.write(f"Warning: {note}")

    def _report(self, imported: Imported) -> None:
        game, update = imported.game, imported.update
        assert game.current_release
        title = f"{game.name} as {game.slug}: {counted(len(imported.incoming.factions), 'faction')}"
        verb = "Imported" if update.changed else "Nothing changed. Already have"
        self.stdout.write(f"{verb} {title}, release {game.current_release.number}.")
        if game.attached_rules:
            self.stdout.write(f"  The {game.attached_rules} rules are attached.")
        self.show_remarks(imported.warnings, list(map(str, update.conflicts)), update.draft_waits)
