"""The changes that a sheet makes to a list of prices."""

from rules.errors import InputError
from rules.formats.price_sheet.amounts import read_amount, spells
from rules.formats.price_sheet.columns import Columns, Headings, comparable
from rules.formats.price_sheet.matching import Finder
from rules.formats.price_sheet.model import Change, Price, PriceList, Reading
from rules.formats.price_sheet.stamps import Stamps
from rules.formats.price_sheet.tables import Cell, Table, read_tables
from rules.numbers import Number, plain
from rules.words import listing

_MAX_FAULTS = 20
_MAX_NOTES = 20


def read_sheet(content: bytes, listed: PriceList) -> Reading:
    """Refuses the whole sheet for any bad row, with a line of the message for each."""
    if not content.strip():
        raise InputError("The file is empty.")
    reader = _Reader(listed)
    tables = read_tables(content, lambda cells: reader.headings.find(cells) is not None)
    if not sum(map(reader.read, tables)):
        raise InputError(
            "No row has the headings of a price sheet. It needs “Points”, and “Name” or “Id”."
        )
    if reader.faults:
        raise InputError("\n".join(reader.faults))
    if not reader.named:
        raise InputError("The sheet has headings, but no prices below them.")
    notes = list(dict.fromkeys(reader.notes))
    if notes[_MAX_NOTES:]:
        notes[_MAX_NOTES:] = [f"There are {len(notes) - _MAX_NOTES:,} more such notes."]
    outdated = [change for key, change in reader.outdated.items() if key not in reader.given]
    return Reading(reader.changes, reader.clashes, outdated, len(reader.named), notes)


class _Reader:
    def __init__(self, listed: PriceList) -> None:
        self.headings = Headings(listed)
        self._titles = listed.headings()
        self._finder = Finder(listed.prices)
        self._stamps = Stamps(self._titles)
        self.named: set[str] = set()
        self.changes: list[Change] = []
        self.clashes: list[Change] = []
        self.outdated: dict[tuple[str, str], Change] = {}
        self.faults: list[str] = []
        self.notes: list[str] = []
        # Each edited amount so far and its row, by the ids of its price and cost type.
        self.given: dict[tuple[str, str], tuple[Number, str]] = {}

    def read(self, table: Table) -> bool:
        """False if it has no headings."""
        rows = iter(table.rows)
        for _, header in rows:
            if columns := self.headings.find(header):
                break
        else:
            if table.rows:
                self.notes.append(f"The sheet “{table.name}” has no headings, and is ignored.")
            return False
        known = {*columns.texts.values(), *columns.amounts.values()}
        if others := [f"“{str(h)[:40]}”" for n, h in enumerate(header) if h and n not in known]:
            self.notes.append(f"Ignored columns: {listing(others)}.")
        for number, cells in rows:
            place = f"{table.name}, row {number}" if table.name else f"Row {number}"
            try:
                if not table.fixed_columns and any(cells[len(header) :]):
                    raise InputError(
                        "It has more cells than there are headings. "
                        "Put a cell that holds the separator in quotation marks."
                    )
                if cells != header:
                    self._read_row(place, cells + [""] * (len(header) - len(cells)), columns)
            except InputError as fault:
                self.faults.append(f"{place}: {fault}")
                if len(self.faults) == _MAX_FAULTS:
                    raise InputError("\n".join([*self.faults, "There may be more."])) from None
        return True

    def _read_row(self, place: str, cells: list[Cell], columns: Columns) -> None:
        texts = {field: str(cells[n]) for field, n in columns.texts.items()}
        amounts = {cost_type: cells[n] for cost_type, n in columns.amounts.items()}
        filled = [cell for cell in cells if cell != ""]
        unpriced = all(cell == "" for cell in amounts.values())
        if unpriced and not filled[1:] and not self._finder.knows(texts):
            self.notes.append(f"{place} has only “{str(filled[0])[:60]}”, and is ignored.")
            return
        price_id = comparable(texts.get("id", ""))
        shown = self._stamps.read(price_id, texts.get("stamp", "")) if price_id else None
        untouched = {
            kind
            for kind, cell in amounts.items()
            if shown is not None and spells(cell, shown.get(kind))
        }
        if untouched == amounts.keys() and not self._finder.has(price_id):
            self.named.add(price_id)
            what = texts.get("name", price_id)[:60]
            self.notes.append(f"{place}: “{what}” has been moved or removed, and is ignored.")
            return
        price = self._finder.find(texts)
        self.named.add(price.id)
        downloaded = None if shown is None else price._replace(amounts=shown)
        # We write 0 for what is free, so this is a slip, or a formula without a saved result.
        if unpriced and price_id and any(price.amount(k) == 0 for k in amounts.keys() - untouched):
            raise InputError(f"{price.label}: The row has no price. Write 0 for free.")
        name = texts.get("name")
        if name and name != price.name and comparable(name) != comparable(price.name):
            self.notes.append(f"{place} says “{name[:60]}”, but has the id of {price.label}.")
        for cost_type, cell in amounts.items():
            try:
                if downloaded and cost_type in untouched:
                    self._pass_over(price, cost_type, downloaded)
                else:
                    self._read_cell(place, price, cost_type, cell, downloaded)
            except InputError as fault:
                raise InputError(f"{price.label}, {self._titles[cost_type]}: {fault}") from None

    def _pass_over(self, price: Price, cost_type: str, downloaded: Price) -> None:
        now, then = price.amount(cost_type), downloaded.amount(cost_type)
        if then is not None and then != now and not (price.when and now is None):
            self.outdated[price.id, cost_type] = Change(price, cost_type, now, then, downloaded)

    def _read_cell(
        self, place: str, price: Price, cost_type: str, cell: Cell, downloaded: Price | None
    ) -> None:
        old = price.amount(cost_type)
        if cell == "":
            if old:
                raise InputError(
                    f"The cell is empty. Write {plain(old)} to keep it, or 0 for free."
                )
            return
        new = read_amount(cell, old)
        if price.when and old is None:
            if new:
                raise InputError("This modifier changes another cost. Leave the cell empty.")
            return
        if earlier := self.given.get((price.id, cost_type)):
            if earlier[0] != new:
                raise InputError(
                    f"It is {plain(new)} here, but {plain(earlier[0])} in {earlier[1]}."
                )
            return
        self.given[price.id, cost_type] = new, place.replace("Row ", "row ", 1)
        if new != old:
            clashes = downloaded is not None and downloaded.amount(cost_type) != old
            change = Change(price, cost_type, old, new, downloaded)
            (self.clashes if clashes else self.changes).append(change)
