"""What a visitor sees while the database is locked or the disk is full."""

import logging
import sys
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from armybuilder.common.storage import BUSY, storage_fault
from armybuilder.common.views import View

_SECONDS_TO_RETRY = 10
_WAIT_WHILE_LOCKED = 0.1
# What each connection to PostgreSQL is set to, which saves a round trip.
_lock_timeouts: WeakKeyDictionary[Any, int | None] = WeakKeyDictionary()


def try_later(
    request: HttpRequest, status: int, heading: str, cause: str, seconds: int
) -> HttpResponse:
    """Made without the database, which may be the trouble."""
    headers = {"Retry-After": str(seconds), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse({"error": cause}, status=status, headers=headers)
    if request.method == "GET":
        headers["Refresh"] = str(seconds)
    context = {"heading": heading, "cause": cause, "was_posted": request.method == "POST"}
    return HttpResponse(
        render_to_string("common/try_later.html", context), status=status, headers=headers
    )


def fault_page(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """None for an error of another kind."""
    if not (cause := storage_fault(error)):
        return None
    if cause == BUSY and request.method == "POST":
        LockWait.note_timeout()
    logging.getLogger(__name__).error("%s (%s)", cause, error)
    return try_later(
        request, 503, "Nothing was saved", f"{cause} Nothing was saved.", _SECONDS_TO_RETRY
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """For what goes wrong outside a view, as when a session is saved."""
    return fault_page(request, sys.exception()) or defaults.server_error(request)


class LockWait:
    """A request that waits for the database holds a thread, so it gives up sooner than a job."""

    _last_timeout = -float("inf")

    @classmethod
    def note_timeout(cls) -> None:
        """For a while, others give up at once. Their doing so proves nothing more."""
        if not cls._is_locked():
            cls._last_timeout = time.monotonic()

    @classmethod
    def _is_locked(cls) -> bool:
        return bool(time.monotonic() - cls._last_timeout < settings.LOCK_WAIT_SECONDS)

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        waits = [self._seconds_for(request)]

        def before_first_query(execute: Callable[..., Any], *query: Any) -> Any:
            if waits:
                _wait_at_most(waits.pop())
            return execute(*query)

        with connection.execute_wrapper(before_first_query):
            return self._get_response(request)

    def _seconds_for(self, request: HttpRequest) -> float:
        most: float = settings.LOCK_WAIT_SECONDS
        if self._is_locked():
            return _WAIT_WHILE_LOCKED
        return most if request.method == "POST" or request.path == "/health/" else most / 5

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return fault_page(request, error)


def _wait_at_most(seconds: float) -> None:
    raw, milliseconds = connection.connection, int(seconds * 1000)
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            raw.execute(f"PRAGMA busy_timeout = {milliseconds}").close()
        elif _lock_timeouts.get(raw) != milliseconds:
            raw.execute(f"SET lock_timeout = {milliseconds}").close()
            # A rollback would take the setting back.
            _lock_timeouts[raw] = None if connection.in_atomic_block else milliseconds
