"""From the community's 40k 3rd edition data to a shared list with its odds."""

from django.core.management import call_command
from playwright.sync_api import expect

from armybuilder.games.releases import find_game
from tests.browser.steps import add, expect_points, odds_row, open_unit, saved, start


def test_a_1500_point_list_is_built_checked_and_shared(shared, page, new_page):
    call_command("import_data", str(shared / "corpus/games/40k-3e.zip"), "--rules", "chaos")
    assert len(find_game("Warhammer 40k 3rd Edition").heads) == 62

    start(page, "Warhammer 40k 3rd Edition", "Chaos Space Marines (1999)", 1500)
    for name in ("Exalted Champion", "Bloodthirster", "Bloodletters", "Plaguebearers"):
        add(page, name)
    expect_points(page, "350")  # 60 + 140 + 2 × 5 × 15

    add(page, "Chaos Space Marines")
    open_unit(page, "Chaos Space Marines")
    saved(page, page.get_by_role("checkbox", name="Aspiring Champion").click)
    page.get_by_label("Models", exact=True).fill("10")
    saved(page, lambda: page.keyboard.press("Enter"))
    saved(page, page.get_by_role("checkbox", name="Frag Grenades 10 pts").click)
    expect_points(page, "525")  # 9 × 15 + 30, and 1 a model for grenades
    saved(page, page.get_by_role("button", name="Duplicate", exact=True).click)
    for _ in range(3):
        add(page, "Chaos Land Raider")
    open_unit(page, "Bloodletters")
    for _ in range(3):
        page.get_by_role("button", name="More models").click()
    open_unit(page, "Exalted Champion")
    saved(page, page.get_by_role("checkbox", name="Mark of Khorne").click)
    expect_points(page, "1,500")
    expect(page.locator(".score")).to_contain_text("Legal")

    # The data hides a second leader, so it is behind the switch.
    page.get_by_label("Search the catalogue").fill("Daemon Prince")
    expect(page.locator("#catalogue-tabs")).to_have_attribute("data-search", "Daemon Prince")
    expect(page.locator(".item", has_text="Add Daemon Prince")).to_have_count(0)
    page.locator("#show-hidden").click()
    add(page, "Daemon Prince")
    expect(page.locator("#problems")).to_contain_text("may have only 1 Chaos Lord or Daemon Prince")
    saved(page, page.get_by_role("button", name="Undo").click)
    expect(page.locator(".score")).to_contain_text("Legal")

    assert odds_row(page, "Bloodletters")[:4] == ["0", "1/2", "5/6", "35/36"]
    assert odds_row(page, "Bloodthirster")[:3] == ["0", "91/216", "31031/46656"]
    saved(page, page.get_by_role("switch", name="Khorne").click)
    expect(page.get_by_role("switch", name="Khorne")).to_be_checked()
    assert odds_row(page, "Bloodletters")[:4] == ["0", "2/3", "17/18", "1"]
    assert odds_row(page, "Plaguebearers")[:4] == ["0", "1/2", "5/6", "35/36"]

    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("this computer only")
    friend = new_page()
    friend.goto(page.get_by_label("Link to the list").input_value())
    expect(friend.locator(".shared-facts")).to_contain_text("Legal 1,500 / 1,500 pts")
    assert odds_row(friend, "Bloodthirster")[1] == "91/216"
    friend.get_by_role("button", name="Copy to my lists").click()
    expect_points(friend, "1,500")
    assert friend.url != page.url
