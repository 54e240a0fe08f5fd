import pytest
from django.contrib.auth.models import User

from armybuilder.common.first_admin import first_admin_path
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db
FORM = {"username": "keeper", "password1": "a long password", "password2": "a long password"}


def test_the_link_creates_an_admin_once(client):
    path = first_admin_path()
    assert client.post(path, FORM).url == "/admin/"
    assert client.get("/admin/").status_code == 200
    assert first_admin_path() is None
    User.objects.all().delete()
    assert client.post(path, FORM).status_code == 404


def test_a_cut_off_link_says_so(client):
    response = client.post(first_admin_path()[:-5] + "/", FORM)
    assert response.status_code == 404
    assert "cut off" in response.text
    assert not User.objects.exists()


def test_the_link_dies_when_an_admin_is_made_another_way(client):
    path = first_admin_path()
    UserFactory(admin=True)
    assert client.post(path, FORM).status_code == 404


def test_a_weak_password_is_refused(client):
    response = client.post(first_admin_path(), FORM | {"password1": "123", "password2": "123"})
    assert "too short" in response.text
    assert not User.objects.exists()
