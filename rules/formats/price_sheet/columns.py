"""Telling from a row of headings what each column holds."""

from typing import NamedTuple

from rules.errors import InputError
from rules.formats.price_sheet.model import HEADINGS, ID_HEADING, STAMP_HEADING, PriceList
from rules.formats.price_sheet.tables import Cell
from rules.formats.price_sheet.writer import one_line
from rules.words import fold

# Headings that stand in for ours in a sheet that lacks it, best first.
_OTHER_NAMES = ("option", "item", "entry", "model", "upgrade", "detachment")
_OTHER_POINTS = ("pts", "price", "cost", "pointscost")


class Columns(NamedTuple):
    # Positions, by a field of Price and by the id of a cost type.
    texts: dict[str, int]
    amounts: dict[str, int]


def comparable(text: Cell) -> str:
    """Without the apostrophe that keeps text from being a formula."""
    return fold(one_line(str(text))).lstrip("'\ufeff")


class Headings:
    def __init__(self, listed: PriceList) -> None:
        texts = HEADINGS | {"id": ID_HEADING, "stamp": STAMP_HEADING}
        self._texts = {field: [comparable(heading)] for field, heading in texts.items()}
        self._amounts = {kind: [comparable(h)] for kind, h in listed.headings().items()}
        ours = {names[0] for names in (*self._texts.values(), *self._amounts.values())}
        points = (comparable(listed.cost_types[listed.points]), *_OTHER_POINTS)
        self._amounts[listed.points] += [name for name in points if name and name not in ours]
        self._texts["name"] += [name for name in _OTHER_NAMES if name not in ours]

    def find(self, cells: list[Cell]) -> Columns | None:
        """None unless the row heads a column of prices and one that says whose they are."""
        row = list(map(comparable, cells))

        def positions(wanted: dict[str, list[str]]) -> dict[str, int]:
            found = {key: [name for name in names if name in row] for key, names in wanted.items()}
            return {key: row.index(names[0]) for key, names in found.items() if names}

        columns = Columns(positions(self._texts), positions(self._amounts))
        if not (columns.amounts and columns.texts.keys() & {"id", "name", "unit"}):
            return None
        for position in (*columns.texts.values(), *columns.amounts.values()):
            if row.count(row[position]) > 1:
                raise InputError(f"Two columns are headed “{cells[position]}”. Rename one.")
        return columns
