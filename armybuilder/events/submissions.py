"""What an organiser drops in, taken apart into one submission for each list."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from armybuilder.games.list_files import DATA_FILE
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.battlescribe.unpack import MAX_UNPACKED_BYTES, is_archive, read_zip
from rules.formats.encoding import decode_text
from rules.formats.lists import can_hold_many
from rules.formats.splitting import split_lists

_OFFICE_MARKS = ("/[Content_Types].xml", "/META-INF/manifest.xml")
_OFFICE_OPENINGS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_NOT_PLAIN = "This is a PDF or an office document. Copy the text out of it, and paste that."


class Batch(msgspec.Struct):
    text: str
    # Each file's name and content.
    files: list[tuple[str, bytes]]


class Submission(NamedTuple):
    origin: str
    content: bytes = b""
    label: str = ""
    link: str = ""
    # What a text says that its faction is.
    faction: str = ""
    # Why there is nothing to read.
    error: str = ""


def submissions(batch: Batch, game: Game) -> Iterator[Submission]:
    yield from _in_text(batch.text, "Pasted", game)
    room = MAX_UNPACKED_BYTES
    for name, content in batch.files:
        try:
            files = _unpacked(name, content, room)
        except InputError as error:
            yield Submission(name, error=str(error))
            continue
        room -= sum(map(len, files.values()))
        for path, file in files.items():
            yield from _in_file(path, file, game)


def is_link(text: str) -> bool:
    return len(text.strip().splitlines()) == 1 and ("/s/" in text or "://" in text)


def one_file(name: str, content: bytes) -> Submission:
    is_office = content.startswith(_OFFICE_OPENINGS) or any(
        mark[1:].encode() in content for mark in _OFFICE_MARKS
    )
    return Submission(name, error=_NOT_PLAIN) if is_office else Submission(name, content)


def _unpacked(name: str, content: bytes, room: int) -> dict[str, bytes]:
    if not is_archive(content):
        return {name: content}
    files = read_zip(content, name, room, keep_broken=True)
    files = {path: file for path, file in files.items() if not path.endswith(f"/{DATA_FILE}")}
    if not files:
        raise InputError("The archive is empty.")
    offices = [path.removesuffix(m) for path in files for m in _OFFICE_MARKS if path.endswith(m)]
    inside = tuple(f"{office}/" for office in offices)
    files = {path: file for path, file in files.items() if not path.startswith(inside)}
    # An archive with one file, as a .rosz is, goes by its own name.
    folders = [path.rpartition("/")[0] for path in files]
    named = {
        folder if folder.lower().endswith(".rosz") and folders.count(folder) == 1 else path: file
        for folder, (path, file) in zip(folders, files.items(), strict=True)
    }
    return named | dict.fromkeys(offices, _OFFICE_OPENINGS[0])


def _in_file(name: str, content: bytes, game: Game) -> list[Submission]:
    if content.startswith(_OFFICE_OPENINGS):
        return [Submission(name, error=_NOT_PLAIN)]
    if not can_hold_many(content):
        return [Submission(name, content)]
    try:
        found = _in_text(decode_text(content), name, game)
    except InputError as error:
        return [Submission(name, error=str(error))]
    if len(found) > 1:
        return found
    return [found[0]._replace(origin=name) if found else Submission(name, content)]


def _in_text(text: str, name: str, game: Game) -> list[Submission]:
    return [
        Submission(
            f"{name}, line {piece.line}",
            piece.text.encode(errors="replace"),
            piece.label,
            piece.text if piece.is_link else "",
            piece.faction,
        )
        for piece in split_lists(text, lambda: [game], with_links=True)
    ]
