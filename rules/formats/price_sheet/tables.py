"""The cells of a CSV or xlsx file that anyone may have made."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from openpyxl import load_workbook

from rules.errors import InputError
from rules.formats.battlescribe.unpack import is_archive, read_zip
from rules.formats.encoding import decode_text

MAX_BYTES = 8 * 10**6
MAX_UNPACKED_BYTES = 50 * 10**6
MAX_ROWS = 150_000
MAX_COLUMNS = 100
# The XML tags in one workbook. Those outside its cells and their texts are all held in memory.
_MAX_TAGS = 4_000_000
_MAX_OTHER_TAGS = 200_000
_ROWS_OF_A_SHEET = 2**20
_ROWS_BEFORE_HEADINGS = 50
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# A number is a Decimal only where the file itself says that it is one.
Cell = str | Decimal
Rows = list[tuple[int, list[Cell]]]


class Table(NamedTuple):
    # Empty unless the file has several.
    name: str
    # The rows that hold something, each with its number.
    rows: Rows
    # False where a stray separator can push cells along.
    fixed_columns: bool = True


def read_tables(content: bytes, is_header: Callable[[list[Cell]], bool]) -> list[Table]:
    """The separator of a CSV file is the one that gives it a row of headings."""
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than the {MAX_BYTES // 10**6} MB allowed.")
    if content.startswith(_OLD_EXCEL):
        raise InputError("This is an old .xls file, or has a password. Save it as .xlsx or CSV.")
    if is_archive(content):
        return _workbook(content)
    text = decode_text(content)
    if "\0" in text:
        raise InputError("The file is neither CSV nor xlsx.")
    for separator in ",;\t|":
        opening = islice(_csv_rows(text, separator, strict=False), _ROWS_BEFORE_HEADINGS)
        if any(is_header(cells) for _, cells in opening):
            rows = _at_most(_csv_rows(text, separator, strict=True), MAX_ROWS)
            return [Table("", rows, fixed_columns=False)]
    return []


def _at_most(rows: Iterator[tuple[int, list[Cell]]], most: int) -> Rows:
    found = list(islice(rows, most + 1))
    if len(found) > most:
        raise InputError(f"The file has more than the {MAX_ROWS:,} rows allowed.")
    return found


def _csv_rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[Cell]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            cells: list[Cell] = [cell.strip() for cell in row[:MAX_COLUMNS]]
            if any(cells):
                yield number, cells
    except csv.Error:
        if strict:
            raise InputError(
                f"Row {number + 1}: A quotation mark opens a cell, and none ends it."
            ) from None


def _bounded(content: bytes) -> io.BytesIO:
    """The workbook packed anew, so that openpyxl meets only sizes that have been measured."""
    files = read_zip(content, "workbook", MAX_UNPACKED_BYTES)
    if "workbook/[Content_Types].xml" not in files:
        raise InputError("This archive is not an xlsx workbook. Save the sheet as .xlsx or CSV.")
    tags = {name: part.count(b"<") for name, part in files.items() if name.endswith("xml")}
    others = (n for name, n in tags.items() if "sheets/" not in name and "Strings" not in name)
    if sum(tags.values()) > _MAX_TAGS or sum(others) > _MAX_OTHER_TAGS:
        raise InputError("The workbook holds too much. Copy the prices to a new one, or use CSV.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in files.items():
            archive.writestr(name.removeprefix("workbook/"), part)
    return packed


def _workbook(content: bytes) -> list[Table]:
    packed = _bounded(content)
    tables: list[Table] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                left = MAX_ROWS - sum(len(table.rows) for table in tables)
                rows = _at_most(_sheet_rows(sheet), left)
                tables.append(Table(sheet.title if sheets[1:] else "", rows))
    except InputError:
        raise
    # openpyxl lets through whatever its parsers and its own code raise on a damaged file.
    except Exception:
        raise InputError("The workbook is damaged. Save it again as .xlsx or CSV.") from None
    return tables


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, list[Cell]]]:
    # Programs misstate the size of a sheet, and openpyxl would stop there.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _ROWS_OF_A_SHEET:
            raise InputError("The workbook has more rows than a sheet can hold.")
        cells = list(map(_cell, row[:MAX_COLUMNS]))
        if any(cell != "" for cell in cells):
            yield number, cells


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Spreadsheets show 15 digits, which hides the error of binary fractions.
        return Decimal(f"{value:.15g}")
    return "" if value is None else str(value).strip()
