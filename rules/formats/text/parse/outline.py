"""A text's lines, sorted into those at the top level and those that belong to one of them.

Only the data can tell a unit from a heading, a faction or a setting, so those come out alike.
"""

from collections import Counter

from rules.formats.text.parse import items
from rules.formats.text.parse.lines import TextLine
from rules.formats.text.parse.parsed_list import (
    Form,
    ParsedList,
    Written,
    WrittenDetachment,
    WrittenPick,
)


class Outline:
    def __init__(self, lines: list[TextLine]) -> None:
        self.lines = lines
        bullets = Counter(line.bullet for line in lines if line.bullet)
        self.usual_bullet = max(bullets, key=bullets.__getitem__, default="")
        self.entries: list[WrittenPick] = []
        self.parsed = ParsedList(detachments=[WrittenDetachment(name="", units=self.entries)])
        # The entry being read and the options that lead down from it, each with its column.
        self._open: list[tuple[int, WrittenPick]] = []

    @property
    def entry(self) -> WrittenPick | None:
        """That to which the next line could belong."""
        return self._open[0][1] if self._open else None

    def is_indented(self, line: TextLine) -> bool:
        return bool(self._open) and line.column > self._open[0][0]

    def add(self, line: TextLine, entry: WrittenPick, form: Form = Form.PLAIN) -> bool:
        entry.form = form
        self.entries.append(entry)
        self._open = [(line.column, entry)] if form in (Form.PLAIN, Form.PIECE) else []
        return True

    def add_options(self, line: TextLine) -> bool:
        column = max(line.column, self._open[0][0] + 1)
        while self._open[-1][0] >= column:
            self._open.pop()
        items.check_nesting(len(self._open), line.number)
        found = items.options(line)
        for option in found:
            option.form = Form.BULLET if line.bullet else Form.PLAIN
        self._open[-1][1].options += found
        self._open += [(column, option) for option in found[-1:]]
        return True

    def understood(self, line: TextLine) -> bool:
        """A line that needs no pick, and ends the entry above it."""
        self.parsed.remarks.append(Written(name=line.text, line=line.number))
        self._open = []
        return True

    def note(self, line: TextLine) -> bool:
        self.parsed.asides.append(Written(name=line.text, line=line.number))
        return True
