"""Sites that a release wrote, with one of everything that users can store. Never change them.

`backup.zip` and `db.sqlite3.xz` are of one moment, and `exports.json.xz` has its list files.
`later.sqlite3.xz` is the database after some things were closed.
"""

import json
import lzma
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command

from armybuilder.backup.tables import tables_of
from armybuilder.events.models import Entry
from armybuilder.games.models import Game, Unit
from armybuilder.games.releases import open_release
from armybuilder.lists.models import ArmyList, Holding
from rules.evaluation.evaluator import evaluate
from rules.tracker.events import write_log
from tests.armybuilder.accounts.conftest import Visitor
from tests.armybuilder.conftest import Tab

pytestmark = pytest.mark.django_db(transaction=True)
_RENAMED = {"lists_exclusion": "lists_holding"}
_STORED_BY_USERS = ("lists_", "events_", "auth_user", "games_game", "games_draftedit")


class Site:
    def __init__(self, folder, scratch):
        self.folder, self.scratch = folder, scratch
        self.facts = json.loads((folder / "facts.json").read_text("utf-8"))

    def unpacked(self, name):
        return lzma.decompress((self.folder / name).read_bytes())

    def restore(self, name):
        path = self.folder / name
        if name.endswith(".xz"):
            (path := self.scratch / "db").write_bytes(self.unpacked(name))
        call_command("restore", path)

    def browser(self, who):
        visitor = Visitor()
        visitor.cookies.load(self.facts["cookies"][who])
        return visitor


@pytest.fixture(params=sorted(Path(__file__).with_name("released").iterdir()), ids=lambda p: p.name)
def site(request, tmp_path, settings):
    real = "django.contrib.auth.hashers.PBKDF2PasswordHasher"
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, real]
    return Site(request.param, tmp_path)


def page(visitor, url):
    response = visitor.get(url)
    assert response.status_code == 200, url
    return response


def as_much_as(now, then):
    """Leaves out the fields that are newer than `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_much_as(now.get(key), value) for key, value in then.items()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_much_as, now, then))
    return now


def assert_no_row_is_lost(site):
    with ZipFile(site.folder / "backup.zip") as backup:
        columns = json.loads(backup.read("armybuilder-backup.json"))["columns"]
        for name in (name for name in columns if name.startswith(_STORED_BY_USERS)):
            table = tables_of(apps)[_RENAMED.get(name, name)]
            place = columns[name].index(table._meta.pk.attname)
            keys = {json.loads(row)[place] for row in backup.read(f"{name}.jsonl").splitlines()}
            assert keys <= set(table._base_manager.values_list("pk", flat=True)), name


def assert_lists_are_whole(site):
    exports = json.loads(site.unpacked("exports.json.xz"))
    for known in site.facts["lists"]:
        url, owner = known["url"], site.browser(known["owner"])
        versions = ArmyList.objects.get(pk=url.split("/")[2]).versions.order_by("number")
        points = [evaluate(v.army, open_release(v.release_id)).points for v in versions]
        assert points == list(map(Decimal, known["points"]))
        assert {link: Visitor().get(link).status_code for link in known["links"]} == known["links"]
        if known["binned"]:
            assert known["name"] in page(owner, "/lists/bin/").text
            continue
        for view in ("", "history/", "plan/"):
            page(owner, url + view)
        exported = json.loads(page(owner, f"{url}download/json/").getvalue())
        assert as_much_as(exported, exports[url]) == exports[url]
    first = site.facts["lists"][0]
    tab = Tab(site.browser(first["owner"]), first["url"])
    assert "over-limit" in tab.codes - {problem.code for problem in tab.report.open_errors}
    assert tab.edit("redo").report.points == Decimal(first["points"][-2])
    holding = Holding.objects.get(player=tab.saved.army_list.owner)
    assert (holding.name, holding.count) == ("Nurglings", 0)


def assert_games_and_events_are_whole(site):
    for known in site.facts["games"]:
        table = page(site.browser(known["player"]), known["url"]).context["table"]
        assert as_much_as(json.loads(write_log(table.log))["events"], known["log"]) == known["log"]
        assert table.opponent == known["opponent"]
    event, organiser = site.facts["event"], site.browser("guest")
    assert "Club night" in page(organiser, event["url"]).text
    for url in event["entries"]:
        page(organiser, url)
    assert {row.get_absolute_url(): row.points for row in Entry.objects.all()} == event["entries"]


def assert_people_and_their_work_are_whole(site):
    password, account, admin = site.facts["password"], Visitor(), Visitor()
    account.sign_in("Örjan", password)
    assert account.names == {"Örjan’s <Tithe>", "Planned"}
    assert "orjan@example.org" in page(account, "/account/").text
    (guest := Visitor()).post(site.facts["recovery"])
    assert "Mob" in guest.names & site.browser("second browser").names

    admin.post("/admin/login/", {"username": "admin", "password": password})
    chaos, uploaded = (Game.objects.get(slug=slug) for slug in ("chaos", "skirmish"))
    assert chaos.editors.get().username == "editor"
    assert (uploaded.hidden, uploaded.imported_from) == (True, "skirmish.zip")
    for name in ("Edited Bloodletters", "Draft Havocs"):
        page(admin, f"/admin/games/unit/{Unit.objects.get(name=name).pk}/change/")
    assert "Renamed a unit" in page(admin, f"/admin/releasing/{chaos.pk}/releases/").text
    published = page(Visitor(), "/games/chaos/reference/chaos-space-marines/").text
    assert ("Edited Bloodletters" in published, "Draft Havocs" in published) == (True, False)


@pytest.mark.parametrize("name", ["backup.zip", "db.sqlite3.xz"])
def test_everything_opens_whole(site, name, capsys):
    site.restore(name)
    assert f"knows nothing after {site.facts['made']} UTC" in capsys.readouterr().out
    assert_no_row_is_lost(site)
    assert_lists_are_whole(site)
    assert_games_and_events_are_whole(site)
    assert_people_and_their_work_are_whole(site)
    if name == "backup.zip":
        page(site.browser("editor"), "/admin/")


def test_what_was_closed_under_the_release_stays_closed(site):
    later = site.facts["later"]
    site.restore("later.sqlite3.xz")
    site.restore("backup.zip")
    assert [
        Visitor().get(url).status_code for url in (later["revoked"], site.facts["recovery"])
    ] == [404, 404]
    assert not ArmyList.objects.filter(name="Leaver").exists()
    assert not site.browser("account").names
    assert site.browser("second browser").names == {"The Thirteenth Legion"}
    assert not Game.objects.get(slug="chaos").editors.exists()
    passwords = (site.facts["password"], later["password"])
    assert [Visitor().sign_in("Örjan", typed).status_code for typed in passwords] == [400, 302]
