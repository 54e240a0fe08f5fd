import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from armybuilder.lists.models import ArmyList

TWO = """Player: First
Chaos Space Marines
Daemon Prince
Cultists
Bloodletters

Player: Second
Chaos Space Marines
Daemon Prince
Cultists
Chaos Space Marines
"""
SWARM = "Vermin Swarm\n235 - Vermin Senator, General\n"


@pytest.fixture
def file(starters, tmp_path):
    path = tmp_path / "two.txt"
    path.write_text(TWO)
    return path


@pytest.mark.parametrize("arguments", [(), ("--game", "chaos")])
def test_check_prints_a_line_for_each_list(file, capsys, arguments):
    call_command("check_lists", str(file), "--json", *arguments)
    found = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(r["file"], r["line"], r["player"], r["verdict"], r["points"]) for r in found] == [
        (str(file), 1, "First", "legal", 180),
        (str(file), 7, "Second", "legal", 180),
    ]


def test_check_goes_on_after_a_list_that_it_cannot_read(file, capsys):
    file.write_text(f"Player: Lost\nto follow\n{TWO}\n{SWARM}")
    with pytest.raises(SystemExit, match="2"):
        call_command("check_lists", str(file))
    out, err = capsys.readouterr()
    assert "two.txt, line 1 (Lost): No installed game" in err
    assert "two.txt, line 9 (Second): legal, 180 points" in out
    assert "two.txt, line 15: ILLEGAL, 120 points" in out


def test_import_many_makes_a_list_of_each(starters, client):
    upload = SimpleUploadedFile("two.txt", TWO.encode("utf-16"))
    page = client.post("/lists/import-all/", {"files": upload}, follow=True).text
    assert "2 lists imported" in page
    assert "two.txt, line 7 (Second)" in page
    assert sorted(ArmyList.objects.values_list("name", "points")) == [
        ("First", 180),
        ("Second", 180),
    ]


def test_import_many_takes_pasted_text_for_the_chosen_game(starters, client):
    page = client.post("/lists/import-all/", {"text": TWO}, follow=True).text
    assert "180 pts · Pasted, line 7 (Second)" in " ".join(page.split())
    client.post("/lists/import-all/", {"text": SWARM, "game": "epic"})
    games = ArmyList.objects.values_list("release__game__slug", flat=True)
    assert sorted(games) == ["chaos", "chaos", "epic"]


def test_import_and_the_api_expect_one(starters, client):
    for response in (
        client.post("/import/", {"text": TWO}),
        client.post("/import/", {"file": SimpleUploadedFile("two.txt", TWO.encode())}),
        client.post("/api/v1/check", TWO, content_type="text/plain"),
    ):
        assert 400 <= response.status_code < 500
        assert "several lists" in response.text
        assert "line 7" in response.text


@pytest.mark.parametrize("command", ["odds", "convert", "plan"])
def test_the_other_commands_expect_one(file, capsys, command):
    out = str(file.with_suffix(".json"))
    more = {"odds": [], "convert": [out], "plan": ["--fix", "--out", out]}[command]
    with pytest.raises(SystemExit, match="2"):
        call_command(command, str(file), *more)
    assert "several lists" in capsys.readouterr().err
