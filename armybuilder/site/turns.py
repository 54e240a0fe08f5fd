"""Makes a visitor who keeps the server busy wait for everyone who does not.

A process runs one thread at a time, so each request that runs beside another slows it down. Busy
visitors therefore go one at a time, and start only when nobody else is being served. All others go
in the order of their arrival: in a crowd, whoever had the database's lock would keep it for long.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from armybuilder.common.faults import try_later
from armybuilder.common.views import View
from armybuilder.lists import access
from armybuilder.throttle.limits import client_address

# CPU seconds, which fade by half in _HALF_LIFE. Keeping above it takes a fifth of a core.
BUSY_SECONDS = 2.0
COSTLY_SECONDS = 0.3
_MAX_AT_ONCE = 4
_HALF_LIFE = 7.0
# How long a lane gives way, and how long a request that may be stuck keeps its lane.
_PATIENCE, _LEASE = 1.0, 5.0
# How long the next in line waits for an ordinary request.
_QUICK = 0.1
_MAX_VISITORS = 10_000


class Lane(IntEnum):
    FREE = 0
    BUSY = 1
    COSTLY = 2


@dataclass
class Usage:
    open_requests: int = 0
    # The CPU seconds of a recent request.
    typical: float = 0
    _seconds: float = 0
    _at: float = 0

    @property
    def seconds(self) -> float:
        return float(self._seconds * 0.5 ** ((time.monotonic() - self._at) / _HALF_LIFE))

    @property
    def lane(self) -> Lane:
        if self.seconds > BUSY_SECONDS:
            return Lane.COSTLY if self.typical > COSTLY_SECONDS else Lane.BUSY
        return Lane.BUSY if self.open_requests > _MAX_AT_ONCE else Lane.FREE

    def add(self, seconds: float) -> None:
        self._seconds, self._at = self.seconds + seconds, time.monotonic()
        self.typical = max(self.typical * 0.7, (self.typical + seconds) / 2)


@dataclass(eq=False)
class _Turn:
    usage: Usage
    lane: Lane = Lane.FREE
    since: float = field(default_factory=time.monotonic)


class NoRoomError(Exception):
    pass


class Lanes:
    def __init__(self, max_waiting: int) -> None:
        self._max_waiting = max_waiting
        self._changed = threading.Condition()
        self._waiting: list[_Turn] = []
        self._running: list[_Turn] = []
        self._last_end = dict.fromkeys(Lane, 0.0)

    @contextmanager
    def turn(self, usage: Usage, *shared: Usage) -> Iterator[None]:
        """`usage` decides the lane. The time is counted in `shared` too."""
        turn = _Turn(usage)
        with self._changed:
            for each in (usage, *shared):
                each.open_requests += 1
        began = None
        try:
            self._wait(turn)
            began = time.thread_time()
            yield
        finally:
            with self._changed:
                for each in (usage, *shared):
                    each.open_requests -= 1
                    if began is not None:
                        each.add(time.thread_time() - began)
                if began is not None:
                    self._running.remove(turn)
                    self._last_end[turn.lane] = time.monotonic()
                self._changed.notify_all()

    def _wait(self, turn: _Turn) -> None:
        with self._changed:
            self._waiting.append(turn)
            try:
                while not self._may_start(turn):
                    # Each one that waits holds a thread, and others need those.
                    if turn.lane is Lane.COSTLY and len(self._waiting) > self._max_waiting:
                        raise NoRoomError
                    self._changed.wait(0.1)
            finally:
                self._waiting.remove(turn)
            turn.since = time.monotonic()
            self._running.append(turn)

    def _may_start(self, turn: _Turn) -> bool:
        turn.lane, now = turn.usage.lane, time.monotonic()
        if turn.lane is Lane.FREE:
            first = next(other for other in self._waiting if other.lane is Lane.FREE)
            ahead = (other for other in self._running if other.lane is Lane.FREE)
            return first is turn and all(now - other.since > _QUICK for other in ahead)
        lanes = {other.lane for other in self._running if now - other.since < _LEASE}
        rivals = (other for other in self._waiting if other.lane is turn.lane)
        if turn.lane in lanes or min(rivals, key=lambda other: other.usage.seconds) is not turn:
            return False
        has_given_way = now - max(turn.since, self._last_end[turn.lane]) > _PATIENCE
        return has_given_way or min(lanes, default=turn.lane) >= turn.lane


class TakingTurns:
    def __init__(self, get_response: View) -> None:
        self._get_response = get_response
        self._lanes = Lanes(settings.SERVER_THREADS // 2)
        self._usages: dict[str, Usage] = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not settings.RATE_FACTOR or request.path == "/health/":
            return self._get_response(request)
        try:
            with self._lanes.turn(*self._usages_of(request)):
                return self._get_response(request)
        except NoRoomError:
            cause = "You have asked for more slow pages at once than the site can make."
            return try_later(request, 429, "Not so fast", cause, seconds=5)

    def _usages_of(self, request: HttpRequest) -> list[Usage]:
        """A hall shares an address, so a player counts alone. Anyone can make up a cookie."""
        address = self._usage(client_address(request))
        if not (cookie := request.COOKIES.get(access.COOKIE)):
            return [address]
        browser = self._usage(access.hashed(cookie))
        if address.lane is Lane.FREE or not access.is_known(request):
            return [address, browser]
        return [browser, address]

    def _usage(self, key: str) -> Usage:
        if len(self._usages) > _MAX_VISITORS:
            self._usages = {k: u for k, u in self._usages.copy().items() if u.lane is not Lane.FREE}
        return self._usages.setdefault(key, Usage())
