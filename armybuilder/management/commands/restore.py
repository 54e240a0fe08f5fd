from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.backup.restoring import restore
from armybuilder.management.base import SiteCommand
from rules.words import counted


class Command(SiteCommand):
    help = "Replaces the whole site by a backup, and first saves what it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help="a backup, or a SQLite database"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restored = restore(file)
        self.stdout.write(f"Restored {file}: {restored.manifest.contents}.")
        if closed := [counted(count, noun) for noun, count in sorted(restored.closed.items())]:
            self.stdout.write(f"Kept as they were before the restore: {', '.join(closed)}.")
        for old, new in restored.renamed.items():
            self.stdout.write(f"The backup has another {old}, so the newer account is now {new}.")
        if restored.unknown_after:
            self.stdout.write(
                f"This site knows nothing after {restored.unknown_after:%Y-%m-%d %H:%M} UTC. A "
                "link, player, password, right or browser that was closed later may be open again."
            )
        self.stdout.write(f"What it replaced is in {restored.replaced}")
