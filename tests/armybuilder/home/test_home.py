import pytest

from armybuilder.lists.models import ArmyList, Player


def test_each_game_offers_a_new_list_and_its_example(starters, client):
    page = client.get("/").content.decode()
    for slug in ("chaos", "epic", "vermin"):
        assert f"/games/{slug}/new/" in page
        assert f"/games/{slug}/example/" in page
    assert "unofficial" in page


def test_looking_around_stores_nothing(starters, client):
    for path in ("/", "/lists/", "/games/epic/new/", "/games/epic/example/"):
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()


def test_a_new_list_starts_with_its_free_detachment(start):
    assert [detachment.name for detachment in start().report.detachments] == ["Standard Chart"]
    assert start("epic", "space-marines").report.detachments == []


def test_a_list_needs_no_limit(start):
    assert start(limit="").report.limit is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"faction": "orks"}, "no such faction"),
        ({"limit": "-5"}, "from 0 to 10,000,000"),
        ({"limit": "1e40"}, "from 0 to 10,000,000"),
        ({"limit": "NaN"}, "from 0 to 10,000,000"),
        ({"name": "x" * 201}, "at most 200 characters"),
    ],
)
def test_a_bad_new_list_says_why(starters, client, fields, cause):
    response = client.post("/games/chaos/new/", {"faction": "chaos-space-marines"} | fields)
    assert response.status_code == 400
    assert cause in response.content.decode()
    assert not ArmyList.objects.exists()


def test_an_unknown_game_names_the_installed_ones(starters, client):
    response = client.get("/games/chess/new/")
    assert response.status_code == 404
    assert "no game called “chess”" in response.content.decode()
    assert "vermin" in response.content.decode()
