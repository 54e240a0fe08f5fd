"""The files in a folder or an archive that anyone may have made. Nothing is written to disk."""

import io
import re
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from rules.errors import InputError

MAX_BYTES = 50 * 10**6
MAX_UNPACKED_BYTES = 125 * 10**6
MAX_FILES = 5_000
# In one archive, with its folders and litter.
MAX_MEMBERS = 20_000
MAX_FOLDER_DEPTH = 20
# An archive of .catz files is two deep.
MAX_ARCHIVE_DEPTH = 3

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def read_files(path: Path) -> dict[str, bytes]:
    """Every file at `path` by its relative path, with archives unpacked."""
    heap = _Heap(MAX_UNPACKED_BYTES)
    try:
        if path.is_dir():
            heap.add_folder(path, path.resolve(), ())
        else:
            heap.add_file(path, path.name)
    except OSError as error:
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror}.") from None
    return heap.files


def read_contents(contents: dict[str, bytes]) -> dict[str, bytes]:
    """The same for files that are in memory already."""
    heap = _Heap(MAX_UNPACKED_BYTES)
    for name, content in contents.items():
        heap.count_in(len(content))
        heap.add(name, content, depth=0)
    return heap.files


def is_archive(content: bytes) -> bool:
    return content.startswith(_ZIP)


def read_zip(
    content: bytes, name: str, max_bytes: int, keep_broken: bool = False
) -> dict[str, bytes]:
    """The files in an archive that may unpack to `max_bytes`.

    With `keep_broken`, a broken archive inside it is given as it is, and spoils nothing else.
    """
    heap = _Heap(max_bytes, keep_broken)
    heap.add(name, content, depth=0)
    return heap.files


def _is_litter(name: str) -> bool:
    """Version control, and what macOS leaves behind."""
    return name.startswith(".") or name == "__MACOSX"


def _megabytes(size: int) -> str:
    return f"{size // 10**6} MB"


class _Heap:
    def __init__(self, max_bytes: int, keep_broken: bool = False) -> None:
        self._keep_broken = keep_broken
        self._max_bytes = max_bytes
        self.files: dict[str, bytes] = {}
        self._count = 0
        self._size = 0

    def add_folder(self, folder: Path, root: Path, above: tuple[Path, ...]) -> None:
        real = folder.resolve()
        if real in above:
            raise InputError(f"The link {folder} leads back to a folder that holds it.")
        if len(above) > MAX_FOLDER_DEPTH:
            raise InputError(f"{folder} is more than {MAX_FOLDER_DEPTH} folders deep.")
        for path in sorted(folder.iterdir()):
            if _is_litter(path.name):
                continue
            path.stat()  # fails on a link that dangles or leads to itself
            if not path.resolve().is_relative_to(root):
                raise InputError(f"The link {path} leads out of the folder.")
            if path.is_dir():
                self.count_in(0)
                self.add_folder(path, root, (*above, real))
            elif path.is_file():
                self.add_file(path, "/".join(path.parts[-len(above) - 1 :]))

    def add_file(self, path: Path, name: str) -> None:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{name} is not a file or a folder.")
        if size > MAX_BYTES:
            raise InputError(f"{name} is larger than the {_megabytes(MAX_BYTES)} allowed.")
        self.count_in(size)
        self.add(name, path.read_bytes(), depth=0)

    def count_in(self, size: int) -> None:
        self._count += 1
        self._size += size
        if self._count > MAX_FILES:
            raise InputError(f"There are more than the {MAX_FILES:,} files allowed.")
        if self._size > self._max_bytes:
            allowed = _megabytes(self._max_bytes)
            raise InputError(f"The files unpack to more than the {allowed} allowed.")

    def add(self, name: str, content: bytes, depth: int) -> None:
        if not is_archive(content):
            self.files[name] = content
        elif depth >= MAX_ARCHIVE_DEPTH:
            raise InputError(f"{name} is nested more than {MAX_ARCHIVE_DEPTH} archives deep.")
        # Opening an archive reads its whole directory, where each member has this mark.
        elif content.count(b"PK\x01\x02") > MAX_MEMBERS:
            raise InputError(f"The archive {name} has over the {MAX_MEMBERS:,} members allowed.")
        else:
            try:
                self._add_archive(name, zipfile.ZipFile(io.BytesIO(content)), depth)
            except _ZIP_ERRORS as error:
                if depth and self._keep_broken:
                    self.files[name] = content
                    return
                raise InputError(f"The archive {name} is broken or cut off ({error}).") from None

    def _add_archive(self, name: str, archive: zipfile.ZipFile, depth: int) -> None:
        members = []
        for member in archive.infolist():
            path = PurePosixPath(member.filename.replace("\\", "/"))
            if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:/", str(path)):
                raise InputError(f"{name} holds a path that leaves its folder: {member.filename}")
            if not path.parts or member.is_dir() or any(map(_is_litter, path.parts)):
                continue
            if member.flag_bits & 1:
                raise InputError(f"{name} is locked with a password.")
            # Other methods unpack without a bound, whatever size the archive states.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(f"{name} uses an unusual compression. Make an ordinary zip of it.")
            self.count_in(member.file_size)
            if member.file_size > MAX_BYTES:
                raise InputError(
                    f"{path} unpacks to more than the {_megabytes(MAX_BYTES)} allowed."
                )
            members.append((path, member))
        for path, member in members:
            with archive.open(member) as file:
                content = file.read(member.file_size + 1)
            self.add(f"{name}/{path}", content, depth + 1)
