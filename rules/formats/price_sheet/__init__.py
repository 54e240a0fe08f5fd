"""A game's prices as a spreadsheet, and the changes in one. See docs/admins/prices.md."""

from rules.formats.price_sheet.model import Change, Price, PriceList, Reading
from rules.formats.price_sheet.reader import read_sheet
from rules.formats.price_sheet.writer import ENDINGS, write_sheet

__all__ = ["ENDINGS", "Change", "Price", "PriceList", "Reading", "read_sheet", "write_sheet"]
