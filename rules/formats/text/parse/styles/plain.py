"""What every style has: a unit on a line, which may be numbered, and its options indented."""

import re

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline

_NUMBERING = re.compile(r"\(?\d{1,3}[.)] (?=.)")


def read(line: TextLine, outline: Outline) -> bool:
    if outline.is_indented(line):
        return outline.add_options(line)
    entry = items.unit(line._replace(text=line.text[len(_numbering(line.text)) :]))
    entry.text = line.text
    return outline.add(line, entry)


def _numbering(text: str) -> str:
    return found[0] if (found := _NUMBERING.match(text)) else ""
