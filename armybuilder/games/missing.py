"""The factions that draw on a file which their game does not have.

A manifest cannot say so, as that would change the key of a release. So it is worked out from the
links in each blob, once in a process.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec

from armybuilder.games import models
from rules.catalogue.data import FactionLink
from rules.catalogue.game import Game
from rules.catalogue.release import read_manifest, unpack

# The names of the files that a faction lacks, by its key. A whole faction is not in it.
Missing = Mapping[str, tuple[str, ...]]


class _File(NamedTuple):
    key: str
    id: str
    name: str
    links: tuple[FactionLink, ...]


class _Links(msgspec.Struct):
    """All else in a faction's blob is skipped."""

    links: tuple[FactionLink, ...] = ()


def missing_libraries(game: Game) -> Missing:
    """Of a game that was opened from a release."""
    return _missing_in_release(game.release)


def missing_in_draft(game: models.Game) -> Missing:
    rows = game.factions.filter(is_system=False).values_list("key", "data_id", "name", "links")
    return _missing(
        _File(key, data_id, name, msgspec.convert(links, tuple[FactionLink, ...]))
        for key, data_id, name, links in rows
    )


@lru_cache(256)
def _missing_in_release(digest: str) -> Missing:
    manifest = read_manifest(models.Release.objects.only("manifest").get(pk=digest).manifest)
    blobs = [head.blob for head in manifest.factions]
    rows = models.Blob.objects.filter(pk__in=blobs).values_list("pk", "content")
    heads = {name: unpack(bytes(content), _Links) for name, content in rows.iterator()}
    return _missing(_File(h.key, h.id, h.name, heads[h.blob].links) for h in manifest.factions)


def _missing(files: Iterable[_File]) -> Missing:
    by_id: dict[str, list[_File]] = {}
    for file in files:
        by_id.setdefault(file.id, []).append(file)
    every = (file for sharers in by_id.values() for file in sharers)
    return {file.key: names for file in every if (names := _lacked_by(file, by_id))}


def _lacked_by(start: _File, by_id: Mapping[str, list[_File]]) -> tuple[str, ...]:
    """Follows links as the engine does: through other files, and by name where an id repeats."""
    reached, lacked = [start], {}
    keys = {start.key}
    for file in reached:
        for link in file.links:
            if link.target not in by_id:
                lacked[link.target] = link.name or link.target
                continue
            sharers = by_id[link.target]
            target = next((each for each in sharers if each.name == link.name), sharers[0])
            if target.key not in keys:
                keys.add(target.key)
                reached.append(target)
    return tuple(dict.fromkeys(lacked.values()))
