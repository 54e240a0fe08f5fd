"""What is measured, and the most that each figure may be."""

from collections.abc import Callable, Iterator
from statistics import median, quantiles
from typing import NamedTuple

from armybuilder.games.releases import find_game
from bench.armies import seeded_army
from bench.site import corpus, run, server
from bench.timing import engine_times, http_times


class Figure(NamedTuple):
    work: str
    value: float
    target: float
    unit: str


def p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def chaos() -> Iterator[Figure]:
    run("import-data", str(corpus() / "games/40k-3e.zip"), "--rules", "chaos", "--as", "40k-3e")
    game, faction = find_game("40k-3e"), "Chaos Space Marines (1999)"
    army = seeded_army(game, faction, 15, 1500)
    small = median(engine_times(army, game))
    yield Figure("40k-3e Chaos: edit and validate, 15 units", small, 3, "ms")
    large = median(engine_times(seeded_army(game, faction, 150, 15000), game))
    yield Figure("40k-3e Chaos: the same with 150 units", large / small, 12, "×")
    with server() as port:
        times = http_times(army, game, port)
    yield Figure("40k-3e Chaos: edit over HTTP, median", median(times), 25, "ms")
    yield Figure("40k-3e Chaos: edit over HTTP, p95", p95(times), 50, "ms")


CASES: dict[str, Callable[[], Iterator[Figure]]] = {"40k-3e": chaos}
