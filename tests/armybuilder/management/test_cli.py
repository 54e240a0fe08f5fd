"""The commands as processes, each in a home folder of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from armybuilder import __version__
from armybuilder.cli import COMMANDS, main
from tests.battlescribe_files import system

CHECKOUT = Path(__file__).parents[3]
ARMYBUILDER = ["-c", "from armybuilder.cli import main; main()"]


@pytest.fixture
def start(tmp_path):
    def start_python(*arguments, **variables):
        ours = ("ARMYBUILDER_", "DATABASE_URL", "DJANGO_")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"ARMYBUILDER_HOME": str(tmp_path / "home"), "PYTHONUTF8": "1"} | variables
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen([sys.executable, *arguments], env=env, cwd=CHECKOUT, **pipes)

    return start_python


def test_help_and_version(capsys):
    for flag in ("--help", "--version"):
        with pytest.raises(SystemExit, match="0"):
            main([flag])
    output = capsys.readouterr().out
    assert all(text in output for text in (*COMMANDS, __version__))


def test_two_first_commands_at_once_both_prepare_the_site(start, tmp_path):
    (tmp_path / "s.gst").write_bytes(system())
    good = start("manage.py", "import-data", str(tmp_path / "s.gst"))
    bad = start(*ARMYBUILDER, "import-data", str(tmp_path / "missing.zip"))
    assert "Imported Skirmish" in good.communicate()[0]
    output, errors = bad.communicate()
    assert (good.returncode, bad.returncode, output) == (0, 2, "")
    assert len(errors.splitlines()) == 1
    assert "missing.zip" in errors
    assert len((tmp_path / "home" / "secret-key").read_text()) > 50


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("ARMYBUILDER_PUBLIC_URL", "lists.example.org", "ARMYBUILDER_PUBLIC_URL must be"),
        ("ARMYBUILDER_DATA_HOST", "data.example", "ARMYBUILDER_DATA_HOST must be"),
        ("ARMYBUILDER_HOME", "{file}", "Set ARMYBUILDER_HOME"),
        ("DATABASE_URL", "sqlite:///{file}", "cannot be used"),
    ],
)
def test_a_bad_setting_is_one_line(start, tmp_path, name, value, message):
    file = tmp_path / "notes.txt"
    file.write_text("Neither a folder nor a database. " * 9)
    process = start(*ARMYBUILDER, "import-data", str(file), **{name: value.format(file=file)})
    (line,) = process.communicate()[1].splitlines()
    assert message in line
    assert process.returncode == 2


def test_the_public_address_is_an_allowed_host_and_a_trusted_origin(start):
    code = "from armybuilder.settings import *\n"
    code += "print(PUBLIC_URL, ALLOWED_HOSTS[-1], *CSRF_TRUSTED_ORIGINS)"
    output = start("-c", code, ARMYBUILDER_PUBLIC_URL="https://example.org:8443/").communicate()[0]
    assert output.split() == ["https://example.org:8443", "example.org", "https://example.org:8443"]
