import re

from playwright.sync_api import expect

from armybuilder.games.list_files import export
from armybuilder.lists.sources import example
from tests.browser.steps import PHONE, copy_example, scrolls_sideways

NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOP"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_an_event_of_16_from_its_link_to_its_published_lists(new_page, serious_violations):
    def check(page):
        assert serious_violations(page) == []
        assert not scrolls_sideways(page)

    report = example("chaos").report
    text = export(report, "txt").decode()
    organiser = new_page(timezone_id="Europe/Berlin")
    organiser.goto("/events/")
    organiser.get_by_label("Name of the event").fill("Spring Clash")
    organiser.get_by_label("Game and release").select_option(report.game.release)
    organiser.get_by_label("Points limit").fill("1500")
    organiser.get_by_label("Deadline").fill("2099-01-10T18:00")
    organiser.get_by_label("Who is coming").fill("\n".join(NAMES))
    press(organiser, "Create the event")
    table, link = organiser.url, organiser.locator("#event-url").input_value()
    expect(organiser.locator("#missing")).to_contain_text("16 missing")

    def hand_in(page, name, text=""):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        page.locator("#text").fill(text)
        press(page, "Hand in")
        expect(page.locator("h1")).to_have_text(name)

    # One hands in a list of her own, on a phone in another time zone.
    first = new_page(**PHONE, timezone_id="America/New_York", locale="en-GB")
    copy_example(first, "chaos")
    first.goto(link)
    expect(first.locator(".event-terms time")).to_contain_text("12:00")
    check(first)
    first.get_by_label("Your name").fill(NAMES[0])
    first.get_by_label("One of your lists").select_option(index=1)
    press(first, "Hand in")
    expect(first.locator(".shared-facts")).to_contain_text("Legal")

    # The others have no scripts. One has a slip, and two have too little.
    other, receipts = new_page(java_script_enabled=False), {}
    texts = {1: text.replace("Bloodthirster", "Bloodthirstor")}
    texts |= dict.fromkeys((2, 3), "Chaos Space Marines\nChaos Lord\n5 Bloodletters")
    for number, name in enumerate(NAMES[1:], 1):
        other.context.clear_cookies()
        hand_in(other, name, texts.get(number, text))
        receipts[number] = other.url
    other.goto(receipts[1])
    press(other, "Settle the names")
    expect(other.locator(".shared-facts")).to_contain_text("Legal")

    organiser.goto(f"{table}setup/")
    expect(organiser.get_by_label("Deadline")).to_have_value("2099-01-10T18:00")
    organiser.get_by_label("A judge’s name").fill("Jo")
    press(organiser, "Make their link")
    check(organiser)
    judge = new_page(**PHONE)
    judge.goto(organiser.get_by_label("The judge’s link").input_value())
    press(judge, "Accept")
    expect(judge.locator(".overview")).to_contain_text("Nobody is missing")
    check(judge)
    for name, decision in ((NAMES[2], "Send back"), (NAMES[3], "Overrule and allow")):
        judge.goto(table)
        follow(judge, name)
        judge.get_by_label("Note or reason").fill("About your troops")
        press(judge, decision)
        expect(judge.locator("#history")).to_contain_text("Jo")
    check(judge)

    first.goto(receipts[2])
    expect(first.locator("#note")).to_contain_text("Sent back: About your troops")
    first.locator("#text").fill(text)
    press(first, "Hand in")
    expect(first.locator("#changes")).to_contain_text("+ Bloodthirster")
    check(first)

    organiser.goto(table)
    press(organiser, "Approve the 15 Legal lists")
    press(organiser, "Publish the approved lists")
    expect(organiser.locator("#progress-title")).to_have_text("16 of 16 approved, and published")

    first.goto(link)
    expect(first.locator("#found li")).to_have_count(16)
    check(first)
    first.get_by_label("Search the lists").fill("nurglings")
    expect(first.locator("#found li")).to_have_count(15)
    first.locator("#found a").last.click()
    press(first, "Take as my opponent")
    expect(first.locator("#opponent-title")).to_contain_text(NAMES[-1])
    press(first, "What kills what")
    expect(first.locator("#grid")).to_contain_text("Nurglings")
    check(first)
    first.locator("#grid button").first.click()
    expect(first.locator("#sentence")).to_contain_text("on average")
    first.get_by_label("Target", exact=True).select_option(label="Light infantry")
    expect(first.locator("#sentence")).to_have_text(re.compile("^Kills .* all 10"))
    check(first)
    other.goto(f"{link}/booklet/")
    expect(other.locator(".sheet h1")).to_have_text(NAMES)
