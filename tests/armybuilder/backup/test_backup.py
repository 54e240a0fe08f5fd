import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client

from armybuilder.backup import tables
from armybuilder.backup.archive import CLOSURES
from armybuilder.jobs.models import Job
from armybuilder.lists.models import ArmyList, Player
from tests.armybuilder.conftest import Tab
from tests.factories import PlayerFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(starters, client, tmp_path):
    client.post("/games/chaos/example/copy/")
    client.force_login(User.objects.create_superuser("Zoë\t\\N"))
    call_command("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def everything():
    return {
        name: list(table._base_manager.order_by("pk").values_list())
        for name, table in tables.tables_of(apps).items()
        if name != CLOSURES
    }


def rewritten(backup, member, change):
    path = backup.with_name("changed.zip")
    with ZipFile(backup) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path.read_bytes()


def test_a_site_comes_back_from_sqlite_as_it_left(backup, other_site, client, settings):
    before = everything()
    other_site("restore", backup)
    other_site("backup", backup)
    ArmyList.objects.all().delete()
    latecomer = PlayerFactory()
    call_command("restore", backup)
    assert everything() == before
    assert client.get("/admin/").status_code == 200
    assert PlayerFactory().pk > latecomer.pk

    (replaced,) = (settings.HOME / "backups").iterdir()
    call_command("restore", replaced)
    assert Player.objects.latest("pk") == latecomer
    assert not ArmyList.objects.exists()


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(backup, monkeypatch):
    before, read_rows = everything(), tables.read_rows

    def write():
        PlayerFactory()
        connection.close()

    def read_after_a_write(table):
        if table is Player:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(write).result()
        return read_rows(table)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "read_rows", read_after_a_write)
        call_command("backup", backup)
    assert everything() != before
    call_command("restore", backup)
    assert everything() == before


def test_a_shared_page_from_before_a_restore_is_not_shown_after_it(backup, client):
    army_list = ArmyList.objects.get()
    for name in ("Before the restore", "After the restore"):
        Tab(client, army_list.get_absolute_url()).edit("rename", name=name)
        assert name in Client().get(army_list.links.get().get_absolute_url()).text
        call_command("restore", backup)


def test_a_bad_file_is_refused_and_changes_nothing(backup, capsys, settings):
    def manifest(**changes):
        def change(text):
            return json.dumps(json.loads(text) | changes)

        return rewritten(backup, "armybuilder-backup.json", change)

    def rows(change):
        return rewritten(backup, "lists_armylist.jsonl", change)

    whole, before = backup.read_bytes(), everything()
    release = ArmyList.objects.get().release_id.encode()
    cases = [
        (b"", "cut off"),
        (whole[:-100], "cut off"),
        (whole[:5000] + bytes(500) + whole[5500:], "damaged"),
        (b"PK\5\6" + bytes(18), "not a backup"),
        (b"SQLite format 3\0" + bytes(5000), "damaged"),
        (manifest(format=2), "newer"),
        (manifest(migrations=[["lists", "9999_later"]]), "newer"),
        (manifest(columns={}), "its tables"),
        (rows(lambda text: b""), "number of rows"),
        (rows(lambda text: b"[1]\n"), "number of columns"),
        (rows(lambda text: text.replace(release, b"gone")), "foreign key"),
    ]
    for content, cause in cases:
        backup.write_bytes(content)
        with pytest.raises(SystemExit, match="2"):
            call_command("restore", backup)
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
        assert line.endswith("Nothing was changed.")
    assert everything() == before
    assert not list(settings.HOME.glob("backups/*"))


def test_a_backup_overwrites_no_part_of_the_site(starters, settings, tmp_path, capsys):
    for path in (settings.HOME / "secret-key", tmp_path, tmp_path / "missing" / "site.zip"):
        with pytest.raises(SystemExit, match="2"):
            call_command("backup", path)
        assert str(path) in capsys.readouterr().err


def test_unfinished_work_ends_and_text_that_only_sqlite_holds_is_repaired(backup):
    Job.objects.create(state=Job.State.RUNNING, arguments={"name": "aNULb"})
    call_command("backup", backup)
    nul = rewritten(backup, "jobs_job.jsonl", lambda text: text.replace(b"NUL", rb"\\u0000"))
    backup.write_bytes(nul)
    call_command("restore", backup)
    job = Job.objects.get()
    assert job.state == Job.State.FAILED
    assert job.arguments["name"] == ("a\0b" if connection.vendor == "sqlite" else "a\ufffdb")
