import csv
import datetime
import io
import zipfile
from decimal import Decimal

import openpyxl
import pytest

from rules.errors import InputError
from rules.formats.price_sheet import Price, PriceList, read_sheet, write_sheet
from rules.formats.price_sheet.writer import write_csv

PRICES = PriceList(
    [
        Price("p-1", "Orcs", "Mob", "", "Mob", "unit", "", {"pts": 60, "cp": 1}),
        Price("p-2", "Orcs", "Mob", "Arms", "Épée", "option", "", {"pts": Decimal("1.125")}),
        Price("p-3", "Orcs", "Mob", "", "Mob", "modifier", "Becomes this if big", {"pts": 90}),
        Price("p-4", "Orcs", "Boss", "", "Axe", "option", "", {"pts": 5}),
        Price("p-5", "Elves", "Lord", "", "Axe", "option", "", {"pts": 6}, is_link=True),
        Price("p-6", "Elves", "Lord", "", "=1+1", "option", "", {"pts": -3}),
        Price("p-7", "@Elves", "#REF!", "", '+1 "Save";\x07', "option", "", {}),
    ],
    {"pts": "pts", "cp": "CP"},
)


def changes(content):
    content = content.encode() if isinstance(content, str) else content
    return {(c.price.id, c.cost_type): c.new for c in read_sheet(content, PRICES).changes}


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("ids", [True, False])
def test_our_own_sheet_changes_nothing_with_or_without_its_ids(ending, ids):
    prices = [price if ids else price._replace(id="") for price in PRICES.prices]
    sheet = write_sheet(PRICES._replace(prices=prices), ending)
    assert read_sheet(sheet, PRICES) == ([], [], [], 7, [])


def downloaded():
    return list(csv.DictReader(io.StringIO(write_sheet(PRICES, "csv").decode("utf-8-sig"))))


def read_later(rows, **now):
    """The changes, clashes and outdated cells, once the site has other amounts or None."""
    prices = [p._replace(amounts=now.get(p.id.replace("-", ""), p.amounts)) for p in PRICES.prices]
    listed = PRICES._replace(prices=[price for price in prices if price.amounts is not None])
    reading = read_sheet(write_csv([rows[0], *(row.values() for row in rows)]), listed)
    return [[(c.price.id, c.cost_type, c.old, c.new) for c in group] for group in reading[:3]]


def test_only_edited_cells_are_changes_in_any_order_and_among_any_rows():
    rows = downloaded()
    rows[0]["CP"], rows[2]["Points"], rows[3]["Points"], rows[5]["Points"] = "2", "95", "8", "1"
    del rows[4]
    now = {"p1": {"pts": 70, "cp": 1}, "p3": {"pts": 100}, "p5": {"pts": 9}, "p6": {"pts": 1}}
    assert read_later(rows[::-1], **now) == [
        [("p-4", "pts", 5, 8), ("p-1", "cp", 1, 2)],
        [("p-3", "pts", 100, 95)],
        [("p-1", "pts", 70, 60)],
    ]


def test_an_empty_cell_is_no_fault_if_its_price_came_later():
    assert read_later(downloaded(), p4={"pts": 5, "cp": 3}) == [[], [], [("p-4", "cp", 3, 0)]]


def test_a_row_whose_price_has_gone_matters_only_if_it_was_edited():
    rows = downloaded()
    assert read_later(rows, p4=None) == [[], [], []]
    rows[3]["Points"] = "8"
    with pytest.raises(InputError, match="p-4” of Axe is not in"):
        read_later(rows, p4=None)


@pytest.mark.parametrize(("row", "cell"), [(0, "60.00"), (0, "60,0"), (1, "1,125"), (5, "(3)")])
def test_a_number_that_a_spreadsheet_spells_otherwise_is_no_edit(row, cell):
    rows = [downloaded()[row] | {"Points": cell}]
    assert read_later(rows, p1={"pts": 1}, p2={"pts": 1}, p6={"pts": 1})[:2] == [[], []]


def test_a_stamp_that_was_changed_or_is_another_rows_hides_no_edit():
    mob, _, _, axe, *_ = downloaded()
    axe |= {"Points": "60", "As downloaded": mob["As downloaded"]}
    mob |= {"Points": "65", "As downloaded": mob["As downloaded"].replace("60", "65")}
    assert read_later([mob, axe])[0] == [("p-1", "pts", 60, 65), ("p-4", "pts", 5, 60)]


def test_text_that_looks_like_a_formula_is_written_as_text():
    text = write_sheet(PRICES, "csv").decode("utf-8-sig")
    assert "Elves,Lord,,'=1+1,option,,-3,,p-6" in text
    assert "'@Elves" in text
    sheet = openpyxl.load_workbook(io.BytesIO(write_sheet(PRICES, "xlsx"))).active
    assert (sheet["D7"].value, sheet["G7"].value) == ("=1+1", -3)
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n"}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_as_people_save_it(separator, encoding):
    text = 'Prices, 2026\r\n\r\nPOINTS |Note|name\r\n||\r\n"7,5"|cheaper|épée\r\n65||Mob\r\n'
    content = text.replace("|", separator).encode(encoding)
    assert changes(content) == {("p-2", "pts"): Decimal("7.5"), ("p-1", "pts"): 65}


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[(cell, "1500.5") for cell in ("1.500,5", "1,500.50", "1\xa0500,5", "1'500.5")],
        *[
            ("0,125", "0.125"),
            ("(4)", "-4"),
            ("−4", "-4"),
            ("75 pts", "75"),
            ("1,000,000", "1000000"),
        ],
    ],
)
def test_spellings_of_a_number(cell, number):
    assert changes(f"Id;Points\np-1;{cell}") == {("p-1", "pts"): Decimal(number)}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Mob;1,500", "“1,500” can be read in two ways. Write 1500 or 1.5."),
        ("Mob;2.125", "Write 2125 or 2.1250."),
        ("Mob;=1+1", "It is a formula"),
        ("Mob;NaN", "not a number"),
        ("Mob;10²", "not a number"),
        ("Mob;1,5,0", "not a number"),
        ("Mob;9999999999", "too large"),
        ("Mob;", "The cell is empty"),
        ("Mob;;p-1", "The cell is empty"),
        ("Mob;5;p-9", "The id “p-9” of Mob is not in"),
        ("Mobb;5", "Did you mean Mob"),
        ("Axe;5", "could be Axe of Boss (Orcs) or Axe of Lord (Elves)"),
        ("Épée;3", "It is 3 here, but 2 in row 2"),
        (";3", "no name or id"),
        ("Mob;7;p-1;5", "more cells than there are headings"),
        ('"Mob;7', "quotation mark"),
    ],
)
def test_one_bad_row_is_named(row, cause):
    with pytest.raises(InputError, match=r"^Row 4: ") as refusal:
        changes(f"Name;Points;Id\nÉpée;2\n\n{row}\n")
    assert cause in str(refusal.value)


def test_names_are_narrowed_by_the_other_columns():
    sheet = "Unit,Option,Price,CP\nLord,Axe,7,2\nMob,,61,1"
    assert changes(sheet) == {("p-5", "pts"): 7, ("p-5", "cp"): 2, ("p-1", "pts"): 61}


def test_what_is_passed_over_is_noted():
    reading = read_sheet(b"Name,Points,New,Id\nHeroes\nBoss,60,70,p-1", PRICES)
    assert reading.notes == [
        "Ignored columns: “New”.",
        "Row 2 has only “Heroes”, and is ignored.",
        "Row 3 says “Boss”, but has the id of Mob.",
    ]


def test_a_workbook_has_true_numbers_and_may_have_several_sheets():
    first = [["Title"], [], ["Points", "Id"], [2.125, "p-1"], [0.1 + 0.2, "p-3"]]
    assert changes(workbook(first, [["Id", "Points"], ["p-4", "7,5"]])) == {
        ("p-1", "pts"): Decimal("2.125"),
        ("p-3", "pts"): Decimal("0.3"),
        ("p-4", "pts"): Decimal("7.5"),
    }


@pytest.mark.parametrize("cell", [datetime.date(2026, 5, 1), True, "=1+1", "#REF!"])
@pytest.mark.parametrize("price", ["p-1", "p-7"])
def test_a_cell_that_is_no_number_is_refused(cell, price):
    with pytest.raises(InputError, match="row 2"):
        changes(workbook([["Id", "Points"], [price, cell]]))


def with_part(name, edit):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(write_sheet(PRICES, "xlsx"))) as book,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for part in book.namelist():
            archive.writestr(part, edit(book.read(part)) if name in part else book.read(part))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("part", "edit", "cause"),
    [
        ("sheet1", lambda xml: xml + b" " * 51_000_000, "unpack to more"),
        ("styles", lambda xml: xml + b"<a/>" * 300_000, "holds too much"),
        ("sheet1", lambda xml: xml.replace(b'row r="8"', b'row r="9999999999"'), "more rows"),
        ("sheet1", lambda xml: b'<!DOCTYPE a [<!ENTITY a "aa">]>' + xml, "damaged"),
    ],
)
def test_bombs_are_refused(part, edit, cause):
    with pytest.raises(InputError, match=cause):
        changes(with_part(part, edit))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "No row has the headings"),
        (b"Name,Points\n", "no prices below"),
        (b"Name,Points,points\nMob,1,2", "Two columns"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
)
def test_files_that_are_no_price_sheet(content, cause):
    with pytest.raises(InputError, match=cause):
        changes(content)
