"""Serving from one process, with waitress."""

import socket
import sys
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import WSGITask

from armybuilder.common.views import ARRIVAL
from rules.formats.battlescribe.unpack import MAX_BYTES

MAX_CONNECTIONS = 1_000
# The database, uploads and static files need descriptors too.
_OTHER_FILES = 300


class _Task(WSGITask):
    def get_environment(self) -> dict[str, Any]:
        """It may have waited for a thread since its last byte came."""
        came = datetime.fromtimestamp(self.channel.last_activity, UTC)
        return {**super().get_environment(), ARRIVAL: came}


class _Channel(HTTPChannel):
    task_class = _Task


class _Server(TcpWSGIServer):
    """At its limit, waitress would stop accepting. A browser opens a closed connection again."""

    channel_class = _Channel

    def handle_accept(self) -> None:
        channels: Any = self.active_channels
        if len(channels) >= self.adj.connection_limit - 5:
            idle = (channel for channel in channels.values() if not channel.requests)
            # One in the middle of a request or an answer goes last.
            oldest = min(
                idle,
                key=lambda c: (c.request is not None or c.total_outbufs_len > 0, c.last_activity),
                default=None,
            )
            if oldest:
                oldest.handle_close()
                # Its descriptor must not be used again while this round's events are handled.
                return
        super().handle_accept()


def _room_for_connections() -> int:
    if sys.platform == "win32":
        return 500  # its select() takes 512
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + _OTHER_FILES
    if 0 <= soft < wanted:
        soft = wanted if hard < 0 else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return max(soft - _OTHER_FILES, soft // 2)
    return MAX_CONNECTIONS


def serve_alone(listener: socket.socket) -> None:
    adjustments = Adjustments(
        threads=settings.SERVER_THREADS,
        connection_limit=_room_for_connections(),
        asyncore_use_poll=True,
        channel_timeout=60,
        max_request_body_size=MAX_BYTES + 10**6,
        clear_untrusted_proxy_headers=not settings.BEHIND_PROXY,
        ident="armybuilder",
    )
    where = (listener.family, listener.type, listener.proto, listener.getsockname())
    application = get_internal_wsgi_application()
    server = _Server(
        application, _sock=listener, adj=adjustments, sockinfo=where, bind_socket=False
    )
    server.run()
