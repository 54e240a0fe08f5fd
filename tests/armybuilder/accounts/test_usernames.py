import pytest
from django.contrib.auth.models import User

from armybuilder.common.first_admin import first_admin_path
from armybuilder.throttle import limits
from tests.armybuilder.accounts.conftest import PASSWORD, Visitor


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("örjan", "Örjan"),
        ("Örjan", "o\u0308RJAN"),
        ("Straße", "STRASSE"),
        ("οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("İpek", "ipek"),
        ("Иван", "иван"),
    ],
)
def test_a_name_matches_whatever_its_case(phone, name, typed):
    Visitor().sign_up(name)
    assert "already exists" in phone.sign_up(typed).text
    phone.sign_in(typed)
    assert f"<h2>{name}</h2>" in phone.get("/account/").text
    User.objects.update(is_staff=True)
    phone.post("/admin/login/", {"username": typed, "password": PASSWORD})
    assert phone.get("/admin/").status_code == 200


def test_another_letter_makes_another_name(db):
    assert [Visitor().sign_up(name).status_code for name in ("Örjan", "Orjan")] == [302, 302]


def test_accounts_that_differ_only_in_case_all_sign_in(db):
    passwords = {"Örjan": "same", "örjan": "same", "ÖRJAN": "a", "öRjan": "b", "örJan": "same"}
    for name, password in passwords.items():
        User.objects.create_user(name, password=password)
    for typed, name in [*zip(passwords, passwords, strict=True), ("Örjan", "öRjan")]:
        visitor = Visitor()
        visitor.sign_in(typed, passwords[name])
        assert f"<h2>{name}</h2>" in visitor.get("/account/").text
    assert Visitor().sign_in("Örjan", "wrong").status_code == 400


def test_an_admin_cannot_give_out_a_taken_name_but_can_edit_a_namesake(phone):
    phone.sign_up("Örjan")
    new = {"username": "örjan", "password1": PASSWORD, "password2": PASSWORD}
    assert "already exists" in phone.post(first_admin_path(), new).text
    phone.post(first_admin_path(), new | {"username": "root"})
    assert "already exists" in phone.post("/admin/auth/user/add/", new).text

    page = f"/admin/auth/user/{User.objects.create_user('örjan', password=PASSWORD).pk}/change/"

    def rename(name):
        form = phone.get(page).context["adminform"].form
        hidden = {field.name: field.value() or "" for field in form.hidden_fields()}
        return phone.post(page, hidden | {"username": name, "is_active": "on"}).status_code

    assert [rename(name) for name in ("örjan", "ÖRJAN", "Åsa")] == [302, 200, 302]
    assert Visitor().sign_in("åsa").status_code == 302


def test_guesses_at_one_account_are_counted_together(phone, settings, monkeypatch):
    settings.RATE_FACTOR = 0.2
    monkeypatch.setattr(limits.time, "time", lambda: 1_800_000_000)
    assert [phone.sign_in(name).status_code for name in ("İpö", "ipÖ", "IPÖ")] == [400, 400, 429]
