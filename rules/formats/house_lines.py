"""House rules as lines of text, which every text style and a roster's notes end with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.army.model import OwnLine, Waiver
from rules.numbers import parse_number, plain
from rules.tree.report import Report

_OWN_LINE = re.compile(r"House rule: (.+) \((-?\d{1,18}(?:\.\d{1,18})?) pts\)", re.IGNORECASE)
_WAIVER = re.compile(r"Waived(?: earlier)?: (.+)", re.IGNORECASE)
_LAPSED = re.compile(r"Waiver lapsed: (.+)", re.IGNORECASE)
_NOTE = re.compile(r"Waived because: (.+)", re.IGNORECASE)


def house_lines(report: Report) -> Iterator[str]:
    """A waiver gives its problem's present message, by which it is found again when it is read."""
    for line in report.army.own_lines:
        yield f"House rule: {line.name} ({plain(line.points)} pts)"
    said = [(f"Waived: {p.plain_message}", w.note) for p, w in report.waived.items()]
    for waiver in report.idle_waivers:
        label = "Waiver lapsed" if report.has_lapsed(waiver) else "Waived earlier"
        said.append((f"{label}: {waiver.message}", waiver.note))
    for text, note in dict.fromkeys(said):
        yield text
        if note:
            yield f"Waived because: {note}"


@dataclass
class HouseLines:
    own_lines: list[OwnLine] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)

    def take(self, line: str) -> bool:
        """Reads one line. False if it is no house rule."""
        line = " ".join(line.split())
        if own := _OWN_LINE.fullmatch(line):
            self.own_lines.append(OwnLine(name=own[1], points=parse_number(own[2]) or 0))
        elif waiver := _WAIVER.fullmatch(line):
            self.waivers.append(Waiver(message=waiver[1]))
        elif waiver := _LAPSED.fullmatch(line):
            # A problem can grow and keep its message, so this one must cover nothing.
            self.waivers.append(Waiver(message=waiver[1], gaps=(0,)))
        elif (note := _NOTE.fullmatch(line)) and self.waivers:
            self.waivers[-1] = replace(self.waivers[-1], note=note[1])
        else:
            return False
        return True
