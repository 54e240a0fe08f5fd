import os
import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F

from armybuilder.editor.releasing.downloads import check_daily
from armybuilder.games.library import listed_games
from armybuilder.games.models import DailyCheck, Game, Installation
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import start, start_due_jobs
from tests.armybuilder.editor.releasing.conftest import Keeper, words
from tests.armybuilder.management.test_cli import CHECKOUT
from tests.battlescribe_files import catalogue, system
from tests.data_host import send
from tests.factories import UserFactory

LIBRARY = "/admin/releasing/library/"
REPOSITORY = "BSData/mordheim"


@pytest.fixture
def offer(data_host):
    def offer(**prices):
        data_host.offer(REPOSITORY, {"s.gst": system(), "o.cat": catalogue(**prices)})

    offer(boss=50, troll=90)
    return offer


@pytest.fixture
def keeper(admin_client, offer):
    keeper = Keeper(admin_client)
    assert "Players now get release 1" in keeper.post(LIBRARY, repository=REPOSITORY)
    return keeper


def a_day_later(hours=24):
    DailyCheck.objects.update(last_run=F("last_run") - timedelta(hours=hours))
    start_due_jobs()


def test_a_fresh_site_leads_its_owner_to_the_library(starters, client, data_host, offer):
    assert "First create this site’s admin" in words(client.get("/"))
    admin = UserFactory(admin=True)
    assert "Open the library" not in client.get("/").text
    client.force_login(admin)
    for address in ("/", "/admin/"):
        assert "Open the library" in client.get(address).text
    page = words(client.get(LIBRARY))
    assert all(f"{game} {repository} Install" in page for repository, game in listed_games())
    assert data_host.requests == []
    client.post(LIBRARY, {"repository": REPOSITORY})
    home = client.get("/").text
    assert "Open the library" not in home
    assert LIBRARY in home
    assert "New list for Skirmish" in home


def test_an_update_is_one_click_and_keeps_edits(keeper, offer):
    keeper.edit("boss", costs={"p": 1})
    keeper.publish()
    offer(boss=60, troll=95)
    assert "Your edits were kept" in keeper.post(LIBRARY, update=keeper.game.pk)
    assert keeper.prices() == {"boss": 1, "troll": 95}
    entry = keeper.game.edits.first()
    assert (entry.editor, "Kept an edit. Orcs › Boss" in entry.summary) == ("admin", True)
    assert "Nothing changed" in keeper.post(LIBRARY, update="all")


def test_a_failure_is_shown_until_an_update_succeeds(keeper, data_host, offer):
    assert "Not found (404)" in keeper.post(LIBRARY, repository="no/such")
    data_host.answer(REPOSITORY, send(status=503))
    assert "error 503" in keeper.post(LIBRARY, update="all")
    for address in (LIBRARY, "/admin/"):
        assert "error 503" in keeper.client.get(address).text
    offer(boss=50, troll=90)
    keeper.post(LIBRARY, update="all")
    assert "error 503" not in keeper.client.get(LIBRARY).text


@pytest.mark.parametrize(
    "fields", [{}, {"repository": "../<b>"}, {"update": "9" * 30}, {"daily": "hourly"}]
)
def test_a_bad_request_starts_nothing(admin_client, fields):
    response = admin_client.post(LIBRARY, fields)
    assert response.status_code == 400
    assert "../<b>" not in response.text
    assert not Job.objects.exists()


def test_a_second_click_joins_the_first(keeper):
    Job.objects.update(state="running", result=None)
    assert "Installing Mordheim" in keeper.post(LIBRARY, repository=REPOSITORY)
    assert Job.objects.count() == 1
    assert keeper.here in keeper.client.get(LIBRARY).text


def test_an_editor_sees_the_repository_and_downloads_nothing(keeper, client, data_host):
    editor = UserFactory(is_staff=True)
    editor.edited_games.add(keeper.game)
    client.force_login(editor)
    page = client.get(keeper.url("update")).text
    assert (REPOSITORY in page, LIBRARY in page) == (True, False)
    for fields in ({"update": keeper.game.pk}, {"repository": REPOSITORY}, {"daily": "publish"}):
        assert client.post(LIBRARY, fields).status_code == 403
    start_due_jobs()
    assert len(data_host.requests) == 1


def test_the_daily_check_runs_once_a_day_and_only_when_asked(keeper, data_host):
    data_host.requests.clear()
    start_due_jobs()
    assert data_host.requests == []
    for _ in range(2):
        keeper.post(LIBRARY, daily="draft")
        start_due_jobs()
    a_day_later(hours=23)
    assert len(data_host.requests) == 1
    a_day_later(hours=1)
    assert len(data_host.requests) == 2
    keeper.post(LIBRARY, daily="off")
    a_day_later()
    start(check_daily)  # it was waiting in the queue
    assert len(data_host.requests) == 2


def test_the_daily_update_can_wait_in_the_draft(keeper, offer):
    offer(boss=60, troll=90)
    keeper.post(LIBRARY, daily="draft")
    start_due_jobs()
    assert (keeper.prices()["boss"], keeper.draft_prices()["boss"]) == (50, 60)
    assert "An update waits in the draft" in keeper.client.get(LIBRARY).text
    assert keeper.game.edits.first().editor == "The daily check"
    keeper.publish()
    assert keeper.prices()["boss"] == 60
    assert "An update waits in the draft" not in keeper.client.get(LIBRARY).text


def test_a_click_publishes_what_the_daily_check_left_waiting(keeper, data_host):
    data_host.offer(REPOSITORY, {"s.gst": system(), "e.cat": catalogue("Elves")})
    keeper.post(LIBRARY, daily="draft")
    start_due_jobs()
    keeper.post(LIBRARY, update="all")
    assert [each["name"] for each in keeper.game.current_release.manifest["factions"]] == ["Elves"]


def test_the_daily_update_can_be_published_and_respects_a_rollback(keeper, offer):
    first = keeper.game.current_release_id
    offer(boss=60)
    keeper.post(LIBRARY, daily="publish")
    start_due_jobs()
    assert keeper.prices() == {"boss": 60}
    keeper.review(release=first)
    keeper.post(keeper.here)
    offer(boss=60)
    a_day_later()
    assert keeper.game.current_release_id == first
    offer(boss=70)
    a_day_later()
    assert keeper.prices() == {"boss": 70}


@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_the_repositories_and_the_check(keeper, offer, settings, tmp_path):
    settings.HOME = tmp_path
    keeper.post(LIBRARY, daily="publish")
    before = list(Installation.objects.values())
    call_command("backup", tmp_path / "site.zip")
    Game.objects.all().delete()
    DailyCheck.objects.all().delete()
    call_command("restore", tmp_path / "site.zip")
    assert list(Installation.objects.values()) == before
    offer(boss=60)
    start_due_jobs()
    assert keeper.prices() == {"boss": 60}


TWO_SETS_OF_WORKERS = """
import os, time, django
django.setup()
from django.core.management import call_command
from armybuilder.games.models import DailyCheck
from armybuilder.jobs.models import Job
from armybuilder.jobs.processes import running_workers
call_command("install", "mordheim")
DailyCheck.objects.create(mode="publish")
with running_workers(), running_workers():
    while not Job.objects.filter(state__in=["done", "failed"]):
        time.sleep(0.1)
    print(*Job.objects.values_list("state", flat=True), flush=True)
    os._exit(0)
"""


def test_workers_start_one_check_between_them(data_host, offer, tmp_path):
    own = {"ARMYBUILDER_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
    done = subprocess.run(
        [sys.executable, "-c", TWO_SETS_OF_WORKERS],
        env=os.environ | own | {"DATABASE_URL": ""},
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.stdout.splitlines()[-1:], done.stderr) == (["done"], "")
    assert len(data_host.requests) == 2
