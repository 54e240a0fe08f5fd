from typing import Any

from django.core.management import CommandParser

from armybuilder.games.installing import installations, update
from armybuilder.games.models import Installation
from armybuilder.management.game_command import GameCommand
from rules.errors import InputError
from rules.words import fold, suggestion


class Command(GameCommand):
    help = "Downloads and publishes the newest data of the games that were installed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "names", nargs="*", metavar="GAME", help="a slug, name or repository (default: all)"
        )

    def handle(self, *args: Any, names: list[str], **options: Any) -> None:
        installed = list(installations())
        wanted = [each for name in names for each in _called(name, installed)] or installed
        if not wanted:
            self.stdout.write("Nothing to update. Add a game with: armybuilder install GAME")
        failed = False
        for result in update(dict.fromkeys(wanted), self.show_step):
            self.show_result(result)
            failed |= bool(result.error)
        if failed:
            raise SystemExit(2)


def _called(name: str, installed: list[Installation]) -> list[Installation]:
    found = [each for each in installed if fold(each.game.slug) == fold(name)] or [
        each
        for each in installed
        if fold(name) in map(fold, (each.game.name, each.repository, each.repository.split("/")[1]))
    ]
    if not found:
        hint = suggestion(name, (each.game.slug for each in installed))
        raise InputError(f"No game called “{name[:100]}” was installed from a repository.{hint}")
    return found
