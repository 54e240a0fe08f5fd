"""A player meets a new release: updates, replaces what has gone, and agrees house rules."""

import pytest
from playwright.sync_api import expect

from tests.armybuilder.builder.test_changes import DATA, release
from tests.browser.steps import PHONE, copy_example, expect_points, saved, scrolls_sideways
from tests.data_changes import edited


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_upgrade_replace_and_waive(new_page, serious_violations, device):
    page = new_page(**device)
    copy_example(page, "chaos")
    data = edited(DATA, "Bloodthirster", costs={"pts": 160})
    release(edited(data, "Havocs", id="new", name="Devastators"))
    page.reload()
    expect_points(page, "1,498")

    page.get_by_role("link", name="See what would change").click()
    expect(page.locator("#prices")).to_contain_text("+20")
    expect(page.locator("#removed")).to_contain_text("Suggested: Devastators")
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Update to release 2").click()
    expect(page.locator(".unit", has_text="Havocs")).to_contain_text("removed from the data")
    saved(page, page.get_by_role("button", name="Undo the update").click)
    expect_points(page, "1,498")
    saved(page, page.get_by_role("button", name="Redo").click)
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)
    saved(page, page.get_by_role("button", name="Replace with Devastators").click)
    expect_points(page, "1,518")

    page.get_by_text("Add a line at your own price").click()
    page.get_by_label("What it is").fill("Errata")
    page.get_by_label("Its price").fill("-5")
    saved(page, page.get_by_role("button", name="Add the line").click)
    expect_points(page, "1,513")
    expect(page.get_by_label("What it is")).to_have_value("")

    page.locator(".score").click()
    page.get_by_text("Waive", exact=True).click()
    saved(page, page.get_by_role("button", name="Waive it").click)
    expect(page.locator(".score .verdict")).to_have_text("Needs review")
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)
