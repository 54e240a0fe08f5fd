from playwright.sync_api import expect

from tests.browser.steps import PHONE, copy_example, scrolls_sideways


def test_a_game_on_a_phone(new_page, serious_violations):
    page = new_page(**PHONE)
    copy_example(page, "chaos")
    page.goto(f"{page.url.split('?')[0]}play/")

    def tap(control):
        revision = page.locator("#act").get_attribute("data-revision")
        control.click()
        expect(page.locator("#act")).not_to_have_attribute("data-revision", revision)

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    tap(button("Begin turn 2"))
    tap(page.get_by_role("switch", name="Khorne"))
    pack = page.locator(".roll", has_text="Bloodletters").first
    expect(pack).to_contain_text("Needs 3+, with Khorne")
    tap(pack.get_by_label("Rolled 3"))
    expect(pack).to_contain_text("Arrives.")
    page.get_by_label("Your dice").fill("27")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("A D6 cannot roll 7")
    assert serious_violations(page) == []
    assert not scrolls_sideways(page)
    page.get_by_label("Your dice").fill("11116")
    tap(button("Enter"))
    tap(button("Roll the rest for me"))
    tap(button("Begin turn 3"))

    page.get_by_role("link", name="Units").click()
    expect(page.locator(".piece", has_text="Chaos Lord").first).to_contain_text("Possessed")
    page.get_by_label("Search the cards").fill("bloodletters")
    card = page.locator("#units .piece:visible")
    card.locator("summary").first.click()
    tap(card.get_by_label("One fewer"))
    expect(card).to_contain_text("7/8 models")
    rule = card.locator(".rule").first
    rule.locator("summary").click()
    expect(rule.locator("p")).to_be_visible()
    assert serious_violations(page) == []

    page.reload()
    card = page.locator(".piece", has_text="Bloodletters").first
    expect(card.get_by_text("7/8 models")).to_be_visible()
    button("Undo").dblclick()
    expect(card).to_contain_text("8/8 models")
    page.get_by_role("link", name="Turn", exact=True).click()
    expect(page.locator("#turn-title")).to_have_text("Turn 3")
    tap(button("Undo"))
    expect(page.locator("#turn-title")).to_have_text("Turn 2")

    page.get_by_role("link", name="Opponent").click()
    page.get_by_label("Their share link").fill("/games/vermin/example/")
    tap(button("Show"))
    page.get_by_label("Search the cards").fill("emplacement")
    expect(page.locator("#opponent .piece:visible")).to_have_count(2)
    assert not scrolls_sideways(page)


def test_taps_made_before_any_answer_all_count(new_page):
    page = new_page(**PHONE)
    copy_example(page, "chaos")
    page.goto(f"{page.url.split('?')[0]}play/#units")
    card = page.locator(".piece", has_text="Bloodletters").first
    card.locator("summary").first.click()
    card.get_by_label("One fewer").evaluate("b => { for (let n = 0; n < 5; n++) b.click(); }")
    expect(card).to_contain_text("3/8 models")
