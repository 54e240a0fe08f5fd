"""The cell that says what a row's prices were when it was downloaded, which tells what was edited.

It is text, so that no spreadsheet reformats it. Its checksum covers the row's id, so one that was
typed over, filled down or sorted apart from its row is not believed.
"""

import hashlib
from collections.abc import Mapping

from rules.numbers import Number, parse_number, plain
from rules.words import fold, slug


def _label(heading: str) -> str:
    return slug(heading) or heading.encode().hex()


def _checksum(price_id: str, text: str) -> str:
    return hashlib.sha256(f"{price_id}/{fold(text)}".encode(errors="replace")).hexdigest()[:6]


def _labels(headings: Mapping[str, str]) -> dict[str, str]:
    """The cost type of each label. No two have the same."""
    found: dict[str, str] = {}
    for cost_type, heading in headings.items():
        label = _label(heading)
        while label in found:
            label += "+"
        found[label] = cost_type
    return found


class Stamps:
    def __init__(self, headings: Mapping[str, str]) -> None:
        self._cost_types = _labels(headings)

    def write(self, price_id: str, shown: Mapping[str, Number | None]) -> str:
        """As in "was points:60 cp:1 #5d0c91"."""
        amounts = ((label, shown.get(kind)) for label, kind in self._cost_types.items())
        text = " ".join(["was", *(f"{label}:{plain(n)}" for label, n in amounts if n is not None)])
        return f"{text} #{_checksum(price_id, text)}"

    def read(self, price_id: str, cell: str) -> dict[str, Number] | None:
        """The amounts that the row showed, by cost type. None unless it is this price's stamp."""
        text, _, checksum = cell.lstrip("'").casefold().rpartition("#")
        if checksum != _checksum(price_id, text):
            return None
        parts = (part.partition(":") for part in text.split()[1:])
        amounts = {self._cost_types.get(label): parse_number(n) for label, _, n in parts}
        return {kind: n for kind, n in amounts.items() if kind is not None and n is not None}
