import re
from html import unescape

from armybuilder.games.models import Game, Unit
from armybuilder.games.releases import find_game
from tests.armybuilder.editor.releasing.conftest import words


def test_every_unit_of_the_built_in_games_has_a_page(starters, client):
    for slug in ("chaos", "epic", "vermin"):
        game = find_game(slug)
        for head in game.factions:
            url = f"/games/{slug}/reference/{head.key}/"
            page = client.get(url).text
            links = re.findall(r'<a href="(\?unit=[^"]+)"', page)
            assert len(links) == len(game.book(head.key).units.leaves)
            assert all(client.get(url + unescape(link)).status_code == 200 for link in links)
            assert all(d.name in unescape(page) for d in game.book(head.key).detachments)


def test_a_unit_shows_its_size_prices_and_the_stats_of_options_not_taken(starters, client):
    book = find_game("chaos").book("chaos-space-marines")
    unit = next(offer for offer in book.units.leaves if offer.name == "Berzerkers")
    page = words(client.get("/games/chaos/reference/", {"unit": unit.key}))
    assert re.search(r"From [1-9]\d+ points\. \d+–\d+ models\.", page)
    assert all(option.name in page for option in unit.menu.leaves if not option.can_hide)


def test_the_reference_is_searched_and_shows_only_what_is_published(starters, client):
    unit = Unit.objects.get(name="Berzerkers")
    unit.name = "Unannounced"
    unit.save()
    found = client.get("/games/chaos/reference/?q=berz", headers={"HX-Request": "true"}).text
    assert "Berzerkers" in found
    assert "Havocs" not in found
    assert "Unannounced" not in client.get("/games/chaos/reference/").text


def test_what_is_not_there_is_named(starters, client):
    for path in ("reference/orcs/", "reference/?unit=x", "changes/9/", f"changes/{'9' * 30}/"):
        assert client.get(f"/games/chaos/{path}").status_code == 404


def test_a_hidden_game_leaves_the_picker_and_keeps_working(starters, client):
    Game.objects.filter(slug="epic").update(hidden=True)
    home = client.get("/").text
    assert "/games/chaos/new/" in home
    assert "/games/epic/" not in home
    assert client.get("/games/epic/example/").status_code == 200
