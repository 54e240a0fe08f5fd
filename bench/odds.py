"""A list that is heavy on reserves, and the time that its odds take."""

import json
from collections.abc import Callable
from time import perf_counter
from typing import Any

from armybuilder.games.starters import read_starter
from rules.catalogue.game import Game
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from rules.odds import arrival_odds, find_reserves
from rules.odds.reserves import read_triggers
from rules.odds.strength import strength
from rules.odds.what_if import cheapest_extra_host, trigger_worth
from rules.tree.report import Report

_PACKS = ("Bloodletters", "Plaguebearers", "Daemonettes", "Horrors")
_SQUADS = ("Chaos Space Marines", "Veterans", "Plague Marines", "Terminators")
_TRIGGERS = {"Khorne": "1/2", "Nurgle": "2/3", "Slaanesh": "1/4", "Tzeentch": "9/10"}
_RUNS = 9


def daemon_host() -> Report:
    """30 packs of four gods with chance triggers, 2 Greater Daemons and 10 characters."""
    units: list[dict[str, Any]] = [
        *({"name": name} for name in ("Chaos Lord", "Chaos Sorcerer")),
        *({"name": _SQUADS[n % 4], "options": [{"name": "Aspiring Champion"}]} for n in range(8)),
        *({"name": name} for name in ("Bloodthirster", "Great Unclean One")),
        *({"name": _PACKS[n % 4], "size": 5 + n % 6} for n in range(30)),
    ]
    file = {
        "format": 1,
        "game": "chaos",
        "faction": "Chaos Space Marines",
        "detachments": [{"name": "Standard Chart", "units": units}],
        "triggers": {name: [chance] for name, chance in _TRIGGERS.items()},
    }
    game = Game.from_data(read_starter("chaos"))
    report = evaluate(read_list(json.dumps(file).encode(), lambda *_: game).army, game)
    odds = arrival_odds(report)
    assert (len(odds.arrivals), len(odds.hosts), len(odds.triggers)) == (32, 10, 4)
    return report


def plan_figures(report: Report) -> None:
    """Every figure that the battle plan gives on arrivals."""
    odds = arrival_odds(report)
    assert not strength(odds, report.points).rounded_to
    odds.chance_of([arrival.id for arrival in odds.arrivals[::2]], 3, any_one=True)
    reserves, triggers = find_reserves(report), read_triggers(report, {})
    for name in triggers:
        trigger_worth(reserves, triggers, name, 3)
    if extra := cheapest_extra_host(report):
        arrival_odds(extra.report)


def every_total(report: Report) -> None:
    arrival_odds(report).as_json()


def odds_times(work: Callable[[Report], None], report: Report) -> list[float]:
    times = []
    for _ in range(_RUNS):
        start = perf_counter()
        work(report)
        times.append((perf_counter() - start) * 1000)
    return times
