import re

from playwright.sync_api import expect

from tests.browser.steps import copy_example


def test_lists_go_from_a_guest_to_a_phone_and_into_an_account(page, new_page, serious_violations):
    page.goto("/games/chaos/new/")
    page.get_by_label("Name").fill("Night Raid")
    page.get_by_role("button", name="Start building").click()
    page.wait_for_url("**/lists/*/**")
    page.goto("/lists/")
    page.get_by_role("link", name="Get a recovery link").click()
    page.get_by_role("button", name="Make my recovery link").click()

    phone = new_page(viewport={"width": 390, "height": 800})
    phone.goto(page.get_by_label("Your recovery link").input_value())
    phone.get_by_role("button", name="Bring the lists here").click()
    expect(phone.get_by_text("Night Raid")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.get_by_role("link", name="Account", exact=True).click()
    phone.get_by_role("link", name="Create an account").click()
    phone.get_by_label("Username").fill("ann")
    for label in ("Password", "Password again"):
        phone.get_by_label(label, exact=True).fill("horse-staple-9")
    assert serious_violations(phone) == []
    phone.get_by_role("button", name="Create the account").click()
    expect(phone.get_by_text("Moved 1 list into your account")).to_be_visible()

    phone.get_by_role("link", name="ann", exact=True).click()
    phone.get_by_role("button", name="Sign out").click()
    expect(phone.get_by_text("You are signed out")).to_be_visible()
    phone.goto("/lists/")
    expect(phone.get_by_text("Night Raid")).to_have_count(0)


def test_the_sign_out_page_names_what_has_not_synced(page, console_errors):
    page.goto("/account/sign-up/")
    page.get_by_label("Username").fill("ann")
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill("horse-staple-9")
    page.get_by_role("button", name="Create the account").click()
    copy_example(page, "chaos")
    page.on("dialog", lambda dialog: dialog.accept())
    page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    page.get_by_label("Points limit").fill("1777")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_be_visible()
    page.goto(f"{page.url.split('?')[0]}play/")
    page.get_by_role("button", name="Begin turn 2").click()
    expect(page.locator("#unsynced")).to_have_text("1 step unsynced")

    page.goto("/account/")
    page.unroute_all()
    page.get_by_role("link", name="1 unsynced play step").click()
    expect(page.locator("#turn-title")).to_have_text("Turn 2")
    expect(page.locator("#unsynced")).to_be_hidden()
    page.goto("/account/")
    expect(page.locator("#unsent a")).to_have_text(["1 unsaved edit"])
    page.locator("#unsent a").click()
    expect(page.locator("#points")).to_contain_text("/ 1,777")
    page.goto("/account/")
    expect(page.locator("#unsent")).to_be_hidden()
    console_errors[:] = [e for e in console_errors if not re.search("ERR_FAILED|htmx:", e)]
