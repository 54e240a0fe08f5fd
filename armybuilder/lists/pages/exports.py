"""The ways in which a list can be taken out."""

from typing import NamedTuple

from rules.evaluation.report import Report
from rules.formats.text.write import STYLES, styles_for, write_text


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
    return [
        Text(key, STYLES[key].title, STYLES[key].description, write_text(report, key))
        for key in styles_for(report.game)
    ]
