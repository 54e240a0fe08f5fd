"""A faction whose library is missing says so where it is picked."""

import re

import pytest

from armybuilder.games.missing import missing_libraries
from armybuilder.games.releases import find_game
from tests.armybuilder.editor.releasing.conftest import Keeper, words
from tests.battlescribe_files import catalogue, system

LACKS = "The game’s data lacks “Big <Beasts>”"


def links(*targets):
    names = {"beasts": "Big &lt;Beasts&gt;"}
    each = (f'<catalogueLink id="{t}-l" targetId="{t}" name="{names.get(t, t)}"/>' for t in targets)
    return f"<catalogueLinks>{''.join(each)}</catalogueLinks>"


@pytest.fixture
def keeper(admin_client):
    keeper = Keeper(admin_client)
    files = [
        catalogue(more=links("beasts", "goblins")),
        catalogue("Goblins", more=links("orcs")),
        catalogue("Men", more=links("elves")),
        *map(catalogue, ("Elves", "Dwarfs")),
    ]
    keeper.upload(system(), *files, url="/admin/releasing/upload/")
    keeper.publish()
    return keeper


def marked(response):
    return re.findall(r"> ?(\w+) +(?:\(|<span[^>]*>)incomplete", response.text)


def test_a_lack_reaches_through_links_and_ends_when_the_file_comes(keeper):
    old = find_game("skirmish")
    keeper.upload(catalogue("Beasts"))
    keeper.publish()
    assert missing_libraries(old) == dict.fromkeys(["orcs", "goblins"], ("Big <Beasts>",))
    assert missing_libraries(find_game("skirmish")) == {}


def test_it_is_worked_out_once(keeper, django_assert_num_queries):
    game = find_game("skirmish")
    missing_libraries(game)
    with django_assert_num_queries(0):
        assert missing_libraries(game)


def test_every_picker_marks_it(keeper, client):
    own = client.post("/games/skirmish/new/", {"faction": "men"}).url
    pages = [
        client.get("/games/skirmish/new/"),
        client.get("/games/skirmish/reference/"),
        client.get(f"{own}?into=*"),
        client.post("/import/", {"text": "Boss - 50", "game": "skirmish"}),
        keeper.client.get(keeper.url("try")),
    ]
    for page in pages:
        assert marked(page) == ["Goblins", "Orcs"], page.request["PATH_INFO"]
        assert "<Beasts>" not in page.text
    factions = client.get("/api/v1/games/skirmish").json()["factions"]
    assert [each.get("missing") for each in factions[-2:]] == [None, ["Big <Beasts>"]]


@pytest.mark.parametrize(("faction", "says_so"), [("orcs", True), ("men", False)])
def test_the_chosen_faction_names_what_it_lacks(keeper, client, faction, says_so):
    own = client.post("/games/skirmish/new/", {"faction": faction}).url
    game = "/games/skirmish/"
    for address in (f"{game}new/?faction={faction}", f"{game}reference/{faction}/", own):
        assert (LACKS in words(client.get(address))) == says_so, address


def test_a_new_list_does_not_start_on_an_incomplete_faction(keeper, client):
    keeper.upload(catalogue("Apes", more=links("beasts")))
    keeper.publish()
    page = words(client.get("/games/skirmish/new/"))
    assert "Choose a faction" in page
    assert LACKS not in page
