"""Lists in and out of files, against the games of this site."""

from pathlib import Path

from armybuilder.games.releases import current_games, find_game, open_release
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.list_file import Loaded
from rules.formats.list_file.schema import MOST_BYTES
from rules.formats.lists import EXPORTS, export, is_text, read_any

__all__ = [
    "EXPORTS",
    "MOST_BYTES",
    "export",
    "installed_games",
    "is_text",
    "open_list",
    "read_content",
    "read_file",
]


def installed_games() -> list[Game]:
    return [open_release(str(game.current_release_id)) for game in current_games()]


def read_content(content: bytes, game: str = "") -> Loaded:
    """A list in any format. `game` overrides the game that it names, or that fits it best."""
    return read_any(content, find_game, installed_games, game)


def read_file(path: str) -> bytes:
    """Stops just past the limit on size, which the readers then name."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(f"The file cannot be opened: {reason.lower()}.") from None


def open_list(path: str, game: str = "") -> Loaded:
    return read_content(read_file(path), game)
