"""Data files, which come as XML or as JSON. Their content tells which."""

from rules.formats.battlescribe import json, xml
from rules.formats.battlescribe.element import Element


def is_data_file(content: bytes) -> bool:
    return xml.root_tag(content) in ("gameSystem", "catalogue") or bool(json.data_kind(content))


def markup(content: bytes) -> int:
    """A count of its parts, which is what reading it costs."""
    return json.markup(content) if json.data_kind(content) else xml.markup(content)


def vet(content: bytes) -> None:
    (json.vet if json.data_kind(content) else xml.vet)(content)


def parse(content: bytes) -> Element:
    return json.parse(content) if json.data_kind(content) else xml.parse(content)
