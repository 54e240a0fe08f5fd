import random
import re

from playwright.sync_api import expect

from tests.browser.steps import PHONE, add, copy_example, expect_points, open_unit, saved

# What a player can see and press, without the folds, which are the browser's own.
SHOWN = """() => [...document.querySelectorAll("#top *, #panes *")]
    .filter((node) => !node.matches("[type=hidden]") && !node.closest(".fixes"))
    .map((node) => [node.localName, node.id, node.getAttribute("class"), node.ariaChecked,
        node.value, node.getAttribute("formaction"),
        node.children.length ? "" : node.textContent.trim()].join())"""


def test_a_tap_is_one_request_and_shows_before_it_is_answered(page):
    copy_example(page, "chaos")
    open_unit(page, "Chaos Lord")
    requests, held = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.route("**/edit/**", lambda route: held.append(route))
    pistol, mighty, exalted = (
        page.get_by_role("checkbox", name=name)
        for name in ("Plasma Pistol", "Mighty Champion", "Exalted Champion")
    )
    for control in (pistol, mighty, pistol):
        control.click()
    assert [c.is_checked() for c in (pistol, mighty, exalted)] == [False, True, False]
    saved(page, held[0].continue_)
    assert [c.is_checked() for c in (pistol, mighty, exalted)] == [False, True, False]
    page.unroute_all()
    expect_points(page, "1,483")
    expect(page.locator("[data-touched]")).to_have_count(0)
    asked = [url.split("/")[-2] for url in requests if "/static/" not in url]
    assert asked == ["option"] * 3


def test_after_any_taps_the_page_is_as_a_fresh_one(page):
    copy_example(page, "chaos")
    dice = random.Random(4)
    edits = "button.option, :is(.stepper, .panel-tools, .triggers) button, .item, #undo"
    for number in range(24):
        if number % 4 == 0:
            row = dice.choice(page.locator(".unit:not(.open) .row-main").all())
            row.click()
            expect(page.locator(".row-main.busy")).to_have_count(0)
        place = dice.choice(["#main", "#main", "#builder"])
        buttons = page.locator(place).locator(f":is({edits}):not([aria-disabled]):visible")
        with page.expect_response("**/edit/**"):
            buttons.nth(dice.randrange(buttons.count())).click() if buttons.count() else add(
                page, "Horrors"
            )
        expect(page.locator("[data-touched]:not(.fixes)")).to_have_count(0)
    before = page.evaluate(SHOWN)
    page.reload()
    assert page.evaluate(SHOWN) == before


def test_fixes_are_looked_for_when_the_problems_are_shown(new_page):
    page, searches = new_page(**PHONE), []
    page.on("request", lambda request: "/fixes/" in request.url and searches.append(request))
    copy_example(page, "chaos")
    page.get_by_role("link", name="Add", exact=True).click()
    add(page, "Cultists")
    expect(page.locator("#show-fitting")).to_contain_text("no points are left")
    page.wait_for_timeout(500)
    assert not searches
    page.get_by_role("link", name="Status & odds").click()
    expect(page.get_by_role("button", name="Fix:").first).to_be_visible()
    assert len(searches) == 1


def test_what_would_pass_the_limit_is_marked(page):
    copy_example(page, "chaos")
    pistol = page.get_by_role("checkbox", name="Plasma Pistol")
    open_unit(page, "Chaos Lord")
    expect(pistol).to_have_accessible_name(re.compile("over the limit"))
    saved(page, page.get_by_role("checkbox", name="Mighty Champion").click)
    expect(pistol).not_to_have_accessible_name(re.compile("over the limit"))
    expect(page.locator("#show-fitting")).to_contain_text("17 points left")
    expect(page.locator(".item", has_text="Add Cultists").locator(".dear")).to_have_count(1)
