"""Importing and exporting, as a player does it."""

import pytest
from playwright.sync_api import expect

from tests.armybuilder.exchange.test_importing import TEXT
from tests.armybuilder.exchange.test_several_lists import TWO
from tests.browser.steps import PHONE, copy_example, expect_points, scrolls_sideways

# As on a site without HTTPS.
_NO_CLIPBOARD_API = "delete Navigator.prototype.clipboard"


@pytest.mark.parametrize("device", [{"color_scheme": "dark"}, PHONE], ids=["wide", "phone"])
def test_paste_review_and_save(new_page, serious_violations, device):
    page = new_page(**device)
    page.goto("/")
    page.get_by_role("link", name="Import", exact=True).click()
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)
    page.get_by_label("Or paste the list").fill(TEXT)
    page.get_by_role("button", name="Import").click()
    page.get_by_text("Only lines to check").click()
    expect(page.locator(".line:visible")).to_have_count(2)
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)

    misspelt = page.get_by_label("Legionairies")
    misspelt.focus()
    misspelt.select_option(label="Leave unmatched")
    expect(page.locator(".review-tally")).to_contain_text("2 not found")
    expect(misspelt).to_be_focused()
    expect(page.locator(".line:visible")).to_have_count(2)
    misspelt.select_option(index=0)
    expect(page.locator(".review-tally")).to_contain_text("1 not found")
    points = page.locator("#points b").inner_text()
    page.get_by_role("button", name="Save to my lists").click()
    expect(page.locator("#detachments")).to_contain_text("Vermin Legionaries")
    expect_points(page, points)


def test_several_pasted_lists_can_all_be_imported(page, console_errors):
    page.goto("/import/")
    page.get_by_label("Or paste the list").fill(TWO)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Import them all").click()
    expect(page.get_by_role("heading", name="2 lists imported")).to_be_visible()
    # The refusal is a 400.
    console_errors.clear()


@pytest.mark.parametrize("script", ["", _NO_CLIPBOARD_API], ids=["https", "http"])
def test_one_tap_copies(new_page, serious_violations, script):
    page = new_page(**PHONE)
    page.add_init_script(script or ";")
    copy_example(page, "vermin")
    page.get_by_role("link", name="Export").tap()
    page.get_by_role("button", name="Copy 9th Age").tap()
    expect(page.get_by_role("button", name="Copied 9th Age")).to_be_visible()
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)
    text = page.locator("#text-9th-age").input_value()
    page.goto("/import/")
    page.get_by_label("Or paste the list").press("Control+V")
    expect(page.get_by_label("Or paste the list")).to_have_value(text)


def test_a_download_can_be_uploaded_and_moved(page, serious_violations):
    copy_example(page, "epic")
    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=".rosz").click()
    page.goto("/import/")
    page.get_by_label("Choose a file").set_input_files(download.value.path())
    page.get_by_role("button", name="Import").click()
    expect_points(page, "3,000")
    page.get_by_role("link", name="Move to another edition").click()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Vermin Swarm").click()
    expect(page.get_by_role("button", name="Save to my lists")).to_be_visible()
