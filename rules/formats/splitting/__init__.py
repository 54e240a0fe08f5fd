"""A text that may hold many lists, cut into one piece for each."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

from rules.caching import cached_property
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.splitting.documents import documents
from rules.formats.splitting.lines import (
    NAMING_FACTION,
    PLAYER,
    ClassifiedLine,
    Kind,
    read_line,
    settle,
)
from rules.formats.splitting.links import has_link, links_on
from rules.formats.splitting.names import Names
from rules.formats.splitting.starts import starts
from rules.formats.text.parse.lines import clean_lines
from rules.numbers import pretty

MAX_LINES, MAX_PIECES = 300_000, 2_000
_MAX_OPENING_LINES, _MAX_OPENING_PIECES = 2_000, 20
_MAX_LINE_LENGTH = 2_000
_MAX_TITLE_LINES = 4
# In our own style, such a line can name an ally's faction, or hold any words as a note.
_OWN_DETAIL = re.compile(r"\s|(?!Player)[A-Z][\w ]{1,24}: ")

# Asked only once there is text, which a list file alone has none of.
Games = Callable[[], Sequence[Game]]


class Piece(NamedTuple):
    # The number of its first line.
    line: int
    text: str
    # The player, where a line or the words beside a link name one.
    label: str = ""
    is_link: bool = False
    # The line that names its faction.
    faction: str = ""
    # Whether it is surely a list: a whole list file or roster, or more than a stray unit.
    is_list: bool = False


class SeveralListsError(InputError):
    def __init__(self, line: int) -> None:
        super().__init__(
            f"This holds several lists, and one is expected here. The second begins at line "
            f"{line}. Give one at a time, or use Import many, an event or "
            "“armybuilder check”, which take many."
        )
        self.line = line


def split_lists(text: str, games: Games, with_links: bool = False) -> list[Piece]:
    """List files, rosters and text lists. `with_links` makes a piece of each link too."""
    splitter = _Splitter(games, with_links, MAX_LINES)
    pieces = list(islice(splitter.pieces(text), MAX_PIECES + 1))
    if splitter.room < 0 or len(pieces) > MAX_PIECES:
        raise InputError(
            f"A text can hold at most {pretty(MAX_PIECES)} lists, in {pretty(MAX_LINES)} lines."
        )
    return pieces


def expect_one_list(text: str, games: Games) -> None:
    """Refuses a text of several. Its opening is enough to tell."""
    pieces = islice(_Splitter(games, False, _MAX_OPENING_LINES).pieces(text), _MAX_OPENING_PIECES)
    if others := [piece for piece in pieces if piece.is_list][1:]:
        raise SeveralListsError(others[0].line)


class _Splitter:
    def __init__(self, games: Games, with_links: bool, room: int) -> None:
        self._games, self._with_links = games, with_links
        # How many more lines of text it reads.
        self.room = room
        # The line above a link or a document, which is taken for its player.
        self._leftover = ""

    @cached_property
    def _names(self) -> Names:
        return Names(self._games())

    def pieces(self, text: str) -> Iterator[Piece]:
        text = re.sub(r"\r\n?|[\f\x85\u2028\u2029]", "\n", text.removeprefix("\ufeff"))
        at, number = 0, 1
        for start, end, is_whole in chain(documents(text), [(len(text), len(text), False)]):
            yield from self._split(text[at:start], number, before_document=start < end)
            if self.room < 0:
                return
            number += text.count("\n", at, start)
            if start < end:
                yield Piece(number, text[start:end], self._leftover, is_list=is_whole)
            at, number = end, number + text.count("\n", start, end)

    def _split(self, text: str, first: int, before_document: bool) -> list[Piece]:
        pieces: list[Piece] = []
        lines: list[ClassifiedLine] = []
        raw = dict(enumerate(text.split("\n", self.room + 1)[: self.room + 1], first))
        self.room -= len(raw)
        for line in self._read(raw):
            said = raw[line.number][:_MAX_LINE_LENGTH]
            if self._with_links and (links := links_on(line, said, bool(lines))):
                pieces += self._lists(lines, raw, before_other=True)
                pieces += (Piece(line.number, url, n or self._leftover, True) for url, n in links)
                lines = []
                continue
            if line.kind in (Kind.OTHER, Kind.HEADING) and has_link(said):
                line.kind = Kind.REMARK
            lines.append(line)
        return pieces + self._lists(lines, raw, before_document)

    def _read(self, raw: dict[int, str]) -> Iterator[ClassifiedLine]:
        after_blank, is_own = True, False
        for number, said in raw.items():
            cleaned = clean_lines(said[:_MAX_LINE_LENGTH]) if said else []
            if cleaned:
                line = read_line(cleaned[0], number, after_blank, self._names)
                if is_own and line.kind is not Kind.OWN_HEADER and _OWN_DETAIL.match(said):
                    line.kind, line.factions = Kind.REMARK, 0
                elif line.kind in (Kind.OWN_HEADER, Kind.FACTION, Kind.PLAYER, Kind.RULER):
                    is_own = line.kind is Kind.OWN_HEADER
                yield line
            after_blank = not cleaned

    def _lists(
        self, lines: list[ClassifiedLine], raw: dict[int, str], before_other: bool
    ) -> list[Piece]:
        self._leftover = ""
        if before_other and _ends_in_label(lines):
            self._leftover = _player(lines[-1]) or lines[-1].text.strip("#:-= ")
            lines = lines[:-1]
        words = [line for line in lines if line.kind is not Kind.RULER]
        is_title = all(line.kind in (Kind.OTHER, Kind.FIELD) for line in words)
        if not words or (before_other and is_title and len(words) <= _MAX_TITLE_LINES):
            return []
        settle(lines)
        return [
            _piece(_without_rulers(lines[start:end]), raw)
            for start, end in pairwise((*starts(lines), len(lines)))
        ]


def _without_rulers(lines: list[ClassifiedLine]) -> list[ClassifiedLine]:
    """Those between lists, that is. One that opens a header's box stays."""
    words = [index for index, line in enumerate(lines) if line.kind is not Kind.RULER]
    first = words[0]
    if first and not lines[first].after_blank:
        edge = lines[first - 1]
        is_closed = edge.text[0] == "=" and edge.text in (n.text for n in lines[first : first + 5])
        first -= edge.is_fence or is_closed
    return lines[first : words[-1] + 1]


def _piece(lines: list[ClassifiedLine], raw: dict[int, str]) -> Piece:
    head = list(takewhile(lambda line: line.kind is not Kind.UNIT, lines))
    player = next((line for line in head if line.kind is Kind.PLAYER), None)
    if not player and lines[0].banner and any(n.kind in NAMING_FACTION for n in head):
        player = lines[0]
    # Outside a header's box, the line would be taken for the list's name.
    is_boxed = player and any(n.is_fence and n.number < player.number for n in head)
    left_out = player.number if player and not is_boxed else None
    numbers = range(lines[0].number, lines[-1].number + 1)
    faction = next((line.text for line in lines if line.kind in NAMING_FACTION), "")
    units = sum(line.kind is Kind.UNIT for line in lines)
    return Piece(
        lines[0].number,
        "\n".join(raw[number] for number in numbers if number != left_out),
        _player(player) if player else "",
        faction=faction,
        is_list=units + bool(units and (player or faction)) > 1,
    )


def _ends_in_label(lines: list[ClassifiedLine]) -> bool:
    """Whether the last line is about what follows, and no part of the list above it."""
    if not lines or (last := lines[-1]).kind not in (Kind.OTHER, Kind.FIELD, Kind.PLAYER):
        return False
    is_apart = last.after_blank or len(lines) == 1 or lines[-2].kind in (Kind.TOTAL, Kind.FOOTER)
    return is_apart or last.kind is Kind.PLAYER


def _player(line: ClassifiedLine) -> str:
    return found[1] if (found := PLAYER.fullmatch(line.text)) else line.banner
