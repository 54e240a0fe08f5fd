import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.games.list_files import read_content
from armybuilder.lists import store
from armybuilder.lists.models import ListVersion


def test_my_lists_shows_this_browsers_lists_only(start, client, stranger):
    start(name="Mine").add("Chaos Lord")
    start(name="Theirs", browser=stranger)
    page = client.get("/lists/").content.decode()
    assert "Mine" in page
    assert "60<span" in page
    assert "Theirs" not in page


def test_a_deleted_list_comes_back_whole(tab, client):
    tab.add("Chaos Lord")
    client.post(f"{tab.url}delete/")
    assert client.get(tab.url).status_code == 404
    client.post(f"{tab.url}restore/")
    assert "Chaos Lord" in client.get(tab.url).content.decode()


def test_a_download_loads_back_as_the_same_list(start, client):
    tab = start(name='Kor"gath\r\n/../ Ünd')
    tab.choose(tab.add("Chaos Space Marines"), "Aspiring Champion")
    response = client.get(f"{tab.url}download/")
    assert response["Content-Disposition"] == 'attachment; filename="kor-gath-und.json"'
    assert read_content(response.content).army == tab.saved.army


def names(client, **query):
    return [found.name for found in client.get("/lists/", query).context["page"]]


def test_search_sort_and_pages(start, client, monkeypatch):
    start(name="Ärger (1)").add("Horrors")
    start(name="bees")
    start("epic", "space-marines", name="Cats")
    assert names(client, q="äRG (") == ["Ärger (1)"]
    assert names(client, q="chaos", sort="name")[0] == "bees"
    assert names(client, sort="points")[0] == "Ärger (1)"
    assert names(client, q="\0", sort="x", page="x") == ["Cats", "bees", "Ärger (1)"]
    monkeypatch.setattr("armybuilder.my_lists.views._PAGE", 2)
    assert names(client, page=2) == ["Ärger (1)"]


def test_only_the_owner_deletes_for_good_and_only_from_the_bin(tab, client, stranger):
    fields = {"list": tab.saved.army_list.pk}
    client.post("/lists/bin/purge/", fields)
    assert [client.post(f"{tab.url}delete/").status_code for _ in range(2)] == [302, 302]
    stranger.post("/lists/bin/purge/", fields)
    assert "Restore Test" in client.get("/lists/bin/").text
    assert "is in your bin" in client.get(tab.url).text
    assert "is in your bin" not in stranger.get(tab.url).text
    assert [client.post("/lists/bin/purge/", fields).status_code for _ in range(2)] == [302, 302]
    assert not ListVersion.objects.exists()


def test_a_repeated_request_makes_one_list(tab, client):
    file = client.get(f"{tab.url}download/").text
    for path, fields in (
        ("/games/chaos/new/", {"faction": "chaos-space-marines"}),
        ("/games/chaos/example/copy/", {}),
        (f"{tab.share()}/copy/", {}),
        (f"{tab.url}duplicate/", {}),
        ("/import/", {"text": file}),
    ):
        made = [client.post(path, fields | {"csrfmiddlewaretoken": page}).url for page in "aab"]
        assert made[0] == made[1] != made[2]
    assert "Test (copy)" in names(client)


def test_all_lists_go_out_and_come_back_once(start, client, stranger):
    first, second = start(name="../Same"), start(name="../Same")
    first.choose(first.add("Chaos Space Marines"), "Aspiring Champion")
    second.add("Horrors")
    content = io.BytesIO(client.get("/lists/export-all/").getvalue())
    with zipfile.ZipFile(content, "a") as archive:
        assert archive.namelist() == ["same.json", "same-2.json", "all-data.jsonl.gz"]
        archive.writestr("cut.json", '{"game": ')
        archive.writestr("damaged.json", "intact")
    content = content.getvalue().replace(b"intact", b"broken")

    def counts(browser):
        upload = SimpleUploadedFile("all.zip", content)
        context = browser.post("/lists/import-all/", {"files": upload}, follow=True).context
        return context["new"], context["known"], context["failed"]

    assert [counts(b) for b in (stranger, stranger, client)] == [(2, 0, 2), (0, 2, 2), (0, 2, 2)]
    theirs = stranger.get("/lists/", {"sort": "created"}).context["page"]
    assert [store.newest(found).army for found in theirs] == [second.saved.army, first.saved.army]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans tables this small")
def test_my_lists_and_an_edit_scan_no_table_of_lists(tab, client):
    with CaptureQueriesContext(connection) as queries:
        client.get("/lists/", {"q": "test", "sort": "name"})
        tab.add("Horrors")
    with connection.cursor() as cursor:
        for sql in (q["sql"] for q in queries if q["sql"].startswith(("SELECT", "UPDATE"))):
            plan = cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
            assert "SCAN lists_" not in str(plan), sql
