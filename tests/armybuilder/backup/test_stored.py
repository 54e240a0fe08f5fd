"""Files that earlier versions wrote. Never change them: add a folder when the schema has moved."""

import csv
import io
import json
import lzma
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from armybuilder.games.models import Unit
from armybuilder.games.releases import open_release
from armybuilder.lists.models import Battle
from rules.evaluation.evaluator import evaluate
from tests.armybuilder.conftest import Tab

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda p: p.name)
def stored(request):
    return request.param


def facts_of(stored):
    return json.loads((stored / "facts.json").read_text("utf-8"))


def browser(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def assert_whole(facts):
    guest = browser(armybuilder_player=facts["guest"])
    for known in facts["lists"]:
        tab = Tab(guest, known["url"])
        assert tab.units == known["units"]
        versions = tab.saved.army_list.versions.order_by("number")
        points = [evaluate(v.army, open_release(v.release_id)).points for v in versions]
        assert points == known["points"]
        assert all(known["name"] in Client().get(link).text for link in known["links"])
    assert tab.edit("undo").report.points == known["points"][-2]
    assert guest.get(facts["game"]["url"]).status_code == 200
    assert json.loads(Battle.objects.get().log) == facts["game"]["log"]
    assert Unit.objects.filter(name="Edited Bloodletters").exists()
    assert PBKDF2PasswordHasher().verify("a-fixture-password", User.objects.get().password)


def test_a_backup_is_restored_with_its_sign_ins_and_its_list_file_opens(stored, capsys):
    facts = facts_of(stored)
    call_command("restore", stored / "backup.zip")
    assert_whole(facts)
    assert browser(sessionid=facts["session"]).get("/admin/").status_code == 200

    capsys.readouterr()
    with pytest.raises(SystemExit, match="1"):  # the last edit took it over its limit
        call_command("check_lists", stored / "list.json", "--json")
    report = json.loads(capsys.readouterr().out)
    assert report["points"] == facts["lists"][-1]["points"][-1]
    assert "unknown-name" not in {problem["code"] for problem in report["problems"]}


def test_a_database_is_restored(stored, tmp_path):
    (tmp_path / "db").write_bytes(lzma.decompress((stored / "db.sqlite3.xz").read_bytes()))
    call_command("restore", tmp_path / "db")
    assert_whole(facts_of(stored))


def badges(page):
    return re.findall(r'<span class="verdict (\w+)"', page)


def test_lists_and_events_from_before_the_three_verdicts_are_judged_again():
    stored = Path(__file__).with_name("stored") / "3"
    call_command("restore", stored / "backup.zip")
    facts = facts_of(stored)
    guest = browser(armybuilder_player=facts["guest"])
    expected = {"Plain": "legal", "Over": "illegal"}
    for name, url in facts["judged"].items():
        pages = (f"/lists/?q={name}", url, f"{url}history/")
        found = [badges(guest.get(page).text)[0] for page in pages]
        assert found == [expected.get(name, "doubtful")] * 3, name

    table = guest.get(f"{facts['event']}table.csv").content.decode("utf-8-sig")
    rows = {row["From"]: row for row in csv.DictReader(io.StringIO(table))}
    doubts = {
        "Unread": "Teapot",
        "Own price": "Discount",
        "Guessed": "Bloodthirstor",
        "Priced": "135 in the text",
        "Elsewhere": "does not have",
    }
    expected |= {"Broken": "unreadable"} | dict.fromkeys(doubts, "needs review")
    assert {name: row["Verdict"] for name, row in rows.items()} == expected
    assert [rows[name]["Reasons"].count(word) for name, word in doubts.items()] == [1] * 5


def test_a_database_is_copied_before_it_is_migrated(other_site, tmp_path):
    packed = Path(__file__).with_name("stored") / "1" / "db.sqlite3.xz"
    for path in (tmp_path / "old", other_site.home / "db.sqlite3"):
        path.write_bytes(lzma.decompress(packed.read_bytes()))
    other_site("backup", tmp_path / "site.zip")

    def dump(path):
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump())

    (copy,) = (other_site.home / "backups").iterdir()
    assert dump(copy) == dump(tmp_path / "old") != dump(other_site.home / "db.sqlite3")
    call_command("restore", tmp_path / "site.zip")
    assert_whole(facts_of(packed.parent))
