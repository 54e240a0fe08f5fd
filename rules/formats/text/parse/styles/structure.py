"""What we add to other styles where they cannot say it: detachments, joins and loads."""

import re

from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.parsed_list import Form, Tie, WrittenPick
from rules.formats.text.parse.prices import without_price
from rules.formats.text.write.parts import SEPARATOR, TIE_ARROW, TIE_LABELS

_SECTION = re.compile(r"(={2,}) (.*[^=])")
_KINDS = {label.casefold(): kind for kind, label in TIE_LABELS.items()}


def read(line: TextLine, outline: Outline) -> bool:
    if section := _SECTION.fullmatch(line.text):
        text, points, _ = without_price(section[2])
        name, *facts = text.split(SEPARATOR)
        entry = WrittenPick(name=name, line=line.number, text=line.text, points=points)
        entry.depth, entry.facts = len(section[1]) - 2, facts
        return outline.add(line, entry, Form.SECTION)
    label, _, ends = line.text.partition(": ")
    source, _, target = ends.partition(TIE_ARROW)
    if not (target and label.casefold() in _KINDS):
        return False
    outline.parsed.ties.append(Tie(_KINDS[label.casefold()], source, target))
    return outline.understood(line)
