import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, copy_example, scrolls_sideways


@pytest.mark.parametrize("device", [{}, PHONE | {"color_scheme": "dark"}], ids=["wide", "phone"])
def test_a_player_plans_arrivals(new_page, serious_violations, device):
    page = new_page(**device)
    copy_example(page, "chaos")
    page.goto(f"{page.url.partition('?')[0]}plan/")
    expect(page.locator("#arrivals")).to_contain_text("you have all your daemons in")

    page.locator("#question").get_by_label("Bloodletters").check()
    expect(page.locator("#answer")).to_contain_text("83%")
    second_turn = page.get_by_label("Khorne in turn 2")
    second_turn.fill("3/2")
    second_turn.press("Enter")
    expect(page.locator("#triggers .field-error")).to_contain_text("not a chance")
    page.get_by_role("group", name="Khorne").get_by_role("button", name="Always").click()
    expect(page.locator("#answer")).to_contain_text("94%")
    page.get_by_label("Roll earlier for Chaos Lord").click()
    expect(page.locator("#possession")).to_contain_text("4. Chaos Lord")
    page.locator("#postings").get_by_label("Havocs").select_option("free")
    expect(page.locator(".timeline")).to_contain_text("Havocs")

    page.reload()
    expect(second_turn).to_have_value("yes")
    expect(page.locator("#answer")).to_contain_text("94%")
    expect(page.get_by_label("Rolls, turn by turn")).to_have_value("4")
    assert not scrolls_sideways(page)
    assert serious_violations(page) == []
