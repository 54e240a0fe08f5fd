import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from armybuilder.lists.models import ArmyList, Battle
from armybuilder.lists.store import newest
from tests.browser.steps import PHONE, add, copy_example, open_unit, scrolls_sideways, start


def cut_posts(page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())


def set_limit(page, limit):
    page.get_by_label("Points limit").fill(limit)
    page.keyboard.press("Enter")


def test_edits_outlast_a_cut_network_a_reload_and_a_lost_answer(page, console_errors):
    start(page, "Chaos Space Marines")
    add(page, "Bloodletters")
    open_unit(page, "Bloodletters")
    banner, size = page.locator("#unsaved"), page.get_by_label("Models", exact=True)

    page.context.set_offline(True)
    page.get_by_role("button", name="More models").click()
    page.get_by_role("button", name="More models").click()
    set_limit(page, "777")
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


def test_taps_on_the_battle_plan_wait_and_any_page_of_the_list_sends_them(
    new_page, console_errors, serious_violations
):
    page = new_page(**PHONE)
    copy_example(page, "chaos")
    url, banner = page.url.split("?")[0], page.locator("#unsaved")
    cut_posts(page)
    set_limit(page, "1777")
    page.get_by_role("link", name="Battle plan").first.click()
    khorne = page.get_by_role("group", name="Khorne")
    khorne.get_by_role("button", name="Always").click()
    khorne.get_by_label("Khorne in turn 6").fill("1/2")
    last = page.locator(".hosts tbody tr").last.get_by_label("Roll earlier")
    host = last.get_attribute("value").split()[1]
    for _ in range(2):
        last.click()
    page.get_by_label("By turn", exact=True).fill("99")
    page.keyboard.press("Enter")
    expect(banner.get_by_role("listitem")).to_contain_text(
        ["1777", "Khorne: Always", "turn 6 “1/2”", "Roll earlier", "Roll earlier", "“99”"]
    )
    expect(banner).to_be_in_viewport()
    assert not scrolls_sideways(page)
    assert serious_violations(page) == []

    page.goto(f"{url}print/")
    expect(banner).to_contain_text("6 edits are not saved yet, and not on this page")
    page.unroute_all(behavior="wait")
    expect(page.locator(".sheet-total")).to_contain_text("/ 1,777", timeout=15_000)
    expect(page.locator("#unsaved-refused li")).to_have_text(
        "Battle plan: By turn “99”. Enter a turn from 1 to 20."
    )
    army = newest(ArmyList.objects.get()).army
    assert list(map(str, army.triggers["Khorne"])) == ["1"] * 5 + ["1/2"]
    assert army.battle_plan.host_order[-3] == host
    page.get_by_role("button", name="Dismiss").click()
    page.reload()
    expect(banner).to_be_hidden()
    console_errors.clear()


def test_the_battle_plan_catches_up_when_the_signal_returns(page, console_errors):
    copy_example(page, "chaos")
    page.get_by_role("link", name="Battle plan").first.click()
    page.wait_for_load_state()
    page.context.set_offline(True)
    page.get_by_role("group", name="Khorne").get_by_role("button", name="Evens").click()
    page.get_by_label("Drift that you can afford").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_contain_text("2 edits are not saved")
    page.context.set_offline(False)
    expect(page.locator("#placement")).to_contain_text('within 2"')
    expect(page.get_by_label("Khorne in turn 4")).to_have_value("1/2")
    expect(page.locator("#unsaved")).to_be_hidden()
    console_errors.clear()


@pytest.mark.parametrize("status", [429, 503])
def test_edits_and_steps_wait_as_long_as_a_busy_site_asks(page, console_errors, status):
    asked = []

    def refuse(route):
        if route.request.method != "POST" or "/fixes/" in route.request.url:
            return route.continue_()
        asked.append(route.request.url)
        body = render_to_string("429.html", {"cause": "The hall is full."})
        return route.fulfill(status=status, headers={"Retry-After": "100"}, body=body)

    def sit_out(note):
        expect(note).to_contain_text("The hall is full.")
        page.clock.run_for(50_000)
        page.unroute_all(behavior="wait")
        expect(note).to_be_visible()
        assert len(asked) == 1
        page.clock.run_for(51_000)
        expect(note).to_be_hidden()
        asked.clear()

    page.clock.install()
    page.add_init_script("navigator.storage.persist = () => (localStorage.persisted = 1)")
    copy_example(page, "chaos")
    page.route("**/*", refuse)
    set_limit(page, "1777")
    sit_out(page.locator("#unsaved"))
    expect(page.locator("#points")).to_contain_text("/ 1,777")
    assert page.evaluate("localStorage.persisted")

    page.goto(f"{page.url.split('?')[0]}play/")
    page.route("**/*", refuse)
    page.get_by_role("button", name="Begin turn 2").click()
    sit_out(page.locator("#no-signal"))
    expect(page.locator("#unsynced")).to_be_hidden()
    assert "turn" in Battle.objects.get().log
    console_errors.clear()


def test_turns_sync_though_the_list_has_gained_a_reserve(page, console_errors):
    start(page, "Chaos Space Marines")
    add(page, "Bloodletters")
    table = page.context.new_page()
    table.goto(f"{page.url.split('?')[0]}play/")
    cut_posts(table)
    for button in ("#next-turn", "#roll-all", "#next-turn"):
        table.locator(button).press("Enter")
        expect(table.locator("#unsynced")).to_be_visible()
    add(page, "Flesh Hounds")
    table.unroute_all(behavior="wait")
    table.reload()
    expect(table.locator("#play-pinned")).to_be_visible()
    expect(table.locator("#unsynced")).to_be_hidden()
    expect(table.locator("#turn-title")).to_have_text("Turn 3")
    expect(table.locator("#sync-notes")).to_be_hidden()
    console_errors.clear()


def test_a_control_that_cannot_wait_says_that_it_did_nothing(page, console_errors):
    copy_example(page, "chaos")
    cut_posts(page)
    page.locator("#share").click()
    page.get_by_role("button", name="Freeze version").click()
    expect(page.locator("#toast")).to_contain_text("that was not saved")
    expect(page.locator("#share-dialog")).to_be_hidden()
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
