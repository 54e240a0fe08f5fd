"""How much of the 9th Age event lists finds its place in the data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.catalogue.game import Game
from rules.formats.text import read_text
from rules.formats.text.match.names import squeezed
from rules.formats.text.review import NOT_FOUND, ReviewLine

# The units of the data that lists reached under another spelling. Each such match was read and
# found right (model-labelled). Any other match that is not exact counts as wrong until it is read.
READ_AND_RIGHT = {
    "Elein Reavers",
    "Ramphodon Riders",
    "Sabretooth Tigers (Core)",
    "Skink Guerrilas",
    "Steam Copter",
    "Warhounds (Core)",
}


class Shares(NamedTuple):
    """Percentages of the unit lines, and of the options of the units that were found."""

    units: float
    wrong_units: float
    options: float


def _is_wrong(line: ReviewLine) -> bool:
    written = re.sub(r"^\d+ - (\d+ )?|,.*", "", line.text)
    if line.match is None or line.match.name in READ_AND_RIGHT:
        return False
    return squeezed(written) != squeezed(line.match.name)


def _parts(line: ReviewLine) -> list[str]:
    """“Spear and Shield” counts once, though a part that is not found gets a line of its own."""
    parts = line.text.partition(" (")[0].split(" and ")
    return parts if parts[1:] else []


def event_lists(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text.strip())


def shares(lists: Sequence[str], games: Sequence[Game]) -> Shares:
    units: list[ReviewLine] = []
    options: list[ReviewLine] = []
    for text in lists:
        parts: set[str] = set()
        for line in read_text(text, games).lines:
            if re.match(r"\d+ - ", line.text):
                units.append(line)
                parts.clear()
            elif line.kind == "option" and units[-1].match and line.text not in parts:
                options.append(line)
                parts.update(_parts(line))
    return Shares(
        100 * sum(line.match is not None for line in units) / len(units),
        100 * sum(map(_is_wrong, units)) / len(units),
        100 * sum(line.status != NOT_FOUND for line in options) / len(options),
    )
