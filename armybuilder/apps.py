from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created
from filelock import FileLock


def _use_write_ahead_log(connection: Any, **_: Any) -> None:
    """Of two that switch a new database over at once, SQLite fails one instead of waiting."""
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "journal.lock"):
            connection.connection.execute("PRAGMA journal_mode=WAL").close()


class SiteConfig(AppConfig):
    name = "armybuilder"

    def ready(self) -> None:
        connection_created.connect(_use_write_ahead_log)
