"""Whatever the site exports of the largest list, it loads back."""

import pytest
from msgspec.structs import replace

from armybuilder.exchange.exports import DOWNLOADS
from armybuilder.lists import limits, room, store
from armybuilder.lists.models import ArmyList
from rules.army.model import MAX_NOTES_LENGTH, walk
from rules.formats.lists import export, read_any
from tests.armybuilder.conftest import Tab
from tests.armybuilder.lists.test_room import upload, with_lords
from tests.factories import ListFactory
from tests.rules.xml_games import band, game, profile, rule, unit


@pytest.fixture
def largest(tab):
    """The address of a list with as many parts and bytes as it can have, most in line breaks."""
    army = with_lords(tab, limits.MAX_PARTS - 1, "a" + "\n" * 88 + '"b"')
    spare = limits.MAX_LIST_BYTES - room.Size.of(replace(army, notes="n")).bytes
    assert 0 <= spare < MAX_NOTES_LENGTH
    army = replace(army, notes="n" * (spare + 1))
    return ListFactory(
        owner=tab.saved.army_list.owner, army=army, game=tab.saved.game
    ).get_absolute_url()


def contents(army):
    return army.notes, [(part.key, part.notes) for part in walk(army)]


@pytest.mark.parametrize("ending", DOWNLOADS)
def test_each_download_loads_back(largest, client, stranger, ending):
    original = store.newest(ArmyList.objects.get(pk=largest.split("/")[2]))
    content = client.get(f"{largest}download/{ending}/").content
    if ending == "txt":
        answer = stranger.post("/import/", {"text": content.decode(), "save": 1})
    else:
        answer = upload(stranger, content)
    back = store.newest(ArmyList.objects.get(pk=answer.url.split("/")[2]))
    assert contents(back.army) == contents(original.army)


def test_a_style_that_would_not_load_back_is_not_offered(largest, tab, client):
    assert "too long" not in client.get(f"{tab.url}export/").text
    page = client.get(f"{largest}export/").text
    assert 'id="text-full"' in page
    assert 'id="text-wtc"' not in page
    assert "from the other styles: 40k app, AoS app, WTC and 9th Age." in page


def test_import_takes_as_large_a_file_as_the_readers_do(tab, client):
    content = client.get(f"{tab.url}download/json/").content.ljust(9 * 10**6)
    assert Tab(client, upload(client, content).url).saved.army.name == "Test"


@pytest.mark.parametrize(
    "info",
    [
        [rule("Saga", page="9" * 110_000)],
        [profile(f"P{n}", **{f"s{i}": i for i in range(80)}) for n in range(10)],
    ],
    ids=["bytes", "tags"],
)
def test_a_roster_too_large_to_load_goes_without_rules_and_profiles(info):
    orcs = game(unit("Boss", *info, pts=5))
    assert info[0].attributes["name"].encode() in export(band(orcs, "Boss"), "ros")
    report = band(orcs, *["Boss"] * 200)
    loaded = read_any(export(report, "rosz"), lambda *_: orcs, lambda: [orcs])
    assert (contents(loaded.army), loaded.warnings) == (contents(report.army), [])
