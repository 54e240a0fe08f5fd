"""Players who edit their lists over HTTP, and keep a record of what the site acknowledged."""

import http.client
import random
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

from armybuilder.lists import store
from armybuilder.lists.models import ArmyList
from bench.armies import seeded_edits
from bench.site import Browser, RefusedError
from bench.timing import save
from rules.army.model import Army
from rules.catalogue.game import Game
from rules.numbers import pretty

_EDITS = 24
_SECONDS_BEFORE_RETRY = 0.1


class Player:
    """Opens a unit, makes an edit and undoes it, so that the list stays the same size."""

    def __init__(self, army: Army, game: Game, port: int) -> None:
        self.url, self.cookies = save(army, game)
        self.browser = Browser(port, self.cookies)
        edits = ((edit.action, edit.form) for edit in seeded_edits(army, game, _EDITS))
        self._steps = cycle([step for edit in edits for step in (edit, ("undo", {}))])
        self._pending: tuple[str, dict[str, str]] | None = None
        # The version and the total that each answer showed.
        self.acknowledged: list[tuple[int, str]] = []
        self.milliseconds: list[float] = []
        self.refused = self.unanswered = 0

    def open(self) -> None:
        self.browser.request(self.url)
        self.browser.hang_up()  # the server would, while the others open theirs

    def tap(self, due: float) -> None:
        """An edit, or first the opening of the unit that it is made in."""
        _, form = self._pending = self._pending or next(self._steps)
        if form.get("open") in (None, self.browser.stamp["open"]):
            return self.edit(due)
        self.browser.open_unit(self.url, form["open"])
        self.milliseconds.append(1000 * (time.perf_counter() - due))
        return None

    def edit(self, due: float | None = None) -> None:
        """An edit that got no answer is sent again just as it was. Its time runs from `due`."""
        action, form = self._pending = self._pending or next(self._steps)
        start = due or time.perf_counter()
        try:
            page = self.browser.request(f"{self.url}edit/{action}/", form)
        except (OSError, http.client.HTTPException):
            self.unanswered += 1
            time.sleep(_SECONDS_BEFORE_RETRY)
            return
        except RefusedError:
            self.refused += 1
        else:
            self.milliseconds.append(1000 * (time.perf_counter() - start))
            total = re.search(r'class="total-points">\s*<b>(.*?)</b>', page)
            self.acknowledged.append(
                (int(self.browser.stamp["version"]), total[1] if total else "")
            )
        self._pending = None

    def faults(self) -> int:
        """The acknowledged edits that are not stored as they were shown, or that acted twice."""
        army_list = ArmyList.objects.get(pk=self.url.split("/")[2])
        stored = {
            version.number: pretty(store.Saved(army_list, version, version.army).report.points)
            for version in army_list.versions.all()
        }
        return sum(
            version != expected or stored.get(version) != total
            for expected, (version, total) in enumerate(self.acknowledged, 2)
        )


@contextmanager
def meanwhile(jobs: Sequence[Callable[[threading.Event], None]]) -> Iterator[None]:
    """Runs each job in a thread until the block ends, which sets the event."""
    stop = threading.Event()
    threads = [threading.Thread(target=job, args=(stop,)) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def once_a_second(player: Player, seed: int) -> Callable[[threading.Event], None]:
    """By the clock: a slow answer delays the next edit, and that delay is counted too."""

    def play(stop: threading.Event) -> None:
        due = time.perf_counter() + random.Random(seed).random()
        while not stop.wait(max(due - time.perf_counter(), 0)):
            player.tap(due)
            due += 1

    return play


def without_pause(work: Callable[[], object]) -> Callable[[threading.Event], None]:
    def repeat(stop: threading.Event) -> None:
        while not stop.is_set():
            work()

    return repeat
