"""A game's example list, which follows what an admin renames as a saved list does."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from armybuilder.games.models import Game
from armybuilder.games.releases import open_release
from rules.army.model import Army
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import write_list
from rules.formats.lists import read_any
from rules.upgrade import carry_over

_READINGS_KEPT = 128


class _Reading(NamedTuple):
    release: str
    army: Army
    # How many of its names the release does not have.
    unknown: int


@lru_cache(_READINGS_KEPT)
def _read(text: str, release: str) -> _Reading | str:
    """The cause, if it cannot be read."""
    game = open_release(release)
    try:
        army = read_any(text.encode(), lambda *_: game, lambda: [game], game.info.slug).army
    except InputError as error:
        return str(error)
    notes = tuple(note for note in army.unconfirmed if note.code != "release-missing")
    unknown = sum(not node.known for node in evaluate(army, game).tree.by_ref.values())
    return _Reading(release, replace(army, unconfirmed=notes), unknown)


def _readings(game: Game, release: str) -> Iterator[_Reading | str]:
    """In this release, and then in those that it may have been written for."""
    yield _read(game.example, release)
    published = game.releases.exclude(number=None).order_by("number").values_list("pk", flat=True)
    stated = [key for key in published if key in game.example]
    for other in filter(None, (*stated, game.current_release_id, published.first())):
        yield _read(game.example, other)


def _best_reading(game: Game, release: str) -> _Reading:
    readings = []
    for reading in _readings(game, release):
        if isinstance(reading, _Reading) and not reading.unknown:
            return reading
        readings.append(reading)
    if read := [reading for reading in readings if isinstance(reading, _Reading)]:
        return min(read, key=lambda reading: reading.unknown)
    raise InputError(str(readings[0]))


def example_in(game: Game, release: str) -> Army:
    """An InputError says why this release has none to offer."""
    if not game.example:
        raise InputError(f"{game.name} has no example list.")
    reading = _best_reading(game, release)
    army = reading.army
    if reading.release != release:
        army = carry_over(army, open_release(release))
    if army.faction in army.gone_factions:
        raise InputError("The faction of the example list is no longer in the game.")
    return army


def has_example(game: Game) -> bool:
    try:
        example_in(game, str(game.current_release_id))
    except InputError:
        return False
    return True


def example_file(game: Game, release: str) -> str:
    """For a site that has only this release. It is the admin's own text, unless that would fail."""
    try:
        if _best_reading(game, release).release != release:
            return write_list(example_in(game, release), open_release(release))
    except InputError:
        pass
    return game.example


def pin_example(game: Game, release: str) -> None:
    """Before `release` becomes current. An example whose names it lacks is rewritten with ids."""
    try:
        reading = _best_reading(game, release)
    except InputError:
        return
    if reading.release != release and reading.release not in game.example:
        pinned = write_list(reading.army, open_release(reading.release))
        if Game.objects.filter(pk=game.pk, example=game.example).update(example=pinned):
            game.example = pinned
