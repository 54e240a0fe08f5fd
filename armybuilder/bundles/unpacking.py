"""The files of an upload. One that cannot be read spoils no other."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial

from armybuilder.games import list_files
from rules.errors import InputError
from rules.formats.battlescribe.unpack import MAX_MEMBERS, is_archive

MAX_UPLOAD_BYTES = 50 * 10**6
MAX_FILES = 2_000
MAX_UNPACKED_BYTES = 100 * 10**6
TOO_MANY_FILES = f"One import can have at most {MAX_FILES:,} files. None was imported."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)

# A file's name, and what reads it. Reading can fail for that file alone.
File = tuple[str, Callable[[], bytes]]


def may_be_data_file(name: str) -> bool:
    """That of an export. A browser may have unpacked it, or numbered its name."""
    return name.lower().endswith((".gz", ".jsonl"))


def _refuse(cause: str) -> bytes:
    raise InputError(cause)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise InputError("It is locked with a password.")
    # Other methods unpack without a bound, whatever size the archive states.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It uses an unusual compression. Make an ordinary zip of it.")
    try:
        with archive.open(member) as file:
            most = MAX_UPLOAD_BYTES if may_be_data_file(member.filename) else list_files.MAX_BYTES
            return file.read(most + 1)
    except _ZIP_ERRORS:
        raise InputError("It is damaged in the archive.") from None


def files_in(name: str, content: bytes) -> Iterator[File]:
    """The members of an archive, or else the file itself."""
    if not is_archive(content):
        yield name, lambda: content
        return
    # Opening an archive reads its whole directory, where each member has this mark.
    if content.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise InputError(TOO_MANY_FILES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _ZIP_ERRORS:
        yield name, partial(_refuse, "The archive is broken or cut off.")
        return
    members = [
        member
        for member in archive.infolist()
        if member.filename
        and not member.is_dir()
        and not any(
            part.startswith((".", "__MACOSX"))
            for part in member.filename.removeprefix("./").split("/")
        )
    ]
    if not members:
        yield name, partial(_refuse, "The archive is empty.")
    for member in members:
        yield member.filename, partial(_unpack, archive, member)
