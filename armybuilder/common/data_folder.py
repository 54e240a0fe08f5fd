"""The folder that holds a site's database and secrets."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def open_home(folder: str) -> Path:
    """This folder, or else the user's data folder. It is made if need be."""
    home = Path(folder).expanduser() if folder else user_data_path("armybuilder", appauthor=False)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(home, error) from None
    return home.resolve()


def kept_secret(path: Path) -> str:
    """The secret in this file, which the first caller generates."""
    try:
        with FileLock(path.with_name("secrets.lock")):
            if not path.exists() or not path.read_text().strip():
                descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
                with open(descriptor, "w") as file:
                    file.write(secrets.token_urlsafe(39))
            return path.read_text().strip()
    except OSError as error:
        raise _unusable(path.parent, error) from None


def _unusable(home: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {home}: {error.strerror}. Set ARMYBUILDER_HOME to another folder."
    )
