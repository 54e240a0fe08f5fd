"""Pasted text as clean lines, without what chats and editors add to it."""

import re
from typing import NamedTuple

from rules.errors import InputError
from rules.numbers import pretty

MAX_CHARACTERS = 500_000
MAX_LINES = 10_000
# Our full text needs no search, and has to hold the largest list with all its notes.
_FULL_TEXT = re.compile(r"\s*Army Builder list(?:: .*)?\r?\nGame: ")
_FULL_TEXT_FACTOR = 4
# Of a text in a style other than our own, where each name is searched for.
MAX_LINE_LENGTH = 2_000
MAX_NAMES = 2_000
MAX_NESTING = 8

# A terminal's colours, and characters that take no room.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\ufeff\u200b\u200e\u200f\u2060\u00ad\x00-\x08\x0e-\x1f\ud800-\udfff]"
)
_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_QUOTING = re.compile(r"^ {0,3}(?:> ?)+")
_ITALICS = re.compile(r"^( *)\*([^\s*][^*]*)\*")
_TIGHT_STAR = re.compile(r"^( *)\*(?=\S)")
_MAX_FOOTNOTES = 2
_BULLET = re.compile(r" *(?:([•◦▪▫‣⁃·●○■]) *|[-*–.] +)?")


class TextLine(NamedTuple):
    number: int
    # Where its words start, which says what it belongs to.
    column: int
    text: str
    # Its bullet, if it has one.
    bullet: str
    after_blank: bool
    # What tabs part, as in a row from a spreadsheet.
    cells: tuple[str, ...] = ()


def split_lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff")
    factor = _FULL_TEXT_FACTOR if _FULL_TEXT.match(text) else 1
    if len(text) > (most := MAX_CHARACTERS * factor):
        raise InputError(f"A pasted list can have at most {pretty(most)} characters.")
    lines = re.split(r"\r\n|[\r\n]", text)
    if len(lines) > (most := MAX_LINES * factor):
        raise InputError(f"A pasted list can have at most {pretty(most)} lines.")
    return lines


def unquoted(text: str) -> str:
    """The text without the marks of a chat's quotation, if all of it is one."""
    lines = split_lines(text)
    if all(_QUOTING.match(line) for line in lines if line.strip()):
        return "\n".join(_QUOTING.sub("", line) for line in lines)
    return text


def _without_markup(raw: str) -> str:
    line = _QUOTING.sub("", _SPACES.sub(" ", _INVISIBLE.sub("", raw))).expandtabs(4)
    return _ITALICS.sub(r"\1\2", re.sub(r"^\s*```\w*\s*$|```|\*\*|__", "", line))


def clean_lines(text: str) -> list[TextLine]:
    """The lines that have something on them."""
    lines: list[TextLine] = []
    raws = split_lines(text)
    cleaned = list(map(_without_markup, raws))
    # A star with no space after it starts a footnote, unless that is how the text's bullets are.
    has_tight_bullets = sum(bool(_TIGHT_STAR.match(line)) for line in cleaned) > _MAX_FOOTNOTES
    for number, (raw, line) in enumerate(zip(raws, cleaned, strict=True), 1):
        line = _TIGHT_STAR.sub(r"\1* ", line) if has_tight_bullets else line
        bullet = _BULLET.match(line)
        assert bullet is not None
        if words := " ".join(line[bullet.end() :].split()):
            # A hollow bullet is one level down, even where a chat has dropped the indent.
            column = bullet.end() + (bullet[1] in ("◦", "○"))
            gap = not lines or lines[-1].number < number - 1
            mark, cells = bullet[0].strip(), tuple(raw.strip().split("\t"))
            lines.append(TextLine(number, column, words, mark, gap, cells))
    return lines
