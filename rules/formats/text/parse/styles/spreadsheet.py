"""Rows of a spreadsheet: a name, its size, its price, and perhaps its options."""

import re

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.prices import stated_total

_ROW = re.compile(r"[^,;|]+([,;|]) ?\d+ ?\1 ?\d+(?:\1.*)?")


def read(line: TextLine, outline: Outline) -> bool:
    row = _ROW.fullmatch(line.text.strip("| "))
    cells = [cell.strip() for cell in (row[0].split(row[1]) if row else line.cells)]
    numbers = [number for cell in cells if (number := stated_total(cell)) is not None]
    names = [" ".join(cell.split()) for cell in cells if cell and stated_total(cell) is None]
    if not (numbers and names) or line.bullet:
        return False
    entry = items.unit(line._replace(text=", ".join(names)))
    entry.text = line.text
    if numbers[1:]:
        entry.size, entry.points = items.count_of(str(int(numbers[0])), line.number), numbers[-1]
    else:
        # A lone number may be either, which the unit's sizes will tell.
        entry.name += f" {numbers[0]}"
    return outline.add(line, entry)
