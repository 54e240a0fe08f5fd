from playwright.sync_api import expect

from tests.browser.steps import PHONE, copy_example, scrolls_sideways


def enter(field, value):
    field.fill(value)
    field.press("Enter")


def test_a_player_changes_placement_allies_and_shooting_on_a_phone(new_page, serious_violations):
    page = new_page(**PHONE)
    for game, section, label, value, result in [
        ("chaos", "#placement", "Drift that you can afford", "2", 'within 2" of where you set it'),
        ("epic", "#allies", "Distance from the nearest edge", "20", "At 20 cm from the edge"),
        ("vermin", "#shooting", "Resilience", "7", "Resilience 7, Armour 0"),
    ]:
        page.goto(f"/games/{game}/example/plan/")
        enter(page.locator(section).get_by_label(label).first, value)
        expect(page.locator(section)).to_contain_text(result)
        assert not scrolls_sideways(page)
        assert serious_violations(page) == []


def test_a_refused_change_is_told_where_the_player_is(page):
    copy_example(page, "chaos")
    plan = page.context.new_page()
    plan.goto(f"{page.url.partition('?')[0]}plan/")
    page.goto(plan.url)
    enter(page.get_by_label("Drift that you can afford"), "4")
    expect(page.locator("#placement")).to_contain_text('within 4"')

    drift = plan.get_by_label("Drift that you can afford")
    drift.fill("2")
    drift.blur()
    expect(plan.locator("#toast")).to_contain_text("Nothing was changed.")
    expect(plan.locator("#toast")).to_be_in_viewport()

    enter(drift, "3")
    expect(plan.locator("#placement")).to_contain_text('within 3"')
    expect(plan.locator("#toast")).to_be_empty()
