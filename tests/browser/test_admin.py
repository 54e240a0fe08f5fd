from playwright.sync_api import expect

from armybuilder.common.first_admin import first_admin_path
from armybuilder.games.models import Game, Unit
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from tests.factories import UserFactory


def test_a_new_admin_adds_a_unit_for_players(page):
    page.goto(first_admin_path())
    page.get_by_label("Username").fill("keeper")
    for field in ("#id_password1", "#id_password2"):
        page.fill(field, "a long password")
    page.get_by_role("button", name="Create the admin").click()

    card = page.locator(".game", has_text="Vermin")
    card.get_by_role("link", name="Units").click()
    page.get_by_role("link", name="Add unit").click()
    page.get_by_label("Faction").select_option(label="Vermin Swarm")
    page.get_by_role("button", name="Continue").click()
    page.fill("#id_name", "Tunnel Rats")
    page.locator("#id_slot").select_option(label="Core")
    page.get_by_role("button", name="Add another Option").click()
    page.fill("#id_children-0-name", "Rat")
    page.fill("#id_children-0-points", "4")
    page.locator("#id_trait_ids_from").get_by_text("Callous", exact=True).dblclick()
    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    page.get_by_role("link", name="Overview").click()
    assert questions == ["beforeunload"]
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("button", name="Save", exact=True).click()

    expect(page.locator(".draft-state")).to_contain_text("Unpublished changes to Vermin Swarm")
    publish(Game.objects.get(slug="vermin"))
    game = find_game("vermin")
    book = game.book(game.factions[0].key)
    unit = book.units.leaves[-1]
    assert (unit.name, unit.menu.leaves[0].costs) == ("Tunnel Rats", {"pts": 4})
    assert sorted(map(book.trait_name, unit.traits)) == ["Callous", "Core"]


def test_a_price_is_typed_into_the_table(page, serious_violations):
    user = UserFactory(admin=True)
    unit = Unit.objects.filter(faction__game__slug="vermin").exclude(children=None).first()
    page.goto("/admin/")
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Log in").click()
    assert serious_violations(page) == []

    page.goto("/admin/games/unit/")
    page.get_by_label("Game", exact=True).select_option(label="Vermin Swarm")
    expect(page.locator(".game-bar")).to_contain_text("up to date")
    price = page.get_by_label(f"Points of {unit.name}", exact=True)
    price.fill("123")
    price.press("Enter")
    expect(page.locator(".messagelist")).to_contain_text("Saved 1 price")
    assert serious_violations(page) == []

    page.get_by_role("link", name=unit.name, exact=True).click()
    expect(page.locator("#id_points")).to_have_value("123")
    assert serious_violations(page) == []
