"""BattleScribe's and New Recruit's text, whose headings have plus signs or markdown's marks."""

import re
from itertools import takewhile

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.parsed_list import Form
from rules.formats.text.parse.prices import without_price
from rules.formats.text.parse.styles import plain, totals

_FRAMED = re.compile(r"(?:#+ ?)?\++ (.*?) \++( ?[(\[].*)?")
_MARK = re.compile(r"\++ ?|#\d{1,3}[.:)]? |#+ ?")


def read(line: TextLine, outline: Outline) -> bool:
    if framed := _FRAMED.fullmatch(line.text):
        bare = line._replace(text=framed[1] + (framed[2] or ""))
        return totals.read(bare, outline) or outline.add(line, items.unit(bare), Form.HEADING)
    if not (mark := _MARK.match(line.text)):
        return False
    bare = line._replace(text=line.text[mark.end() :])
    if mark[0][0] == "+":
        return plain.read(bare._replace(column=line.column + 2, bullet="+"), outline)
    if _is_subtotal(line, outline):
        return outline.add(line, items.unit(bare), Form.HEADING)
    return totals.read(bare, outline) or outline.add(line, items.unit(bare))


def _is_subtotal(heading: TextLine, outline: Outline) -> bool:
    """Whether a heading's price is that of the units under it, and so not a unit's own."""
    after = (line for line in outline.lines if line.number > heading.number)
    below = takewhile(lambda line: line.text[0] != "#", after)
    price = without_price(heading.text)[1] if re.match("#+ ", heading.text) else None
    prices = [without_price(x.text)[1] or 0 for x in below if not x.bullet] if price else []
    return bool(price) and (sum(prices) == price or (any(prices) and heading.text[1] == "#"))
