import shutil

import pytest
from msgspec.structs import replace

from armybuilder.games import starters as starter_module
from armybuilder.games.drafts import read_draft
from armybuilder.games.importing import import_data
from armybuilder.games.models import Game, Release, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import find_game
from armybuilder.games.starters import install_starters, read_starter
from tests.battlescribe_files import system


def test_the_rows_say_what_the_files_say(starters):
    assert sorted(Game.objects.values_list("slug", flat=True)) == ["chaos", "epic", "vermin"]
    for game in Game.objects.all():
        assert read_draft(game) == read_starter(game.slug)
        assert unpublished_changes(game) == []


def test_installing_again_only_looks(starters, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):
        install_starters()
    assert Release.objects.count() == 3


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the starter files to correct."""
    copy = shutil.copytree(starter_module.FOLDER, tmp_path / "starter")
    monkeypatch.setattr(starter_module, "FOLDER", copy)
    return copy


def rewrite(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def reprice(name, points):
    unit = Unit.objects.get(name=name, faction__game__slug="chaos")
    unit.hold(replace(unit.record(), costs={"pts": points}))
    unit.save()


def test_a_correction_keeps_edits_and_does_not_publish_the_draft(starters, folder):
    reprice("Bloodthirster", 1)
    publish(Game.objects.get(slug="chaos"))
    reprice("Land Raider", 2)
    rewrite(folder / "chaos" / "chaos-space-marines.yaml", "Predator", "Hunter")
    install_starters()

    game = find_game("chaos")
    published = {u.name: u.costs.get("pts") for u in game.load(game.factions[0].key).units}
    assert (published["Bloodthirster"], published["Land Raider"]) == (1, 250)
    assert "Hunter" in published
    assert Unit.objects.filter(name="Hunter", faction__game__slug="chaos").exists()
    assert Unit.objects.get(name="Land Raider").costs == {"pts": 2}
    assert unpublished_changes(Game.objects.get(slug="chaos")) == ["Chaos Space Marines"]


def test_attached_rules_get_corrections_too(db, folder, tmp_path):
    (tmp_path / "s.gst").write_bytes(system())
    import_data(tmp_path / "s.gst", rules="chaos")
    rewrite(folder / "attachable" / "chaos.yaml", "Doomrider", "Gloomrider")
    install_starters()
    assert "Gloomrider" in repr(find_game("skirmish").rules)
