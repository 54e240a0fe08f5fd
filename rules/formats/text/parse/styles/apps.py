"""The publisher's apps and their like, whose text often reaches us without its indents."""

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import MAX_LINE_LENGTH, TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.parsed_list import Form
from rules.formats.text.parse.prices import pattern, without_price

_ENCLOSED = pattern(r"\[([^\[\]]+)\]")


def read(line: TextLine, outline: Outline) -> bool:
    entry = outline.entry
    if " | " in line.text and not outline.is_indented(line):
        for piece in filter(None, line.text.split(" | ")):
            outline.add(line, items.unit(line._replace(text=piece)), Form.PIECE)
        return True
    if entry is None or entry.points is None:
        return False
    if enclosed := _ENCLOSED.fullmatch(line.text):
        return outline.add_options(line._replace(text=enclosed[1], column=MAX_LINE_LENGTH))
    is_gear = items.TIMES.match(line.text) and without_price(line.text)[1] is None
    return bool(is_gear) and not line.after_blank and outline.add_options(line)
