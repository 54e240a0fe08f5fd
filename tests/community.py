"""The corpus's games as the engine sees them, each read once and with its pack."""

import gc
from functools import cache

from armybuilder.games.updates import Snapshot
from rules.catalogue.army_rules import RuleSet
from rules.catalogue.game import Game, GameData, GameInfo
from rules.catalogue.packs import pack_for
from rules.formats.battlescribe.archive import read_archive, with_keys
from rules.formats.battlescribe.unpack import read_files


@cache
def games_in(path):
    found = []
    for read in read_archive(read_files(path)):
        info = GameInfo(slug=path.stem, name=read.system.name)
        data = GameData(info=info, system=read.system, factions=tuple(with_keys(read.factions)))
        found.append(Game.from_data(Snapshot(data, pack_for(data.system, RuleSet())).whole))
    # They last as long as the run, and each full collection would walk their millions of objects.
    gc.collect()
    gc.freeze()
    return found
