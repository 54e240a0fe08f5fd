"""A submission to a list of the event's game, on the release that it was made with."""

from urllib.parse import urlsplit

from django.http import Http404
from django.http.request import split_domain_port, validate_host

from armybuilder.events.submissions import Submission
from armybuilder.games.list_files import installed_games
from armybuilder.games.releases import find_game
from armybuilder.lists import sources
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.list_file import Loaded
from rules.formats.lists import is_text, read_any


def read_submission(submission: Submission, game: Game, hosts: list[str]) -> Loaded:
    """`hosts` are the names of this site, in the form of ALLOWED_HOSTS."""
    if submission.error:
        raise InputError(submission.error)
    loaded = _linked(submission.link, hosts) if submission.link else _read(submission.content, game)
    return check_game(loaded, game)


def check_game(loaded: Loaded, game: Game) -> Loaded:
    if loaded.game.info.slug != game.info.slug:
        raise InputError(f"This is a list for {loaded.game.info.name}, not for {game.info.name}.")
    if any(warning.code == "faction-unknown" for warning in loaded.warnings):
        raise InputError(f"No faction of {game.info.name} has most of the units in this text.")
    return loaded


def _read(content: bytes, game: Game) -> Loaded:
    def named(name: str, release: str) -> Game:
        found = find_game(name, release)
        is_unpinned = found.info.slug == game.info.slug and found.release != release
        return game if is_unpinned else found

    try:
        return read_any(content, named, lambda: [game])
    except InputError:
        if is_text(content):
            raise
        # A roster of another game that is installed should be called that.
        return read_any(content, named, installed_games)


def _linked(link: str, hosts: list[str]) -> Loaded:
    """Nothing is fetched: a link of this site is looked up, and any other is refused."""
    try:
        address = urlsplit(link if "://" in link else f"//{link}")
    except ValueError:
        raise InputError("This link is broken. Ask for it again.") from None
    if not validate_host(split_domain_port(address.netloc)[0], hosts):
        raise InputError(
            "This link leads to another site, and those are never opened. "
            "Ask for the list's file or its text."
        )
    if not address.path.startswith("/s/"):
        raise InputError("This is not a share link. Ask for the link that the Share button gives.")
    try:
        report = sources.shared(address.path.removeprefix("/s/")).report
    except Http404 as error:
        raise InputError(str(error)) from None
    return Loaded(report.army, report.game, [])
