import json

import pytest
from django.core.management import call_command

ALLY = {"faction": "Cursed Founding", "trait": "Apparitions"}
RELIEF_FORCE = {
    "format": 1,
    "game": "epic",
    "faction": "Space Marines",
    "limit": 1000,
    "detachments": [
        {"name": "Tactical"},
        {"name": "Thunderhawk", "ref": "hawk"} | ALLY,
        {"name": "Assault", "carried_by": "hawk"} | ALLY,
    ],
}


@pytest.fixture
def check(db, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(*arguments, **files):
        for name, content in files.items():
            (tmp_path / name).write_text(
                content if isinstance(content, str) else json.dumps(content)
            )
        code = 0
        try:
            call_command("check_lists", *files, *arguments)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return check


def test_json_follows_the_contract(check):
    code, out, _ = check("--json", a=RELIEF_FORCE)
    result = json.loads(out)
    message = result["problems"][0].pop("message")
    assert message.startswith(
        "Allies cost 375 points, 42 over the 333 allowed (a third of the 1,000 limit)."
    )
    assert (code, result) == (
        1,
        {
            "file": "a",
            "legal": False,
            "verdict": "illegal",
            "points": 650,
            "costs": {"pts": 650},
            "problems": [{"code": "ally-share", "severity": "error", "refs": ["hawk", "d3"]}],
            "items": [
                {"ref": "d1", "name": "Tactical", "points": 275},
                {"ref": "hawk", "name": "Thunderhawk", "points": 200},
                {"ref": "d3", "name": "Assault", "points": 175},
            ],
        },
    )


def test_the_worst_file_decides_the_exit_and_every_file_gets_its_line(check):
    legal = RELIEF_FORCE | {"limit": 3000}
    assert check(a=legal)[0] == 0
    code, out, _ = check("absent", "--json", a='{"game": "ep', b=legal | {"game": "chess"}, c=legal)
    lines = [json.loads(line) for line in out.splitlines()]
    assert code == 2
    assert "cut off" in lines[0]["error"]
    assert "no game called “chess”" in lines[1]["error"]
    assert lines[2]["legal"]
    assert lines[3] == {
        "file": "absent",
        "error": "The file cannot be opened: no such file or directory.",
    }


def test_game_decides_over_the_file(check):
    assert check("--game", "EPIC", a=RELIEF_FORCE | {"game": "chess", "limit": 3000})[0] == 0


def test_a_release_that_the_site_lacks_is_a_warning(check):
    code, out, _ = check("--json", a=RELIEF_FORCE | {"limit": 3000, "release": "0" * 64})
    assert code == 0
    assert [(p["code"], p["severity"]) for p in json.loads(out)["problems"]] == [
        ("release-missing", "warning")
    ]


def test_without_json_it_prints_a_table(check):
    _, out, _ = check(a=RELIEF_FORCE | {"name": "Red\x1b[31m"})
    assert "a: ILLEGAL, 650 of 1,000 points" in out
    assert ["hawk", "Thunderhawk", "200"] in [line.split() for line in out.splitlines()]
    assert "error: ally-share (hawk, d3)" in out
    assert "\x1b" not in out
