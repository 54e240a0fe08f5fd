"""Serving from several processes, with gunicorn."""

import socket
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from gunicorn.app.base import BaseApplication

from armybuilder.jobs.processes import start_keeper


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, workers: int) -> None:
        # Forked workers must not share the connection that prepared the site.
        connections.close_all()
        keeper = start_keeper()
        self._options: dict[str, Any] = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "threads": settings.SERVER_THREADS,
            # A kept connection stays with its worker, while another may be idle.
            "keepalive": 0,
            "preload_app": True,
            "loglevel": "warning",
            # Whether to believe a proxy is for the settings to say.
            "secure_scheme_headers": {},
            "control_socket_disable": True,
            "post_fork": lambda _arbiter, _worker: keeper.stdin and keeper.stdin.close(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            if name in self.cfg.settings:  # older versions have no control socket
                self.cfg.set(name, value)

    def load(self) -> Any:
        return get_internal_wsgi_application()
