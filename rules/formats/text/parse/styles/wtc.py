"""The style of team events: a header between rows of plus signs, and tagged characters."""

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.outline import Outline
from rules.formats.text.parse.parsed_list import Form, WrittenPick
from rules.formats.text.parse.prices import pattern
from rules.formats.text.parse.styles import totals

_FIELD = pattern(r"\+ ?([^\d+:][^+:]{0,60}?) ?:.*")
_TAGGED = pattern(r"([a-z]{2,12} ?\d{1,3}): (\d{1,4} ?[x×] .+|.+\d ?(?:pts?|points?)\b.*)")


def read(line: TextLine, outline: Outline) -> bool:
    if outline.entry is None and line.text.startswith("&"):
        # More values for the field above.
        above = outline.entries[-1:]
        if not above or above[0].form is not Form.FIELD:
            return outline.understood(line)
        entry = WrittenPick(name=above[0].name, line=line.number, text=line.text)
        return outline.add(line, entry, Form.FIELD)
    if (field := _FIELD.fullmatch(line.text)) and not line.text.endswith("+"):
        if outline.entry and not (field[1].isupper() or outline.entry.is_bare):
            return False
        bare = line._replace(text=line.text.lstrip("+ "))
        entry = WrittenPick(name=field[1], line=line.number, text=bare.text)
        return totals.read(bare, outline) or outline.add(line, entry, Form.FIELD)
    if tagged := _TAGGED.fullmatch(line.text):
        entry = items.unit(line._replace(text=tagged[2]))
        entry.tag, entry.text = tagged[1], line.text
        return outline.add(line, entry)
    return bool(outline.entry and items.EACH_WITH.match(line.text)) and outline.add_options(line)
