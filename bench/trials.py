"""What a hosted site must stand, on the database that the environment names."""

import random
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from armybuilder.games.releases import find_game
from armybuilder.lists.models import ArmyList, ShareLink
from armybuilder.management.base import prepare_site
from bench.armies import seeded_army
from bench.crowd import grow_to
from bench.figures import Figure, p95
from bench.players import Player, meanwhile, once_a_second, without_pause
from bench.site import Browser, RefusedError, corpus, free_port, run, serving
from bench.timing import save
from rules.army.model import Army
from rules.catalogue.game import Game
from rules.editing.picking import new_army

_WORKERS = 2
_FACTIONS = ("Chaos Space Marines (1999)", "Orks (1999)", "Eldar (2000)", "Tyranids (2001)")


def every_trial() -> Iterator[Figure]:
    prepare_site()
    run("import-data", str(corpus() / "games/40k-3e.zip"), "--rules", "chaos", "--as", "40k-3e")
    game, port = find_game("40k-3e"), free_port()
    armies = [seeded_army(game, _FACTIONS[n % 4], 15, 1500, seed=n) for n in range(50)]
    with serving(port, _WORKERS):
        yield from _fifty_players(armies, game, port)
        yield from _shared_list(armies[0], game, port)
    yield from _kills(armies[:8], game)
    yield from _many_lists(armies[0], game)
    run("import-data", str(corpus() / "games/40k-10e.zip"), "--as", "40k-10e")
    yield from _every_faction(find_game("40k-10e"))


def _fifty_players(armies: list[Army], game: Game, port: int) -> Iterator[Figure]:
    players = [Player(army, game, port) for army in armies]
    for player in players:
        player.open()
    with meanwhile([once_a_second(player, seed) for seed, player in enumerate(players)]):
        time.sleep(60)
    times = [each for player in players for each in player.milliseconds]
    work = f"50 players, {len(times):,} taps in a minute"
    yield Figure(f"{work}: errors", sum(p.refused + p.unanswered for p in players), 0, "")
    yield Figure(f"{work}: lost", sum(player.faults() for player in players), 0, "")
    yield Figure(f"{work}: p95", p95(times), 250, "ms")


def _shared_list(army: Army, game: Game, port: int) -> Iterator[Figure]:
    url, _ = save(army, game)
    link = ShareLink.objects.get(army_list=url.split("/")[2]).get_absolute_url()
    answers: list[int] = []

    def read(browser: Browser) -> None:
        answers.append(len(browser.fetch(link)))

    start = time.perf_counter()
    with meanwhile([without_pause(partial(read, Browser(port, {}))) for _ in range(8)]):
        time.sleep(10)
    rate = len(answers) / (time.perf_counter() - start)
    yield Figure("a shared list, to 8 readers without pause", rate, 300, "/s", True)


def _median_time(work: Callable[[], object], rounds: int = 100) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def _kills(armies: list[Army], game: Game) -> Iterator[Figure]:
    port, dice = free_port(), random.Random(1)
    players = [Player(army, game, port) for army in armies]
    with serving(port, _WORKERS):
        for player in players:
            player.open()
    with meanwhile([without_pause(player.edit) for player in players]):
        for _ in range(20):
            with serving(port, _WORKERS, killed=True):
                before = sum(len(player.acknowledged) for player in players)
                while sum(len(player.acknowledged) for player in players) < before + 10:
                    time.sleep(0.01)
                time.sleep(dice.random() / 2)
    shut = 0
    with serving(port, _WORKERS):
        for player in players:
            try:
                Browser(port, player.cookies).request(player.url)
            except RefusedError:
                shut += 1
    work = f"killed 20 times in {sum(len(player.acknowledged) for player in players):,} edits"
    yield Figure(f"{work}: lost or doubled", sum(p.faults() + p.refused for p in players), 0, "")
    yield Figure(f"{work}: lists that do not open", shut, 0, "")


def _many_lists(army: Army, game: Game) -> Iterator[Figure]:
    """The machine's pace drifts, so each time is set against a page that reads no list."""
    port, results = free_port(), []
    with serving(port, _WORKERS):
        player = Player(army, game, port)
        for lists in (10_000, 100_000):
            grow_to(lists, ArmyList.objects.get(pk=player.url.split("/")[2]))
            player.browser = browser = Browser(port, player.cookies)
            player.open()
            works = (player.edit, partial(browser.fetch, "/lists/"))
            yardstick = partial(browser.fetch, "/games/chaos/reference/")
            results.append(
                [
                    median(_median_time(work, 6) / _median_time(yardstick, 6) for _ in range(24))
                    for work in works
                ]
            )
    for name, few, many in zip(("an edit", "My lists"), *results, strict=True):
        yield Figure(f"{name}, 100,000 lists against 10,000", many / few, 1.2, "×")


def _every_faction(game: Game) -> Iterator[Figure]:
    with serving(port := free_port()) as process:
        for head in game.factions:
            url, cookies = save(new_army(game, head.key, "", 2000), game)
            Browser(port, cookies).request(url)
        status = Path(f"/proc/{process}/status").read_text()
        peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        yield Figure("every faction of 40k-10e opened in turn: peak", peak, 600, "MB")
        army = seeded_army(game, "Imperium - Adeptus Astartes - Space Marines", 15, 2000)
        url, cookies = save(army, game)
        browser = Browser(port, cookies)
        files = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', browser.request(url)))
        size = sum(len(browser.fetch(path)) for path in (url, *files))
        yield Figure("the builder's first load, compressed", size / 1000, 150, "KB")
