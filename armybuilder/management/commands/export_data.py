from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armybuilder.common.terminal import printable
from armybuilder.editor.files.exporting import export_files, zipped
from armybuilder.games.list_files import write_file
from armybuilder.games.models import Game
from armybuilder.management.base import SiteCommand
from rules.errors import InputError
from rules.words import counted, fold, listing, suggestion


class Command(SiteCommand):
    help = "Writes a game in Army Builder's own data format, which import-data reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME", help="the game's slug or name")
        parser.add_argument(
            "out", metavar="OUT", type=Path, help="a .zip, or a new or empty folder"
        )
        parser.add_argument(
            "--draft", action="store_true", help="the draft, in place of the current release"
        )

    def handle(self, *args: Any, game: str, out: Path, draft: bool, **options: Any) -> None:
        found = _find(game)
        files = export_files(found, draft)
        if out.suffix.lower() == ".zip":
            write_file(out, zipped(files))
        else:
            _write_folder(out, files)
        release = None if draft else found.current_release
        version = f"release {release.number}" if release else "the draft"
        summary = f"{found.name}, {version}, {counted(len(files), 'file')}"
        self.stdout.write(printable(f"Wrote {out}: {summary}"))


def _find(wanted: str) -> Game:
    """Among all games, as one that was never published has a draft to export."""
    games = list(Game.objects.defer("snapshot"))
    found = [game for game in games if game.slug == wanted]
    found = found or [game for game in games if fold(wanted) in (fold(game.slug), fold(game.name))]
    if not found:
        hint = suggestion(wanted, (game.slug for game in games))
        raise InputError(printable(f"There is no game called “{wanted[:100]}” here.{hint}"))
    if found[1:]:
        slugs = listing((game.slug for game in found), "or")
        raise InputError(printable(f"“{wanted}” could be {slugs}. Give its slug."))
    return found[0]


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Files left from before would be imported with it. Hidden ones, such as .git, are not."""
    try:
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise InputError(f"{folder} is not empty. Give a new or empty folder, or a .zip.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_file(folder / name, content)
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from None
