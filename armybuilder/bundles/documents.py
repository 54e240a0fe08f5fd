"""A stored list from an export, trusted no further than a list file."""

from decimal import Decimal
from functools import cache

import msgspec

from armybuilder.bundles.records import Document
from armybuilder.games.releases import find_game
from armybuilder.lists import room
from armybuilder.lists.models import read_army
from rules.army.model import Army
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.list_file import write_list
from rules.formats.list_file.reader import load_spec
from rules.formats.list_file.schema import parse_json, read_spec
from rules.numbers import parse_number


class Documents:
    def __init__(self) -> None:
        self.find_game = cache(find_game)

    def open(self, document: Document) -> tuple[Army, Game]:
        """On the current release, with a note that says so, if this site lacks its own."""
        game = self.find_game(document.game, document.release)
        try:
            army = read_army(document.format, document.text)
            _check_numbers(msgspec.to_builtins(army, builtin_types=(Decimal,)))
        except (msgspec.DecodeError, RecursionError):
            raise InputError("It was stored in a form that cannot be read.") from None
        army = msgspec.structs.replace(army, game=game.info.slug)
        room.check_size(army)
        spec = read_spec(parse_json(write_list(army, game).encode()))
        spec.release = document.release
        loaded = load_spec(spec, lambda _name, _release: game)
        return (army if game.release == document.release else loaded.army), game


def _check_numbers(value: object) -> None:
    """Writing 1e999999999 out would never end."""
    if isinstance(value, Decimal) and parse_number(str(value)) is None:
        raise InputError("It holds a number that is out of range.")
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            _check_numbers(item)
