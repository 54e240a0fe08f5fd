"""A list as text: in full, for a chat, or as an app or an event has it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.house_lines import house_lines
from rules.formats.text.verdict_lines import verdict_lines
from rules.formats.text.write import app_40k, app_aos, chat, full, ninth_age, wtc
from rules.tree.report import Report
from rules.words import suggestion


class Style(NamedTuple):
    title: str
    description: str
    lines: Callable[[Report], Iterator[str]]


STYLES = {
    "chat": Style("Chat", "One line for each unit", chat.lines),
    "40k-app": Style("40k app", "As the publisher's app has it", app_40k.lines),
    "aos-app": Style("AoS app", "As the publisher's app has it", app_aos.lines),
    "wtc": Style("WTC", "As 40k events ask for it", wtc.lines),
    "9th-age": Style("9th Age", "As its events ask for it", ninth_age.lines),
    "full": Style("Full text", "Every pick and note", full.lines),
}


def styles_for(game: Game) -> list[str]:
    """Every style, the game's own first."""
    own = (style for style in game.text_terms.styles if style in STYLES)
    return list(dict.fromkeys([*own, *STYLES]))


def write_text(report: Report, style: str = "full") -> str:
    if style not in STYLES:
        raise InputError(f"There is no text style called “{style}”.{suggestion(style, STYLES)}")
    lines = list(STYLES[style].lines(report))
    if closing := [*verdict_lines(report), *house_lines(report)]:
        lines += ["", *closing]
    return "".join(f"{line.rstrip()}\n" for line in lines)
