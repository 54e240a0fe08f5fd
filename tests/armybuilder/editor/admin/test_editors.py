import pytest
from django.contrib.auth.models import User

from armybuilder.games.models import Game, Unit
from tests.armybuilder.editor.admin.conftest import Editor
from tests.factories import LeaderRuleFactory, OptionFactory, SlotFactory, UnitFactory, UserFactory


def rows_of_a_game(word):
    unit = UnitFactory(name=word, faction__name=word, faction__game__name=word)
    faction, game = unit.faction, unit.faction.game
    slot = SlotFactory(detachment__faction=faction, detachment__name=word, trait__name=word)
    return {
        "game": game,
        "faction": faction,
        "unit": unit,
        "option": OptionFactory(parent=unit, name=word),
        "detachment": slot.detachment,
        "trait": game.traits.get(),
        "armyrule": LeaderRuleFactory(game=game, name=word),
    }


@pytest.fixture
def games(db, client):
    own, other = rows_of_a_game("Ours"), rows_of_a_game("Theirs")
    user = UserFactory(is_staff=True)
    own["game"].editors.add(user)
    client.force_login(user)
    return own, other


def test_an_editor_sees_only_their_games(games, client):
    own, other = games
    theirs = f"game={other['game'].pk}&faction={other['faction'].pk}&kind=leader"
    for model, row in own.items():
        base = f"/admin/games/{model}/"
        for page in ("change", "history"):
            assert client.get(f"{base}{row.pk}/{page}/").status_code == 200
        pages = [f"{other[model].pk}/{page}/" for page in ("change", "history", "delete")]
        for page in ["", f"?{theirs}", "add/", f"add/?{theirs}", *pages]:
            assert b"Theirs" not in client.get(base + page, follow=True).content


def test_an_editor_changes_only_their_games(games, client):
    own, other = games
    unit = other["unit"]
    for url, data in [
        (f"{unit.pk}/change/", {"name": "x"}),
        (f"{unit.pk}/link/", {"name": "x"}),
        (f"{unit.pk}/delete/", {"post": "yes"}),
        (f"{unit.pk}/duplicate/", {}),
        (f"add/?faction={unit.faction_id}", {"name": "x", "sort": "unit"}),
        ("", {"_save": "1", f"points-{unit.pk}": "1", f"seen-points-{unit.pk}": "100"}),
        ("", {"action": "duplicate_selected", "_selected_action": unit.pk}),
        ("", {"action": "delete_selected", "_selected_action": unit.pk, "post": "yes"}),
    ]:
        client.post(f"/admin/games/unit/{url}", data)
    assert [row.record() for row in Unit.objects.filter(faction=unit.faction)] == [unit.record()]
    assert Editor(client).change(own["unit"], **{"children-0-points": "9"}) == []
    assert own["unit"].children.get().costs == {"pts": 9}


def test_an_editor_manages_neither_games_nor_users(games, client):
    for url in ("games/game/add/", f"games/game/{games[0]['game'].pk}/delete/", "auth/user/"):
        assert client.get(f"/admin/{url}").status_code == 403


def test_ticking_a_game_makes_a_user_its_editor(editor):
    game = UnitFactory().faction.game
    password = {"password1": "a long password", "password2": "a long password"}
    assert editor.submit("/admin/auth/user/add/", username="kim", games=[game.pk], **password) == []
    user = game.editors.get()
    assert user.is_staff
    assert user.check_password("a long password")
    assert editor.submit(f"/admin/auth/user/{user.pk}/change/", games=[]) == []
    assert not User.objects.get(pk=user.pk).is_staff
    assert not Game.objects.filter(editors=user).exists()


def test_the_last_admin_stays(editor, admin_user):
    (error,) = editor.submit(f"/admin/auth/user/{admin_user.pk}/change/", is_superuser="")
    assert "only admin" in error
