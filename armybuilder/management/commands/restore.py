from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.backup.restoring import restore
from armybuilder.commands import SiteCommand


class Command(SiteCommand):
    help = "Replaces the whole site by a backup, and first saves what it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="a backup, or a SQLite database"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        manifest, replaced = restore(file)
        self.stdout.write(f"Restored {file}: {manifest.contents}.")
        self.stdout.write(f"What it replaced is in {replaced}")
