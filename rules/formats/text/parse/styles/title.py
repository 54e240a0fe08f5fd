"""A title that gives the total and the limit, whatever else it may look like."""

from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.parsed_list import Form, WrittenPick
from rules.formats.text.parse.prices import NUMBER, TOTAL, UNIT, amount, pattern

_TITLE = pattern(rf"(.*?) ?[(\[]?(?<![\d,.]){NUMBER} ?/ ?{NUMBER} ?{UNIT}[)\]]?( \([^()]*\))?")


def read(line: TextLine, outline: Outline) -> bool:
    title = _TITLE.fullmatch(line.text)
    if not title or TOTAL.fullmatch(line.text.lstrip("+# ")):
        return False
    name, total, limit, aside = title.groups("")
    if " " in total and " " not in limit:
        # In "Round 2 700/2000 pts", the 2 belongs to the name.
        number, total = total.split()
        name = f"{name} {number}"
    parsed = outline.parsed
    parsed.points, parsed.limit = parsed.points or amount(total), parsed.limit or amount(limit)
    entry = WrittenPick(name=name.strip(" -–") + aside, line=line.number, text=line.text)
    return outline.add(line, entry, Form.TITLE)
