import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    add,
    copy_example,
    expect_points,
    open_unit,
    saved,
    scrolls_sideways,
    start,
)


def test_an_edit_keeps_focus_scroll_and_open_folds_without_a_page_load(page):
    copy_example(page, "chaos")
    page.evaluate("window.samePage = true")
    open_unit(page, "Havocs")
    page.get_by_text("Stats and rules").click()
    more = page.get_by_role("button", name="More models")
    more.scroll_into_view_if_needed()
    before = more.bounding_box()["y"]
    saved(page, more.click)
    expect(page.locator("#problems")).to_contain_text("over the 1,500 limit")
    expect(more).to_be_focused()
    expect(page.locator(".unit.open .datasheet")).to_be_visible()
    assert more.bounding_box()["y"] == pytest.approx(before, abs=1)
    assert page.evaluate("window.samePage")
    page.reload()
    expect(page.get_by_label("Models", exact=True)).to_have_value("6")


def test_quick_clicks_on_different_units_all_count(page):
    start(page, "Chaos Space Marines")
    page.evaluate(
        """() => ["Chaos Lord", "Bloodthirster", "Horrors"].forEach((name) =>
            [...document.querySelectorAll(".item")]
                .find((item) => item.innerText.includes(name)).click())"""
    )
    expect_points(page, "275")


def test_text_typed_during_an_edit_is_kept(page):
    start(page, "Chaos Space Marines")
    held = []
    page.route("**/edit/add-unit/*", lambda route: held.append(route))
    page.get_by_role("button", name="Add Horrors").click()
    page.get_by_label("List name").fill("Renamed")
    page.get_by_label("Points limit").fill("2000")
    page.get_by_label("Notes on the list").fill("Paint the Rhino")
    held[0].continue_()
    expect(page.locator("#points")).to_contain_text("75 / 2,000")
    expect(page.locator("#act")).to_have_attribute("data-version", "5")
    page.reload()
    expect(page.get_by_label("List name")).to_have_value("Renamed")
    expect(page.get_by_label("Notes on the list")).to_have_value("Paint the Rhino")


def test_a_double_click_removes_one_unit(page):
    copy_example(page, "chaos")
    units = page.locator(".unit").count()
    page.get_by_role("button", name="Remove Bloodletters").dblclick(delay=150)
    saved(page, page.get_by_role("switch", name="Khorne").click)
    expect(page.locator(".unit")).to_have_count(units - 1)


def test_a_list_is_built_by_keyboard_alone(page):
    start(page, "Chaos Space Marines")
    page.wait_for_load_state()
    keyboard = page.keyboard

    def tab_to(locator):
        for _ in range(60):
            keyboard.press("Tab")
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {locator}")

    keyboard.press("/")
    keyboard.type("havocs")
    expect(page.locator(".item")).to_have_count(1)
    tab_to(page.locator(".item"))
    saved(page, lambda: keyboard.press("Enter"))
    tab_to(page.locator(".unit .row-main"))
    keyboard.press("Enter")
    tab_to(page.get_by_role("checkbox", name="Aspiring Champion"))
    saved(page, lambda: keyboard.press("Space"))
    expect_points(page, "90")
    keyboard.press("Control+z")
    expect_points(page, "75")
    tab_to(page.get_by_role("button", name="Remove", exact=True))
    keyboard.press("Enter")
    expect_points(page, "0")
    assert page.evaluate("Boolean(document.activeElement.closest('#main'))")


def test_a_problem_links_to_its_unit(new_page):
    page = new_page(**PHONE)
    copy_example(page, "chaos")
    page.locator("#tabs").get_by_text("Add").click()
    add(page, "Daemon Prince")
    page.locator(".score").click()
    page.locator("#problems").get_by_role("link", name="Daemon Prince").first.click()
    expect(page.locator(".unit.open .row-title")).to_have_text("Daemon Prince")
    expect(page.locator(".unit.open .row-title")).to_be_in_viewport()


def test_a_refused_edit_says_why(page, console_errors):
    copy_example(page, "chaos")
    open_unit(page, "Bloodletters")
    page.get_by_label("Models", exact=True).fill("-4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("from 0 to 9,999")
    expect(page.get_by_label("Models", exact=True)).to_have_value("8")
    assert all("400" in error for error in console_errors)
    console_errors.clear()


def test_it_works_without_scripts(new_page):
    page = new_page(java_script_enabled=False)
    start(page, "Chaos Space Marines")
    page.get_by_role("button", name="Add Bloodletters").click()
    open_unit(page, "Bloodletters")
    page.get_by_role("button", name="More models").click()
    expect_points(page, "90")


@pytest.mark.parametrize(
    ("slug", "options"),
    [
        ("chaos", {}),
        ("epic", PHONE | {"color_scheme": "dark"}),
        ("vermin", PHONE),
        ("chaos", PHONE),
    ],
)
def test_every_page_passes_axe_and_fits_its_screen(new_page, serious_violations, slug, options):
    page = new_page(**options)

    def look():
        assert serious_violations(page) == []
        assert not scrolls_sideways(page)

    for path in (f"/games/{slug}/example/", f"/games/{slug}/new/"):
        page.goto(path)
        look()
    copy_example(page, slug)
    page.get_by_label("List name").fill("W" * 200)
    page.get_by_label("Points limit").fill("500")
    page.locator(".unit .row-main").first.click()
    expect(page.locator(".unit.open")).to_be_visible()
    page.get_by_role("link", name="Stats and rules").click()
    expect(page.locator(".unfold[aria-expanded=true]")).to_be_visible()
    look()
    for tab in page.locator("#tabs a:visible:not([aria-current=true])").element_handles():
        tab.click()
        look()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    look()
    for path in (page.get_by_label("Link to the list").input_value(), "/lists/", "/"):
        page.goto(path)
        look()


def test_my_lists_keeps_its_search_after_back(page):
    for slug in ("chaos", "vermin"):
        copy_example(page, slug)
    page.goto("/lists/")
    page.get_by_label("Search my lists").fill("vermin")
    expect(page.locator(".saved")).to_have_count(1)
    page.locator(".saved").click()
    page.wait_for_url("**/lists/*/")
    page.go_back()
    expect(page.get_by_label("Search my lists")).to_have_value("vermin")
    expect(page.locator(".saved")).to_have_count(1)
