from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.backup.saving import back_up
from armybuilder.management.base import SiteCommand


class Command(SiteCommand):
    help = "Writes the whole site to one file. The site can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("out", metavar="OUT", type=Path, help="the file, such as site.zip")

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        contents = back_up(out).contents
        self.stdout.write(f"Wrote {out}: {contents}. It holds the site's secrets: keep it private.")
