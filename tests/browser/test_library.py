from playwright.sync_api import expect

from tests.armybuilder.games.test_missing import links
from tests.battlescribe_files import catalogue, system
from tests.browser.steps import PHONE, become_the_owner


def test_an_owner_gets_from_a_fresh_home_page_to_a_list(new_page, data_host, serious_violations):
    files = {"s.gst": system(), "e.cat": catalogue("Elves"), "o.cat": catalogue(more=links("Zoo"))}
    data_host.offer("BSData/mordheim", files)
    page = new_page(**PHONE)
    become_the_owner(page)
    page.goto("/")
    page.get_by_role("link", name="Open the library").click()
    page.wait_for_url("**/library/")
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Install Mordheim").click()
    page.get_by_role("link", name="New list for Skirmish").click()
    page.wait_for_url("**/new/")
    note = page.get_by_text("This faction is incomplete")
    expect(note).to_be_hidden()
    page.get_by_label("Faction").select_option(label="Orcs (incomplete)")
    expect(note).to_contain_text("lacks “Zoo”")
    page.get_by_label("Faction").select_option(label="Elves")
    expect(note).to_be_hidden()
