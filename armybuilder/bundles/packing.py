"""An export as zips, each small enough for Import many."""

import gzip
import hashlib
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from itertools import count
from typing import IO

import msgspec

from armybuilder.bundles import collecting, records
from armybuilder.games.list_files import DATA_FILE
from armybuilder.lists.models import Player

# A part ends with the line that takes it past one of these.
PART_BYTES = 40 * 10**6
PART_UNPACKED_BYTES = 500 * 10**6

Report = Callable[[str, int, int], None]
_Piece = tuple[str, bytes] | records.Record


def zips(player: Player, report: Report) -> Iterator[tuple[IO[bytes], bool]]:
    """Each part in a temporary file, and whether more follow."""
    packer = _Packer(_pieces(player, report))
    for number in count(1):
        with tempfile.TemporaryFile() as file:
            more = packer.fill(file, number)
            file.seek(0)
            yield file, more
        if not more:
            return


def _pieces(player: Player, report: Report) -> Iterator[_Piece]:
    live = player.lists.filter(deleted=None).count()
    done, total = 0, live + player.lists.count() + player.events.count() + 1
    for done, file in enumerate(collecting.files_of_lists(player), 1):
        report("Writing the list files", done, total)
        if file:
            yield file
    for record in collecting.all_records(player):
        done += isinstance(record, records.List | records.Event)
        report("Packing the histories, games and events", max(done, 1), total)
        yield record


class _Packer:
    def __init__(self, pieces: Iterator[_Piece]) -> None:
        self._pieces = pieces
        self._next = next(pieces, None)
        self._parent: records.Record | None = None

    def _until_full(self, file: IO[bytes]) -> Iterator[_Piece]:
        while self._next is not None:
            yield self._next
            self._next = next(self._pieces, None)
            if file.tell() > PART_BYTES or self._unpacked > PART_UNPACKED_BYTES:
                return

    def _write(self, data: gzip.GzipFile, line: records.AnyRecord) -> None:
        self._unpacked += data.write(msgspec.json.encode(line) + b"\n")

    def fill(self, file: IO[bytes], number: int) -> bool:
        """Whether anything is left for another part."""
        self._unpacked = 0
        head = records.Head(format=records.FORMAT, part=number, list_files=[])
        pieces = self._until_full(file)
        with zipfile.ZipFile(file, "w") as archive:
            while isinstance(piece := next(pieces, None), tuple):
                name, content = piece
                archive.writestr(name, content, zipfile.ZIP_DEFLATED)
                head.list_files.append(hashlib.sha256(content).hexdigest())
                self._unpacked += len(content)
            with (
                archive.open(DATA_FILE, "w") as member,
                gzip.GzipFile("", "wb", 6, member) as data,
            ):
                self._write(data, head)
                # So that each part loads without the others.
                if self._parent and isinstance(piece, records.Version | records.Entry):
                    self._write(data, self._parent)
                while piece is not None:
                    assert not isinstance(piece, tuple)
                    self._write(data, piece)
                    if isinstance(piece, records.List | records.Event):
                        self._parent = piece
                    piece = next(pieces, None)
                self._write(data, records.End(more=self._next is not None))
        return self._next is not None
