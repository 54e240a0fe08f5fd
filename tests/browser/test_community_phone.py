"""Whole lists for today's big games, built on a phone."""

from playwright.sync_api import expect

from armybuilder.games.importing import import_data
from tests.browser import steps
from tests.browser.steps import PHONE, expect_points, saved, scrolls_sideways, start


def pane(page, name):
    page.locator("#tabs").get_by_text(name).click()


def add(page, *names):
    pane(page, "Add")
    for name in names:
        steps.add(page, name)


def choose(page, unit, *options):
    pane(page, "List")
    steps.open_unit(page, unit)
    for option in options:
        saved(page, page.get_by_role("checkbox", name=option).first.click)
    assert not scrolls_sideways(page)


def test_2000_points_of_space_marines(shared, new_page, serious_violations):
    import_data(shared / "corpus/games/40k-10e.zip")
    page = new_page(**PHONE)
    start(
        page, "Warhammer 40,000 10th Edition", "Imperium - Adeptus Astartes - Space Marines", 2000
    )
    choose(page, "Detachment", "Gladius Task Force")
    add(page, "Captain", "Intercessor Squad", "Terminator Squad", "Hellblaster Squad")
    add(page, *["Land Raider"] * 3, *["Redemptor Dreadnought"] * 2, "Rhino", "Chaplain")
    choose(page, "Captain", "Warlord")
    saved(page, lambda: page.get_by_label("Joins").select_option(label="Intercessor Squad"))
    choose(page, "Intercessor Squad")
    page.get_by_label("Models", exact=True).fill("10")
    saved(page, lambda: page.keyboard.press("Enter"))
    saved(page, page.get_by_role("button", name="More Intercessor w/ Grenade Launcher").click)
    expect(page.get_by_label("Models", exact=True)).to_have_value("10")
    choose(page, "Hellblaster Squad", "Plasma pistol")
    choose(page, "Terminator Squad")
    for _ in range(5):
        page.get_by_role("button", name="More models").click()
    expect_points(page, "1,895")
    add(page, "Lieutenant", "Ancient")
    expect(page.locator(".score")).to_contain_text("Legal")
    expect_points(page, "2,000")
    assert serious_violations(page) == []
    page.goto(page.url.partition("?")[0] + "print/")
    assert not scrolls_sideways(page)
    steps.check_paper(page)


def install(page, title, game):
    page.goto("/admin/releasing/library/")
    button = page.get_by_role("button", name=f"Install {title}")
    expect(button).to_be_visible()
    button.click(timeout=120_000)
    expect(page.get_by_role("link", name=f"New list for {game}")).to_be_visible(timeout=120_000)


def test_from_a_fresh_site_to_legal_lists(shared, new_page, data_host, serious_violations):
    data_host.offer("BSData/wh40k-11e", shared / "corpus/games/40k-11e-leaders.zip")
    data_host.offer("BSData/age-of-sigmar-4th", shared / "corpus/games/aos-4e.zip")
    page = new_page(**PHONE)
    steps.become_the_owner(page)
    install(page, "Warhammer 40,000, 11th edition", "Warhammer 40,000 11th Edition")
    install(page, "Age of Sigmar, 4th edition", "Age of Sigmar 4.0")

    start(page, "Warhammer 40,000 11th Edition", "Xenos - Necrons")
    choose(page, "Detachment", "Awakened Dynasty")
    choose(page, "Force Disposition", "Take and Hold")
    add(page, "Imotekh the Stormlord", "Immortals", "Monolith", "The Silent King")
    add(page, *["Doomsday Ark"] * 3, "C'tan Shard of the Deceiver", "Deathmarks")
    expect_points(page, "2,000")
    choose(page, "Imotekh")
    joins = page.get_by_label("Joins")
    expect(joins.locator("option").nth(1)).to_have_text("Immortals")
    saved(page, lambda: joins.select_option(label="Immortals"))
    expect(page.locator(".score")).to_contain_text("Legal")
    saved(page, lambda: joins.select_option(label="Doomsday Ark 1 — cannot be joined"))
    expect(page.locator(".score")).to_contain_text("Illegal")
    expect(page.locator("#problems")).to_contain_text(
        "Imotekh the Stormlord cannot join Doomsday Ark. It can join Immortals"
    )
    assert serious_violations(page) == []

    start(page, "Age of Sigmar 4.0", "Stormcast Eternals")
    for regiment in (["Lord-Celestant", "Liberators"], ["Knight-Arcanum", "Vindictors"]):
        pane(page, "List")
        saved(page, page.get_by_role("button", name="Add Regiment", exact=True).click)
        add(page, *regiment)
    choose(page, "Lord-Celestant", "General")
    choose(page, "Battle Tactic Cards", "Siege of Ashes", "Blazing Onslaught")
    choose(page, "Liberators", "Reinforced")
    expect(page.locator(".unit.open .size")).to_have_text("× 10")
    expect(page.locator(".detachment .detachment")).to_have_count(2)
    expect(page.locator(".score")).to_contain_text("Legal")
    assert serious_violations(page) == []
