"""A site keeps its own secret key, and accepts what was signed with those of a restored backup."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from django.conf import settings

from armybuilder.backup.archive import replacing


def _file() -> Path:
    return Path(settings.HOME) / "restored-keys"


def accept(keys: list[str]) -> None:
    with replacing(_file()) as partial:
        partial.write_bytes(msgspec.json.encode(sorted(set(keys) - {settings.SECRET_KEY})))


def accepted() -> list[str]:
    return msgspec.json.decode(_file().read_bytes(), type=list[str]) if _file().exists() else []


def last_restore() -> datetime | None:
    return datetime.fromtimestamp(_file().stat().st_mtime, UTC) if _file().exists() else None


class AcceptedKeys:
    """SECRET_KEY_FALLBACKS. They are read at each use, since a restore runs in another process."""

    def __iter__(self) -> Iterator[str]:
        return iter(accepted())
