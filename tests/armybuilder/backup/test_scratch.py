import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from django.core.management import call_command

pytestmark = pytest.mark.django_db(transaction=True)

_HELD_UP = """
import sys, django
django.setup()
from pathlib import Path
from armybuilder.backup import archive, restoring

def wait(*_):
    print(flush=True)
    sys.stdin.read()

if sys.argv[1] == "restore":
    restoring._up_to_date = wait
    restoring.restore(Path(sys.argv[2]))
with archive.replacing(Path(sys.argv[2])):
    wait()
"""


@contextmanager
def killed_afterwards(*arguments):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "armybuilder.settings"}
    command = [sys.executable, "-c", _HELD_UP, *arguments]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        try:
            assert run.stdout.readline()
            yield
        finally:
            run.kill()


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_folder_stays_while_it_is_used_and_goes_once_its_process_is_killed(
    command, starters, tmp_path, settings
):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    place = elsewhere if command == "backup" else settings.HOME
    with killed_afterwards(command, elsewhere / "site.zip"):
        (folder,) = place.glob(".unfinished-*/")
        for path in (folder, *folder.iterdir()):
            os.utime(path, (0, 0))
        call_command("backup", elsewhere / "other.zip")
        assert folder.exists()
        folder.touch()
    call_command("backup", tmp_path / "site.zip")
    assert not [*elsewhere.glob(".*"), *settings.HOME.glob(".unfinished-*")]


def test_folders_of_older_versions_go_once_they_have_lain_for_a_day(starters, tmp_path, settings):
    old = [tmp_path / ".unfinished-abcd_123", settings.HOME / "restoring-abcd_123"]
    in_use, unrelated = tmp_path / ".unfinished-efgh_456", tmp_path / "restoring-old-photos"
    for folder in (*old, in_use, unrelated):
        folder.mkdir()
        (folder / "backup").touch()
        os.utime(folder / "backup", None if folder == in_use else (0, 0))
        os.utime(folder, (0, 0))
    call_command("backup", tmp_path / "site.zip")
    assert [folder.exists() for folder in (*old, in_use, unrelated)] == [False, False, True, True]
