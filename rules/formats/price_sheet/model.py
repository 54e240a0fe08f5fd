"""What a price sheet is about."""

from typing import NamedTuple

from rules.numbers import Number
from rules.words import fold

# The heading of each of a price's texts, in the order of the columns.
HEADINGS = {
    "faction": "Faction",
    "unit": "Unit",
    "under": "Under",
    "name": "Name",
    "kind": "Kind",
    "when": "When",
}
ID_HEADING = "Id"
STAMP_HEADING = "As downloaded"
POINTS_HEADING = "Points"


class Price(NamedTuple):
    """One row: something that can be bought, or a modifier of its price."""

    id: str
    faction: str
    # The entry at the top of its tree, and those between that and itself.
    unit: str
    under: str
    name: str
    kind: str
    # For a modifier, what it does and when.
    when: str
    # By the id of their cost type. A modifier has one, and can have no other.
    amounts: dict[str, Number]
    # A link costs what its target does, in each cost type for which it has no amount.
    is_link: bool = False

    @property
    def is_free(self) -> bool:
        """A link's 0 is a price, as it replaces another. So is a modifier's."""
        return not (self.amounts if self.when or self.is_link else any(self.amounts.values()))

    def amount(self, cost_type: str) -> Number | None:
        return self.amounts.get(cost_type, None if self.when or self.is_link else 0)

    @property
    def label(self) -> str:
        return self.name if self.unit in ("", self.name) else f"{self.name} of {self.unit}"


class PriceList(NamedTuple):
    prices: list[Price]
    # The name of each cost type by its id, with the points first.
    cost_types: dict[str, str]

    @property
    def points(self) -> str:
        return next(iter(self.cost_types))

    def headings(self) -> dict[str, str]:
        """The heading of each cost type's column, which no other column has."""
        taken = {fold(heading) for heading in (*HEADINGS.values(), ID_HEADING, STAMP_HEADING)}
        headings = {}
        for cost_type, name in self.cost_types.items():
            heading = POINTS_HEADING if cost_type == self.points else name.strip() or cost_type
            if fold(heading) in taken:
                heading = f"{heading} ({cost_type})"
            taken.add(fold(heading))
            headings[cost_type] = heading
        return headings


class Change(NamedTuple):
    price: Price
    cost_type: str
    old: Number | None
    new: Number
    # The price as its row was downloaded. None if the row does not say.
    downloaded: Price | None = None


class Reading(NamedTuple):
    # Cells that were edited, and those that differ in a row that has no stamp.
    changes: list[Change]
    # Cells that were edited, whose price has changed to something else since the download.
    clashes: list[Change]
    # Cells that were left alone, whose price has changed since.
    outdated: list[Change]
    # How many prices the sheet names, changed or not.
    rows: int
    # What was passed over, or looks like a slip.
    notes: list[str]
