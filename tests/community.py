"""The corpus's games as the engine sees them. A run parses each archive once."""

import gc
from functools import cache
from pathlib import Path

import msgspec
from filelock import FileLock

from armybuilder.games.updates import Snapshot
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.game import Game, GameData, GameInfo
from rules.catalogue.packs import pack_for
from rules.formats.battlescribe.archive import read_archive, with_keys
from rules.formats.battlescribe.unpack import read_files


class Corpus:
    def __init__(self, shared: Path, parsed: Path):
        self._archives, self._parsed = shared / "corpus" / "games", parsed
        self.data, self.games = cache(self._data), cache(self._games)

    def _data(self, name):
        """Each game of an archive, without a pack."""
        file = self._parsed / f"{name}.json"
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.write_bytes(msgspec.json.encode(list(self._parse(name))))
        found = msgspec.json.decode(file.read_bytes(), type=list[GameData])
        # They last as long as the run, and each full collection would walk all their objects.
        gc.collect()
        gc.freeze()
        return found

    def _parse(self, name):
        for read in read_archive(read_files(self._archives / f"{name}.zip")):
            info, factions = GameInfo(slug=name, name=read.system.name), with_keys(read.factions)
            yield GameData(info=info, system=read.system, factions=tuple(factions))

    def _games(self, name):
        packed = (Snapshot(data, pack_for(data.system, RuleSet())) for data in self.data(name))
        return [Game.from_data(snapshot.whole) for snapshot in packed]
