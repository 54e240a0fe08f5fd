"""A pasted list needs review until its player has settled what was guessed."""

from playwright.sync_api import expect

TEXT = "Chaos Space Marines\nChaos Lord (55 pts)\nHorrors\nHorrors\nBloodleters"


def test_guesses_and_prices_are_confirmed_on_a_phone(new_page, serious_violations):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto("/import/")
    page.locator("textarea").fill(TEXT)
    page.locator("form .button.primary").click()
    verdict, switch = page.locator(".verdict"), page.get_by_text("I have checked the guesses")
    expect(verdict).to_have_text("Needs review")
    switch.click()
    expect(verdict).to_have_text("Legal")
    switch.click()
    expect(verdict).to_have_text("Needs review")
    page.get_by_role("button", name="Save to my lists").click()

    page.get_by_role("button", name="Confirm Bloodletters").click()
    expect(page.locator(".verdict-lead")).to_contain_text("but 1 price differs from the data.")
    verdict.click()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Accept the data’s prices").click()
    expect(verdict).to_have_text("Legal")
