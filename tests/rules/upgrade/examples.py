from functools import cache
from pathlib import Path

import armybuilder.games
from armybuilder.games.starters import read_starter
from rules.catalogue.game import Game
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list

STARTERS = Path(armybuilder.games.__file__).parent / "starter"


@cache
def example(slug):
    """A built-in game's data, and the report on its example list."""
    data = read_starter(slug)
    game = Game.from_data(data)
    army = read_list((STARTERS / slug / "example.json").read_bytes(), lambda *_: game).army
    return data, evaluate(army, game)
