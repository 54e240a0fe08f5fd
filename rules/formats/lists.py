"""Lists in every format. A file is judged by its content, and never by its name."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.catalogue.game import Game
from rules.editing.battle_size import with_battle_size
from rules.errors import InputError
from rules.formats.battlescribe.documents import is_data_file
from rules.formats.battlescribe.roster import game_for, load_roster
from rules.formats.battlescribe.roster_file import is_json_roster, json_roster, parse_roster
from rules.formats.battlescribe.roster_writer import write_roster, write_zipped_roster
from rules.formats.battlescribe.unpack import is_archive, read_zip
from rules.formats.battlescribe.xml import root_tag
from rules.formats.encoding import decode_text, opening
from rules.formats.list_file import Loaded, write_list
from rules.formats.list_file.reader import FindGame, load_spec
from rules.formats.list_file.schema import MAX_BYTES, parse_json, read_spec
from rules.formats.splitting import Piece, expect_one_list, split_lists
from rules.formats.text import read_text
from rules.formats.text.write import write_text
from rules.tree.report import Report
from rules.words import listing

_GAME_DATA = ("gameSystem", "catalogue", "dataIndex")
_IS_GAME_DATA = "This is game data, and not a list. Add it with: armybuilder import-data PATH"
_IS_NO_LIST = "The file is not a list: it is neither text, JSON nor a roster."
# A text list can open with a bracket too, as in "[Event] Round 1".
_JSON = re.compile(
    r"""\{\s*(?:["'“}/#]|\w+\s*:|\Z)|\[[\s\d,]*(?:["\[{]|\]?\s*\Z)"""
    r"""|.*?["“](?:game|detachments|roster)["”]\s*:""",
    re.DOTALL,
)
_TITLE = re.compile(r"""(?:(?![{<\["])[^\n]*\n\s*+){1,5}?(?=\{\s*"\w+"\s*:|<\?xml |<roster\s)""")


class Export(NamedTuple):
    label: str
    content_type: str


# By file ending.
EXPORTS = {
    "json": Export("Army Builder", "application/json"),
    "ros": Export("BattleScribe, not zipped", "application/xml"),
    "rosz": Export("BattleScribe and New Recruit", "application/zip"),
    "txt": Export("Text", "text/plain; charset=utf-8"),
}


def _untitled(content: bytes) -> bytes:
    """JSON or a roster without the title, or a chat's code fence, that it was pasted under."""
    title = _TITLE.match(opening(content))
    if not title:
        return content
    text = decode_text(content).lstrip()[title.end() :]
    return text.rstrip().removesuffix("```").encode(errors="replace")


def _is_game_data(content: bytes) -> bool:
    return root_tag(content) in _GAME_DATA or is_data_file(content)


def _kind(content: bytes) -> str:
    if is_archive(content):
        return "zip"
    start = opening(content)
    if start.startswith(("<?xml", "<!")) or root_tag(content) in ("roster", "html", *_GAME_DATA):
        return "xml"
    if not start or "\0" in start or len(content) > MAX_BYTES:
        return "neither"
    return "json" if _JSON.match(start) else "text"


def is_text(content: bytes) -> bool:
    """Whether this would be read as a pasted list, whose matches are worth a review."""
    return _kind(content) == "text" and not _TITLE.match(opening(content))


def can_hold_many(content: bytes) -> bool:
    """Text can, and so can a list file or a roster that goes on with other lists."""
    kind = _kind(content)
    if kind == "json":
        return not opening(content).startswith("[") and not is_data_file(content)
    if kind == "neither":
        # A stray null character should cost only the list that it is in.
        start = opening(content)
        return len(content) <= MAX_BYTES and start.count("\0") < len(start) / 100
    return kind == "text" or (kind == "xml" and root_tag(content) == "roster")


def several_lists(content: bytes, games: Callable[[], Sequence[Game]]) -> list[Piece]:
    """Each list of a file that holds several. Nothing for any other file."""
    if is_archive(content):
        content = _unzipped(content)
    if not can_hold_many(content):
        return []
    pieces = split_lists(decode_text(content), games)
    return pieces if sum(piece.is_list for piece in pieces) > 1 else []


def read_any(
    content: bytes, find_game: FindGame, installed: Callable[[], Sequence[Game]], game: str = ""
) -> Loaded:
    """`game` overrides the game that the file names, or that fits it best."""
    loaded = _read(content, find_game, installed, game)
    return loaded._replace(army=with_battle_size(loaded.army, loaded.game))


def _read(
    content: bytes, find_game: FindGame, installed: Callable[[], Sequence[Game]], game: str
) -> Loaded:
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is over {MAX_BYTES // 10**6} MB, which no list is.")
    if is_archive(content):
        content = _unzipped(content)
    games = (lambda: [find_game(game, "")]) if game else installed
    if can_hold_many(content):
        expect_one_list(decode_text(content), games)
    content = _untitled(content)
    if _is_game_data(content):
        raise InputError(_IS_GAME_DATA)
    kind = _kind(content)
    if kind == "xml":
        if root_tag(content) == "html":
            raise InputError("This is a web page. Save the list as .rosz, or copy its text.")
        roster = parse_roster(content)
    elif kind == "json":
        data = parse_json(content)
        if not is_json_roster(data):
            return load_spec(read_spec(data), lambda *named: _named_game(find_game, game, *named))
        roster = json_roster(data)
    else:
        return _read_text(content, games)
    return load_roster(roster, find_game(game, "") if game else game_for(roster, installed()))


def _named_game(find_game: FindGame, chosen: str, named: str = "", release: str = "") -> Game:
    if not (chosen or named):
        raise InputError('The list names no game. Add one, as in "game": "chaos", or use --game.')
    return find_game(chosen or named, release)


def _read_text(content: bytes, games: Callable[[], Sequence[Game]]) -> Loaded:
    try:
        text = decode_text(content)
    except InputError:
        raise InputError(_IS_NO_LIST) from None
    if not text.strip():
        raise InputError("The file is empty.")
    if "\0" in text:
        raise InputError(_IS_NO_LIST)
    review = read_text(text, games())
    return Loaded(review.army, review.game, list(review.warnings))


def _unzipped(content: bytes) -> bytes:
    """The one list in an archive. A roster goes before JSON, and JSON before text."""
    files = read_zip(content, "file", MAX_BYTES)
    lists = {path: file for path, file in files.items() if root_tag(file) == "roster"}
    if not lists and any(map(_is_game_data, files.values())):
        raise InputError(_IS_GAME_DATA)
    lists = lists or {path: file for path, file in files.items() if _kind(file) == "json"} or files
    if not lists:
        raise InputError("The archive is empty.")
    if len(lists) > 1:
        names = listing(path.rpartition("/")[2][:60] for path in lists)
        raise InputError(f"The archive must hold one list, and it holds {names}.")
    return next(iter(lists.values()))


def export(report: Report, ending: str, style: str = "full") -> bytes:
    """The list in the format of a file ending. `style` is for text."""
    if ending == "json":
        return write_list(report.army, report.game).encode()
    if ending == "ros":
        return write_roster(report)
    if ending == "rosz":
        return write_zipped_roster(report)
    if ending == "txt":
        return write_text(report, style).encode()
    endings = listing((f".{known}" for known in EXPORTS), "or")
    raise InputError(f"No format has the ending “.{ending[:20]}”. Use {endings}.")
