"""What a player does, in the words of the page."""

import re

from playwright.sync_api import expect

from armybuilder.common.first_admin import first_admin_path

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def become_the_owner(page):
    page.goto(first_admin_path())
    page.locator("[name=username]").fill("owner")
    for name in ("password1", "password2"):
        page.locator(f"[name={name}]").fill("a long enough phrase")
    page.get_by_role("button", name="Create the admin").click()
    page.wait_for_url("**/admin/")


def start(page, game, faction=None, limit=None):
    page.goto("/")
    page.get_by_role("link", name=f"New list for {game}", exact=True).click()
    if faction:
        with page.expect_response("**/new/?*"):
            page.get_by_label("Faction").select_option(label=faction)
        expect(page.locator(".htmx-request")).to_have_count(0)
    if limit:
        page.get_by_label("Points limit").fill(str(limit))
    page.get_by_role("button", name="Start building").click()
    expect(page.locator("#points")).to_be_visible()
    page.wait_for_load_state()


def copy_example(page, slug):
    page.goto(f"/games/{slug}/example/")
    page.get_by_role("button", name="Copy to my lists").click()
    expect(page.locator("#points")).to_be_visible()
    page.wait_for_load_state()


def saved(page, action):
    """Does something, and waits until the page shows the version that it made."""
    version = page.locator("#act").get_attribute("data-version")
    action()
    expect(page.locator("#act")).not_to_have_attribute("data-version", version)


def add(page, name):
    page.get_by_label("Search the catalogue").fill(name)
    item = page.locator(".catalogue-section[id$=-found] .item", has_text=f"Add {name}").first
    saved(page, item.click)


def open_unit(page, name):
    title = re.compile(f"^{re.escape(name)}")
    page.locator(".unit .row-title", has_text=title).first.click()
    expect(page.locator(".unit.open .row-title")).to_have_text(title)


def expect_points(page, points):
    expect(page.locator("#points b")).to_have_text(points)


def odds_row(page, name):
    """The exact chances in the row of the odds table for one arrival."""
    row = page.locator(".chart tbody tr", has_text=name).first
    return [cell.get_attribute("title") for cell in row.locator("td").all()]


def scrolls_sideways(page):
    return page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll(".pane, dialog[open]")]
            .some((box) => box.scrollWidth > box.clientWidth) || innerWidth > screen.width"""
    )


def check_paper(page):
    """Holds that no card of the open print sheet is too tall for a page, and nothing too wide."""
    millimetre = 96 / 25.4
    page.emulate_media(media="print")
    # A4 is the narrower, and Letter the shorter. Both have margins of 12 mm.
    page.set_viewport_size({"width": int(186 * millimetre), "height": 900})
    heights = page.locator(".sheet-card").evaluate_all("cards => cards.map((c) => c.offsetHeight)")
    assert 0 < max(heights) < 255 * millimetre
    assert not page.locator(".sheet, .sheet-card").evaluate_all(
        "boxes => boxes.some((box) => box.scrollWidth > box.clientWidth)"
    )
    assert (
        page.locator(".sheet-card").first.evaluate("c => getComputedStyle(c).breakInside")
        == "avoid"
    )
    texts = page.locator(".sheet-rule").all_inner_texts()
    assert len(texts) == len(set(texts))
