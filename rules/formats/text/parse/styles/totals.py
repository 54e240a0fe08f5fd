"""Lines that give the list's faction, its total or its limit."""

from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.prices import NUMBER, TOTAL, UNIT, amount, pattern

_FACTION = pattern(r"(?:(?:army )?factions?(?: keywords?| used)?|army) ?: ?(.+)")
_LIMIT_LINE = pattern(
    rf"(?:(?:points?|pts|army|game) )?(?:limit|cap|size) ?[:=]? ?{NUMBER} ?(?:{UNIT})?"
    rf"|{NUMBER} ?{UNIT} (?:limit|game)"
)
_LIMIT = pattern(rf"{NUMBER} ?{UNIT} limit")


def read(line: TextLine, outline: Outline) -> bool:
    parsed = outline.parsed
    if limit := _LIMIT_LINE.fullmatch(line.text):
        parsed.limit = amount(limit[1] or limit[2])
    elif total := TOTAL.fullmatch(line.text):
        parsed.points, parsed.limit = amount(total[1]), amount(total[2]) or parsed.limit
    elif (faction := _FACTION.fullmatch(line.text)) and not outline.is_indented(line):
        if not parsed.faction:
            parsed.faction, parsed.faction_line = faction[1], line.number
    else:
        if limit := _LIMIT.search(line.text):
            parsed.limit = parsed.limit or amount(limit[1])
        return False
    return outline.understood(line)
