"""What a text says, before any of its names is looked up."""

from rules.errors import InputError
from rules.formats.text.parse.lines import MAX_LINE_LENGTH, MAX_NAMES, TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.parsed_list import ParsedList
from rules.formats.text.parse.styles import (
    apps,
    battlescribe,
    ninth_age,
    plain,
    small_print,
    spreadsheet,
    structure,
    title,
    totals,
    wtc,
)
from rules.numbers import pretty

# Each is offered a line in turn, and says whether it took it. Players mix styles freely.
_STYLES = (
    title,
    small_print,
    structure,
    wtc,
    battlescribe,
    totals,
    spreadsheet,
    ninth_age,
    apps,
    plain,
)


def parse_lines(lines: list[TextLine]) -> ParsedList:
    check_size(lines)
    outline = Outline(lines)
    for line in lines:
        any(style.read(line, outline) for style in _STYLES)
    return outline.parsed


def check_size(lines: list[TextLine]) -> None:
    names = 0
    for line in lines:
        names += 1 + line.text.count(",") + line.text.count("(")
        if len(line.text) > MAX_LINE_LENGTH:
            raise InputError(f"Line {line.number} has over {pretty(MAX_LINE_LENGTH)} characters.")
        if names > MAX_NAMES:
            raise InputError(
                f"A pasted list can have at most {pretty(MAX_NAMES)} names. "
                "Paste one list at a time."
            )
