import gzip
import io
import json
import secrets
import zipfile

import pytest
from django.contrib.auth.models import User
from django.db.models import CASCADE

from armybuilder.accounts.players import erase
from armybuilder.bundles import data_files, exporting, packing, unpacking
from armybuilder.bundles.models import Chunk
from armybuilder.events.models import Entry
from armybuilder.games.list_files import DATA_FILE
from armybuilder.games.releases import find_game
from armybuilder.lists import limits
from armybuilder.lists.models import ArmyList, Battle, Holding, ListVersion, Player, ShareLink
from rules.formats.list_file import write_list
from tests.armybuilder.accounts.conftest import Visitor
from tests.armybuilder.bundles.conftest import BROWSER, counts, send
from tests.armybuilder.events.test_events import hand_in
from tests.armybuilder.play.test_play import Phone
from tests.battlescribe_files import zipped

EXPORT = "/lists/export-all/"
# Of all that erasure removes, these alone do not come back.
TABLES_LEFT_OUT = {
    # The way in, and rights that an admin gave.
    *("auth.User", "accounts.Account", "lists.Player", "lists.Browser", "admin.LogEntry"),
    *("auth.User_groups", "auth.User_user_permissions", "games.Game_editors"),
    *("events.Invitation", "events.Judge"),
    # Reports on work, and copies.
    *("bundles.Import", "bundles.Export", "bundles.Chunk", "events.SentBatch"),
}
FIELDS_LEFT_OUT = {
    # They recognise a retry.
    *("ArmyList.origin", "ListVersion.edit_key", "ListVersion.tab", "ShareLink.origin"),
    *("Battle.keys", "Battle.revision", "Attempt.key"),
    # Links are made anew.
    *("ShareLink.created", "ShareLink.revoked"),
    *("Event.code", "Event.published", "Entry.receipt", "Entry.token"),
}


def erased_with(model):
    yield model
    for field in model._meta.get_fields(include_hidden=True):
        if field.auto_created and getattr(field, "on_delete", None) is CASCADE:
            yield from erased_with(field.related_model)


def described(row):
    """A row without its key, and with the rows that it points to in place of theirs."""
    fields = {}
    for field in row._meta.fields:
        if field.primary_key or f"{type(row).__name__}.{field.name}" in FIELDS_LEFT_OUT:
            continue
        value = getattr(row, field.name)
        if field.related_model is Player:
            continue
        is_row = hasattr(value, "created") or isinstance(value, Entry)
        fields[field.name] = described(value) if is_row else str(value)
    return fields


def everything(browser):
    for army_list in ArmyList.objects.filter(deleted=None):
        browser.get(f"{army_list.get_absolute_url()}history/")
    models = {m for m in erased_with(User) if m._meta.label not in TABLES_LEFT_OUT}
    return {m._meta.label: sorted(str(described(row)) for row in m.objects.all()) for m in models}


def export(client):
    return client.get(EXPORT).getvalue()


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def data(content):
    return gzip.decompress(members(content)[DATA_FILE])


def notes(page):
    return " ".join(note for row, _ in page.context["rows"] for note in row.notes)


def test_all_that_erasure_removes_comes_back(start, client):
    """For a new table or field, add a row here and a record, or say above why it is left out."""
    other = start(name="Theirs", browser=Visitor())
    tab, binned = start(name="Ærø"), start(name="Binned")
    tab.choose(tab.add("Chaos Space Marines"), "Aspiring Champion")
    tab.edit("undo").edit("undo").edit("redo")
    client.post(f"{tab.url}share/", {"freeze": "1", "version": 2})
    client.post(f"{binned.url}delete/")
    for url in (tab.url, "/games/chaos/example/", other.share()):
        Phone(client, url).event("turn", turn=2).post(do="opponent", link=other.share())
    event = {"release": find_game("chaos").release, "limit": 1500, "name": "Open"}
    client.post("/events/", event | {"text": f"{tab.share()}\n{tab.share()}\nhttps://x.example/"})
    row = Entry.objects.first()
    client.post(row.receipt_url, {"text": other.share()})
    client.post(row.get_absolute_url(), {"do": "send-back", "note": "Too small"})
    Holding.objects.create(player=tab.saved.army_list.owner, game="chaos", entry="e", name="E")
    Visitor.sign_up(client, email="ann@example.org")
    before, content = everything(client), export(client)
    assert all(before.values())
    assert (Battle.objects.count(), Entry.objects.count(), ShareLink.objects.count()) == (3, 3, 4)
    assert b"ann@example.org" in data(content)
    for secret in (User.objects.get().password, other.saved.army_list.pk):
        assert secret.encode() not in data(content)
    old_link = tab.share()

    erase(User.objects.get().player)
    for expected in ((2, 0, 0), (0, 2, 0)):
        page = send(client, {"all.zip": content})
        assert (counts(page), notes(page)) == (expected, "")
        assert everything(client) == before
    assert client.get(old_link).status_code == 404


def test_a_list_that_cannot_be_opened_goes_out_and_stops_no_other(start, client, stranger):
    broken, sound = start(name="Broken"), start(name="Sound")
    sound.add("Horrors")
    broken.saved.army_list.versions.update(document="{torn")
    sound.saved.army_list.versions.filter(number=1).update(format=99)
    content = export(client)
    assert list(members(content)) == ["sound.json", DATA_FILE]
    assert b"{torn" in data(content)
    page = send(stranger, {"all.zip": content})
    assert counts(page) == (1, 0, 1)
    assert "Version 1 was left out. This list was saved by a newer" in notes(page)
    imported = page.context["rows"][1][1]
    assert "Horrors" in stranger.get(f"{imported.get_absolute_url()}history/").text


def test_a_long_export_is_a_job_that_a_second_click_joins(tab, client, worker, monkeypatch):
    monkeypatch.setattr(exporting, "SECONDS_IN_A_REQUEST", 0)
    url = client.get(EXPORT, headers=BROWSER).url
    assert client.get(EXPORT, headers=BROWSER).url == url
    assert "<progress" in client.get(url).text
    assert client.get(f"{url}1/").status_code == 404
    worker()
    assert f'href="{url}1/"' in client.get(url).text
    assert "test.json" in members(client.get(f"{url}1/").getvalue())
    erase(Player.objects.get())
    assert not Chunk.objects.exists()


def test_an_export_too_large_for_one_upload_loads_back_in_parts(start, client, monkeypatch):
    monkeypatch.setattr(packing, "PART_BYTES", 6_000)
    monkeypatch.setattr(unpacking, "MAX_FILES", 1)
    tab = start()
    ref = tab.add("Horrors")
    for _ in range(24):
        tab.edit("notes", ref=ref, notes=secrets.token_urlsafe(7_000))
    for name in "abc":
        start(name=name)
    before, parts = everything(client), [client.get(EXPORT)]
    while link := parts[-1].get("Link"):
        parts.append(client.get(link[1:].split(">")[0]))
    assert f"part-2-of-{len(parts)}.zip" in parts[1]["Content-Disposition"]
    contents = [part.getvalue() for part in parts]
    assert len(contents) > 3
    erase(Player.objects.get())
    for content in reversed(contents):
        page = send(client, {"part.zip": content})
        assert not page.context["failed"]
        assert "has other parts" in notes(page)
    assert everything(client) == before


def test_an_export_counts_as_no_files_and_loads_unpacked_too(start, client, stranger, monkeypatch):
    for name in "abc":
        start(name=name)
    monkeypatch.setattr(unpacking, "MAX_FILES", 1)
    files = members(export(client))
    files["c.json"] = files["c.json"].replace(b'"c"', b'"Edited"')
    files["all-data.jsonl"] = gzip.decompress(files.pop(DATA_FILE))
    assert counts(send(stranger, files)) == (4, 0, 0)


def test_a_zip_of_list_files_alone_still_loads(tab, stranger):
    content = write_list(tab.saved.army, tab.saved.game).encode()
    files = {"army-lists.zip": zipped({"test.json": content}), "misnamed.jsonl": content}
    assert counts(send(stranger, files)) == (1, 1, 0)


def test_an_event_takes_only_the_list_files_of_an_export(tab, client):
    hand_in(client, files={"all.zip": export(client)})
    assert Entry.objects.get().name == "Test"


def test_a_list_that_has_changed_since_is_left_as_it_is(tab, client, stranger):
    content = export(client)
    send(stranger, {"all.zip": content})
    tab.add("Horrors")
    assert "changed it since" in notes(send(client, {"all.zip": content}))
    assert tab.units == ["Horrors"]
    assert "Both are kept" in notes(send(stranger, {"all.zip": export(client)}))


def test_another_site_uses_its_current_release_and_says_so(tab, client, stranger):
    tab.add("Horrors")
    lines = data(export(client)).replace(tab.saved.game.release.encode(), b"0" * 64)
    page = send(stranger, {"all-data.jsonl": lines})
    assert "lacks its release" in notes(page)
    versions = page.context["rows"][0][1].versions.all()
    assert [v.army.unconfirmed[0].code for v in versions] == ["release-missing"] * 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: gzip.compress(lines)[:-20], "damaged or cut off"),
        (lambda lines: lines.rsplit(b"\n", 2)[0], "damaged or cut off"),
        (lambda lines: lines.replace(b'"number":1', b'"number":-1'), "damaged or cut off"),
        (lambda lines: lines.replace(b'"format":1', b'"format":2', 1), "newer Army Builder"),
        (lambda lines: gzip.compress(lines + b"\n" * 1_000), "unpack at most"),
    ],
)
def test_a_spoilt_data_file_is_named_and_the_list_files_come_in(
    tab, client, stranger, monkeypatch, spoil, cause
):
    monkeypatch.setattr(data_files, "MAX_BYTES", 100_000)
    content = export(client)
    page = send(stranger, members(content) | {DATA_FILE: spoil(data(content))})
    assert counts(page) == (1, 0, 1)
    assert cause in notes(page)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"limits": {"pts": "1e999999999"}}, "out of range"),
        ({"name": "a\0"}, "not valid"),
        ({"name": "a" * 1_000}, "name"),
        ({"faction": "none"}, "none"),
        ({"forces": 1}, "cannot be read"),
    ],
)
def test_a_list_in_a_data_file_is_checked_like_a_list_file(tab, client, stranger, change, cause):
    lines = [json.loads(line) for line in data(export(client)).splitlines()]
    document = lines[2]["newest"]["document"]
    document["text"] = json.dumps(json.loads(document["text"]) | change)
    page = send(stranger, {"all-data.jsonl": "\n".join(map(json.dumps, lines)).encode()})
    assert counts(page) == (0, 0, 1)
    assert cause in notes(page)


def test_a_history_counts_towards_the_limit_on_storage(tab, client, stranger, monkeypatch):
    tab.add("Horrors")
    content = export(client)
    monkeypatch.setattr(limits, "MAX_PLAYER_BYTES", tab.saved.army_list.stored_bytes - 1)
    assert "history was left out" in notes(send(stranger, {"all.zip": content}))
    monkeypatch.setattr(limits, "MAX_PLAYER_BYTES", tab.saved.army_list.stored_bytes)
    assert not notes(send(stranger, {"all.zip": content}))
    assert ListVersion.objects.count() == 4
