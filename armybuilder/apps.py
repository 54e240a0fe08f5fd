import logging
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.core.management import call_command
from django.db.backends.signals import connection_created
from filelock import FileLock

from armybuilder.site.logs import HideSecrets


def _use_write_ahead_log(connection: Any, **_: Any) -> None:
    """Of two that switch a new database over at once, SQLite fails one instead of waiting."""
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "journal.lock"):
            connection.connection.execute("PRAGMA journal_mode=WAL").close()


def _clear_expired_sessions(**_: Any) -> None:
    """Signing in makes sessions, so clearing them then needs no timer."""
    call_command("clearsessions")


class SiteConfig(AppConfig):
    name = "armybuilder"

    def ready(self) -> None:
        from armybuilder.backup.keys import AcceptedKeys

        connection_created.connect(_use_write_ahead_log)
        settings.SECRET_KEY_FALLBACKS = AcceptedKeys()
        # gunicorn has handlers of its own.
        logging.getLogger("gunicorn.error").addFilter(HideSecrets())
        user_logged_in.connect(_clear_expired_sessions)
