"""The limits on storage. Most tests lower a limit, so as to reach it quickly."""

import importlib
import time
from html import unescape

import msgspec
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from msgspec.structs import replace

from armybuilder.lists import limits, room
from armybuilder.lists.models import ArmyList, ListVersion, Player
from armybuilder.throttle.limits import Rate
from rules.army.model import MAX_NOTES_LENGTH
from rules.formats.list_file import write_list
from tests.armybuilder.conftest import HTMX, Tab
from tests.factories import EventFactory, PlayerFactory


def upload(client, content):
    return client.post("/import/", {"file": SimpleUploadedFile("list", content)})


def refusal(tab, action, **fields):
    versions = ListVersion.objects.count()
    assert tab.edit(action, **fields).response.status_code == 400
    assert ListVersion.objects.count() == versions
    return tab.notice["error"]


def with_lords(tab, number, notes=""):
    tab.add("Chaos Lord")
    army = tab.saved.army
    (detachment,) = army.detachments
    lord = replace(detachment.picks[0], picks=(), notes=notes)
    lords = tuple(replace(lord, ref=f"u{n}") for n in range(10, 10 + number))
    return replace(army, detachments=(replace(detachment, picks=lords),), serial=10 + number)


def as_the_release_stored(tab, army):
    """Puts the list in the database unchecked, and then upgrades the site."""
    ListVersion.objects.filter(pk=tab.saved.version.pk).update(
        document=msgspec.json.encode(army).decode()
    )
    migration = importlib.import_module("armybuilder.lists.migrations.0011_count_stored_bytes")
    migration.count(apps, None)


def stored_bytes():
    return sum(len(version.document.encode()) for version in ListVersion.objects.all())


def test_a_list_cannot_grow_past_its_parts_or_its_bytes(tab, monkeypatch):
    ref = tab.add("Chaos Lord")
    size = room.Size.of(tab.saved.army)
    monkeypatch.setattr(limits, "MAX_PARTS", size.parts)
    monkeypatch.setattr(limits, "MAX_LIST_BYTES", 2_000)
    assert f"at most {size.parts} detachments, units" in refusal(tab, "duplicate", ref=ref)
    assert "at most 2 KB" in refusal(tab, "notes", ref=ref, notes="é" * 1_000)
    assert tab.edit("notes", ref=ref, notes="e" * 1_000).response.status_code == 200
    assert ArmyList.objects.get().stored_bytes == stored_bytes()


@pytest.mark.parametrize(
    ("units", "notes", "limit"),
    [(limits.MAX_PARTS, "", "at most 2,000"), (53, "n" * MAX_NOTES_LENGTH, "at most 500 KB")],
    ids=["parts", "bytes"],
)
def test_a_file_past_a_limit_is_refused_unless_the_site_has_held_that_list(
    tab, stranger, units, notes, limit
):
    army = with_lords(tab, units, notes)
    content = write_list(army, tab.saved.game).encode()
    assert limit in upload(stranger, content).text
    assert Player.objects.count() == ArmyList.objects.count() == 1
    as_the_release_stored(tab, army)
    Player.objects.all().delete()
    assert upload(stranger, content).status_code == 302
    assert ListVersion.objects.get().army == army


def test_a_list_from_before_the_limits_opens_shrinks_and_loads_back(tab, client, stranger):
    as_the_release_stored(tab, with_lords(tab, 55, "n" * MAX_NOTES_LENGTH))
    assert ArmyList.objects.get().stored_bytes == stored_bytes()
    tab = Tab(client, tab.url)
    assert len(tab.units) == 55
    assert "at most 500 KB" in refusal(tab, "duplicate", ref="u10")
    assert len(tab.edit("remove", ref="u10").units) == 54
    for ending in ("json", "rosz"):
        exported = client.get(f"{tab.url}download/{ending}/")
        assert exported.status_code == 200
        assert len(Tab(stranger, upload(stranger, exported.content).url).units) == 54
    assert len(tab.edit("undo").units) == 55


def test_the_slack_for_files_does_not_add_up(tab, stranger, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LIST_BYTES", 5_000)
    army, game = with_lords(tab, 2, "n" * MAX_NOTES_LENGTH), tab.saved.game
    loaded = Tab(stranger, upload(stranger, write_list(army, game).encode()).url)
    assert loaded.edit("rename", name="T").response.status_code == 200
    larger = replace(army, notes="n" * MAX_NOTES_LENGTH)
    assert "at most 5 KB" in upload(stranger, write_list(larger, game).encode()).text


def test_shrinking_has_a_bound_too(tab, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VERSIONS", 1)
    assert tab.edit("rename", name="Tes").response.status_code == 200
    assert "at most 1 versions" in refusal(tab, "rename", name="Te")


def test_a_full_history_takes_only_edits_that_make_the_list_smaller(tab, client, monkeypatch):
    ref = tab.add("Chaos Lord")
    monkeypatch.setattr(limits, "MAX_VERSIONS", 2)
    assert "at most 2 versions. Duplicate it" in refusal(tab, "duplicate", ref=ref)
    copy = Tab(client, client.post(f"{tab.url}duplicate/").url)
    assert len(copy.edit("duplicate", ref=ref).units) == 2
    assert tab.edit("remove", ref=ref).units == []


def test_a_player_has_room_for_so_many_bytes(start, client, stranger, monkeypatch):
    tab, other = start(), start(name="Other")
    ref = tab.add("Chaos Lord")
    other.edit("notes", notes="n" * 5_000)
    monkeypatch.setattr(limits, "MAX_PLAYER_BYTES", stored_bytes())
    assert "Delete some for good" in refusal(tab, "duplicate", ref=ref)
    assert "Delete some for good" in client.post(f"{tab.url}duplicate/").text
    assert start(browser=stranger).add("Chaos Lord")
    assert tab.edit("remove", ref=ref).units == []
    client.post(f"{other.url}delete/")
    client.post("/lists/bin/purge/", {"list": other.saved.army_list.pk})
    assert tab.edit("undo").units == ["Chaos Lord"]


def test_a_player_has_room_for_so_many_lists_and_a_retry_still_finds_the_last(
    starters, client, monkeypatch
):
    monkeypatch.setattr(limits, "MAX_LISTS", 1)
    fields = {"faction": "chaos-space-marines", "name": "Raid", "csrfmiddlewaretoken": "a"}
    url = client.post("/games/chaos/new/", fields).url
    assert client.post("/games/chaos/new/", fields).url == url
    refused = client.post("/games/chaos/new/", fields | {"name": "Second"})
    assert refused.status_code == 400
    assert "at most 1 lists, with those in the bin" in refused.text
    assert 'value="Second"' in refused.text


def test_a_list_has_room_for_so_many_links_and_can_always_revoke(tab, client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKS", 2)
    share, freeze = f"{tab.url}share/", {"freeze": 1, "version": 1}
    assert client.post(share, freeze).status_code == 302
    assert "at most 2 links" in client.post(share, freeze, headers=HTMX).text
    following = tab.saved.army_list.links.get(version=None)
    assert client.post(share, {"revoke": following.pk}).status_code == 302
    assert "at most 2 links" in client.post(share, {"follow": 1}).text


def test_a_player_has_room_for_so_many_events(starters, client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EVENTS", 1)
    owner = PlayerFactory(client=client)
    release = EventFactory(owner=owner).release_id
    refused = client.post("/events/", {"release": release, "limit": 500, "text": "Chaos Lord"})
    assert "at most 1 events" in refused.text
    assert "Chaos Lord" in refused.text
    assert owner.events.count() == 1


def test_a_player_has_room_for_so_many_games_with_others_lists(tab, client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BATTLES", 1)

    def step(url):
        return client.post(f"{url}play/", {"event": '{"is": "turn", "turn": 2}'}, headers=HTMX).text

    assert "at most" not in step("/games/chaos/example/")
    assert "at most 1 games" in step("/games/vermin/example/")
    assert "at most" not in step(tab.url)
    assert Player.objects.get().battles.count() == 2


@pytest.fixture
def clock(settings, monkeypatch):
    settings.RATE_FACTOR = 1
    now = [time.time() // 60 * 60]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(limits, "PLAYER_EDITS", Rate(3, 60, "edits by you"))
    monkeypatch.setattr(limits, "ADDRESS_EDITS", Rate(5, 60, "edits from your network"))
    return now


def renames(tab, number):
    return [tab.post("rename", name=f"Name {n}").status_code for n in range(number)]


def test_edits_are_counted_for_each_player_and_for_their_network(start, clock):
    mine, theirs = start(), start(browser=Client())
    assert renames(mine, 6) == [200] * 3 + [429] * 3
    for page in ("plan", "play"):
        refused = mine.client.post(f"{mine.url}{page}/", mine.stamp)
        assert (refused.status_code, refused["Retry-After"]) == (429, "60")
        assert "too many edits by you" in unescape(refused.text)
    assert renames(theirs, 3) == [200, 200, 429]
    clock[0] += 60
    assert renames(mine, 6) == [200] * 6
    assert mine.saved.version.number == 7


def test_an_edit_of_a_large_list_counts_for_more_but_one_always_passes(tab, clock, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_PER_EDIT", 1)
    assert renames(tab, 2) == [200, 429]
