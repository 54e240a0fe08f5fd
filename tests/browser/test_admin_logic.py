import pytest
from playwright.sync_api import expect

from armybuilder.games.models import ArmyRule, Unit
from tests.factories import UserFactory


@pytest.fixture
def page(page):
    user = UserFactory(admin=True)
    page.goto("/admin/")
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Log in").click()
    return page


def test_a_modifier_and_its_condition_are_chosen_from_selects(page, serious_violations):
    unit = Unit.objects.filter(faction__game__slug="vermin", modifiers=[]).first()
    page.goto(f"/admin/games/unit/{unit.pk}/change/")
    page.get_by_role("link", name="Add a modifier").click()
    page.get_by_label("What changes").select_option(label="Its traits or its slot")
    expect(page.get_by_label("How", exact=True)).to_have_value("add")
    page.get_by_label("What changes").select_option(label="Whether it is hidden")
    expect(page.get_by_label("Value")).to_be_hidden()
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Add a condition").click()
    page.get_by_label("Test").select_option(label="Has less than")
    page.locator(".logic-of").get_by_role("searchbox").fill("callo")
    expect(page.get_by_label("What is counted").locator("option")).to_have_count(2)
    assert serious_violations(page) == []
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".logic-text").last).to_have_text("if the army has no Callous")


def test_an_arrival_table_works_out_its_chances_as_it_is_edited(page, serious_violations):
    rule = ArmyRule.objects.get(kind="reserve", game__slug="chaos")
    page.goto(f"/admin/games/armyrule/{rule.pk}/change/")
    page.get_by_label("First turn").fill("3")
    page.get_by_label("1st roll").select_option("6")
    cells = page.locator(".arrival-table tbody tr").nth(1).locator("th, td:last-child")
    expect(cells).to_have_text(["4", "72%"])
    page.get_by_role("button", name="Remove").first.click()
    page.get_by_role("button", name="Add a trigger").click()
    page.get_by_label("Event", exact=True).last.fill("Eclipse")
    page.get_by_label("For units with").last.select_option(label="Summoned")
    assert serious_violations(page) == []
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#result_list")).to_contain_text(
        "3 on 6, then 3+, then 2+, with triggers for Nurgle, Slaanesh, Tzeentch and Eclipse"
    )
