import io
import zipfile

import lxml.html
import pytest
from django.core.management import call_command
from django.urls import reverse

from armybuilder.games.importing import import_data
from armybuilder.games.models import Game
from armybuilder.games.publishing import publish
from tests.factories import (
    FactionFactory,
    GameFactory,
    LeaderRuleFactory,
    OptionFactory,
    SlotFactory,
)


@pytest.fixture
def game(db):
    game = GameFactory(slug="mine", example='{"format": 1}')
    for name in ("Zealots", "Game"):
        faction = FactionFactory(game=game, name=name)
        OptionFactory(parent__faction=faction, name="null", points="7.5")
        SlotFactory(detachment__faction=faction)
    LeaderRuleFactory(game=game)
    return game


def export(client, game, version):
    response = client.post(reverse("game-export", args=[game.pk]), {"version": version})
    return lxml.html.fromstring(client.get(response.url).content.decode())


def archive(client, game, version):
    (link,) = export(client, game, version).xpath("//a[.='Download the archive']/@href")
    return client.get(link).content


@pytest.mark.parametrize("out", ["mine.zip", "folder"])
def test_a_game_made_in_the_admin_imports_back_to_the_same_release(game, tmp_path, out):
    release = publish(game).pk
    call_command("export_data", "mine", tmp_path / out, stdout=io.StringIO())
    game.delete()
    import_data(tmp_path / out)
    assert Game.objects.get(slug="mine").current_release_id == release


def test_the_admin_exports_the_release_or_the_draft(admin_client, game):
    assert "has not been published" in export(admin_client, game, "release").text_content()
    publish(game)
    released = archive(admin_client, game, "release")
    assert archive(admin_client, game, "draft") == released
    FactionFactory(game=game, name="New")
    assert archive(admin_client, game, "release") == released
    draft = zipfile.ZipFile(io.BytesIO(archive(admin_client, game, "draft")))
    assert "factions/new.yaml" in draft.namelist()
    assert draft.read("example.json") == b'{"format": 1}'


def test_an_export_is_reached_only_through_its_own_game(admin_client, game):
    (link,) = export(admin_client, game, "draft").xpath("//a[.='Download the archive']/@href")
    other = link.replace(f"/{game.pk}/export", f"/{GameFactory().pk}/export")
    assert admin_client.get(other).status_code == 404


@pytest.mark.parametrize(("name", "cause"), [("mina", "no game called"), ("mine", "not empty")])
def test_the_command_says_what_is_wrong(game, tmp_path, name, cause):
    (tmp_path / "notes.txt").touch()
    errors = io.StringIO()
    with pytest.raises(SystemExit):
        call_command("export_data", name, tmp_path, "--draft", stderr=errors)
    assert cause in errors.getvalue()
