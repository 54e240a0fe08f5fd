"""The damage odds' speed, on the units of real tournament lists."""

import random
import time
from collections.abc import Iterator
from itertools import pairwise

from django.http import QueryDict

from armybuilder.battle_plan.damage.choices import asked
from armybuilder.battle_plan.damage.grid import grid
from armybuilder.battle_plan.damage.pair import pair
from bench.figures import Figure, p95
from bench.pasted import PREFIX, event_readings
from bench.site import corpus, run
from rules.odds.combat import arithmetic, batches
from rules.tree.report import Report

_FOLDERS = {
    "40k10-events-2026-06": "40k-10e",
    "40k11-events-2026": "40k-11e",
    "aos4-events-2026-03": "aos-4e-2026-03",
}
_GRIDS, _PAIRS = 8, 200


def _from_nothing() -> float:
    """Empties the caches, and starts the clock."""
    for each in (*vars(arithmetic).values(), *vars(batches).values()):
        if hasattr(each, "cache_clear"):
            each.cache_clear()
    return time.perf_counter()


def _pair_times(lists: list[Report]) -> Iterator[float]:
    rng = random.Random(1)
    for _ in range(_PAIRS):
        phase = rng.choice(["shooting", "melee"])
        question = asked(QueryDict(f"phase={phase}&with=half-range"), *rng.sample(lists, 2))
        unit, target = (rng.choice(list(side)) for side in (question.mine, question.theirs))
        if not question.theirs[target].unreadable:
            start = _from_nothing()
            pair(question, unit, target, [])
            yield 1000 * (time.perf_counter() - start)


def _grid_times(lists: list[Report]) -> Iterator[float]:
    """Each has both directions, as the page needs them for its threats."""
    for mine, theirs in pairwise(lists[: _GRIDS + 1]):
        for phase in ("shooting", "melee"):
            start = _from_nothing()
            grid(asked(QueryDict(f"phase={phase}"), mine, theirs), False)
            yield time.perf_counter() - start


def damage_odds() -> Iterator[Figure]:
    for folder, archive in _FOLDERS.items():
        run("import-data", str(corpus() / f"games/{archive}.zip"), "--as", PREFIX + archive)
        lists = [each.report for each in event_readings(folder, archive) if each.report]
        yield Figure(f"{folder}: one against one, p95", p95(list(_pair_times(lists))), 50, "ms")
        yield Figure(f"{folder}: the grid, slowest", max(_grid_times(lists)), 2, "s")
