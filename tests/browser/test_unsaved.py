from playwright.sync_api import expect

from tests.browser.steps import PHONE, add, open_unit, start


def test_edits_outlast_a_cut_network_a_reload_and_a_lost_answer(page, console_errors):
    start(page, "Chaos Space Marines")
    add(page, "Bloodletters")
    open_unit(page, "Bloodletters")
    banner, size = page.locator("#unsaved"), page.get_by_label("Models", exact=True)

    page.context.set_offline(True)
    page.get_by_role("button", name="More models").click()
    page.get_by_role("button", name="More models").click()
    page.get_by_label("Points limit").fill("777")
    page.keyboard.press("Enter")
    expect(banner).to_contain_text("3 edits are not saved")
    expect(banner.get_by_role("listitem")).to_have_text(
        ["Bloodletters: More models", "Bloodletters: More models", "Points limit “777”"]
    )

    # The server saves the first edit, and the page is told that it failed.
    def lose_the_answer(route):
        route.fetch()
        route.fulfill(status=502, body="Bad gateway")

    page.context.route("**/edit/**", lose_the_answer)
    page.context.set_offline(False)
    expect(banner).to_contain_text("error 502")
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    expect(banner).to_contain_text("3 edits are not saved")
    assert warnings == ["beforeunload"]

    page.context.unroute_all(behavior="wait")
    expect(page.locator("#points")).to_contain_text("/ 777", timeout=15_000)
    expect(size).to_have_value("7")
    expect(banner).to_be_hidden()
    console_errors.clear()


def test_on_a_phone_back_returns_to_the_list(new_page):
    page = new_page(**PHONE)
    start(page, "Chaos Space Marines")
    for pane in ("catalogue", "list", "status", "catalogue"):
        page.locator(f"#tabs [data-pane={pane}]").click()
    add(page, "Bloodletters")
    page.go_back()
    expect(page.locator(".unit")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("button", name="Start building")).to_be_visible()
