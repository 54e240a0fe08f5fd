"""Prices as CSV or xlsx."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.formats.price_sheet.model import HEADINGS, ID_HEADING, STAMP_HEADING, Price, PriceList
from rules.formats.price_sheet.stamps import Stamps
from rules.numbers import Number, plain

ENDINGS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_UNWRITABLE = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_WIDTHS = (26, 30, 26, 34, 12, 46)
_PRICE_WIDTH, _ID_WIDTH, _STAMP_WIDTH = 11, 17, 24

SheetRow = list[str | Number | None]


def write_sheet(listed: PriceList, ending: str) -> bytes:
    """A row for each price, and a column for the points and each other cost type in use."""
    used = {kind for p in listed.prices for kind, n in p.amounts.items() if n or p.when}
    headings = {k: h for k, h in listed.headings().items() if k in used or k == listed.points}
    rows: list[SheetRow] = [
        [*HEADINGS.values(), *map(one_line, headings.values()), ID_HEADING, STAMP_HEADING]
    ]
    stamps = Stamps(listed.headings())
    for price in listed.prices:
        texts = (one_line(getattr(price, field)) for field in HEADINGS)
        amounts = {kind: _shown(price, kind, kind == listed.points) for kind in headings}
        rows.append([*texts, *amounts.values(), price.id, stamps.write(price.id, amounts)])
    return write_csv(rows) if ending == "csv" else _xlsx(rows, len(headings))


def _shown(price: Price, cost_type: str, is_points: bool) -> Number | None:
    """Data spells out a 0 for every cost type, which would bury the prices."""
    amount = price.amount(cost_type)
    return amount if amount or is_points or price.when or price.is_link else None


def one_line(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)


def write_csv(rows: Iterable[SheetRow]) -> bytes:
    def cell(value: str | Number | None) -> str:
        if isinstance(value, str):
            return f"'{value}" if _FORMULA.match(value) else value
        return "" if value is None else plain(value)

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    # Without the mark, Excel takes the file to be in Windows' own encoding.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(rows: list[SheetRow], price_columns: int) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Prices")
    widths = (*_WIDTHS, *[_PRICE_WIDTH] * price_columns, _ID_WIDTH, _STAMP_WIDTH)
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(rows)}"

    def as_text(value: Any) -> Any:
        cell = WriteOnlyCell(sheet, value)
        # Left alone, "=..." becomes a formula, and "#REF!" an error.
        cell.data_type = "s"
        cell.quotePrefix = bool(_FORMULA.match(value))
        return cell

    def guarded(value: str | Number | None) -> Any:
        if isinstance(value, str) and (_FORMULA.match(value) or value.startswith("#")):
            return as_text(value)
        return None if value == "" else value

    header = list(map(as_text, rows[0]))
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for row in rows[1:]:
        sheet.append(list(map(guarded, row)))
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
