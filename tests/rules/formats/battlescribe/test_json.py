"""New Recruit's JSON data files."""

import json

import pytest

from rules.errors import InputError
from rules.formats.battlescribe.archive import read_archive
from rules.formats.battlescribe.data import read_data_file
from tests.battlescribe_files import system
from tests.rules.formats.rosters import read

XML = b"""<catalogue id="12" name="Orcs" revision="3" gameSystemId="sys" library="false">
<sharedSelectionEntryGroups><selectionEntryGroup id="g" name="Arms"/></sharedSelectionEntryGroups>
<selectionEntries><selectionEntry id="boss" name="101" type="unit" page="7" hidden="true">
  <costs><cost typeId="p" value="12.5"/></costs>
  <entryLinks><entryLink id="l" targetId="g" type="selectionEntryGroup"/></entryLinks>
  <rules><rule id="r" name="Big"><description>true</description><alias>Huge</alias></rule></rules>
  <profiles><profile id="s" name="Boss"><characteristics>
    <characteristic name="W" typeId="w">1.50</characteristic></characteristics></profile></profiles>
  <modifiers><modifier type="set" field="hidden" value="false"/>
    <modifier type="append" field="name" value="2" join=""/></modifiers>
  <constraints><constraint id="c" type="max" value="1"/></constraints>
</selectionEntry></selectionEntries></catalogue>"""
JSON = """{"catalogue": {
"selectionEntries": [{"name": 101, "id": "boss", "type": "unit", "page": 7, "hidden": true,
  "comment": "mine", "sortIndex": "", "costs": [{"typeId": "p", "value": 12.5}],
  "entryLinks": [{"id": "l", "targetId": "g", "type": "selectionEntryGroup"}],
  "rules": [{"id": "r", "name": "Big", "description": true, "alias": ["Huge"]}],
  "profiles": [{"id": "s", "name": "Boss",
    "characteristics": [{"name": "W", "typeId": "w", "$text": 1.50}]}],
  "modifiers": [{"type": "set", "field": "hidden", "value": false, "position": ""},
    {"type": "append", "field": "name", "value": 2, "join": ""}],
  "constraints": [{"id": "c", "type": "max", "value": 1, "scope": ""}], "infoLinks": []}],
"sharedSelectionEntryGroups": [{"id": "g", "name": "Arms"}],
"xmlns": "x", "id": 12, "name": "Orcs", "revision": 3, "gameSystemId": "sys", "library": false}}"""


def orcs(**fields):
    return json.dumps({"catalogue": {"id": "o", "name": "Orcs", "gameSystemId": "sys"} | fields})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_gives_what_the_xml_gives(encoding):
    assert read_data_file(JSON.encode(encoding)) == read_data_file(XML)


def test_an_archive_can_mix_both_and_hold_other_json():
    files = {
        "a.gst": system(),
        "orcs": JSON.replace("{", '{"$schema": "x", ', 1).encode(),
        "package.json": b'{"name": "tools", "nested": {"catalogue": {}}}',
        "index.json": b'{"catalogue": "orcs"}',
    }
    [found] = read_archive(files)
    assert [faction.name for faction in found.factions] == ["Orcs"]


def test_what_is_unknown_is_kept():
    text = orcs(selectionEntries=[{"id": "a", "rituals": [{"id": 1}], "mood": 3}])
    [unit] = read_data_file(text.encode()).faction.units
    assert unit.extra == {"<rituals>": '[{"id":1}]', "mood": "3"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (JSON[:200], "broken or cut off"),
        (f"// mine\n{JSON}", "JSON is broken"),
        (f"```json\n{JSON}\n```", "JSON is broken"),
        (orcs(selectionEntries=[3]), "in “Orcs”: a selectionEntry must be an object"),
        (orcs(revision="new"), "the revision of a catalogue must be a number, not “new”"),
        (orcs(name=["Orcs"]), "the name of a catalogue must be text"),
        (orcs(name="a\0"), "null character"),
        (orcs(name="\ud800"), "broken"),
        (orcs(rules=[0] * 1_000_000), "more than the 1,000,000 commas"),
        ('{"catalogue": {"a": ' + "[" * 100_000 + "]" * 100_000 + "}}", "nested too deeply"),
        (orcs(sharedSelectionEntries=[{"id": "a", "entryLinks": [{"targetId": "a"}]}]), "cycle"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_archive({"a.gst": system(), "orcs.json": text.encode()})


def test_it_is_not_taken_for_a_list():
    with pytest.raises(InputError, match="This is game data"):
        read(JSON.encode())
