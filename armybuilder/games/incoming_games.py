"""The games that a heap of files brings, each under its slug."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath, PurePosixPath
from typing import NamedTuple

from armybuilder.games.drafts import Progress
from armybuilder.games.export_base import BASE_FILE, read_base
from armybuilder.games.models import Game
from armybuilder.games.updates import Snapshot
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.data import Faction
from rules.catalogue.game import GameInfo
from rules.errors import InputError
from rules.formats.battlescribe.archive import SystemFiles, read_archive
from rules.formats.encoding import decode_text
from rules.formats.game_file import is_export, read_game
from rules.words import fold, listing, slug

MAX_SLUG_LENGTH = 100


class SlugNeededError(InputError):
    """The import would work under another slug."""


class IncomingGame(NamedTuple):
    """The files for one game. Without `info` and `system`, they are catalogues alone."""

    slug: str
    factions: list[Faction]
    info: GameInfo | None = None
    system: Faction | None = None
    # None for BattleScribe data, which has no army rules and no keys of its own.
    rules: RuleSet | None = None
    # An export is the whole game, where other files add to what is installed.
    is_export: bool = False
    example: str = ""
    # What an export's own site had last imported. The rest of the export is edits.
    base: Snapshot | None = None


def read_incoming_games(
    files: Mapping[str, bytes],
    origin: str,
    as_slug: str,
    progress: Progress,
    whole_games: bool = False,
) -> tuple[list[IncomingGame], list[str]]:
    """The games, and notes about the files that were left out.

    With `whole_games`, a stray catalogue is left out, where it would update an installed game.
    """
    notes: list[str] = []
    if groups := read_archive(files, progress):
        if whole_games:
            notes += (
                f"Left out {listing(faction.name for faction in group.factions)}: the game system "
                f"“{group.system_id}” is not in {origin}."
                for group in groups
                if not group.system
            )
            groups = [group for group in groups if group.system]
        incoming_games = _from_battlescribe(groups, as_slug, notes)
    else:
        progress("Reading the files")
        incoming_games = list(_from_own_format(files))
    if not incoming_games:
        raise InputError(
            " ".join(notes)
            or f"{origin} holds no game data: no BattleScribe game system or catalogue, "
            "and no game.yaml."
        )
    return incoming_games, notes


def is_same_game(incoming: IncomingGame, game: Game) -> bool:
    if not (incoming.system and incoming.info):
        return incoming.slug == game.slug
    system = game.system
    # Our own format gives one and the same id to every game that states none.
    names = (incoming.info.slug == game.slug, incoming.system.name == system.name)
    return incoming.system.id == system.data_id and (system.data_id != "system" or any(names))


def incoming_for(game: Game, incoming_games: list[IncomingGame]) -> IncomingGame:
    """The one that updates this game. Two editions can share an id, and then the name tells."""
    system = game.system
    own = [incoming for incoming in incoming_games if is_same_game(incoming, game)]
    if not own:
        names = listing(
            incoming.info.name if incoming.info else incoming.slug for incoming in incoming_games
        )
        raise InputError(f"These files are for {names}, not {game.name}. Add them as a new game.")
    best = max(
        own, key=lambda incoming: bool(incoming.system and incoming.system.name == system.name)
    )
    return best._replace(slug=game.slug)


def is_game_file(path: PurePath) -> bool:
    return path.name.lower() in ("game.yaml", "game.yml")


def _from_own_format(files: Mapping[str, bytes]) -> Iterator[IncomingGame]:
    """Each folder that has a game.yaml is a game."""
    for main in map(PurePosixPath, sorted(files)):
        if not is_game_file(main):
            continue
        inside = (name for name in files if PurePosixPath(name).is_relative_to(main.parent))
        own = {name: files[name] for name in inside}
        data = read_game(own)
        example = decode_text(own.get(str(main.with_name("example.json")), b"")).replace("\0", "")
        parts = list(data.factions), data.info, data.system, data.rules
        exported, packed = is_export(own), own.get(str(main.with_name(BASE_FILE)))
        base = read_base(packed) if exported and packed is not None else None
        yield IncomingGame(data.info.slug, *parts, exported, example, base)


def _from_battlescribe(
    groups: list[SystemFiles], as_slug: str, notes: list[str]
) -> list[IncomingGame]:
    incoming_games = []
    for group in groups:
        notes += group.notes
        names = listing(faction.name for faction in group.factions)
        if group.system:
            info = _describe(group.system)
            incoming_games.append(IncomingGame(info.slug, group.factions, info, group.system))
        elif owners := _games_of_system(group.system_id, as_slug):
            if owners[1:]:
                raise SlugNeededError(
                    f"{names} could update {listing(owners, 'or')}. Say which with its slug."
                )
            incoming_games.append(IncomingGame(owners[0], group.factions))
        else:
            place = f"is not installed as {as_slug}" if as_slug else "is not installed"
            notes.append(
                f"Left out {names}: the game system “{group.system_id}” is not among the files "
                f"and {place}. Import it together with its .gst file."
            )
    return incoming_games


def _games_of_system(system_id: str, as_slug: str) -> list[str]:
    games = Game.objects.filter(
        built_in=False, factions__is_system=True, factions__data_id=system_id
    )
    return [game.slug for game in games if as_slug in ("", game.slug)]


def _describe(system: Faction) -> GameInfo:
    credits = (system.extra.get(key, "").strip() for key in ("authorName", "authorUrl"))
    limits = (t.default_limit for t in system.cost_types if fold(t.name) in ("pts", "points"))
    return GameInfo(
        slug=(slug(system.name) or slug(system.id) or "game")[:MAX_SLUG_LENGTH],
        name=system.name,
        edition=f"Revision {system.revision}",
        source=", ".join(filter(None, credits)) or "BattleScribe data",
        usual_limit=next((int(limit) for limit in limits if 1 <= limit < 2**31), None),
    )


def named(incoming_games: list[IncomingGame], as_slug: str) -> list[IncomingGame]:
    """One game takes `as_slug` as its slug. Several take it as a prefix."""
    several = sum(incoming.info is not None for incoming in incoming_games) > 1
    renamed = [
        incoming._replace(slug=f"{as_slug}-{incoming.slug}"[:200] if several else as_slug)
        if as_slug and incoming.info
        else incoming
        for incoming in incoming_games
    ]
    slugs = [incoming.slug for incoming in renamed]
    if clash := next((name for name in slugs if slugs.count(name) > 1), None):
        raise SlugNeededError(
            f"Two games here would both be “{clash}”. Give each a slug of its own."
        )
    return renamed
