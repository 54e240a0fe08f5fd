import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, copy_example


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


def sign_up(page):
    page.goto("/account/sign-up/")
    page.get_by_label("Username").fill("ann")
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill("horse-staple-9")
    page.get_by_role("button", name="Create the account").click()


@pytest.mark.parametrize("way", ["sign out", "delete"])
def test_on_plain_http_nothing_stays_in_the_browser(new_page, site, settings, console_errors, way):
    def stored(page):
        return page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])")

    settings.ALLOWED_HOSTS = ["lan.test"]
    page = new_page(base_url=f"http://lan.test:{site.rpartition(':')[2]}")
    sign_up(page)
    assert not page.evaluate("isSecureContext")
    copy_example(page, "chaos")
    url = page.url.split("?")[0]
    other = page.context.new_page()
    other.goto(url)
    add(other, "Flesh Hounds")
    assert "Flesh Hounds" not in stored(other)
    other.route("**/edit/**", lambda route: route.abort())
    other.get_by_label("Points limit").fill("1777")
    other.keyboard.press("Enter")
    expect(other.locator("#unsaved")).to_be_visible()
    page.goto(f"{url}play/")
    page.get_by_role("button", name="Begin turn 2").click()
    expect(page.locator("#turn-title")).to_have_text("Turn 2")
    expect(page.locator("#unsynced")).to_be_hidden()
    assert "Bloodletters" in stored(page)

    if way == "delete":
        page.goto("/account/delete/")
        page.locator("[type=password]").fill("horse-staple-9")
    else:
        page.goto("/account/")
    page.get_by_role("button", name=re.compile("Sign out|Delete everything")).click()
    expect(other.get_by_text("This browser has no list")).to_be_visible()
    page.wait_for_load_state()
    assert not re.search("/lists/|Bloodletters", stored(page))
    assert page.evaluate("localStorage.length") == 0
    assert "armybuilder" not in str(page.context.cookies())
    expected = "Failed to load|htmx:|Opener-Policy|Clear-Site-Data"
    console_errors[:] = [e for e in console_errors if not re.search(expected, e)]


def test_the_sign_out_page_names_what_has_not_synced(page, console_errors):
    sign_up(page)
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
    page.get_by_role("link", name="1 unsaved edit").click()
    expect(page.locator("#points")).to_contain_text("/ 1,777")
    page.goto("/account/")
    expect(page.locator("#unsent a")).to_have_text(["1 unsynced play step"])
    page.locator("#unsent a").click()
    expect(page.locator("#turn-title")).to_have_text("Turn 2")
    expect(page.locator("#unsynced")).to_be_hidden()
    page.goto("/account/")
    expect(page.locator("#unsent")).to_be_hidden()
    console_errors[:] = [e for e in console_errors if not re.search("ERR_FAILED|htmx:", e)]
