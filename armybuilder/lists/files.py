"""Opening list files for the commands."""

from pathlib import Path

from armybuilder.games.releases import find_game
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.list_file import Loaded, read_list
from rules.formats.list_file.schema import MOST_BYTES


def open_list(path: str, game: str = "") -> Loaded:
    """`game` overrides the game that the file names."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(f"The file cannot be opened: {reason.lower()}.") from None
    return read_content(content, game)


def read_content(content: bytes, game: str = "") -> Loaded:
    def find(named: str, release: str) -> Game:
        if not (game or named):
            raise InputError(
                'The list names no game. Add one, as in "game": "chaos", or use --game.'
            )
        return find_game(game or named, release)

    return read_list(content, find)
