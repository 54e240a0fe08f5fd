"""Files as people have them, and files that no one should have."""

import codecs
import json

import pytest

from rules.errors import InputError
from rules.formats.lists import export, is_text
from tests.battlescribe_files import catalogue, zipped
from tests.rules.formats.rosters import read, roster, selection, warband
from tests.rules.xml_games import cost, game, unit

GAME = game(unit("Boss", pts=50))
NAME = "Khârn’s"
ROSTER = roster(warband(selection("Boss")), name=NAME)
DETACHMENT = {"entryId": "Band", "catalogueId": "orcs", "selections": [{"entryId": "Boss"}]}
OURS = {"game": "skirmish", "name": NAME, "detachments": [{"name": "Band", "units": ["Boss"]}]}
TEXTS = {
    "ros": '<?xml version="1.0" encoding="UTF-8"?>\n' + ROSTER.decode(),
    "ours": json.dumps(OURS, indent=1, ensure_ascii=False),
    "new-recruit": json.dumps(
        {"roster": {"gameSystemId": "system", "name": NAME, "forces": [DETACHMENT]}},
        ensure_ascii=False,
    ),
}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-bare": lambda text: text.encode("utf-16-le"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "blank-lines": lambda text: f"\ufeff\n\n {text}\n\n".encode(),
    "title": lambda text: f"My list for Saturday\n\n{text}".encode(),
    "fenced": lambda text: f"```\n{text}\n```\n".encode(),
    "macos": lambda text: zipped({"a/list.x": text, "__MACOSX/a/._list": "x", "a/.DS_Store": "x"}),
    "zipped-twice": lambda text: zipped({"a.rosz": zipped({"a": text}), "readme": "Hello"}),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", TEXTS)
def test_however_it_was_saved(kind, saved):
    content = SAVED[saved](TEXTS[kind])
    report = read(content, GAME)
    assert (report.army.name, report.points, is_text(content)) == (NAME, 50, False)


@pytest.mark.parametrize("start", ["[Event] Round 1", "<My list>", "{Orcs}", "++ Band ++", "[1] A"])
def test_text_may_start_with_a_bracket(start):
    assert is_text(f"{start}\nBoss".encode())


def nested(depth):
    return selection("Boss", *([nested(depth - 1)] if depth else []))


def boss(*children, **more):
    return roster(warband(selection("Boss", *children, **more)))


BAD = {
    "is empty": lambda: b" \n",
    "neither text": lambda: b"\x01\x02\0\0\x03\x04\x05",
    "over 20 MB": lambda: b"<roster>" + b" " * 20_000_000,
    "unpack to more than the 20 MB": lambda: zipped({"a.ros": b" " * 20_000_001}),
    "XML is broken or cut off": lambda: ROSTER[:-5],
    "archive .*is broken or cut off": lambda: zipped({"a.ros": ROSTER})[:-30],
    "JSON: it is cut off": lambda: TEXTS["new-recruit"][:-5].encode(),
    "DTD or entities": lambda: b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>',
    "leaves its folder": lambda: zipped({"../a.ros": ROSTER}),
    "must hold one list": lambda: zipped({"a.ros": ROSTER, "b.ros": ROSTER}),
    "archive is empty": lambda: zipped({}),
    "game data, and not a list": catalogue,
    "web page": lambda: b"<html><body>Boss</body></html>",
    "deeper than the 256": lambda: b"<roster>" + b"<a>" * 5000,
    "deeper than the 20": lambda: roster(warband(nested(20))),
    "tags and attributes": lambda: b"<roster>" + b"<a/>" * 1_000_000,
    "100 attributes": lambda: boss(**{f"a{n}": "" for n in range(101)}),
    "values allowed": lambda: b'{"roster": [' + b"[]," * 500_000,
    "at most 5,000": lambda: roster(warband(*[selection("Boss")] * 5000)),
    "whole number.*“-1”": lambda: boss(number=-1),
    "whole number.*“1.5”": lambda: boss(number=1.5),
    "whole number.*“1e9”": lambda: boss(number="1e9"),
    "cost of “Boss”.*NaN": lambda: boss(cost("NaN")),
    "customName.*too long": lambda: boss(customName="x" * 201),
    "“forces”.*must hold objects": lambda: b'{"roster": {"forces": [1]}}',
    "comment in the roster is damaged": lambda: ROSTER + b"<!--armybuilder {-->",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(BAD[cause](), GAME)


def test_a_member_with_no_name_is_passed_over():
    content = zipped({"list.ros": ROSTER, "nameless": "x"}).replace(b"nameless", b"\0ameless")
    assert read(content, GAME).points == 50


@pytest.mark.parametrize("ending", ["json", "ros"])
def test_a_long_name_that_matched_nothing_loads_back(ending):
    report = read(roster(warband(selection("9" * 5000, entryId=""))), GAME)
    assert read(export(report, ending), GAME).army == report.army
