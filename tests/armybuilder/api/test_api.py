import contextlib
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.api import schemas
from armybuilder.games.list_files import EXPORTS, MAX_BYTES, export
from armybuilder.games.models import Game, Release
from armybuilder.games.starters import install_starters
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.lists.sources import example
from armybuilder.throttle.limits import PLANNING
from tests.armybuilder.conftest import Tab
from tests.armybuilder.editor.releasing.conftest import keeper, saved_list  # noqa: F401

ILLEGAL = b'{"game": "chaos", "limit": 400, "detachments": ["Standard Chart"]}'


def ask(path, body=None, schema=schemas.Error, status=200, kind="application/json"):
    """As a program asks: with no cookie and no token. The answer must fit its schema exactly."""
    client = Client(enforce_csrf_checks=True)
    method = "GET" if body is None else "POST"
    response = client.generic(method, f"/api/v1/{path}", body or b"", kind)
    assert response.status_code == status, response.text
    assert not response.cookies
    schema.model_validate_json(response.content, strict=True, extra="forbid")
    return response.json()


@pytest.fixture
def command(starters, tmp_path):
    def run(name, content, *flags):
        file, out = tmp_path / "list", io.StringIO()
        file.write_bytes(content)
        with contextlib.suppress(SystemExit):
            call_command(name, str(file), "--json", *flags, stdout=out, stderr=io.StringIO())
        return {k: v for k, v in json.loads(out.getvalue()).items() if k not in ("file", "out")}

    return run


@pytest.mark.parametrize("ending", EXPORTS)
def test_check_says_what_the_command_does(command, ending):
    content = export(example("chaos").report, ending, "chat")
    expected = command("check_lists", content)
    # The last is what curl sends unless it is told otherwise.
    for kind in (EXPORTS[ending].content_type, "application/x-www-form-urlencoded"):
        assert ask("check", content, schemas.Check, kind=kind) == expected
    assert (
        Client().post("/api/v1/check", {"file": SimpleUploadedFile("a", content)}).json()
        == expected
    )
    assert expected["points"] == 1498


def test_illegal_and_unreadable_lists_are_as_in_the_command(command):
    assert ask("check", ILLEGAL, schemas.Check) == command("check_lists", ILLEGAL)
    assert ask("check", b'{"game": ', status=422) == command("check_lists", b'{"game": ')
    assert ask("check?game=x", ILLEGAL, status=422) == command("check_lists", ILLEGAL, "--game=x")


def test_odds_are_those_of_the_command(command):
    content = export(example("chaos").report, "json")
    found = ask("odds?turns=3&trigger=Khorne%3D1/2", content, schemas.Odds)
    assert found == command("odds", content, "--turns=3", "--trigger=Khorne=1/2")
    assert found != ask("odds?turns=3", content, schemas.Odds)


@pytest.mark.parametrize(
    ("query", "flags"),
    [("mode=fix", ["--fix"]), ("mode=fill&on=units&seed=3", ["--fill", "--on=units", "--seed=3"])],
)
def test_a_plan_is_that_of_the_command(command, tmp_path, query, flags):
    started = ask(f"plan?steps=5000&{query}", ILLEGAL, schemas.Search, 202)
    done, out = ask(f"plan/{started['id']}", schema=schemas.Search), tmp_path / "out.json"
    assert done["outcome"] == command("plan", ILLEGAL, f"--out={out}", "--steps=5000", *flags)
    assert done["list"] == json.loads(out.read_bytes())
    assert ask("check", json.dumps(done["list"]), schemas.Check)["legal"]


def test_a_shared_list_can_be_checked_again(starters, client):
    tab = Tab(client, client.post("/games/chaos/example/copy/").url)
    found = ask(f"shared/{tab.share().rpartition('/')[2]}).", schema=schemas.SharedList)
    assert found["check"] == ask("check", json.dumps(found["list"]), schemas.Check)
    assert ArmyList.objects.get().pk not in json.dumps(found)
    client.post(f"{tab.url}delete/")
    assert "deleted" in ask(f"shared/{ArmyList.objects.get().links.get().pk}", status=404)["error"]


def test_drafts_stay_invisible(keeper, saved_list):  # noqa: F811
    tab = saved_list("Boss")
    token, content = tab.share().rpartition("/")[2], export(tab.report, "json").decode()
    keeper.edit("boss", costs={"p": 55})
    keeper.review()
    draft = Release.objects.get(number=None).pk
    units = ask("games/skirmish/units?faction=Orcs&q=boss", schema=schemas.Units)["units"]
    assert [(unit["name"], unit["points"]) for unit in units] == [("Boss", 50)]
    assert (
        ask("check", content.replace(tab.report.game.release, draft), schemas.Check)["points"] == 50
    )
    ListVersion.objects.update(release=draft)
    ArmyList.objects.update(release=draft)
    assert "draft" in ask(f"shared/{token}", status=404)["error"]
    Game.objects.update(current_release=None)
    assert ask("games", schema=schemas.Games) == {"games": []}
    ask("games/skirmish", status=404)


def test_a_get_writes_nothing_and_a_post_is_limited(starters, settings):
    settings.RATE_FACTOR = 1 / PLANNING.most
    with CaptureQueriesContext(connection) as queries:
        assert len(ask("games", schema=schemas.Games)["games"]) == 3
        assert ask("games/epic", schema=schemas.GameDetail)["factions"]
        assert "takes POST" in ask("plan?mode=fix", status=405)["error"]
    reads = ("SELECT", "DECLARE")  # PostgreSQL reads long results through a cursor.
    assert [query["sql"] for query in queries if not query["sql"].startswith(reads)] == []
    answers = [Client().post("/api/v1/plan?mode=fix&steps=1", ILLEGAL, "text/plain") for _ in "123"]
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert "too many" in refused.json()["error"]
    assert int(refused["Retry-After"]) > 0


def test_errors_are_json_with_the_cause(starters):
    for path, body, status, cause in [
        ("nothing", None, 404, "no such address"),
        ("games/epic/units", None, 422, "faction"),
        ("games/epic/units?faction=x", None, 404, "x"),
        ("games/%00", None, 404, "no such address"),
        ("games/a%0Ab", None, 404, "no game"),
        ("plan/0", None, 404, "no longer kept"),
        ("check", b"", 422, "no list"),
        ("check", b" " * (MAX_BYTES + 1), 413, "20 MB"),
        ("odds?turns=0", ILLEGAL, 400, "“turns”"),
        ("odds?trigger=1", ILLEGAL, 422, "NAME=CHANCE"),
        ("plan", ILLEGAL, 400, "“mode”"),
        ("plan?mode=fix&seed=1", ILLEGAL, 422, "mode=fill"),
    ]:
        assert cause in ask(path, body, status=status)["error"]


def test_the_site_starts_without_loading_the_api():
    code = (
        "import django, sys; django.setup(); import armybuilder.urls; print('ninja' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_schemathesis_finds_nothing(live_server, transactional_db, tmp_path):
    install_starters()
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "--config-file"),
            *(Path(__file__).with_name("schemathesis.toml"), "run"),
            *(f"{live_server.url}/api/v1/openapi.json", "--phases=examples,fuzzing"),
            *("--seed=1", "--max-examples=4", "--generation-database=none"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 10" in run.stdout
