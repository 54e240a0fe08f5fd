"""One player's edits, while four visitors each do the most that the limits allow."""

import http.client
import io
import json
import multiprocessing
import random
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Event

from django.db import connections

from armybuilder.games.releases import find_game
from armybuilder.jobs.models import Job
from armybuilder.lists.models import ShareLink
from armybuilder.management.base import prepare_site
from bench.armies import seeded_army
from bench.figures import Figure, p95
from bench.players import Player, meanwhile, without_pause
from bench.site import Browser, RefusedError, server
from bench.timing import save
from rules.army.model import Army
from rules.formats.list_file import read_list

_VISITORS, _CONNECTIONS_EACH = 4, 4
_EDITS, _SECONDS_BETWEEN_EDITS = 60, 0.3
_PACKS = ("Bloodletters", "Plaguebearers", "Daemonettes", "Horrors")
_TRIGGERS = {"Khorne": ["1/2"], "Nurgle": ["2/3"], "Slaanesh": ["1/4"], "Tzeentch": ["9/10"]}


def _costliest_list() -> Army:
    """Near the limits on parts, on reserves and on possession at once."""
    names = [*_PACKS * 70, *["Bloodthirster"] * 12, *["Chaos Lord"] * 80]
    units = [{"name": name} for name in (*names, *["Chaos Space Marines"] * 600)]
    file = {
        "format": 1,
        "game": "chaos",
        "faction": "Chaos Space Marines",
        "detachments": [{"name": "Standard Chart", "units": units}],
        "triggers": _TRIGGERS,
    }
    return read_list(json.dumps(file).encode(), lambda *_: find_game("chaos")).army


def _zip_of_texts() -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for number in range(900):
            archive.writestr(f"{number}.txt", "Chaos Space Marines\nChaos Lord\n5 Bloodletters")
    return packed.getvalue()


def _slow_text() -> str:
    dice = random.Random(1)
    words = iter(lambda: "".join(dice.choices("abcdefghilmnoprstu", k=7)), "")
    options = (", ".join(f"{next(words)} {next(words)}" for _ in range(18)) for _ in range(100))
    return "Chaos Space Marines\n" + "\n".join(f"Chaos Lord (80 points): {o}" for o in options)


class Visitor:
    def __init__(self, army: Army, port: int, address: str) -> None:
        self.url, cookies = save(army, find_game("chaos"))
        self.link = ShareLink.objects.get(army_list=self.url.split("/")[2]).get_absolute_url()
        self.browsers = [Browser(port, cookies, address) for _ in range(_CONNECTIONS_EACH)]
        first, *others = self.browsers
        first.request(self.url)
        for browser in others:
            browser.follow(first)


_Request = Callable[[Visitor, Browser], object]


def _scenarios() -> dict[str, _Request]:
    archive, text = _zip_of_texts(), _slow_text()
    return {
        "read a huge list's battle plan": lambda v, b: b.fetch(f"{v.link}/plan/"),
        "rename a huge list": lambda v, b: b.request(
            f"{v.url}edit/rename/", {"name": str(random.random())}
        ),
        "paste slow text": lambda _, b: b.fetch("/import/", {"text": text}),
        "ask for a quick page": lambda _, b: b.fetch("/games/chaos/reference/"),
        "import zips of 900 lists": lambda _, b: b.upload("/lists/import-all/", "files", archive),
    }


def _insist(request: _Request, visitor: Visitor, browser: Browser) -> None:
    with suppress(RefusedError, OSError, http.client.HTTPException):
        request(visitor, browser)


def _attack(request: _Request, visitors: list[Visitor], stop: Event) -> None:
    """In a process of its own, so that it does not slow the clock of the player."""
    requests = [partial(_insist, request, v, b) for v in visitors for b in v.browsers]
    with meanwhile(list(map(without_pause, requests))):
        stop.wait()


def _edit_times(player: Player) -> list[float]:
    player.milliseconds = []
    for _ in range(_EDITS):
        player.edit()
        time.sleep(_SECONDS_BETWEEN_EDITS)
    return player.milliseconds


def every_scenario() -> Iterator[Figure]:
    prepare_site()
    game, huge = find_game("chaos"), _costliest_list()
    failed: list[Exception] = []
    with server() as port:
        player = Player(seeded_army(game, "chaos-space-marines", 15, 1500), game, port)
        monitor = Browser(port, {})

        def watch(stop: threading.Event) -> None:
            while not stop.wait(1):
                try:
                    monitor.fetch("/health/")
                except (RefusedError, OSError) as error:
                    failed.append(error)

        player.open()
        _edit_times(player)
        alone = p95(_edit_times(player))
        yield Figure("an edit on a quiet site, p95", alone, None, "ms")
        for number, (name, request) in enumerate(_scenarios().items()):
            visitors = [Visitor(huge, port, f"10.0.{number}.{n}") for n in range(_VISITORS)]
            connections.close_all()
            forks = multiprocessing.get_context("fork")
            attack = forks.Process(target=_attack, args=(request, visitors, stop := forks.Event()))
            attack.start()
            with meanwhile([watch]):
                times = _edit_times(player)
            stop.set()
            attack.join()
            yield Figure(f"the same while four {name}", p95(times) / alone, 3, "×")
        yield Figure("imports that were started", Job.objects.count(), _VISITORS, "", True)
        yield Figure("edits refused or unanswered", player.refused + player.unanswered, 0, "")
        yield Figure("/health/ refused or unanswered", len(failed), 0, "")
