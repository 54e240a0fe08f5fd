"""Finding a list's game, which for a text can mean opening every faction of every game."""

import time
from typing import Any, cast

from armybuilder.games.releases import find_game
from armybuilder.lists.files import installed_games
from rules.catalogue.book import Book
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.list_file import Loaded
from rules.formats.lists import read_any

MOST_SECONDS = 5


class _OutOfTimeError(Exception):
    """No InputError, which a reader could take for a misfit and so give another answer."""


class _Timed:
    """A game that opens no faction after a deadline."""

    def __init__(self, game: Game, deadline: float) -> None:
        self.game, self._deadline = game, deadline

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)

    def book(self, key: str, last_name: str = "") -> Book:
        if time.monotonic() >= self._deadline:
            raise _OutOfTimeError
        return self.game.book(key, last_name)


def _timed_games() -> list[Game]:
    games, deadline = installed_games(), time.monotonic() + MOST_SECONDS
    return [cast(Game, _Timed(game, deadline)) for game in games]


def read_in_time(content: bytes, game: str) -> Loaded:
    """What the commands read, or a refusal. Never the best guess so far."""
    try:
        loaded = read_any(content, find_game, _timed_games, game)
    except _OutOfTimeError:
        raise InputError(
            f"The game of this list was not found in {MOST_SECONDS} seconds. Give it as “game”, "
            "as in ?game=chaos. /api/v1/games lists them."
        ) from None
    found: object = loaded.game
    return Loaded(loaded.army, found.game, loaded.warnings) if isinstance(found, _Timed) else loaded
