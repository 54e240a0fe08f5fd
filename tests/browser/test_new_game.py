from playwright.sync_api import expect

from tests.browser import steps
from tests.factories import UserFactory


def begin(page, table, noun):
    """Opens the form for a new row of the game's one faction."""
    page.get_by_label("Parts of the game").get_by_role("link", name=table, exact=True).click()
    page.get_by_role("link", name=f"Add {noun}").click()
    if page.locator("select[name=faction]").count():
        page.get_by_label("Faction").select_option(label="Reivers")
        page.get_by_role("button", name="Continue").click()


def save(page, name):
    page.fill("#id_name", name)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("added")


def add_unit(page, name, points, slot, trait=None):
    begin(page, "Units", "unit")
    page.fill("#id_points", str(points))
    page.locator("#id_slot").select_option(label=slot)
    if trait:
        page.locator("#id_trait_ids_from").get_by_text(trait, exact=True).dblclick()
    save(page, name)


def begin_rule(page, kind):
    begin(page, "Army rules", "army rule")
    page.get_by_label(kind, exact=True).check()
    page.get_by_role("button", name="Continue").click()


def test_a_game_made_in_the_admin_alone_gives_a_legal_list_with_odds(
    page, new_page, serious_violations
):
    UserFactory(admin=True, username="keeper")
    page.goto("/admin/")
    page.get_by_label("Username").fill("keeper")
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Log in").click()

    page.get_by_role("link", name="Add a game").click()
    page.fill("#id_usual_limit", "400")
    page.fill("#id_slug", "border-raids")
    save(page, "Border Raids")
    page.goto("/admin/")
    page.get_by_role("link", name="Border Raids", exact=True).click()
    begin(page, "Factions", "faction")
    save(page, "Reivers")
    for trait in ("Heroes", "Warbands", "Chief", "Ambush"):
        begin(page, "Traits", "trait")
        save(page, trait)

    begin(page, "Detachments", "detachment")
    for row, slot in enumerate(("Heroes", "Warbands")):
        page.get_by_role("button", name="Add another Slot").click()
        page.locator(f"#id_slots-{row}-trait").select_option(label=slot)
    page.fill("#id_slots-0-most_share", "25")
    save(page, "Raiding Party")
    add_unit(page, "Headman", 60, "Heroes", "Chief")
    add_unit(page, "Spearmen", 100, "Warbands")
    add_unit(page, "Outriders", 120, "Warbands", "Ambush")

    begin_rule(page, "Leader")
    page.locator("#id_trait").select_option(label="Chief")
    page.fill("#id_title", "Chief")
    save(page, "One chief")
    begin_rule(page, "Arrival from reserve")
    page.locator("#id_trait").select_option(label="Ambush")
    page.fill("#id_first_turn", "2")
    page.get_by_label("1st roll").select_option("4")
    page.get_by_label("2nd roll").select_option("3")
    save(page, "Ambush")

    player = new_page()
    player.goto("/")
    expect(player.get_by_text("Border Raids")).to_have_count(0)
    page.get_by_role("link", name="Review and publish").click()
    expect(page.get_by_text("No faults were found.")).to_be_visible()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("Published Border Raids, release 1.")

    steps.start(player, "Border Raids")
    problems = player.locator("#problems")
    expect(problems).to_contain_text("The army has no Chief to lead it.")
    for unit in ("Spearmen", "Outriders", "Headman", "Headman"):
        steps.add(player, unit)
    expect(problems).to_contain_text("25% of the 400 limit")
    steps.saved(player, player.get_by_role("button", name="Undo").click)
    expect(problems).to_have_text("This list is legal.")
    steps.expect_points(player, "280")
    expect(player.locator(".chart")).to_be_visible()
    assert steps.odds_row(player, "Outriders")[:3] == ["0", "1/2", "5/6"]
