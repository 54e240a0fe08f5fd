"""A restore opens nothing that was closed after its backup."""

import re
from copy import deepcopy
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import RequestFactory

from armybuilder.accounts import mail
from armybuilder.accounts.resets import reset_link
from armybuilder.backup.archive import Archive, Manifest, Origin
from armybuilder.closures.models import Closure
from armybuilder.events.models import Event
from armybuilder.games.models import Game
from armybuilder.games.releases import find_game
from armybuilder.lists.models import ArmyList, Player, ShareLink
from tests.armybuilder.accounts.conftest import NEW, PASSWORD, Visitor
from tests.armybuilder.conftest import Tab

pytestmark = pytest.mark.django_db(transaction=True)
NEW_PASSWORD = NEW["new_password1"]


class Backups:
    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def make(self, name="site"):
        call_command("backup", self.folder / name)

    def restore(self, name="site"):
        self.capsys.readouterr()
        call_command("restore", self.folder / name)
        return self.capsys.readouterr().out


@pytest.fixture
def backups(starters, tmp_path, capsys):
    return Backups(tmp_path, capsys)


@pytest.fixture(params=["recorded", "unrecorded"])
def either(request, backups, monkeypatch):
    """Also as if a version that recorded no closures had run the site until the restore."""
    if request.param == "unrecorded":
        origin = property(lambda self: Origin(self.made, self.secret_keys, has_closures=False))
        monkeypatch.setattr(Manifest, "origin", origin)
        restore = backups.restore
        backups.restore = lambda: (Closure.objects.all().delete(), restore())[1]
    return backups


def player(name, username=""):
    visitor = Visitor()
    visitor.url = visitor.start(name)
    visitor.link = ShareLink.objects.get(army_list__name=name).get_absolute_url()
    if username:
        visitor.sign_up(username, email=f"{username}@example.org")
    return visitor


def twin(visitor):
    """Whoever has copied this browser's cookies."""
    other = Visitor()
    other.cookies = deepcopy(visitor.cookies)
    return other


def opens(url, visitor=None):
    return (visitor or Visitor()).get(url).status_code == 200


def signs_in(username, password=PASSWORD):
    return Visitor().sign_in(username, password).status_code == 302


def revoke(visitor):
    visitor.post(f"{visitor.url}share/", {"revoke": visitor.link.split("/")[-1]})


def test_links_and_deleted_things_stay_closed_and_edits_go_back(either):
    revoker, binner, purger, other = map(player, ("Revoked", "Binned", "Purged", "Other"))
    terms = {"release": find_game("chaos").release, "limit": 1500, "text": "A list"}
    event = other.post("/events/", terms).url
    either.make()
    revoke(revoker)
    for visitor in (binner, purger):
        visitor.post(f"{visitor.url}delete/")
    purger.post("/lists/bin/purge/", {"list": purger.url.split("/")[2]})
    other.post(f"{event}delete/")
    Tab(other, other.url).edit("rename", name="Later")
    said = either.restore()
    assert "1 deleted event, 2 deleted lists, 1 revoked link." in said
    assert "knows nothing" not in said
    assert [opens(v.link) for v in (revoker, binner, purger, other)] == [False, False, False, True]
    assert (revoker.names, binner.names, other.names) == ({"Revoked"}, set(), {"Other"})
    assert "Binned" in binner.get("/lists/bin/").text
    assert not ArmyList.objects.filter(name="Purged").exists()
    assert not Event.objects.exists()


def test_erased_players_stay_erased(either):
    guest, ann, late = player("Guest"), player("Ann's", "ann"), player("Late")
    player("Bob's", "bob")
    either.make()
    old = twin(guest)
    guest.post("/account/delete/", {"sure": "on"})
    late.sign_up("late")
    for visitor in (ann, late):
        visitor.post("/account/delete/", {"password": PASSWORD})
    User.objects.get(username="bob").delete()
    assert "4 erased players" in either.restore()
    assert not old.names
    assert not any(table.objects.exists() for table in (User, Player, ArmyList))


def test_old_passwords_browsers_addresses_and_reset_links_stay_closed(either):
    ann, bob, _ = (player(name, name) for name in ("ann", "bob", "cat"))
    users = {user.username: user for user in User.objects.all()}
    mail.confirm(users["ann"])
    resets = [reset_link(RequestFactory().get("/"), user) for user in users.values()]
    either.make()
    old_ann, old_bob = twin(ann), twin(bob)
    ann.post("/account/email/", {"password": PASSWORD, "email": ""})
    ann.post("/account/password/", {"password": PASSWORD} | NEW)
    bob.post("/account/sign-out/")
    User.objects.exclude(username="ann").update(last_login=datetime(2100, 1, 1, tzinfo=UTC))
    either.restore()
    assert not any(map(opens, resets))
    assert (ann.names, old_ann.names, old_bob.names) == ({"ann"}, set(), set())
    assert (signs_in("ann"), signs_in("ann", NEW_PASSWORD), signs_in("bob")) == (False, True, True)
    user = User.objects.get(username="ann")
    assert (user.email, user.account.confirmed_email) == ("", "")


def test_rights_and_admin_sessions_stay_closed_and_an_admin_remains(either):
    chaos, browser = Game.objects.get(slug="chaos"), Visitor()
    first = User.objects.create_superuser("first")
    editor, stays = (User.objects.create_user(name, is_staff=True) for name in ("editor", "stays"))
    banned, raised = (User.objects.create_user(n, password=PASSWORD) for n in ("banned", "raised"))
    chaos.editors.add(editor, stays)
    browser.force_login(stays)
    either.make()
    old = twin(browser)
    browser.post("/admin/logout/")
    chaos.editors.remove(editor)
    chaos.editors.add(raised)
    User.objects.create_superuser("second", password=PASSWORD)
    first.is_superuser = first.is_staff = banned.is_active = False
    raised.is_staff = True
    for user in (first, banned, raised):
        user.save()
    either.restore()
    assert list(chaos.editors.all()) == [stays]
    assert {user.username for user in User.objects.filter(is_staff=True)} == {
        *("editor", "stays", "second")
    }
    assert User.objects.get(is_superuser=True).username == "second"
    assert (opens("/admin/", old), signs_in("banned"), signs_in("second")) == (False, False, True)


def test_a_replaced_recovery_link_stays_closed_and_the_new_one_works(either):
    replacer, revoker = player("Replaced"), player("Revoked")
    old = [replacer.make_link(), revoker.make_link()]
    either.make()
    new = replacer.make_link()
    revoker.post("/account/link/revoke/")
    either.restore()
    assert [opens(link) for link in (*old, new)] == [False, False, True]


def test_a_guest_who_has_signed_up_since_keeps_their_lists(either):
    guest, namesake = player("Mine"), player("Namesake")
    player("Erased", "ann")
    player("Renamed", "bob")
    link = guest.make_link()
    either.make()
    old = twin(guest)
    User.objects.get(username="ann").delete()
    renamed = User.objects.get(username="bob")
    renamed.username = "robert"
    renamed.save()
    guest.sign_up("ann")
    namesake.sign_up("bob")
    assert "the newer account is now bob2" in either.restore()
    assert (old.names, opens(link)) == (set(), False)
    elsewhere = Visitor()
    elsewhere.sign_in("ann")
    assert guest.names == elsewhere.names == {"Mine"}
    assert namesake.names == {"Namesake"}


@pytest.mark.parametrize("action", ["leave", "disconnect"])
def test_browsers_that_have_parted_stay_apart_with_their_own_lists(either, action):
    host, guest = player("Host"), player("Guest")
    guest.post(host.make_link(), {"mine": "on"})
    either.make()
    (guest if action == "leave" else host).post(f"/account/{action}/")
    before = host.names
    either.restore()
    assert (host.names, guest.names) == (before, {"Guest"})


def test_closures_outlast_a_restore_that_went_too_far_back(backups):
    player("Early")
    backups.make("older")
    ann, guest, erased = player("Ann's", "ann"), player("Guest"), player("Erased")
    backups.make("newer")
    revoke(ann)
    ann.post("/account/password/", {"password": PASSWORD} | NEW)
    guest.sign_up("bob")
    erased.post("/account/delete/", {"sure": "on"})
    backups.restore("older")
    assert not User.objects.exists()
    backups.restore("newer")
    assert {row.name for row in ArmyList.objects.all()} == {"Early", "Ann's", "Guest"}
    assert (ann.names, guest.names, opens(ann.link)) == ({"Ann's"}, {"Guest"}, False)
    assert (signs_in("ann"), signs_in("ann", NEW_PASSWORD), signs_in("bob")) == (False, True, True)


def test_undoing_a_restore_takes_nobody_for_erased(backups, monkeypatch):
    origin = property(lambda self: Origin(self.made, self.secret_keys, has_closures=False))
    monkeypatch.setattr(Manifest, "origin", origin)
    ann = player("Ann's", "ann")
    backups.make()
    late = player("Late", "late")
    ann.post("/account/password/", {"password": PASSWORD} | NEW)
    replaced = re.search("is in (.*)", backups.restore())[1]
    assert not late.names
    backups.restore(replaced)
    assert (ann.names, late.names, signs_in("ann", NEW_PASSWORD)) == ({"Ann's"}, {"Late"}, True)


def test_a_secret_key_that_was_given_up_is_not_accepted_again(backups, settings):
    browser = Visitor()
    browser.force_login(User.objects.create_superuser("admin"))
    backups.make()
    settings.SECRET_KEY = "another-key-since-the-first-has-leaked"
    backups.restore()
    assert not opens("/admin/", browser)


def test_an_empty_site_says_after_when_it_knows_nothing(backups, other_site, tmp_path):
    player("Mine")
    backups.make()
    made = Archive(tmp_path / "site").manifest.made
    said = other_site("restore", tmp_path / "site")
    assert f"knows nothing after {made:%Y-%m-%d %H:%M} UTC" in said


def test_what_an_event_has_taken_back_stays_so(backups):
    organiser, entrant = Visitor(), Visitor()
    terms = {"release": find_game("chaos").release, "limit": 1500}
    url = organiser.post("/events/", terms).url
    event = Event.objects.get()
    organiser.post(f"{url}setup/", {"do": "invite", "judge": "Jo"})
    link = event.invitations.get()
    own = entrant.post("/games/chaos/example/copy/").url.split("/")[2]
    entrant.post(event.public_url, {"name": "Ann", "list": own})
    for step in ("approve", "publish"):
        organiser.post(f"{url}{step}/")
    backups.make()
    organiser.post(f"{url}setup/", {"do": "revoke", "token": link.pk})
    organiser.post(event.entries.get().get_absolute_url(), {"do": "send-back", "note": "No"})
    organiser.post(f"{url}publish/", {"withdraw": 1})
    backups.restore()
    assert (Event.objects.get().published, event.entries.get().status) == (None, "")
    assert Visitor().get(link.get_absolute_url()).status_code == 404
