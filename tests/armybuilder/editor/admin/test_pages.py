import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.games.models import Game, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from tests.factories import LeaderRuleFactory, OptionFactory, SlotFactory, UnitFactory

MODELS = ["game", "faction", "unit", "option", "detachment", "trait", "armyrule"]


@pytest.fixture
def unit(db):
    unit = UnitFactory(faction__name="Orcs")
    OptionFactory(parent=unit)
    SlotFactory(detachment__faction=unit.faction)
    LeaderRuleFactory(game=unit.faction.game)
    publish(unit.faction.game)
    return unit


@pytest.mark.parametrize("model", MODELS)
def test_lists_and_add_pages_open_whatever_the_query(unit, admin_client, model):
    for query in [
        "",
        f"game={unit.faction.game_id}",
        "game=x&faction=1e9",
        f"game={'9' * 30}",
        "q=o",
    ]:
        for page in ("", "add/"):
            response = admin_client.get(f"/admin/games/{model}/{page}?{query}", follow=True)
            assert response.status_code == 200


@pytest.mark.parametrize(
    "kind", ["tag", "leader", "allies", "transport", "joining", "weapons", "reserve", "possession"]
)
def test_each_kind_of_rule_has_a_form(unit, editor, kind):
    url = f"/admin/games/armyrule/add/?game={unit.faction.game_id}&kind={kind}"
    assert "required" in " ".join(editor.submit(url))


def test_the_dashboard_says_when_the_draft_differs(unit, editor):
    def banner():
        (state,) = editor.open("/admin/").find_class("draft-state")
        return state

    assert "Release 1 is up to date" in banner().text_content()
    editor.change(unit, points="1")
    assert "Unpublished changes to Orcs." in banner().text_content()


def test_deleting_is_a_change_to_the_draft(unit, admin_client):
    data = {"action": "delete_selected", "_selected_action": unit.pk, "post": "yes"}
    admin_client.post("/admin/games/unit/", data)
    assert not Unit.objects.exists()
    assert unpublished_changes(unit.faction.game) == ["Orcs"]


def test_a_game_can_be_deleted_unless_it_is_built_in(starters, unit, admin_client):
    for game in Game.objects.all():
        admin_client.post(f"/admin/games/game/{game.pk}/delete/", {"post": "yes"})
    assert list(Game.objects.values_list("built_in", flat=True)) == [True] * 3


def test_a_units_page_needs_no_more_queries_for_more_options(unit, admin_client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            admin_client.get(f"/admin/games/unit/{unit.pk}/change/")
        return len(captured)

    def add_links(count):
        for _ in range(count):
            shared = OptionFactory(parent=None, faction=unit.faction, shared=True)
            OptionFactory(parent=unit, kind="link", target=shared.data_id)

    add_links(1)
    queries()
    few = queries()
    add_links(10)
    queries()  # the first page after an edit works out what is unpublished
    assert queries() == few
