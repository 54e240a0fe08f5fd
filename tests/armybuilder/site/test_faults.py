"""A locked database and a full disk, both real."""

from contextlib import contextmanager

import pytest
from django.core.cache import cache
from django.db import connection

from armybuilder.common.faults import LockWait
from armybuilder.lists.models import ArmyList, ListVersion

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def impatient(settings, monkeypatch):
    settings.LOCK_WAIT_SECONDS = 0.05
    monkeypatch.setattr(LockWait, "_last_timeout", -float("inf"))
    cache.clear()
    yield
    connection.close()  # it keeps the short wait


@contextmanager
def locked():
    other = connection.copy()
    with other.cursor() as cursor:
        if other.vendor == "sqlite":
            cursor.execute("BEGIN IMMEDIATE")
        else:
            cursor.execute("BEGIN")
            tables = ", ".join(other.introspection.table_names())
            cursor.execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
    try:
        yield
    finally:
        other.close()


@contextmanager
def full():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told that its disk is full.")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        yield
    finally:
        connection.close()


@pytest.mark.parametrize(("fault", "cause"), [(locked, "busy"), (full, "disk is full")])
def test_an_edit_says_that_nothing_was_saved_and_works_later(tab, fault, cause):
    fields = {"notes": "☃" * 1_900}
    with fault():
        answer = tab.post("notes", **fields)
    assert answer.status_code == 503
    assert int(answer["Retry-After"]) > 0
    assert "Nothing was saved" in answer.text
    assert cause in answer.text
    assert tab.saved.version.number == 1
    assert tab.edit("notes", **fields).saved.army.notes == fields["notes"]


def test_readers_are_served_while_the_database_is_locked(tab, client, stranger):
    link = tab.share()
    # These would be saved again as they are read.
    ArmyList.objects.update(engine="older")
    ListVersion.objects.update(engine="older")
    own = ["", "history/", "plan/", "print/", "play/", "export/"]
    with locked():
        for url in ("/", "/lists/", *(tab.url + page for page in own)):
            assert client.get(url).status_code == 200, url
        for url in (link, "/games/chaos/reference/", "/games/chaos/example/", "/api/v1/games"):
            assert stranger.get(url).status_code == 200, url


def test_the_api_names_the_fault_in_json(tab, client, settings):
    file = client.get(f"{tab.url}download/").content
    settings.RATE_FACTOR = 1
    with locked():
        answer = client.post("/api/v1/plan?mode=fix", file, content_type="application/json")
    assert answer.status_code == 503
    assert "Nothing was saved" in answer.json()["error"]


def test_health_fails_while_writes_do(client):
    with locked():
        answer = client.get("/health/")
    assert (answer.status_code, answer.json()["status"]) == (503, "cannot write")
    cache.clear()
    assert client.get("/health/").json() == {"status": "ok"}
