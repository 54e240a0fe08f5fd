import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.games.models import Game, Release, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from tests.factories import LeaderRuleFactory, OptionFactory, SlotFactory, UnitFactory, UserFactory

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


def test_the_publish_button_appears_when_the_draft_differs(unit, editor):
    def banner():
        (state,) = editor.open("/admin/").find_class("draft-state")
        return state

    assert not banner().forms
    editor.change(unit, points="1")
    assert "Unpublished changes to Orcs." in banner().text_content()
    action = banner().forms[0].action
    assert editor.client.get(action).status_code == 405
    assert editor.client.post(action).status_code == 302
    assert "Release 2 is up to date" in banner().text_content()


def test_deleting_is_a_change_to_the_draft(unit, admin_client):
    data = {"action": "delete_selected", "_selected_action": unit.pk, "post": "yes"}
    admin_client.post("/admin/games/unit/", data)
    assert not Unit.objects.exists()
    assert unpublished_changes(unit.faction.game) == ["Orcs"]


def test_a_game_can_be_deleted_unless_it_is_built_in(starters, unit, admin_client):
    for game in Game.objects.all():
        admin_client.post(f"/admin/games/game/{game.pk}/delete/", {"post": "yes"})
    assert list(Game.objects.values_list("built_in", flat=True)) == [True] * 3


def test_releases_are_read_only(unit, admin_client):
    url = f"/admin/games/release/{Release.objects.get().pk}"
    assert admin_client.get(f"{url}/change/").status_code == 200
    assert admin_client.post(f"{url}/change/", {"number": 9}).status_code == 403
    assert admin_client.post(f"{url}/delete/", {"post": "yes"}).status_code == 403


def test_someone_who_may_only_look_cannot_publish(unit, client):
    user = UserFactory(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(user)
    for model in MODELS:
        row = client.get(f"/admin/games/{model}/").context["cl"].result_list[0]
        assert client.get(f"/admin/games/{model}/{row.pk}/change/").status_code == 200
    assert client.post(f"/admin/games/game/{unit.faction.game_id}/publish/").status_code == 403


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
    assert queries() == few
