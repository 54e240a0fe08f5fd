"""Lists in and out of files, against the games of this site."""

import contextlib
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

from armybuilder.common.terminal import printable
from armybuilder.games.releases import current_games, find_game, open_release
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.list_file import Loaded
from rules.formats.list_file.schema import MAX_BYTES
from rules.formats.lists import EXPORTS, export, is_text, read_any, several_lists
from rules.words import listing, slug

__all__ = [
    "ENDINGS",
    "EXPORTS",
    "MAX_BYTES",
    "ending_of",
    "export",
    "file_stem",
    "game_note",
    "games_to_try",
    "installed_games",
    "is_text",
    "lists_in",
    "open_list",
    "read_content",
    "read_file",
    "write_file",
]

# In the zip of Export all, beside the list files.
DATA_FILE = "all-data.jsonl.gz"
_MAX_FILE_NAME_LENGTH = 60
ENDINGS = listing((f".{ending}" for ending in EXPORTS), "or")


class Part(NamedTuple):
    """One list of a file."""

    content: bytes
    # Where it begins, if the file holds several, and its player, if a line names one.
    line: int | None = None
    player: str = ""

    def name_in(self, file: str) -> str:
        player = f" ({self.player})" if self.player else ""
        return f"{file}, line {self.line}{player}" if self.line else file


def file_stem(title: str, otherwise: str = "list") -> str:
    return slug(title)[:_MAX_FILE_NAME_LENGTH].strip("-") or otherwise


def ending_of(out: str) -> str:
    """The format that a file's name asks for."""
    ending = Path(out).suffix.lower().removeprefix(".")
    if ending not in EXPORTS:
        fault = f"No format has the ending “.{ending}”" if ending else "The name has no ending"
        raise InputError(printable(f"{out}: {fault}. Use {ENDINGS}."))
    return ending


def installed_games() -> list[Game]:
    return [open_release(str(game.current_release_id)) for game in current_games()]


def games_to_try(game: str) -> list[Game]:
    return [find_game(game)] if game else installed_games()


def lists_in(content: bytes, game: str = "") -> list[Part]:
    pieces = several_lists(content, lambda: games_to_try(game))
    return [Part(p.text.encode(), p.line, p.label) for p in pieces] or [Part(content)]


def read_content(content: bytes, game: str = "") -> Loaded:
    """A list in any format. `game` overrides the game that it names, or that fits it best."""
    return read_any(content, find_game, installed_games, game)


def read_file(path: str) -> bytes:
    """Stops just past the limit on size, which the readers then name."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"The file cannot be opened: {_reason(error)}.") from None


def write_file(path: Path, content: bytes) -> None:
    """All or nothing: a write that fails leaves the file that was there."""
    try:
        target = path.resolve()
        if target.exists():
            if not target.is_file():
                raise InputError(f"{path} cannot be written: it is a folder or a device.")
            target.open("ab").close()  # a rename would pass over a read-only mark
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            draft.write_bytes(content)
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} cannot be written: {_reason(error)}.") from None


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def game_note(game: Game) -> str:
    """Says which game was taken for a text."""
    return f"read as a list for {game.info.name} ({game.info.slug}). Use --game for another."


def open_list(path: str, game: str = "") -> Loaded:
    return read_content(read_file(path), game)
