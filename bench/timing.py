"""Timing edits, in process and over HTTP."""

import time

from django.http import HttpRequest

from armybuilder.lists import access, store
from bench.armies import seeded_edits
from bench.site import Browser, server
from rules.army.model import Army
from rules.catalogue.game import Game
from rules.evaluation.evaluator import evaluate

_EDITS = 200
_FRESH_SERVERS = 5


def engine_times(army: Army, game: Game) -> list[float]:
    """Milliseconds for each edit plus a full validation, after one round to warm up."""
    times = []
    for edit in seeded_edits(army, game, _EDITS) * 2:
        start = time.perf_counter()
        evaluate(edit.apply(army), game).problems  # noqa: B018
        times.append(1000 * (time.perf_counter() - start))
    return times[len(times) // 2 :]


def save(army: Army, game: Game) -> tuple[str, dict[str, str]]:
    """Stores a list, and gives its address and its owner's cookies."""
    request = HttpRequest()
    army_list = store.create(access.player_for(request), army, game, "Started the list")
    return army_list.get_absolute_url(), request.COOKIES


def http_times(army: Army, game: Game, port: int) -> list[float]:
    """Milliseconds from posting each edit to having the page's fragments, with its unit open."""
    url, cookies = save(army, game)
    browser, times = Browser(port, cookies), []
    browser.request(url)
    for edit in seeded_edits(army, game, _EDITS) * 2:
        browser.open_unit(url, edit.form["open"])
        start = time.perf_counter()
        browser.request(f"{url}edit/{edit.action}/", edit.form)
        times.append(1000 * (time.perf_counter() - start))
        browser.request(f"{url}edit/undo/", {})
    return times[len(times) // 2 :]


def first_page_times(army: Army, game: Game) -> list[float]:
    """Milliseconds for the whole builder page, as the first request that a server gets."""
    url, cookies = save(army, game)
    times = []
    for _ in range(_FRESH_SERVERS):
        with server() as port:
            start = time.perf_counter()
            Browser(port, cookies).request(url)
            times.append(1000 * (time.perf_counter() - start))
    return times
