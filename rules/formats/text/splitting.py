"""A text that holds many lists, cut into one piece for each.

Blank lines say little, since most styles have them inside a list. Once a list has units, the next
begins at a faction's name or a style's header, or after a total or an app's small print.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rules.catalogue.game import Game
from rules.formats.house_lines import HouseLines
from rules.formats.text.match.factions import naming
from rules.formats.text.parse.lines import LONGEST_LINE, clean_lines
from rules.formats.text.parse.outline import is_small_print, stated_price, stated_total
from rules.numbers import Number

_LINK = re.compile(r"(?:https?://|(?<![\w.:-])[\w.:-]+(?=/s/))[^\s<>\"]+", re.IGNORECASE)
_DOCUMENT = re.compile(r"^[ \t]*(?=\{\s*\"|<\?xml |<roster\s)", re.MULTILINE)
_OWN_HEADER = "army builder list:"
# In our own style, such a line can name an ally's faction, or hold any words as a note.
_OWN_DETAIL = re.compile(r"\s|[A-Z][\w ]{1,24}: ")
_LABELLED = re.compile(r"[+ ]*(?:faction(?: keyword| used)?s?|army):", re.IGNORECASE)
_PLAYER = re.compile(r"[+# ]*(?:player(?: name)?|name) ?: ?(.+)", re.IGNORECASE)
_ALLIES = re.compile(r"\ball(?:y|ies|ied)\b", re.IGNORECASE)
_RULER = re.compile(r"[-=_*~#—– ]+")
_COUNTED = re.compile(r"\d+ ?[x×]? \w")
_LONGEST_TITLE = 200
_MOST_TITLE_LINES = 4


class Piece(NamedTuple):
    # The number of its first line.
    line: int
    text: str
    # The player, where a line or the words beside a link name one.
    label: str = ""
    is_link: bool = False
    # The line that names its faction.
    faction: str = ""


class _Kind(Enum):
    FACTION = auto()
    UNIT = auto()
    # A total or small print.
    ENDING = auto()
    # A house rule, a heading or the like, which is never a title.
    DETAIL = auto()
    OTHER = auto()


class _Line(NamedTuple):
    number: int
    text: str
    kind: _Kind
    after_blank: bool


def split_lists(text: str, game: Game, limit: Number) -> list[Piece]:
    """Links, list files, rosters and text lists. `limit` tells an army's price from a unit's."""
    text = re.sub(r"\r\n?|[\f\x85\u2028\u2029]", "\n", text.removeprefix("\ufeff"))
    splitter, pieces, at, number = _Splitter(game, limit), [], 0, 1
    for start, end in (*_documents(text), (len(text), len(text))):
        pieces += splitter.split(text[at:start], number, before_document=start < end)
        number += text.count("\n", at, start)
        if start < end:
            pieces.append(Piece(number, text[start:end], splitter.leftover))
        at, number = end, number + text.count("\n", start, end)
    return pieces


def _documents(text: str) -> Iterator[tuple[int, int]]:
    """Where JSON and XML begin and end. One that is broken ends at a blank line."""
    end = 0
    while found := _DOCUMENT.search(text, end):
        start = found.end()
        end = text.find("\n\n", start) % (len(text) + 1)
        if text[start] == "{":
            with suppress(ValueError, RecursionError):
                end = json.JSONDecoder().raw_decode(text, start)[1]
        elif (closing := text.find("</roster>", start)) >= 0:
            end = closing + len("</roster>")
        yield start, end


class _Splitter:
    def __init__(self, game: Game, limit: Number) -> None:
        self._limit = limit
        self._names_faction = cache(lambda text: any(naming(text, h) for h in game.factions))
        # The line above a link or a document, which is taken for its player.
        self.leftover = ""

    def split(self, text: str, first: int, before_document: bool) -> list[Piece]:
        pieces: list[Piece] = []
        lines: list[_Line] = []
        raw, blank, is_own = dict(enumerate(text.split("\n"), first)), True, False
        for number, said in raw.items():
            cleaned = clean_lines(said[: LONGEST_LINE + 1])
            if cleaned and (links := _links(cleaned[0].text, said, lines)):
                pieces += self._lists(lines, raw, before_other=True)
                beside = _LINK.sub("", cleaned[0].text).strip(' \t:,;.|-–—<>()[]"')
                pieces += (Piece(number, link, beside or self.leftover, True) for link in links)
                lines = []
            elif cleaned:
                kind = self._kind(cleaned[0].text, cleaned[0].bulleted)
                is_own = is_own and (kind is not _Kind.FACTION or said.startswith("Faction:"))
                if is_own and _OWN_DETAIL.match(said) and not _PLAYER.match(said):
                    kind = _Kind.UNIT if kind is _Kind.UNIT else _Kind.DETAIL
                is_own = is_own or cleaned[0].text.casefold().startswith(_OWN_HEADER)
                lines.append(_Line(number, cleaned[0].text, kind, blank))
            blank = not cleaned
        return pieces + self._lists(lines, raw, before_document)

    def _kind(self, text: str, bulleted: bool) -> _Kind:
        if HouseLines().take(text):
            return _Kind.DETAIL
        if text.casefold().startswith(_OWN_HEADER):
            return _Kind.FACTION
        total = stated_total(text.strip("+ "))
        if is_small_print(text) or (total is not None and total * 2 > self._limit):
            return _Kind.ENDING if any(map(str.isalnum, text)) else _Kind.OTHER
        price = stated_price(text)
        is_army = price is not None and price * 2 > self._limit and not text[0].isdigit()
        if bulleted or _COUNTED.match(text) or (price is not None and not is_army):
            return _Kind.UNIT
        if re.fullmatch(r"== [^=]+|\[[^]]+\]", text):
            return _Kind.DETAIL
        if len(text) > _LONGEST_TITLE or _ALLIES.search(text):
            return _Kind.OTHER
        names = (re.split(r"[(\[]", name)[0].strip("#+ ") for name in text.split(" · ")[:2])
        is_faction = _LABELLED.match(text) or any(map(self._names_faction, names))
        return _Kind.FACTION if is_faction else _Kind.OTHER

    def _lists(self, lines: list[_Line], raw: dict[int, str], before_other: bool) -> list[Piece]:
        self.leftover = ""
        if before_other and _ends_in_label(lines):
            self.leftover = _player(lines[-1:]) or lines[-1].text.strip("#:-= ")
            lines = lines[:-1]
        if (
            before_other
            and all(line.kind is _Kind.OTHER for line in lines)
            and len(lines) <= _MOST_TITLE_LINES
        ):
            return []
        pieces = []
        for start, end in pairwise((*_starts(lines), len(lines))):
            own = lines[start:end]
            player = next((line for line in own[:12] if _PLAYER.fullmatch(line.text)), None)
            numbers = range(own[0].number, own[-1].number + 1)
            text = "\n".join(raw[n] for n in numbers if not player or n != player.number)
            faction = next((line.text for line in own if line.kind is _Kind.FACTION), "")
            pieces.append(Piece(own[0].number, text, _player(own[:12]), faction=faction))
        return pieces


def _ends_in_label(lines: list[_Line]) -> bool:
    """Whether the last line is about what follows, and no part of the list above it."""
    if not lines or (last := lines[-1]).kind is not _Kind.OTHER:
        return False
    is_apart = last.after_blank or len(lines) == 1 or lines[-2].kind is _Kind.ENDING
    has_figure = stated_price(last.text) is not None or stated_total(last.text) is not None
    return bool(_PLAYER.fullmatch(last.text)) or (is_apart and not has_figure)


def _links(text: str, raw: str, above: list[_Line]) -> list[str]:
    """The links on a line, but for those of an app's small print, and of a list's notes."""
    if len(raw) > LONGEST_LINE or is_small_print(text) or re.match(r"\s*notes?:", text, re.I):
        return []
    links = [link.partition("](")[0] for link in _LINK.findall(raw)]
    is_inside = bool(above) and above[-1].kind is not _Kind.ENDING and raw.startswith("  ")
    return list(dict.fromkeys(link for link in links if "/s/" in link or not is_inside))


def _player(lines: Sequence[_Line]) -> str:
    return next((found[1] for line in lines if (found := _PLAYER.fullmatch(line.text))), "")


def _starts(lines: list[_Line]) -> Iterator[int]:
    """The index of each list's first line."""
    # `ended` is the index after a list's total, once that has come.
    has_units, ended = False, 0
    if lines:
        yield 0
    for index, line in enumerate(lines):
        if line.kind is _Kind.FACTION:
            is_ally = not (ended or line.after_blank) and _ALLIES.search(lines[index - 1].text)
            if has_units and not is_ally:
                yield ended or _title_start(lines, index)
                has_units, ended = False, 0
        elif line.kind is _Kind.UNIT:
            if ended:
                yield ended
            has_units, ended = True, 0
        elif line.kind is _Kind.ENDING and has_units and not ended:
            ended = index + 1
        elif ended == index > 0 and (line.kind is not _Kind.OTHER or _RULER.fullmatch(line.text)):
            ended += 1


def _title_start(lines: list[_Line], faction: int) -> int:
    """Goes up from a faction's line, over its own paragraph and any lone lines above that."""
    start = faction
    while lines[start - 1].kind is _Kind.OTHER and not _RULER.fullmatch(lines[start - 1].text):
        if lines[start].after_blank and not lines[start - 1].after_blank:
            break
        start -= 1
    return start
