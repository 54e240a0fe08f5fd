"""Lines that start with + or #, which mark headers in some styles and units in others."""

import re
from itertools import groupby, takewhile

from rules.formats.text.parse.lines import TextLine

_RULE = re.compile(r"\+{3,}")
_FRAMED = re.compile(r"(?:#+ ?)?\++ .* \++(?: ?[(\[].*)?")
_FIELD = re.compile(
    r"(?i)\+ ?(?:factions?|army|detachments?|total|warlord|number of|secondary|player|team)\b"
    r"[a-z ]{0,20}:"
)
_GOES_ON = re.compile(r"(?i)&|\+ ?enhancements?:|\+$")
_MARK = re.compile(r"\++ ?|#\d{1,3}[.:)]? |#+ ?")


def header_numbers(lines: list[TextLine]) -> set[int]:
    """The lines between two rows of plus signs, and those elsewhere that are plainly headers."""
    numbers: set[int] = set()
    for _, group in groupby(lines, key=lambda line: line.text[0] in "+&"):
        run = list(group)
        rules = [index for index, line in enumerate(run) if _RULE.fullmatch(line.text)]
        for first, last in zip(rules[::2], rules[1::2], strict=False):
            numbers.update(line.number for line in run[first : last + 1])
        is_header = False
        for line in run:
            goes_on = is_header and _GOES_ON.match(line.text)
            is_header = bool(goes_on or _FIELD.match(line.text) or _FRAMED.fullmatch(line.text))
            if is_header:
                numbers.add(line.number)
    return numbers


def section(lines: list[TextLine], index: int) -> list[TextLine]:
    """The lines that a markdown heading is over, up to the next."""
    if not re.match("#+ ", lines[index].text):
        return []
    return list(takewhile(lambda line: line.text[0] != "#", lines[index + 1 :]))


def unmarked(line: TextLine) -> TextLine:
    """The line without its mark. A plus sign is a bullet."""
    mark = _MARK.match(line.text)
    if not mark or not (text := line.text[mark.end() :]):
        return line
    if mark[0][0] == "#":
        return line._replace(text=text)
    return line._replace(text=text, column=line.column + 2, bulleted=True)
