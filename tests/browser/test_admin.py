from playwright.sync_api import expect

from armybuilder.first_admin import first_admin_path
from armybuilder.games.models import Game
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game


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
