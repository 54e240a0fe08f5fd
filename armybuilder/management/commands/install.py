from typing import Any

from django.core.management import CommandParser

from armybuilder.games.installing import install, installations
from armybuilder.games.library import find_repository, listed_games
from armybuilder.management.game_command import GameCommand
from rules.errors import InputError


class Command(GameCommand):
    help = "Downloads a game's community data, imports it and publishes it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "words", nargs="*", metavar="GAME", help="a name from --list, or OWNER/REPO[@REF]"
        )
        parser.add_argument(
            "--list", dest="listing", action="store_true", help="show the games of the library"
        )
        self.add_import_options(parser)

    def handle(self, *args: Any, words: list[str], listing: bool, **options: Any) -> None:
        if listing == bool(words):
            raise InputError("Name a game or OWNER/REPO, or else give --list to see the games.")
        if listing:
            self._show_library()
            return
        repository = find_repository(" ".join(words))
        try:
            results = install(repository, self.show_step, options["rules"], options["as_slug"])
        finally:
            self.clear_step()
        for result in results:
            self.show_result(result)

    def _show_library(self) -> None:
        rows = {game.repository.lower(): (game.game, game.repository) for game in listed_games()}
        installed: dict[str, list[str]] = {}
        for each in installations():
            rows.setdefault(each.repository.lower(), (each.game.name, each.repository))
            pin = f" at {each.ref}" if each.ref else ""
            installed.setdefault(each.repository.lower(), []).append(each.game.slug + pin)
        width = max(len(name) for name, _ in rows.values())
        for key, (name, repository) in rows.items():
            state = f"  (installed as {', '.join(installed[key])})" if key in installed else ""
            self.stdout.write(f"{name:{width}}  {repository}{state}")
