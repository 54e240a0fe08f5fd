"""Importing a folder, an archive or a file of game data."""

from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

import msgspec
from django.db import transaction

from armybuilder.games.drafts import Progress, silent
from armybuilder.games.models import Game
from armybuilder.games.starters import attachable_rules, starter_digest
from armybuilder.games.updates import Snapshot, Update, last_snapshot, update_game
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.audit import audit, refuse_cycles, summary
from rules.catalogue.data import Faction
from rules.catalogue.game import GameData, GameInfo
from rules.errors import InputError
from rules.formats.battlescribe.archive import SystemFiles, read_archive, with_keys
from rules.formats.battlescribe.unpack import read_files
from rules.formats.game_file import read_game
from rules.words import fold, listing, slug

_LONGEST_SLUG = 100


class Imported(NamedTuple):
    game: Game
    factions: int
    update: Update
    warnings: list[str]


class Outcome(NamedTuple):
    games: list[Imported]
    # About files that were left out.
    notes: list[str]


class _Arrival(NamedTuple):
    """The files for one game. Without `info` and `system`, they are catalogues alone."""

    slug: str
    factions: list[Faction]
    info: GameInfo | None = None
    system: Faction | None = None
    # None for BattleScribe data, which has no army rules and no keys of its own.
    rules: RuleSet | None = None


def import_data(
    path: Path, rules: str = "", as_slug: str = "", progress: Progress = silent
) -> Outcome:
    """Imports and publishes every game at `path`, or else changes nothing."""
    if as_slug and (as_slug != slug(as_slug) or len(as_slug) > _LONGEST_SLUG):
        raise InputError(
            f"--as takes up to {_LONGEST_SLUG} lower-case letters, digits and hyphens, "
            f"such as {slug(as_slug)[:30] or 'my-game'}."
        )
    if rules:
        attachable_rules(rules)  # a misspelt name should not wait for the files to be read
    # A game.yaml stands for its folder, which has the factions.
    files = read_files(path.parent if _is_game_file(path) and path.is_file() else path)
    notes: list[str] = []
    if groups := read_archive(files, progress):
        arrivals = _from_battlescribe(groups, as_slug, notes)
    else:
        arrivals = list(_from_own_format(files))
    if not arrivals:
        raise InputError(
            " ".join(notes)
            or f"{path} holds no game data: no BattleScribe game system or catalogue, "
            "and no game.yaml."
        )
    arrivals = _named(arrivals, as_slug)
    with transaction.atomic():
        games = [_install(arrival, rules, progress) for arrival in arrivals]
        changed = [imported.game.pk for imported in games if imported.update.changed]
        origin = path.resolve().name.encode(errors="replace").decode()
        Game.objects.filter(pk__in=changed).update(imported_from=origin)
    return Outcome(games, notes)


def _is_game_file(path: PurePath) -> bool:
    return path.name.lower() in ("game.yaml", "game.yml")


def _from_own_format(files: Mapping[str, bytes]) -> Iterator[_Arrival]:
    """Each folder that has a game.yaml is a game."""
    for main in map(PurePosixPath, sorted(files)):
        if not _is_game_file(main):
            continue
        inside = (name for name in files if PurePosixPath(name).is_relative_to(main.parent))
        data = read_game({name: files[name] for name in inside})
        yield _Arrival(data.info.slug, list(data.factions), data.info, data.system, data.rules)


def _from_battlescribe(groups: list[SystemFiles], as_slug: str, notes: list[str]) -> list[_Arrival]:
    arrivals = []
    for group in groups:
        notes += group.notes
        names = listing(faction.name for faction in group.factions)
        if group.system:
            info = _describe(group.system)
            arrivals.append(_Arrival(info.slug, group.factions, info, group.system))
        elif owners := _games_of_system(group.system_id, as_slug):
            if owners[1:]:
                raise InputError(
                    f"{names} could update {listing(owners, 'or')}. Say which with --as SLUG."
                )
            arrivals.append(_Arrival(owners[0], group.factions))
        else:
            place = f"is not installed as {as_slug}" if as_slug else "is not installed"
            notes.append(
                f"Left out {names}: the game system “{group.system_id}” is not among the files "
                f"and {place}. Import it together with its .gst file."
            )
    return arrivals


def _games_of_system(system_id: str, as_slug: str) -> list[str]:
    games = Game.objects.filter(
        built_in=False, factions__is_system=True, factions__data_id=system_id
    )
    return [game.slug for game in games if as_slug in ("", game.slug)]


def _describe(system: Faction) -> GameInfo:
    credits = (system.extra.get(key, "").strip() for key in ("authorName", "authorUrl"))
    limits = (t.default_limit for t in system.cost_types if fold(t.name) in ("pts", "points"))
    return GameInfo(
        slug=(slug(system.name) or slug(system.id) or "game")[:_LONGEST_SLUG],
        name=system.name,
        edition=f"Revision {system.revision}",
        source=", ".join(filter(None, credits)) or "BattleScribe data",
        usual_limit=next((int(limit) for limit in limits if 1 <= limit < 2**31), None),
    )


def _named(arrivals: list[_Arrival], as_slug: str) -> list[_Arrival]:
    """One game takes `as_slug` as its slug. Several take it as a prefix."""
    several = sum(arrival.info is not None for arrival in arrivals) > 1
    named = [
        arrival._replace(slug=f"{as_slug}-{arrival.slug}"[:200] if several else as_slug)
        if as_slug and arrival.info
        else arrival
        for arrival in arrivals
    ]
    slugs = [arrival.slug for arrival in named]
    if clash := next((name for name in slugs if slugs.count(name) > 1), None):
        raise InputError(f"Two games here would both be “{clash}”. Import each with --as SLUG.")
    return named


def _install(arrival: _Arrival, rules: str, progress: Progress) -> Imported:
    game, created = Game.objects.select_for_update().get_or_create(slug=arrival.slug)
    last = last_snapshot(game)
    if not created:
        _refuse_other_game(game, last, arrival)
    data = _combine(arrival, last.data if last else None)
    progress(f"Checking {data.info.name}")
    _refuse_what_no_column_holds(data)
    refuse_cycles(data)
    game.attached_rules = rules or game.attached_rules
    new = Snapshot(data)
    if game.attached_rules:
        new = Snapshot(data, attachable_rules(game.attached_rules))
        game.starter_digest = starter_digest(game.attached_rules)
    update = update_game(game, last, new, progress)
    return Imported(game, len(arrival.factions), update, summary(audit(new.whole)))


def _refuse_other_game(game: Game, last: Snapshot | None, arrival: _Arrival) -> None:
    if game.built_in:
        owner = "a built-in game"
    elif last is None:
        owner = "a game that was made in the admin"
    elif arrival.system and arrival.system.id != last.data.system.id:
        owner = f"another game system, {game.name}"
    else:
        return
    raise InputError(f"“{game.slug}” is {owner}. Keep both by importing with --as SLUG.")


def _refuse_what_no_column_holds(data: GameData) -> None:
    if (data.info.usual_limit or 0) >= 2**31:
        raise InputError(f"The usual limit of {data.info.name} is too large.")
    for faction in (data.system, *data.factions):
        if abs(faction.revision) >= 2**63:
            raise InputError(f"The revision of {faction.name} is too large.")


def _combine(arrival: _Arrival, installed: GameData | None) -> GameData:
    """The files that arrive, and the installed ones that they do not replace."""
    system = arrival.system or (installed and installed.system)
    info = arrival.info or (installed and installed.info)
    assert system
    assert info
    by_key = {faction.key: faction for faction in installed.factions} if installed else {}
    factions = arrival.factions
    if arrival.rules is None:
        factions = with_keys(factions, by_key.values())
    if installed:
        _refuse_older(system, installed.system, arrival.slug)
    for faction in factions:
        _refuse_older(faction, by_key.get(faction.key, faction), arrival.slug)
        by_key[faction.key] = faction
    return GameData(
        info=msgspec.structs.replace(info, slug=arrival.slug),
        system=system,
        factions=tuple(by_key.values()),
        rules=arrival.rules or (installed.rules if installed else RuleSet()),
    )


def _refuse_older(new: Faction, installed: Faction, game: str) -> None:
    if new.revision < installed.revision:
        raise InputError(
            f"{new.name} has revision {new.revision} here, and {game} already has revision "
            f"{installed.revision}. Keep both by importing with --as SLUG."
        )
