"""What all of our commands have in common."""

import argparse
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from armybuilder.backup.saving import copy_sqlite, safety_path
from armybuilder.backup.scratch import clear_leftovers
from armybuilder.games.incoming_games import SlugNeededError
from armybuilder.games.starters import install_starters
from rules.errors import InputError


def prepare_site() -> None:
    """Brings the database and the starter games up to date. Prints nothing."""
    clear_leftovers()
    with FileLock(settings.HOME / "prepare.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                copy_sqlite(connection.connection, safety_path("migration", ".sqlite3"))
            call_command("migrate", verbosity=0, interactive=False)
        install_starters()


class SiteCommand(BaseCommand):
    """Prepares the site before `handle`, and turns an InputError into one line and exit 2."""

    requires_system_checks = []

    def add_base_argument(self, parser: CommandParser, *args: Any, **kwargs: Any) -> None:
        """Django's own options still work, but stay out of --help."""
        kwargs["help"] = argparse.SUPPRESS
        parser.add_argument(*args, **kwargs)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            prepare_site()
            return super().execute(*args, **options)
        except SlugNeededError as error:
            message = f"{error} Name it with --as SLUG."
        except InputError as error:
            message = str(error)
        except DatabaseError as error:
            message = f"The database {connection.settings_dict['NAME']} cannot be used: {error}"
        self.stderr.write(" ".join(message.splitlines()))
        raise SystemExit(2)
