import json
import shutil
from pathlib import Path

import pytest
from django.core.management import call_command

from armybuilder.games import starters
from armybuilder.games.list_files import EXPORTS

EXAMPLE = Path(starters.__file__).parent / "starter" / "chaos" / "example.json"


@pytest.fixture
def run(db, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "list.json")

    def run(*arguments):
        code = 0
        try:
            call_command(*arguments)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("ending", EXPORTS)
def test_check_reads_what_convert_writes_whatever_its_name(run, ending):
    before = json.loads(run("check_lists", "list.json", "--json")[1])
    assert run("convert", "list.json", f"out.{ending.upper()}")[0] == 0
    Path(f"out.{ending.upper()}").rename("out.doc")
    code, out, err = run("check_lists", "out.doc", "--json")
    after = json.loads(out)
    assert (code, after.keys(), after["points"]) == (0, before.keys(), before["points"])
    assert ("(chaos). Use --game" in err) == (ending == "txt")


def test_a_style_of_text(run):
    run("convert", "list.json", "full.txt")
    run("convert", "list.json", "chat.txt", "--style", "chat")
    assert 0 < Path("chat.txt").stat().st_size < Path("full.txt").stat().st_size


@pytest.mark.parametrize("style", ["40k-app", "aos-app"])
def test_check_reads_the_apps_styles_back(run, style):
    before = json.loads(run("check_lists", "list.json", "--json")[1])
    assert run("convert", "list.json", "app.txt", "--style", style)[0] == 0
    after = json.loads(run("check_lists", "app.txt", "--json")[1])
    assert (after["verdict"], after["points"]) == ("legal", before["points"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["list.json", "out.pdf"], "ending “.pdf”. Use .json, .ros, .rosz or .txt"),
        (["list.json", "out"], "no ending"),
        (["list.json", "no/out.ros"], "no/out.ros cannot be written"),
        (["list.json", "out.ros", "--style", "chat"], "--style is for text"),
        (["gone.json", "list.json"], "gone.json: The file cannot be opened"),
        (["list.json", "list.json", "--game", "chess"], "no game called “chess”"),
    ],
)
def test_a_refusal_changes_no_file(run, arguments, cause):
    code, _, err = run("convert", *arguments)
    assert (code, cause in err) == (2, True)
    assert {f.name: f.read_bytes() for f in Path().iterdir()} == {"list.json": EXAMPLE.read_bytes()}
