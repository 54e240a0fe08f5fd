"""A hall behind one address hands in its lists during the last minute."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from armybuilder.events.models import Attempt, Event
from armybuilder.games.releases import find_game
from armybuilder.lists.models import Player
from armybuilder.management.base import prepare_site
from bench.figures import Figure, p95
from bench.pasted import list_files
from bench.site import Browser, RefusedError, corpus, run, server

_PLAYERS, _SECONDS = 200, 60
# Every so many lose their answer, and send the form again.
_RETRIES = 10


def _hand_in(number: int, text: str, link: str, port: int, start: float) -> float | None:
    """The seconds from the tap to the verdict, if one came."""
    time.sleep(max(start + number * (_SECONDS - 2) / _PLAYERS - time.monotonic(), 0))
    browser, again = Browser(port, {}), Browser(port, {})
    try:
        form = dict(re.findall(r'name="(csrf\w+)" value="(\w+)"', browser.request(link)))
        form |= {"name": f"Player {number}", "text": text}
        again.follow(browser)
        began = time.perf_counter()
        browser.request(link, form)
        page = browser.request(browser.location)
        seconds = time.perf_counter() - began
        if number % _RETRIES == 0 and number < _PLAYERS * 0.8:
            again.request(link, form)
    except (RefusedError, OSError):
        return None
    finally:
        browser.hang_up()
        again.hang_up()
    return seconds if re.search(r'class="verdict (legal|illegal|doubtful)', page) else None


def last_minute() -> Iterator[Figure]:
    """Real 40k lists as text, on a fresh server."""
    prepare_site()
    run("import-data", str(corpus() / "games/40k-10e.zip"), "--as", "40k-10e")
    texts = [file.read_text("utf-8") for file in list_files("40k10-events-2026-06")]
    with server(workers=2) as port, ThreadPoolExecutor(_PLAYERS) as pool:
        event = Event.objects.create(
            owner=Player.objects.create(),
            release_id=find_game("40k-10e").release,
            limit=2000,
            deadline=timezone.now() + timedelta(seconds=_SECONDS),
        )
        shared = event.public_url, port, time.monotonic()
        found = pool.map(lambda n: _hand_in(n, texts[n % len(texts)], *shared), range(_PLAYERS))
        times = [seconds for seconds in found if seconds is not None]
    names, work = set(event.entries.values_list("name", flat=True)), "200 hand-ins in a minute"
    yield Figure(f"{work}: with no verdict", _PLAYERS - len(times), 0, "")
    yield Figure(f"{work}: lost", _PLAYERS - len(names), 0, "")
    yield Figure(f"{work}: doubled", Attempt.objects.count() - len(names), 0, "")
    yield Figure(f"{work}: tap to verdict, p95", p95(times), None, "s")
