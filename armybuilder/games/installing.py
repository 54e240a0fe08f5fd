"""Installing a game from its repository, and updating it from there."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from operator import attrgetter

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from armybuilder.games.downloading import CountedProgress, Download, download
from armybuilder.games.importing import Imported, Importer
from armybuilder.games.incoming_games import (
    MAX_SLUG_LENGTH,
    IncomingGame,
    is_same_game,
    named,
    read_incoming_games,
)
from armybuilder.games.library import Repository
from armybuilder.games.models import Game, Installation
from armybuilder.games.updates import imported_system
from armybuilder.jobs.running import storable
from rules.errors import InputError
from rules.words import counted, listing, slug


class Result(msgspec.Struct, kw_only=True):
    """What a download did to one game."""

    game: int
    slug: str
    name: str
    repository: str
    # Why the game is as it was.
    error: str = ""
    is_new: bool = False
    changed: bool = False
    # The release that players get, unless the data was left in the draft.
    release: int | None = None
    factions: int = 0
    # The draft has something that players do not.
    draft_waits: bool = False
    # Where an admin's edit was kept in place of the update.
    conflicts: list[str] = []
    # Faults in the data, and what was left out, removed or kept.
    warnings: list[str] = []
    notes: list[str] = []

    @property
    def summary(self) -> str:
        if self.error:
            return f"{self.name} was not updated. {self.error}"
        if not self.changed:
            return f"Nothing changed. {self.name} is up to date with {self.repository}."
        what = f"{self.name} as {self.slug}" if self.is_new else self.name
        where = f"release {self.release}" if self.release else "waiting in the draft"
        verb = "Installed" if self.is_new else "Updated"
        return (
            f"{verb} {what} from {self.repository}: {counted(self.factions, 'faction')}, {where}."
        )


def installations() -> QuerySet[Installation]:
    return Installation.objects.select_related("game").order_by("game__name", "pk")


def install(
    repository: Repository, progress: CountedProgress, rules: str = "", as_slug: str = ""
) -> list[Result]:
    """Publishes every game in the repository, or else changes nothing."""
    importer = Importer(rules, as_slug, progress)
    fetched = download(repository, progress)
    incoming_games, notes = _read(fetched, progress)
    incoming_games = (
        named(incoming_games, as_slug) if as_slug else _placed(incoming_games, repository)
    )
    outcome = replace(importer, download=fetched).bring(incoming_games, str(repository))
    results = [_result(each, repository, publishing=True) for each in outcome.games]
    results[-1].notes += notes
    return results


def update(
    wanted: Iterable[Installation],
    progress: CountedProgress,
    publishing: bool = True,
    only_if_new: bool = False,
) -> Iterator[Result]:
    """One game's failure stops no other. A repository is downloaded once for all of its games.

    With `only_if_new`, a game is left alone if the repository is as it was the last time. So an
    update that an admin has discarded or rolled back does not return.
    """
    groups: dict[Repository, list[Installation]] = {}
    for installation in wanted:
        groups.setdefault(installation.source, []).append(installation)
    for repository, group in groups.items():
        yield from _update_group(repository, group, progress, publishing, only_if_new)


def _update_group(
    repository: Repository,
    group: list[Installation],
    progress: CountedProgress,
    publishing: bool,
    only_if_new: bool,
) -> Iterator[Result]:
    try:
        fetched = download(repository, progress)
        due = [each for each in group if not only_if_new or each.digest != fetched.digest]
        incoming_games, notes = _read(fetched, progress) if due else ([], [])
        own = _paired(incoming_games, repository)
    except Exception as error:
        cause = _cause(error)
        yield from (_left_alone(each, cause) for each in group)
        return
    importer = Importer(progress=progress, publishing=publishing, download=fetched)
    if others := [_name(each) for each in incoming_games if each not in own.values()]:
        notes.append(f"{repository} also has {listing(others)}. Install it again to add that.")
    for installation in group:
        if installation not in due:
            yield _left_alone(installation)
            continue
        try:
            game = installation.game
            if game.slug not in own:
                raise InputError(
                    f"{repository} no longer has this game. "
                    f"It has {listing(map(_name, incoming_games))}."
                )
            outcome = importer.bring([own[game.slug]._replace(slug=game.slug)], str(repository))
        except Exception as error:
            yield _left_alone(installation, _cause(error))
        else:
            result = _result(outcome.games[0], repository, publishing)
            result.notes += notes if installation is due[-1] else []
            yield result


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return storable(str(error))
    logging.getLogger(__name__).error("An update failed", exc_info=error)
    return "Something went wrong on the server, whose log has the cause."


def _left_alone(installation: Installation, error: str = "") -> Result:
    Installation.objects.filter(pk=installation.pk).update(checked=timezone.now(), error=error)
    game, repository = installation.game, str(installation.source)
    return Result(game=game.pk, slug=game.slug, name=game.name, repository=repository, error=error)


def _result(imported: Imported, repository: Repository, publishing: bool) -> Result:
    game, done = imported.game, imported.update
    return Result(
        game=game.pk,
        slug=game.slug,
        name=game.name,
        repository=str(repository),
        is_new=imported.state is None,
        changed=done.changed,
        release=game.current_release.number if publishing and game.current_release else None,
        factions=len(imported.incoming.factions),
        draft_waits=done.draft_waits,
        conflicts=list(map(str, done.conflicts)),
        warnings=imported.warnings,
        notes=imported.notes,
    )


def _read(fetched: Download, progress: CountedProgress) -> tuple[list[IncomingGame], list[str]]:
    return read_incoming_games(
        fetched.files, str(fetched.repository), "", progress, whole_games=True
    )


def _name(incoming: IncomingGame) -> str:
    return incoming.info.name if incoming.info else incoming.slug


def _paired(incoming_games: list[IncomingGame], repository: Repository) -> dict[str, IncomingGame]:
    """The arrival of each game that is installed from there, by its slug.

    Two editions can share an id, and an author can change an id or a name, but not both at once.
    """
    rows = installations().filter(repository__iexact=repository.name, ref=repository.ref)
    systems = {row.game.slug: imported_system(row.game) for row in rows} if incoming_games else {}
    pairs: dict[str, IncomingGame] = {}
    for fields in (("id", "name"), ("id",), ("name",)):
        key = attrgetter(*fields)
        free = [incoming for incoming in incoming_games if incoming not in pairs.values()]
        waiting = {game: key(system) for game, system in systems.items() if game not in pairs}
        for game, wanted in waiting.items():
            alike = [incoming for incoming in free if key(incoming.system) == wanted]
            # What could be either of two editions is neither. Copies of one game are no rivals.
            rivals = {(s.id, s.name) for g, s in systems.items() if waiting.get(g) == wanted}
            if len(alike) == len(rivals) == 1:
                pairs[game] = alike[0]
    return pairs


def _placed(incoming_games: list[IncomingGame], repository: Repository) -> list[IncomingGame]:
    """Each under the slug of the game that it updates, or else under a free one."""
    pairs = _paired(incoming_games, repository)
    placed = [incoming._replace(slug=game) for game, incoming in sorted(pairs.items())]
    for incoming in incoming_games:
        if incoming not in pairs.values():
            taken = {each.slug for each in placed}
            names = _possible_slugs(incoming, repository)
            game = next(n for n in names if n not in taken and _may_take(n, incoming, repository))
            placed.append(incoming._replace(slug=game))
    return placed


def _possible_slugs(incoming: IncomingGame, repository: Repository) -> Iterator[str]:
    second = (slug(repository.name.partition("/")[2]) or incoming.slug)[: MAX_SLUG_LENGTH - 5]
    return chain([incoming.slug, second], (f"{second}-{number}" for number in count(2)))


def _may_take(name: str, incoming: IncomingGame, repository: Repository) -> bool:
    """A free slug, or that of the same game if it was uploaded or is from this repository."""
    game = Game.objects.filter(slug=name).first()
    if game is None:
        return True
    installation = Installation.objects.filter(game=game).first()
    if installation and not repository.is_called(installation.repository):
        return False
    return bool(game.snapshot) and not game.built_in and is_same_game(incoming, game)
