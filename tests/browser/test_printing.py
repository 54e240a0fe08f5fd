import pytest

from tests.browser.steps import PHONE, check_paper, scrolls_sideways


@pytest.mark.parametrize("slug", ["chaos", "vermin"])
def test_the_sheet_fits_a_phone_and_paper(new_page, serious_violations, slug):
    page = new_page(**PHONE, color_scheme="dark")
    page.goto(f"/games/{slug}/example/")
    page.get_by_role("link", name="Print").click()
    page.wait_for_selector(".sheet")
    assert serious_violations(page) == []
    assert not scrolls_sideways(page)
    check_paper(page)
