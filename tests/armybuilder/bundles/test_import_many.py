import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.accounts.players import erase, merge
from armybuilder.bundles import unpacking, waiting
from armybuilder.jobs.models import Job
from armybuilder.lists.models import ArmyList, Player
from tests.armybuilder.bundles.conftest import counts, send
from tests.battlescribe_files import zipped
from tests.factories import PlayerFactory

pytestmark = pytest.mark.usefixtures("starters")


def namesakes(limits):
    same = {"game": "chaos", "faction": "chaos-space-marines", "name": "Same"}
    return {f"{n}.json": json.dumps(same | {"limit": n + 1}).encode() for n in limits}


def test_the_request_only_stores_the_upload(client, worker):
    page = send(client, {"a.zip": zipped(namesakes(range(3))), "b.zip": b"PK\x03\x04cut"})
    assert "<progress" in page.text
    assert not ArmyList.objects.exists()
    worker()
    assert counts(client.get(page.request["PATH_INFO"])) == (3, 0, 1)
    assert not Job.objects.get().payload


def test_a_program_gets_the_report_as_its_answer_and_only_one_waits(
    client, stranger, worker, monkeypatch
):
    text = {"text": namesakes([1])["1.json"].decode()}

    def meanwhile(_seconds):
        assert stranger.post("/lists/import-all/", text).status_code == 302
        worker()

    monkeypatch.setattr(waiting.time, "sleep", meanwhile)
    assert counts(client.post("/lists/import-all/", text)) == (1, 0, 0)


def test_a_double_click_or_a_retry_makes_no_list_twice(client, worker):
    files = namesakes(range(2))
    assert send(client, files).redirect_chain == send(client, files).redirect_chain
    other = send(client, text="Vermin Swarm")
    assert other.status_code == 400
    assert "still running" in other.text
    assert "Vermin Swarm</textarea>" in other.text
    worker()
    ArmyList.objects.first().delete()
    send(client, files)
    worker()
    assert sorted(ArmyList.objects.values_list("limit", flat=True)) == [1, 2]


def test_an_import_follows_a_guest_who_signs_in_and_ends_with_one_who_is_erased(
    client, stranger, worker
):
    for browser in (client, stranger):
        send(browser, namesakes([1]))
    first, second = Player.objects.order_by("pk")
    merge(first, account := PlayerFactory())
    erase(second)
    worker()
    assert ArmyList.objects.get().owner == account
    assert [(job.error, bytes(job.payload)) for job in Job.objects.all()] == [("", b"")] * 2


def test_lists_of_one_name_cost_in_step_with_their_number(client, stranger):
    def queries(browser, size):
        send(browser, namesakes(range(size)))
        with CaptureQueriesContext(connection) as made:
            assert counts(send(browser, namesakes(range(2 * size)))) == (size, size, 0)
        return sum("lists_listversion" in query["sql"] for query in made)

    assert queries(client, 12) <= 4 * queries(stranger, 3)


def test_2000_loose_files_come_in_and_more_are_refused_for_that(client, worker):
    resource = pytest.importorskip("resource")
    files = {f"{n}.txt": b" " * 2_000 for n in range(2_000)}
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, usual[1]))
    try:
        assert "<progress" in send(client, files).text
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
    refused = send(client, files | {"more.txt": b" "})
    assert refused.status_code == 400
    assert "more than the 2,000 files" in refused.text


def test_too_many_lists_are_refused_before_any_is_imported(client, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_FILES", 2)
    files = namesakes(range(3))
    assert "files. None was imported" in send(client, {"a.zip": zipped(files)}).text
    assert "at most 2 lists" in send(client, text=b"\n".join(files.values()).decode()).text
    assert not ArmyList.objects.exists()
