from playwright.sync_api import expect

from tests.browser.steps import copy_example, saved


def test_a_limit_is_taken_as_it_was_typed_or_refused(new_page, console_errors):
    page = new_page()
    copy_example(page, "chaos")
    limit = page.get_by_label("Points limit")

    def enter(text):
        limit.clear()
        limit.press_sequentially(text)
        limit.press("Enter")

    enter("1500-")
    expect(page.get_by_text("That limit cannot be used").first).to_be_visible()
    expect(limit).to_have_value("1500")
    console_errors.clear()
    saved(page, lambda: enter("1.750"))
    expect(limit).to_have_value("1750")
    saved(page, lambda: enter("1999,5"))
    expect(limit).to_have_value("1999.5")
