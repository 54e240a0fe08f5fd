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
    choose(page, "Battle Size", "Strike Force")
    choose(page, "Detachment", "Gladius Task Force")
    add(page, "Captain", "Intercessor Squad", "Terminator Squad", "Hellblaster Squad")
    add(page, *["Land Raider"] * 3, *["Redemptor Dreadnought"] * 2, "Rhino", "Chaplain")
    choose(page, "Captain", "Warlord")
    page.get_by_text("Leader or transport").click()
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
    expect(page.locator("#problems")).to_contain_text("unchecked")
    expect_points(page, "2,000")
    assert serious_violations(page) == []
    page.goto(page.url.partition("?")[0] + "print/")
    assert not scrolls_sideways(page)
    steps.check_paper(page)


def test_an_age_of_sigmar_list_with_regiments(shared, new_page, serious_violations):
    import_data(shared / "corpus/games/aos-4e.zip")
    page = new_page(**PHONE)
    start(page, "Age of Sigmar 4.0", "Kruleboyz", 2000)
    for regiment in (["Snatchaboss on Sludgeraker", "Gutrippaz"], ["Swampcalla", "Man-skewer"]):
        pane(page, "List")
        saved(page, page.get_by_role("button", name="Add Regiment", exact=True).click)
        add(page, *regiment)
    choose(page, "Snatchaboss", "General")
    choose(page, "Gutrippaz", "Reinforced")
    expect(page.locator(".unit.open .size")).to_have_text("× 20")
    expect(page.locator(".force .force")).to_have_count(2)
    expect(page.locator(".score")).to_contain_text("Legal")
    assert serious_violations(page) == []
