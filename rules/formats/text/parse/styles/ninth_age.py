"""The 9th Age's events put the price first: "90 - 10 Raiders, Spear"."""

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.prices import LEADING_PRICE, amount


def read(line: TextLine, outline: Outline) -> bool:
    leading = LEADING_PRICE.match(line.text)
    if not leading or (line.bullet and outline.is_indented(line)):
        return False
    entry = items.unit(line._replace(text=line.text[leading.end() :]))
    entry.text, entry.points = line.text, amount(leading[1])
    return outline.add(line, entry)
