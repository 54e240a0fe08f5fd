import logging
import re
from datetime import timedelta
from urllib.request import urlopen

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone

from armybuilder.lists import access
from armybuilder.lists.models import ArmyList
from armybuilder.site.logs import HideSecrets
from tests.armybuilder.management.test_cli import start  # noqa: F401
from tests.factories import UserFactory

TOKEN = "Zq7secretXy9"
PROXIED = {"ARMYBUILDER_PUBLIC_URL": "https://lists.example.org", "ARMYBUILDER_BEHIND_PROXY": "1"}


def test_health_says_whether_the_database_answers(db, client):
    def fail(*_):
        raise OperationalError("gone")

    assert client.get("/health/").json() == {"status": "ok"}
    with connection.execute_wrapper(fail):
        assert client.get("/health/").status_code == 503


def test_the_deployment_check_is_clean_behind_a_proxy(start):  # noqa: F811
    process = start("manage.py", "check", "--deploy", **PROXIED)
    assert process.communicate() == ("System check identified no issues (0 silenced).\n", "")


def test_several_workers_serve_and_their_log_has_no_admin_link(start, tmp_path):  # noqa: F811
    pytest.importorskip("gunicorn")
    server = start("manage.py", "serve", "--port", "0", "--workers", "2", **PROXIED)
    try:
        here = re.search(r"http://\S+", server.stdout.readline())[0]
        with urlopen(f"{here}health/") as response:
            assert response.status == 200
    finally:
        server.terminate()
    log = server.stdout.read() + server.communicate()[1]
    assert "first-admin-token" in log
    assert (tmp_path / "home" / "first-admin-token").read_text() not in log


def test_a_crash_is_logged_without_its_link(db, client, monkeypatch, caplog):
    def crash(request, list_id, **_):
        raise RuntimeError(f"no luck with {list_id}")

    monkeypatch.setattr(access, "own_list", crash)
    (ours,) = (handler for handler in logging.root.handlers if handler.name == "stderr")
    monkeypatch.setattr(caplog.handler, "filters", ours.filters)
    client.raise_request_exception = False
    client.get(f"/lists/{TOKEN}/plan/")
    assert "/lists/*/plan/" in caplog.text
    assert "RuntimeError: no luck" in caplog.text
    assert __file__ in caplog.text
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        f"Error handling request GET /s/{TOKEN}",
        f"Exception while serving /accounts/reset/MQ/{TOKEN}-abc/",
        f"Error handling request /accounts/sign-in/?next=%2Flists%2F{TOKEN}%2F",
        f"DETAIL:  Key (army_list_id, number)=({TOKEN}, 2) already exists.",
    ],
)
def test_a_server_logs_no_link(line):
    (hide,) = logging.getLogger("gunicorn.error").filters
    assert isinstance(hide, HideSecrets)
    record = logging.makeLogRecord({"msg": "%s", "args": (line,)})
    hide.filter(record)
    assert record.getMessage().startswith(line[:7])
    assert TOKEN not in record.getMessage()


def test_signing_in_clears_expired_sessions(db, client):
    Session.objects.create(pk="old", expire_date=timezone.now() - timedelta(days=1))
    client.force_login(UserFactory())
    assert Session.objects.get().pk != "old"


def test_a_nul_character_is_no_server_error(starters, admin_client, client):
    for path in ("/games/a%00/example/", "/jobs/a%00/", "/admin/games/unit/1%00/change/"):
        assert admin_client.get(path).status_code == 404
    for path in ("/lists/?q=a%00", "/admin/auth/user/?q=a%00", "/admin/games/unit/?q=%00"):
        assert admin_client.get(path, follow=True).status_code == 200
    cookie = {"Cookie": r'sessionid="12345678\000"'}
    assert client.get("/admin/", headers=cookie).status_code == 302
    fields = {"faction": "chaos-space-marines", "limit": 500, "name": "a\0b"}
    refusal = client.post("/games/chaos/new/", fields)
    assert (refusal.status_code, "ull character" in refusal.text) == (400, True)
    assert not ArmyList.objects.exists()
