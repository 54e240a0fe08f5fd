"""A site keeps its own secret key, and accepts what was signed with those of a restored backup.

The file that holds them is also how running workers learn of a restore.
"""

from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import transaction

from armybuilder.backup.archive import replacing


def _file() -> Path:
    return Path(settings.HOME) / "restored-keys"


def accept(keys: list[str]) -> None:
    with replacing(_file()) as partial:
        partial.write_bytes(msgspec.json.encode(sorted(set(keys) - {settings.SECRET_KEY})))
    # A worker can fill its caches again before the restore commits.
    transaction.on_commit(_file().touch)


def accepted() -> list[str]:
    return msgspec.json.decode(_file().read_bytes(), type=list[str]) if _file().exists() else []


def last_restore() -> datetime | None:
    return datetime.fromtimestamp(_file().stat().st_mtime, UTC) if _file().exists() else None


def notice_restore(**_: Any) -> None:
    """Runs before each request, as a restore happens in another process."""
    try:
        changed = _file().stat().st_mtime_ns
    except FileNotFoundError:
        changed = None
    _catch_up(changed)


@lru_cache(1)
def _catch_up(changed: int | None) -> None:
    settings.SECRET_KEY_FALLBACKS = accepted()
    ContentType.objects.clear_cache()
    # Kept pages go by the number of a version, and a restore lets those be used again.
    cache.clear()
