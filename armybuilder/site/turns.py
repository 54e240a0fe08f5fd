"""Makes a visitor who keeps the server busy wait for everyone who does not.

A process runs one thread at a time, so each request that runs beside another slows it down. Busy
visitors therefore go one at a time, and give way while anybody else is being served.
Ordinary requests take turns too, or whichever had the database's lock would keep it for long.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from types import FrameType
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

from armybuilder.common.faults import try_later
from armybuilder.common.views import View, arrival
from armybuilder.lists import access
from armybuilder.throttle.limits import client_address

# CPU seconds, which fade by half in _HALF_LIFE. Keeping above it takes a fifth of a core.
BUSY_SECONDS = 2.0
COSTLY_SECONDS = 0.3
# A hall's lists come all at once, and many load a faction. None may be turned away for that.
_COSTLY_HAND_IN = 2.0
_MAX_AT_ONCE = 4
_HALF_LIFE = 7.0
# How long a lane gives way, and how long a request that may be stuck keeps its lane.
_PATIENCE, _LEASE = 1.0, 5.0
# How long the next in line waits for an ordinary request.
_QUICK = 0.1
_SECONDS_BETWEEN_LOOKS = 0.05
# How long a busy request pauses at most, and then runs at least.
_MAX_PAUSE, _MIN_RUN = 0.04, 0.005
_MAX_VISITORS = 10_000
STEP_ASIDE = "armybuilder.step_aside"


class Lane(IntEnum):
    FREE = 0
    BUSY = 1
    COSTLY = 2


@dataclass
class Usage:
    open_requests: int = 0
    # The CPU seconds of a recent request.
    typical: float = 0
    costly: float = COSTLY_SECONDS
    _seconds: float = 0
    _at: float = 0

    @property
    def seconds(self) -> float:
        return float(self._seconds * 0.5 ** ((time.monotonic() - self._at) / _HALF_LIFE))

    @property
    def lane(self) -> Lane:
        if self.seconds > BUSY_SECONDS:
            return Lane.COSTLY if self.typical > self.costly else Lane.BUSY
        is_slow = self.typical > COSTLY_SECONDS and self.seconds > COSTLY_SECONDS / 2
        return Lane.BUSY if is_slow or self.open_requests > _MAX_AT_ONCE else Lane.FREE

    def add(self, seconds: float) -> None:
        self._seconds, self._at = self.seconds + seconds, time.monotonic()
        self.typical = max(self.typical * 0.7, (self.typical + seconds) / 2)


@dataclass(eq=False)
class _Turn:
    usage: Usage
    lane: Lane = Lane.FREE
    since: float = field(default_factory=time.monotonic)
    started: threading.Event = field(default_factory=threading.Event)

    @property
    def place(self) -> float:
        """In its lane: by arrival, but later for a visitor who has used more, or asks for more."""
        return self.since + self.usage.open_requests * self.usage.seconds / 4


class NoRoomError(Exception):
    pass


def _may_hold_a_lock(frame: FrameType | None) -> bool:
    """Django's own code also has the database's, as it begins, commits or fetches."""
    while frame and not frame.f_globals.get("__name__", "").startswith("django.db."):
        frame = frame.f_back
    return bool(frame) or connection.in_atomic_block


class Lanes:
    def __init__(self, max_waiting: int) -> None:
        self._max_waiting = max_waiting
        self._lock = threading.Lock()
        self._last_look = 0.0
        self._waiting: list[_Turn] = []
        self._running: list[_Turn] = []
        self._last_end = dict.fromkeys(Lane, 0.0)
        self._last_served: Usage | None = None
        # Set while no ordinary request runs.
        self._calm = threading.Event()
        self._calm.set()

    @contextmanager
    def turn(self, usage: Usage, *shared: Usage) -> Iterator[Callable[[], None]]:
        """`usage` decides the lane. The time is counted in `shared` too.

        It gives what the request calls if it turns out to be slow.
        """
        turn = _Turn(usage)
        with self._lock:
            for each in (usage, *shared):
                each.open_requests += 1
        began = None
        try:
            self._wait(turn)
            began = time.thread_time()
            with ExitStack() as stack:
                if self._is_in_the_way(turn):
                    stack.enter_context(self._giving_way())
                    yield lambda: None
                else:
                    yield partial(self._step_aside, turn, stack)
        finally:
            with self._lock:
                for each in (usage, *shared):
                    each.open_requests -= 1
                    if began is not None:
                        each.add(time.thread_time() - began)
                if began is not None:
                    self._running.remove(turn)
                    self._last_end[turn.lane] = time.monotonic()
                    if turn.lane is Lane.FREE:
                        self._last_served = usage
                self._start_next()

    def _step_aside(self, turn: _Turn, stack: ExitStack) -> None:
        with self._lock:
            if not self._has_company(turn):
                return
            turn.lane = max(turn.lane, Lane.BUSY)
            self._start_next()
        stack.enter_context(self._giving_way())

    def _wait(self, turn: _Turn) -> None:
        with self._lock:
            self._waiting.append(turn)
            self._start_next()
            # Each one that waits holds a thread, and others need those.
            is_crowded = len(self._waiting) > self._max_waiting
            if is_crowded and turn.lane is Lane.COSTLY and not turn.started.is_set():
                self._waiting.remove(turn)
                raise NoRoomError
        while not turn.started.wait(_SECONDS_BETWEEN_LOOKS):
            with self._lock:
                # Time alone can bring a turn, and one waiter can look on behalf of all.
                if time.monotonic() - self._last_look >= _SECONDS_BETWEEN_LOOKS:
                    self._start_next()

    def _start_next(self) -> None:
        """Starts the first of each lane, if it may. The caller holds the lock."""
        self._last_look = now = time.monotonic()
        if all(other.lane is not Lane.FREE for other in self._running):
            self._calm.set()
        # A request that turns out slow sends its visitor's others to the back before it ends.
        slow = {id(other.usage) for other in self._running if now - other.since > _QUICK}
        for turn in self._waiting:
            turn.lane = max(turn.usage.lane, Lane.BUSY if id(turn.usage) in slow else Lane.FREE)
        for lane in Lane:
            in_lane = (turn for turn in self._waiting if turn.lane is lane)
            first = min(in_lane, key=lambda turn: turn.place, default=None)
            if first and self._may_start(first, now):
                self._waiting.remove(first)
                self._running.append(first)
                first.since = now
                if lane is Lane.FREE:
                    self._calm.clear()
                first.started.set()

    def _has_company(self, turn: _Turn) -> bool:
        """Giving way halves a request's speed, which is no use while nobody else is about."""
        is_recent = time.monotonic() - self._last_end[Lane.FREE] < _LEASE
        others = (other.usage for other in (*self._running, *self._waiting))
        return any(usage is not turn.usage for usage in (*others, *[self._last_served] * is_recent))

    def _is_in_the_way(self, turn: _Turn) -> bool:
        is_slow = turn.usage.typical > _QUICK
        return turn.lane is not Lane.FREE and (is_slow or self._has_company(turn))

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """Threads have no priorities in Python, so this one looks up at each call that it makes."""
        is_calm, until = self._calm.is_set, 0.0

        def pause(frame: FrameType, *_: Any) -> None:
            nonlocal until
            if not is_calm() and time.monotonic() > until and not _may_hold_a_lock(frame):
                is_free = self._calm.wait(_MAX_PAUSE)
                # It may hold a lock that the other waits for.
                until = 0 if is_free else time.monotonic() + _MIN_RUN

        tracer = sys.gettrace()
        sys.settrace(pause)
        try:
            yield
        finally:
            sys.settrace(tracer)

    def _may_start(self, turn: _Turn, now: float) -> bool:
        if turn.lane is Lane.FREE:
            ahead = (other for other in self._running if other.lane is Lane.FREE)
            return all(now - other.since > _QUICK for other in ahead)
        lanes = {other.lane for other in self._running if now - other.since < _LEASE}
        if any(other.usage is turn.usage and now - other.since < _LEASE for other in self._running):
            return False
        if turn.lane in lanes:
            return False
        has_given_way = now - max(turn.since, self._last_end[turn.lane]) > _PATIENCE
        return has_given_way or min(lanes, default=turn.lane) >= turn.lane


class TakingTurns:
    def __init__(self, get_response: View) -> None:
        self._get_response = get_response
        self._lanes = Lanes(settings.SERVER_THREADS // 2)
        self._usages: dict[str, Usage] = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        arrival(request)
        if not settings.RATE_FACTOR or request.path == "/health/":
            return self._get_response(request)
        try:
            with self._lanes.turn(*self._usages_of(request)) as step_aside:
                request.META[STEP_ASIDE] = step_aside
                return self._get_response(request)
        except NoRoomError:
            cause = "You have asked for more slow pages at once than the site can make."
            return try_later(request, 429, "Not so fast", cause, seconds=5)

    def _usages_of(self, request: HttpRequest) -> list[Usage]:
        """A hall shares an address, so a player counts alone. Anyone can make up a cookie."""
        if request.method == "POST" and request.path.startswith("/e/"):
            hall = self._usage(f"hand-ins from {client_address(request)}")
            hall.costly = _COSTLY_HAND_IN
            return [hall]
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
