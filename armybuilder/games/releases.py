"""Opening published games. Everything is cached by its hash, so a cache is never out of date."""

from functools import lru_cache, partial

from armybuilder.games import models
from armybuilder.games.indexes import stored_index
from armybuilder.games.models import Blob, Release
from rules.catalogue.data import Faction
from rules.catalogue.game import Game, GameData, GameInfo
from rules.catalogue.release import read_manifest, unpack, unpack_rules
from rules.errors import InputError
from rules.words import fold, listing

# More than the library has: a text with no game asks every game in turn, and would evict each.
_RELEASES_KEPT = 48
# One faction can draw on about 40 others.
_FACTIONS_KEPT = 96
_HEAVY = ("snapshot", "current_release__changes", "current_release__basis")


@lru_cache(_FACTIONS_KEPT)
def _faction(digest: str) -> Faction:
    return unpack(Blob.content_of(digest), Faction)


@lru_cache(_RELEASES_KEPT)
def _open(digest: str) -> Game:
    manifest = read_manifest(Release.objects.only("manifest").get(pk=digest).manifest)
    blobs = {stored.key: stored.blob for stored in manifest.factions}
    return Game(
        manifest.info,
        _faction(manifest.system),
        manifest.factions,
        lambda key: _faction(blobs[key]),
        unpack_rules(Blob.content_of(manifest.rules)),
        release=digest,
        keep_index=partial(stored_index, digest),
    )


def open_release(release: Release | str) -> Game:
    """The game of a release, or of the release with this key, which is also `Game.release`."""
    return _open(release if isinstance(release, str) else release.pk)


def release_data(release: Release | str) -> GameData:
    """All of a release at once."""
    game = open_release(release)
    factions = tuple(map(game.load, game.heads))
    return GameData(info=game.info, system=game.system, factions=factions, rules=game.rules)


def current_games() -> list[models.Game]:
    """The published games, built-in ones first. For reading only: name, edition and the like are
    as they were published, and not as the draft has them.
    """
    published = models.Game.objects.exclude(current_release=None)
    games = list(published.select_related("current_release").defer(*_HEAVY))
    for game in games:
        assert game.current_release
        info = GameInfo(**game.current_release.manifest["info"])
        for name in GameInfo.__struct_fields__:
            setattr(game, name, getattr(info, name))
    return sorted(games, key=lambda game: (not game.built_in, game.name.casefold(), game.pk))


def find_game(slug_or_name: str, release: str = "") -> Game:
    """A game in this release. In its current one when `release` is empty or unknown here."""
    games = current_games()
    wanted = fold(slug_or_name)
    found = [game for game in games if fold(game.slug) == wanted]
    found = found or [game for game in games if fold(game.name) == wanted]
    if not found:
        slugs = listing((game.slug for game in games), most=20)
        installed = f"The installed games are {slugs}." if games else "No game is installed."
        raise InputError(
            f"There is no game called “{slug_or_name[:100]}” here. {installed} "
            "Add another with: armybuilder install GAME, or armybuilder import-data PATH"
        )
    known = release.isascii() and release.isalnum()
    if known and Release.objects.filter(pk=release, game__in=found).exclude(number=None).exists():
        return open_release(release)
    return open_release(str(found[0].current_release_id))
