"""What is measured, and the target of each figure."""

from collections.abc import Callable, Iterator
from statistics import median

from armybuilder.games.releases import current_games, find_game
from armybuilder.games.starters import starter_slugs
from armybuilder.lists.sources import example
from bench.admin import page_times
from bench.armies import seeded_army
from bench.damage import damage_odds
from bench.events import check_paste
from bench.figures import Figure, p95
from bench.hosting import handing_in, on_postgresql, on_sqlite, under_attack
from bench.leaders import survey
from bench.matching import event_lists, shares
from bench.odds import daemon_host, every_total, odds_times, plan_figures
from bench.planner import Tally, every_faction
from bench.publishing import publish_one_price
from bench.site import Usage, corpus, run, server
from bench.taps import against_the_release
from bench.text import pasted_text
from bench.timing import engine_times, first_page_times, http_times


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


def vermin() -> Iterator[Figure]:
    run("import-data", str(corpus() / "games/t9a.zip"))
    game = find_game("The 9th Age: Fantasy Battles 3rd Edition")
    faction = next(head.key for head in game.factions if head.name.startswith("Vermin Swarm"))
    small = median(engine_times(seeded_army(game, faction, 15, 4000), game))
    yield Figure("t9a Vermin Swarm: edit and validate, 15 units", small, 2.5, "ms")
    large = median(engine_times(seeded_army(game, faction, 150, 40000), game))
    yield Figure("t9a Vermin Swarm: the same with 150 units", large / small, 12, "×")


def space_marines() -> Iterator[Figure]:
    usage = run("import-data", str(corpus() / "games/40k-10e.zip"), "--as", "40k-10e")
    yield Figure("40k-10e: import and publish", usage.seconds, 60, "s")
    yield Figure("40k-10e: import and publish, peak memory", usage.megabytes, 1000, "MB")
    game = find_game("40k-10e")
    army = seeded_army(game, "Imperium - Adeptus Astartes - Space Marines", 15, 2000)
    times = engine_times(army, game)
    yield Figure("40k-10e Space Marines: edit and validate, 15 units", median(times), 12, "ms")
    with server() as port:
        times = http_times(army, game, port)
    yield Figure("40k-10e Space Marines: edit over HTTP, p95", p95(times), 80, "ms")
    cold = median(first_page_times(army, game))
    yield Figure("40k-10e Space Marines: first page in a fresh process", cold, 700, "ms")
    for page, time in page_times("40k-10e").items():
        yield Figure(f"40k-10e admin: {page}", time, 1000, "ms")


def eleventh_edition() -> Iterator[Figure]:
    def imported(name: str) -> Usage:
        return run("import-data", str(corpus() / f"games/{name}.zip"), "--as", f"editions-{name}")

    tenth = imported("40k-10e")
    for name in ("40k-11e", "40k-11e-leaders"):
        usage = imported(name)
        yield Figure(f"{name}: import, against 40k-10e", usage.seconds / tenth.seconds, 1.5, "×")
        yield Figure(f"{name}: its memory", usage.megabytes / tenth.megabytes, 1.5, "×")
    for name in ("40k-10e", "40k-11e", "40k-11e-leaders"):
        for kind, units in survey(find_game(f"editions-{name}"))._asdict().items():
            share = 100 * sum(not unread for unread in units.values()) / len(units)
            target = 98 if kind == "leaders" else 75
            yield Figure(f"{name}: {len(units)} {kind}, understood", share, target, "%", True)


def publishing() -> Iterator[Figure]:
    run("import-data", str(corpus() / "games/40k-10e.zip"), "--as", "repriced")
    done = publish_one_price("repriced", "Imperium - Adeptus Astartes - Space Marines", 1000)
    yield Figure("40k-10e: review and publish one price change", done.seconds, 10, "s")
    yield Figure("40k-10e: factions stored for it", done.factions_stored, 1, "")
    yield Figure("40k-10e: its impact on 1,000 lists", done.impact_seconds, 15, "s")


def _planner_figures(name: str, tally: Tally, targets: tuple[int, ...]) -> Iterator[Figure]:
    repaired, fix_seconds, filled, percent, fill_seconds = targets
    fixes, fills = (
        f"{name}, {len(tally.fix_seconds)} fixes",
        f"{name}, {len(tally.fill_seconds)} fills",
    )
    yield Figure(
        f"{fixes}: repaired", 100 * tally.repaired / len(tally.fix_seconds), repaired, "%", True
    )
    yield Figure(f"{fixes}: keep less than undoing", tally.wasteful, 0, "")
    yield Figure(f"{fixes}: p95", p95(tally.fix_seconds), fix_seconds, "s")
    yield Figure(
        f"{fills}: legal, within {percent}%", tally.filled_within(percent), filled, "%", True
    )
    yield Figure(f"{fills}: slowest", max(tally.fill_seconds), fill_seconds, "s")


def built_in_planner() -> Iterator[Figure]:
    games = [find_game(slug) for slug in starter_slugs()]
    tally = every_faction([(game, game.info.usual_limit or 0) for game in games], 6, 2)
    for slug in starter_slugs():
        for number in range(20):
            tally.fix(example(slug).report, f"{slug} {number}")
    yield from _planner_figures("Built-in games", tally, (100, 1, 100, 1, 2))


def imported_planner() -> Iterator[Figure]:
    for name in ("40k-3e", "t9a", "40k-10e"):
        run("import-data", str(corpus() / f"games/{name}.zip"), "--as", f"planner-{name}")
    limits = {"planner-40k-3e": 1500, "planner-40k-10e": 2000}
    rows = (row for row in current_games() if row.slug.startswith("planner-"))
    tally = every_faction([(find_game(r.slug), limits.get(r.slug, 4000)) for r in rows], 1, 2)
    yield from _planner_figures("Imported factions", tally, (95, 2, 90, 2, 5))


def matching() -> Iterator[Figure]:
    run("import-data", str(corpus() / "games/t9a.zip"))
    editions = [
        find_game(f"The 9th Age: Fantasy Battles {n}") for n in ("2nd Edition 2024", "3rd Edition")
    ]
    lists = event_lists((corpus() / "text/t9a-events.txt").read_text(encoding="utf-8"))
    for given, games in (("either edition", editions), ("3rd edition", editions[1:])):
        found = shares(lists, games)
        yield Figure(f"t9a events, {given}: unit lines matched", found.units, 95, "%", True)
        yield Figure(f"t9a events, {given}: wrongly matched", found.wrong_units, 0, "%")
        yield Figure(f"t9a events, {given}: options matched", found.options, 80, "%", True)


def events() -> Iterator[Figure]:
    run("import-data", str(corpus() / "games/t9a.zip"))
    game = find_game("The 9th Age: Fantasy Battles 3rd Edition")
    done = check_paste((corpus() / "text/t9a-events.txt").read_text(encoding="utf-8"), game, 4000)
    yield Figure("t9a events: 200 pasted lists, from the post to the table", done.seconds, 10, "s")
    yield Figure("t9a events: rows too many or too few", abs(done.rows - 200), 0, "")


def odds() -> Iterator[Figure]:
    report, army = daemon_host(), "Odds of 30 packs, 2 Greater Daemons, 10 hosts"
    yield Figure(f"{army}: the battle plan", median(odds_times(plan_figures, report)), 250, "ms")
    yield Figure(f"{army}: every total", median(odds_times(every_total, report)), 250, "ms")


CASES: dict[str, Callable[[], Iterator[Figure]]] = {
    "40k-3e": chaos,
    "t9a": vermin,
    "40k-10e": space_marines,
    "taps": against_the_release,
    "40k-11e": eleventh_edition,
    "publishing": publishing,
    "planner": built_in_planner,
    "planner-imported": imported_planner,
    "sqlite": on_sqlite,
    "postgresql": on_postgresql,
    "visitors": under_attack,
    "matching": matching,
    "events": events,
    "hand-ins": handing_in,
    "odds": odds,
    "damage": damage_odds,
    "text": pasted_text,
}
