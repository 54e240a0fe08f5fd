import os
import shutil
import subprocess
import sys

import pytest

from tests.armybuilder.management.test_cli import CHECKOUT


@pytest.fixture(autouse=True)
def _forget_restores(settings):
    yield
    (settings.HOME / "restored-keys").unlink(missing_ok=True)
    shutil.rmtree(settings.HOME / "backups", ignore_errors=True)


@pytest.fixture
def other_site(tmp_path):
    """Runs a command on a SQLite site of its own, which has another secret key."""

    def run(*arguments):
        env = os.environ | {"ARMYBUILDER_HOME": str(run.home), "DATABASE_URL": ""}
        env["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
        command = [sys.executable, CHECKOUT / "manage.py", *arguments]
        return subprocess.check_output(command, env=env, text=True)

    run.home = tmp_path / "other"
    run.home.mkdir()
    return run
