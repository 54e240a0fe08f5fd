import json

import pytest
from django.core.management import call_command

pytestmark = pytest.mark.usefixtures("starters")


@pytest.fixture
def write(tmp_path):
    def write_list(*units, name="Warband"):
        chart = {"name": "Standard Chart", "units": [{"name": unit} for unit in units]}
        file = {"format": 1, "game": "chaos", "faction": "Chaos Space Marines", "name": name}
        path = tmp_path / "list.json"
        path.write_text(json.dumps(file | {"detachments": [chart]}))
        return str(path)

    return write_list


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        call_command("odds", *arguments)
    assert stopped.value.code == 2
    return capsys.readouterr()


def test_json_gives_exact_fractions_even_for_an_illegal_list(write, capsys):
    path = write("Bloodletters", "Horrors")
    triggers = ["--trigger", "khorne=50%", "--trigger", "TZEENTCH=yes"]
    call_command("odds", path, "--turns", "3", *triggers, "--json")
    printed = json.loads(capsys.readouterr().out)
    assert [arrival["by_turn"] for arrival in printed["arrivals"]] == [
        ["0", "7/12", "43/48"],
        ["0", "2/3", "17/18"],
    ]


def test_the_table_shows_six_turns_hosts_triggers_and_readings(write, capsys):
    call_command("odds", write("Chaos Lord", "Bloodthirster", "Bloodletters"))
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].startswith("Warband: 275 points, illegal")
    assert "Bloodletters 75 0% 50% 83% 97% >99% >99%" in lines
    assert "Chaos Lord 60 0% 17% 31% 42% 52% 60%" in lines
    assert "Triggers: Khorne no." in lines
    assert any(line.startswith("Summoning, unverified: ") for line in lines)
    assert any(line.startswith("Possession, reading: ") for line in lines)


def test_the_table_says_why_something_never_arrives(write, capsys):
    call_command("odds", write("Bloodthirster"))
    assert "Bloodthirster: It can never arrive" in capsys.readouterr().out


def test_a_list_without_reserves_says_so(write, capsys):
    call_command("odds", write("Chaos Lord"))
    assert "Nothing in this list starts in reserve." in capsys.readouterr().out


def test_a_name_cannot_drive_the_terminal(write, capsys):
    call_command("odds", write(name="A\x1b[2JB"))
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--trigger=Korne=1", "no trigger called “Korne”"),
        ("--trigger=Khorne=2", "“2” is not a chance"),
        ("--trigger=Khorne", "NAME=CHANCE"),
        ("--turns=0", "1 to 30 turns, not 0"),
        ("--turns=1000000", "1 to 30 turns, not 1000000"),
    ],
)
def test_a_bad_argument_is_named(write, capsys, argument, cause):
    printed = refusal(capsys, write("Bloodletters"), argument)
    assert cause in printed.err
    assert printed.out == ""


def test_an_unreadable_file_gives_its_error_as_json(tmp_path, capsys):
    path = str(tmp_path / "missing.json")
    printed = json.loads(refusal(capsys, path, "--json").out)
    assert list(printed) == ["file", "error"]
    assert printed["file"] == path
