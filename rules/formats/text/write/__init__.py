"""A list as text: in full, for a chat, or as an event asks for it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.errors import InputError
from rules.evaluation.report import Report
from rules.formats.house_lines import house_lines
from rules.formats.text.write.full import full_lines
from rules.formats.text.write.short import chat_lines, ninth_age_lines, wtc_lines
from rules.words import suggestion


class Style(NamedTuple):
    title: str
    description: str
    lines: Callable[[Report], Iterator[str]]


STYLES = {
    "chat": Style("Chat", "One line for each unit", chat_lines),
    "9th-age": Style("9th Age", "As its events ask for it", ninth_age_lines),
    "wtc": Style("WTC", "As 40k events ask for it", wtc_lines),
    "full": Style("Full text", "Every pick and note", full_lines),
}


def write_text(report: Report, style: str = "full") -> str:
    if style not in STYLES:
        raise InputError(f"There is no text style called “{style}”.{suggestion(style, STYLES)}")
    lines = list(STYLES[style].lines(report))
    if house_rules := list(house_lines(report)):
        lines += ["", *house_rules]
    return "".join(f"{line.rstrip()}\n" for line in lines)
