"""A player has the planner start an army, repair it, and repair one problem."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, expect_points, saved, scrolls_sideways


def set_limit(page, limit):
    page.get_by_label("Points limit").fill(str(limit))
    saved(page, lambda: page.get_by_label("Points limit").press("Enter"))


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "phone"])
def test_start_fix_and_undo(new_page, serious_violations, device):
    page = new_page(**device)
    page.goto("/games/chaos/new/")
    page.get_by_label("Points limit").fill("500")
    page.get_by_role("button", name="Start building").click()
    page.wait_for_load_state()
    verdict, apply = page.locator(".score .verdict"), page.get_by_role("button", name="Apply").first

    page.get_by_role("button", name="Start me an army").click()
    page.get_by_role("button", name="Another").click()
    expect(page.locator(".proposal")).to_contain_text("Proposal 2")
    assert (serious_violations(page), scrolls_sideways(page)) == ([], False)
    saved(page, apply.click)
    expect(verdict).to_have_text("Legal")
    points = page.locator("#points b").inner_text()

    set_limit(page, 480)
    page.get_by_role("button", name="Fix", exact=True).click()
    saved(page, apply.click)
    expect(verdict).to_have_text("Legal")
    saved(page, page.get_by_role("button", name="Undo").click)
    expect_points(page, points)

    verdict.click()
    saved(page, page.get_by_role("button", name="Fix: ").first.click)
    expect(verdict).to_have_text("Legal")
