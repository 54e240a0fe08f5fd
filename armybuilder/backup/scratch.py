"""Folders for work in progress, which a later command removes if their process was killed.

Each has a note in the data folder that says where it is, and a lock that ends with its process.
"""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

_FOLDERS = ".unfinished-*/"
# A folder with no note may be another site's or an older version's, so only its age can tell.
_ABANDONED_SECONDS = 24 * 3600


def _note(name: str) -> Path:
    return Path(settings.HOME) / f"{name}.note"


def _lock(note: Path) -> FileLock:
    return FileLock(note.with_suffix(".lock"), blocking=False)


def _all_notes_lock() -> FileLock:
    return FileLock(settings.HOME / "scratch.lock")


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder in `parent` that only its owner can read."""
    _remove_abandoned(parent.glob(_FOLDERS))
    folder = parent.resolve() / f".unfinished-{secrets.token_hex(8)}"
    note = _note(folder.name)
    with ExitStack() as stack:
        stack.callback(_remove, folder)
        # A site whose own disk is full must still be able to back up to another.
        with suppress(OSError), _all_notes_lock():
            note.touch()
            stack.enter_context(_lock(note))
            note.write_bytes(os.fsencode(folder))
        folder.mkdir(0o700)
        yield folder


def clear_leftovers() -> None:
    for note in settings.HOME.glob(".unfinished-*.note"):
        # A lock that is held raises an OSError too.
        with suppress(OSError), _all_notes_lock():
            with _lock(note):
                parent = Path(os.fsdecode(note.read_bytes())).parent
            _remove(parent / note.stem)
    _remove_abandoned(settings.HOME.glob("restoring-????????"))
    for parent in (settings.HOME, settings.HOME / "backups"):
        _remove_abandoned(parent.glob(_FOLDERS))


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        if not folder.exists():
            _note(folder.name).with_suffix(".lock").unlink(missing_ok=True)
            _note(folder.name).unlink()


def _remove_abandoned(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            if not _note(folder.name).exists():
                touched = max(path.lstat().st_mtime for path in (folder, *folder.rglob("*")))
                if time.time() - touched > _ABANDONED_SECONDS:
                    _remove(folder)
