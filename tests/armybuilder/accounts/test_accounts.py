import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

from armybuilder.common.first_admin import first_admin_path
from armybuilder.games.models import Game
from armybuilder.jobs.models import Job
from armybuilder.lists.access import COOKIE
from armybuilder.lists.models import ArmyList, Battle, Browser, ListVersion, Player, ShareLink
from armybuilder.throttle import limits
from tests.armybuilder.accounts.conftest import NEW, PASSWORD, RESET_LINK


def test_signing_in_merges_lists_games_and_collections(laptop, phone):
    phone.start("Phone")
    now = timezone.now()
    for age, name in enumerate(("Phone", "Laptop")):
        row = ArmyList.objects.get(name=name)
        for entry in ("both", name):
            row.owner.collection.create(game="chaos", entry=entry, name=entry)
        row.owner.battles.create(army_list=row, release=row.release, log=name)
        example = row.owner.battles.create(example="chaos", release=row.release, log=name)
        Battle.objects.filter(pk=example.pk).update(updated=now - timedelta(days=age))
    laptop.sign_up()
    assert "Moved 1 list" in phone.get(phone.sign_in("Ann").url).text
    assert laptop.names == phone.names == {"Laptop", "Phone"}
    player = Player.objects.get()
    assert {row.entry for row in player.collection.all()} == {"both", "Laptop", "Phone"}
    assert sorted(row.log for row in player.battles.all()) == ["Laptop", "Laptop", "Phone", "Phone"]


def test_no_old_cookie_reaches_the_account_after_signing_out(laptop):
    cookies = [laptop.cookies[COOKIE].value]
    laptop.sign_up()
    cookies.append(laptop.cookies[COOKIE].value)
    assert laptop.post("/account/sign-out/")["Clear-Site-Data"] == '"storage"'
    for cookie in ("", *cookies):
        laptop.cookies[COOKIE] = cookie
        assert laptop.get(laptop.list_url).status_code == 404
    laptop.sign_in()
    assert laptop.names == {"Laptop"}


def test_a_guest_cannot_be_signed_out_and_a_wrong_password_moves_nothing(laptop, phone):
    phone.sign_up()
    laptop.post("/account/sign-out/")
    assert "No account has that" in laptop.sign_in(password="wrong").text
    assert laptop.sign_in("a\0b").status_code == 400
    assert "already exists" in laptop.sign_up("ANN").text
    assert (laptop.names, phone.names) == ({"Laptop"}, set())


def test_any_page_renews_the_cookie_and_a_stranger_gets_none(laptop, phone):
    response = laptop.get("/games/epic/example/")
    assert response.cookies[COOKIE]["max-age"] == 365 * 24 * 3600
    assert "private" in response["Cache-Control"]
    for path in ("/games/epic/example/", "/account/", "/account/sign-in/", "/account/sign-up/"):
        assert COOKIE not in phone.get(path).cookies
    assert (Player.objects.count(), Session.objects.count()) == (1, 0)


def test_an_account_is_no_way_into_the_admin(phone):
    phone.sign_up(is_staff="on", is_superuser="on")
    assert not User.objects.get().is_staff
    phone.post("/admin/login/", {"username": "ann", "password": PASSWORD})
    assert phone.get("/admin/").status_code == 302


def test_a_new_password_signs_the_other_browsers_out(laptop, phone):
    laptop.sign_up()
    phone.sign_in()
    assert laptop.post("/account/password/", NEW | {"password": "wrong"}).status_code == 400
    assert phone.names == {"Laptop"}
    laptop.post("/account/password/", NEW | {"password": PASSWORD})
    assert (laptop.names, phone.names) == ({"Laptop"}, set())


def test_closing_an_account_signs_it_out(laptop):
    laptop.sign_up()
    user = User.objects.get()
    user.is_active = False
    user.save()
    assert laptop.sign_in().status_code == 400
    assert laptop.names == set()


def test_a_new_address_needs_the_password(phone):
    phone.sign_up()
    for password, saved in (("wrong", ""), (PASSWORD, "a@example.org")):
        phone.post("/account/email/", {"email": "a@example.org", "password": password})
        assert User.objects.get().email == saved


def test_an_admin_issues_a_reset_that_works_once(laptop, phone, admin_client):
    laptop.sign_up()
    ann = User.objects.get(username="ann")
    page = f"/admin/auth/user/{ann.pk}/reset-link/"
    assert page in admin_client.get(f"/admin/auth/user/{ann.pk}/change/").text
    link = re.search(RESET_LINK, admin_client.post(page).text)[0]
    assert [phone.post(link, NEW).status_code for _ in range(2)] == [302, 404]
    assert laptop.names == set()
    assert phone.get(f"/account/reset/{10**30}/x/").status_code == 404
    phone.force_login(User.objects.create_user("editor", is_staff=True))
    assert phone.post(page).status_code == 403


@pytest.mark.parametrize("fields", [{"sure": "on"}, {"password": PASSWORD}])
def test_a_player_deletes_everything_of_theirs(laptop, phone, fields):
    if "password" in fields:
        laptop.sign_up()
    laptop.post(f"{laptop.list_url}planner/ask/", {"tool": "fix"})
    assert Job.objects.exists()
    phone.start("Phone")
    assert laptop.post("/account/delete/").status_code == 400
    laptop.post("/account/delete/", fields)
    assert [rows.objects.count() for rows in (Player, Browser, ArmyList, ListVersion)] == [1] * 4
    assert not ShareLink.objects.exclude(army_list__name="Phone").exists()
    assert (User.objects.count(), Job.objects.count(), phone.names) == (0, 0, {"Phone"})


def test_the_last_admin_stays(phone):
    User.objects.create_superuser("ann", password=PASSWORD)
    phone.sign_in()
    assert phone.get("/admin/").status_code == 302
    assert "only admin" in phone.post("/account/delete/", {"password": PASSWORD}).text
    User.objects.create_superuser("bob")
    phone.post("/account/delete/", {"password": PASSWORD})
    assert User.objects.get().username == "bob"


def test_every_way_in_is_rate_limited(phone, settings, monkeypatch):
    settings.RATE_FACTOR = 0.1
    monkeypatch.setattr(limits.time, "time", lambda: 1_800_000_000)
    assert phone.sign_in().status_code == 400
    assert phone.post("/admin/login/", {"username": " ＡNN"}).status_code == 429
    assert [phone.sign_in(f"n{n}").status_code for n in range(5)] == [400] * 4 + [429]
    for path in ("/account/sign-up/", "/recover/x", "/account/reset/1/x/", first_admin_path()):
        assert phone.post(path).status_code == 429
    assert [phone.post("/account/forgotten/").status_code for _ in range(2)] == [400, 429]


def test_a_deleted_account_leaves_its_name_in_no_history(laptop, admin_client):
    laptop.sign_up("annabel")
    user, game = User.objects.get(username="annabel"), Game.objects.get(slug="chaos")
    game.edits.create(user=user, editor="annabel", subject="Havocs", summary="Repriced")
    admin_client.post(f"/admin/auth/user/{user.pk}/reset-link/")
    assert LogEntry.objects.get().object_repr == "annabel"
    laptop.post("/account/delete/", {"password": PASSWORD})
    assert game.edits.get(summary="Repriced").editor == "A deleted account"
    assert not LogEntry.objects.exists()
