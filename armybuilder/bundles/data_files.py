"""Reading an export's data file, a line at a time."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec

from armybuilder.bundles import records
from rules.errors import InputError

# Of all the exports in one import, with their list files.
MAX_BYTES = 2_000 * 10**6
_MAX_LINE_BYTES = 64 * 10**6
_DAMAGED = "This export is damaged or cut off. Download it again, and send it unchanged."
_decode = msgspec.json.Decoder(records.AnyRecord).decode


class Budget:
    def __init__(self) -> None:
        self._left = MAX_BYTES

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise InputError(
                f"One import can unpack at most {MAX_BYTES // 10**6:,} MB of exports. "
                "Send one part at a time."
            )


class DataFile(NamedTuple):
    name: str
    read: Callable[[], bytes]
    head: records.Head
    end: records.End
    size: int

    def lines(self) -> Iterator[records.AnyRecord]:
        return (_decode(line) for line in _lines(self.read()) if line.strip())


def _lines(content: bytes) -> Iterator[bytes]:
    raw = io.BytesIO(content)
    file = gzip.GzipFile(fileobj=raw) if content.startswith(b"\x1f\x8b") else raw
    for line in iter(partial(file.readline, _MAX_LINE_BYTES), b""):
        yield line.removeprefix(codecs.BOM_UTF8)


def checked(
    name: str, read: Callable[[], bytes], budget: Budget, report: Callable[[], None]
) -> DataFile | None:
    """Reads to the end, so that nothing is taken from a damaged one. None for another file."""
    budget.spend(0)
    content = read()
    budget.spend(len(content))
    lines, size, last = _lines(content), 1, None
    try:
        budget.spend(len(first := next(lines, b"")))
        if not (head := _head(first)):
            return None
        for line in lines:
            # Reading a line costs more than its bytes.
            budget.spend(len(line) + 200)
            report()
            if line.strip():
                if isinstance(last, records.End):
                    raise InputError(_DAMAGED)
                last, size = _decode(line), size + 1
    except (OSError, EOFError, zlib.error, ValueError, RecursionError):
        raise InputError(_DAMAGED) from None
    if not isinstance(last, records.End):
        raise InputError(_DAMAGED)
    return DataFile(name, read, head, last, size)


def _head(line: bytes) -> records.Head | None:
    if b'"army-builder-export"' not in line[:100]:
        return None
    head = msgspec.json.decode(line, type=records.Head)
    if head.format > records.FORMAT:
        raise InputError("This export was made by a newer Army Builder. Upgrade to load it.")
    return head
