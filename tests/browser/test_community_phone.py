"""Whole lists for today's big games, built on a phone."""

import re

from playwright.sync_api import expect

from armybuilder.games.importing import import_data
from tests.browser import steps
from tests.browser.steps import PHONE, expect_points, saved, scrolls_sideways, start

NECRONS = [
    *("Plasmancer", "Technomancer", "Lychguard", "Immortals", "Necron Warriors", "Monolith"),
    *("Doomsday Ark", "Doomsday Ark", "Canoptek Doomstalker", "Canoptek Wraiths", "Deathmarks"),
    *("Skorpekh Destroyers", "Flayed Ones", "Night Scythe"),
]
LEADERS = {"Overlord": "Lychguard", "Plasmancer": "Immortals", "Technomancer": "Canoptek Wraiths"}


def pane(page, name):
    page.locator("#tabs").get_by_text(name).click()


def add(page, *names):
    pane(page, "Add")
    for name in names:
        steps.add(page, name)


def choose(page, unit, *options):
    pane(page, "List")
    steps.open_unit(page, unit)
    for option in options:
        saved(page, page.get_by_role("checkbox", name=option).first.click)
    assert not scrolls_sideways(page)


class Thumb:
    """Counts taps. A drop-down list takes two."""

    def __init__(self, page):
        self.page, self.taps, self.last = page, 0, None

    def tap(self, control, saves=True):
        self.taps += 1
        saved(self.page, control.tap) if saves else control.tap()

    def pick(self, label, option):
        self.taps += 2
        select = self.page.get_by_label(label, exact=True)
        value = select.locator("option", has_text=option).first.get_attribute("value")
        with self.page.expect_response("**/new/?*"):
            select.select_option(value)

    def add(self, name):
        if name == self.last:
            self.page.wait_for_timeout(600)  # or it is a double tap, which adds one
        self.last = name
        title = self.page.locator(".item-name", has_text=re.compile(rf"^{name}\s*(× \d)?\s*$"))
        self.tap(self.page.locator(".item", has=title))

    def open(self, name):
        self.taps += 1
        steps.open_unit(self.page, name)

    def tick(self, name, role="checkbox"):
        self.tap(self.page.get_by_role(role, name=name).first)


def test_2000_points_of_necrons_take_at_most_40_taps(shared, new_page, serious_violations):
    import_data(shared / "corpus/games/40k-10e.zip")
    page = new_page(**PHONE)
    thumb = Thumb(page)
    page.goto("/")
    thumb.tap(page.get_by_role("link", name="New list for Warhammer 40,000 10th Edition"), False)
    thumb.pick("Faction", "Xenos - Necrons")
    expect(page.get_by_label("Detachment")).to_contain_text("Awakened Dynasty")
    thumb.pick("Warlord", re.compile(r"^\s*Overlord ·"))
    thumb.tap(page.get_by_role("button", name="Start building"), False)
    expect(page.locator(".score")).to_contain_text("Legal")
    page.wait_for_load_state()

    thumb.tap(page.locator("#tabs").get_by_text("Add"), False)
    for name in NECRONS:
        thumb.add(name)
    thumb.tap(page.locator("#tabs").get_by_text("List"), False)
    for leader, unit in LEADERS.items():
        thumb.open(leader)
        if leader == "Overlord":
            thumb.tick("Veil of Darkness")
        thumb.tick(unit)
    thumb.open("Necron Warriors")
    thumb.tick(re.compile(r"^20 models · 200"), "radio")

    expect(page.locator(".score")).to_contain_text("Legal")
    expect_points(page, "2,000")
    expect(page.locator("#detachments .unit:not(.settings *)")).to_have_count(15)
    expect(page.locator(".unit.joiner")).to_have_count(3)
    assert thumb.taps <= 40
    assert not scrolls_sideways(page)
    assert serious_violations(page) == []

    page.goto(page.url.partition("?")[0] + "print/")
    expect(page.locator(".sheet-card", has_text="Overlord").locator(".models")).to_contain_text(
        "4+"
    )
    assert not scrolls_sideways(page)
    steps.check_paper(page)


def install(page, title, game):
    page.goto("/admin/releasing/library/")
    button = page.get_by_role("button", name=f"Install {title}")
    expect(button).to_be_visible()
    button.click(timeout=120_000)
    expect(page.get_by_role("link", name=f"New list for {game}")).to_be_visible(timeout=120_000)


def test_from_a_fresh_site_to_legal_lists(shared, new_page, data_host, serious_violations):
    data_host.offer("BSData/wh40k-11e", shared / "corpus/games/40k-11e-leaders.zip")
    data_host.offer("BSData/age-of-sigmar-4th", shared / "corpus/games/aos-4e.zip")
    page = new_page(**PHONE)
    steps.become_the_owner(page)
    install(page, "Warhammer 40,000, 11th edition", "Warhammer 40,000 11th Edition")
    install(page, "Age of Sigmar, 4th edition", "Age of Sigmar 4.0")

    start(page, "Warhammer 40,000 11th Edition", "Xenos - Necrons")
    expect(page.locator(".settings")).to_contain_text("Take and Hold")
    add(page, "Imotekh the Stormlord", "Immortals", "Monolith", "The Silent King")
    add(page, *["Doomsday Ark"] * 3, "C'tan Shard of the Deceiver", "Deathmarks")
    expect_points(page, "2,000")
    choose(page, "Imotekh")
    page.get_by_text("Another unit").click()
    joins = page.get_by_role("combobox", name="Joins")
    expect(joins.locator("option").nth(1)).to_have_text("Immortals")
    saved(page, lambda: joins.select_option(label="Immortals"))
    expect(page.locator(".score")).to_contain_text("Legal")
    saved(page, lambda: joins.select_option(label="Doomsday Ark 1 — cannot be joined"))
    expect(page.locator(".score")).to_contain_text("Illegal")
    expect(page.locator("#problems")).to_contain_text(
        "Imotekh the Stormlord cannot join Doomsday Ark. It can join Immortals"
    )
    assert serious_violations(page) == []

    start(page, "Age of Sigmar 4.0", "Stormcast Eternals")
    add(page, "Lord-Celestant", "Liberators", "Knight-Arcanum", "Vindictors")
    choose(page, "Lord-Celestant", "General")
    choose(page, "Battle Tactic Cards", "Siege of Ashes", "Blazing Onslaught")
    choose(page, "Liberators")
    saved(page, page.get_by_role("radio", name="10 models").click)
    expect(page.locator(".unit.open .size")).to_have_text("× 10")
    expect(page.locator(".detachment .detachment")).to_have_count(2)
    expect(page.locator(".score")).to_contain_text("Legal")
    assert serious_violations(page) == []
