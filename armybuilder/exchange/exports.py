"""The ways in which a list can be taken out."""

from typing import NamedTuple

from rules.formats.text import is_too_long
from rules.formats.text.write import STYLES, styles_for, write_text
from rules.tree.report import Report


class Download(NamedTuple):
    title: str
    content_type: str


# By file ending. Phones add an ending of their own to a type that they know, such as XML or zip.
DOWNLOADS = {
    "json": Download("Army Builder", "application/json"),
    "txt": Download("Full text", "text/plain; charset=utf-8"),
    "rosz": Download("BattleScribe", "application/octet-stream"),
    "ros": Download("Unzipped", "application/octet-stream"),
}


class Text(NamedTuple):
    key: str
    title: str
    description: str
    content: str


def texts(report: Report) -> list[Text]:
    """Those that would load back."""
    written = ((key, write_text(report, key)) for key in styles_for(report.game))
    return [
        Text(key, STYLES[key].title, STYLES[key].description, content)
        for key, content in written
        if not is_too_long(content)
    ]


def styles_left_out(offered: list[Text]) -> list[str]:
    keys = {text.key for text in offered}
    return [style.title for key, style in STYLES.items() if key not in keys]
