"""All of a player's lists as one zip, and many files as lists."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count

from msgspec.structs import replace

from armybuilder.lists import files, store
from armybuilder.lists.models import ArmyList, Player
from rules.army.confirming import confirm
from rules.army.model import LONGEST_NAME
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.battlescribe.unpack import is_archive
from rules.formats.list_file import Loaded, write_list

MOST_FILES = 2_000
MOST_UNPACKED_BYTES = 100 * 10**6
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)

# A file's name, and what reads it. Reading can fail for that file alone.
File = tuple[str, Callable[[], bytes]]


def write_zip(lists: Iterable[ArmyList]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        taken: set[str] = set()
        for army_list in lists:
            saved, stem = store.newest(army_list), files.file_stem(army_list.name)
            names = (f"{stem}-{n}.json" if n > 1 else f"{stem}.json" for n in count(1))
            taken.add(name := next(name for name in names if name not in taken))
            archive.writestr(name, write_list(saved.army, saved.game))
    return out.getvalue()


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
            return file.read(files.MOST_BYTES + 1)
    except _ZIP_ERRORS:
        raise InputError("It is damaged in the archive.") from None


def files_in(name: str, content: bytes) -> Iterator[File]:
    """The members of an archive, or else the file itself."""
    if not is_archive(content):
        yield name, lambda: content
        return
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


@dataclass(frozen=True)
class Outcome:
    file: str
    # None if the file could not be read.
    army_list: ArmyList | None = None
    is_new: bool = False
    notes: tuple[str, ...] = ()


def _is_same(army_list: ArmyList, loaded: Loaded) -> bool:
    if army_list.release_id != loaded.game.release:
        return False
    # What the player has confirmed since makes it no other list.
    army = replace(confirm(store.newest(army_list).army), serial=loaded.army.serial)
    return write_list(army, loaded.game) == write_list(confirm(loaded.army), loaded.game)


def _take_in(owner: Callable[[], Player], name: str, loaded: Loaded) -> Outcome:
    title, player = store.title(evaluate(loaded.army, loaded.game)), owner()
    namesakes = list(player.lists.filter(deleted=None, name=title))
    if twin := next((other for other in namesakes if _is_same(other, loaded)), None):
        return Outcome(name, twin)
    made = store.create(player, loaded.army, loaded.game, "Imported a file", origin="bundle")
    notes = [warning.message for warning in loaded.warnings]
    if namesakes:
        notes.insert(0, "You have a different list of this name. Both are kept.")
    return Outcome(name, made, is_new=True, notes=tuple(notes))


def lists_in(
    found: Iterable[File], game: str = ""
) -> Iterator[tuple[str, files.Part | InputError]]:
    """Each list of each file, by the file's name, or why that file cannot be opened."""
    room = MOST_UNPACKED_BYTES
    for name, read in found:
        try:
            if room < 0:
                most = MOST_UNPACKED_BYTES // 10**6
                raise InputError(f"The files before it fill the {most} MB allowed in one import.")
            content = read()
            room -= len(content)
            yield from ((name, part) for part in files.lists_in(content, game))
        except InputError as refusal:
            yield name, refusal


def import_one(
    owner: Callable[[], Player], file: str, part: files.Part | InputError, game: str = ""
) -> Outcome:
    """It becomes a list, unless the player has it already. `owner` is asked once needed."""
    if isinstance(part, InputError):
        return Outcome(file, notes=(str(part),))
    name = part.name_in(file)
    try:
        loaded = files.read_content(part.content, game)
        if part.player and not loaded.army.name:
            loaded = loaded._replace(army=replace(loaded.army, name=part.player[:LONGEST_NAME]))
        return _take_in(owner, name, loaded)
    except InputError as refusal:
        return Outcome(name, notes=(str(refusal),))
