"""The file of an export that holds the game as it was last imported, which tells what was edited.

It is whole rather than a difference, so it stays true when the export is edited by hand.
"""

import gzip
import io
import zlib

import msgspec

from armybuilder.games.updates import Snapshot
from rules.catalogue.game import GameData
from rules.catalogue.packs import Pack
from rules.catalogue.release import SCHEMA, to_plain
from rules.errors import InputError
from rules.formats.battlescribe.unpack import MAX_UNPACKED_BYTES

BASE_FILE = "base.json.gz"


class _Version(msgspec.Struct):
    schema: int


class _Base(_Version):
    data: GameData
    attached: Pack = Pack()


def write_base(snapshot: Snapshot) -> bytes:
    content = msgspec.json.encode(to_plain(_Base(SCHEMA, *snapshot)))
    return gzip.compress(content, compresslevel=6, mtime=0)


def read_base(packed: bytes) -> Snapshot:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MAX_UNPACKED_BYTES + 1)
        if len(content) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
        if rb"\u0000" in content.replace(rb"\\", b""):
            raise ValueError("it holds a NUL")
        if msgspec.json.decode(content, type=_Version).schema > SCHEMA:
            raise ValueError("it is from a newer Army Builder")
        base = msgspec.json.decode(content, type=_Base)
    except (
        OSError,
        EOFError,
        ValueError,
        RecursionError,
        zlib.error,
        msgspec.DecodeError,
    ) as error:
        raise InputError(f"{BASE_FILE} cannot be read ({error}). Export the game again.") from None
    return Snapshot(base.data, base.attached)
