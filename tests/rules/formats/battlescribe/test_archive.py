import pytest

from rules.catalogue.data import Faction
from rules.errors import InputError
from rules.formats.battlescribe.archive import read_archive, with_keys
from tests.battlescribe_files import catalogue, system


def contents(files):
    return {
        group.system.name if group.system else None: [faction.name for faction in group.factions]
        for group in read_archive(files)
    }


def test_catalogues_go_to_their_system_whatever_their_file_is_called():
    files = {
        "a.txt": system("One", system_id="1"),
        "b.cat": system("Two", system_id="2"),
        "c": catalogue("Orcs", system_id="2"),
        "d.cat": catalogue("Elves", system_id="3"),
        "README.md": b"# Data",
        "index.xml": b"<dataIndex/>",
    }
    assert contents(files) == {"One": [], "Two": ["Orcs"], None: ["Elves"]}


def test_editions_that_share_an_id_keep_the_catalogues_of_their_folder():
    files = {
        "new.gst": system("New"),
        "a.cat": catalogue("Elves"),
        "old/old.gst": system("Old"),
        "old/a.cat": catalogue("Orcs"),
    }
    assert contents(files) == {"New": ["Elves"], "Old": ["Orcs"]}


def test_the_higher_of_two_revisions_is_used():
    (group,) = read_archive({"a": catalogue(revision=3), "b": catalogue(revision=2), "s": system()})
    assert [faction.revision for faction in group.factions] == [3]
    assert "two versions of Orcs" in group.notes[0]


@pytest.mark.parametrize(
    "content", [catalogue()[:-30], b"", b"<!DOCTYPE catalogue []><catalogue/>"]
)
def test_a_broken_file_is_named(content):
    with pytest.raises(InputError, match=r"orcs\.cat cannot be read"):
        read_archive({"s.gst": system(), "orcs.cat": content})


def keys(names, installed=()):
    def factions(some):
        return [Faction(key="x", id="x", name=name) for name in some]

    keyed = with_keys(factions(names), with_keys(factions(installed)))
    return {faction.name: faction.key for faction in keyed}


def test_factions_that_share_an_id_get_keys_that_last():
    assert keys("AB") == keys("BA") == {"A": "x-a", "B": "x-b"}
    assert keys("B", installed="AB") == {"B": "x-b"}
    assert keys("BA", installed="A") == {"A": "x", "B": "x-b"}


def test_a_renamed_faction_keeps_its_key():
    assert keys("C", installed="A") == {"C": "x"}
    assert keys("AC", installed="AB") == {"A": "x-a", "C": "x-b"}
