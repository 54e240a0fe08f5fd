import msgspec
import pytest

from armybuilder.games import starters
from armybuilder.games.importing import Importer
from armybuilder.games.models import ArmyRule, Game, Release
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import find_game, release_data
from rules.catalogue.packs import Pack, pack_files
from rules.formats.game_file import write_game
from tests.armybuilder.editor.admin.conftest import Editor
from tests.battlescribe_files import catalogue, system

pytestmark = pytest.mark.django_db
TENTH = "sys-352e-adc2-7639-d6a9"


def bring(system_id=TENTH, boss=50, slug="war", name="Skirmish", rules=""):
    files = {
        "s.gst": system(name, system_id=system_id),
        "o.cat": catalogue(system_id=system_id, boss=boss),
    }
    Importer(rules, slug).run(files, "test")
    return find_game(slug)


def kinds(game):
    return [rule.__struct_config__.tag for rule in game.rules.rules]


def test_an_import_gets_the_pack_of_its_game():
    game = bring()
    assert (kinds(game), game.info.usual_limit) == (
        ["battle-size", "leading", "capacity", "terms", "text", "tag", "tag", "attacks"],
        2000,
    )
    assert kinds(bring("other", slug="other")) == []


@pytest.mark.parametrize("rules", ["", "chaos"])
def test_an_installed_game_gets_its_pack_once_as_a_new_release(monkeypatch, rules):
    with monkeypatch.context() as patch:
        patch.setattr(starters, "pack_for", lambda *_: Pack())
        before = bring(rules=rules)
    monkeypatch.setattr(starters, "starter_slugs", list)
    starters.install_starters()
    starters.install_starters()
    assert kinds(find_game("war")) == kinds(bring(slug="new")) + kinds(before)
    assert Release.objects.filter(game__slug="war").count() == 2
    assert unpublished_changes(Game.objects.get(slug="war")) == []


def test_a_renamed_game_is_not_opened_at_every_start(monkeypatch, capsys):
    bring("a-new-id", name="Age of Sigmar 4.0")
    Game.objects.get().factions.filter(is_system=True).update(name="Our club's game")
    monkeypatch.setattr(starters, "starter_slugs", list)
    starters.install_starters()
    assert capsys.readouterr().err == ""


def test_an_admins_edits_to_a_pack_outlast_an_update_and_an_export():
    bring()
    ArmyRule.objects.get(kind="capacity").delete()
    ArmyRule.objects.filter(kind="leading").update(details={"abilities": ["Chief"]})
    publish(Game.objects.get())
    edited = bring(boss=60)
    assert (len(kinds(edited)), edited.rules.rules[1].abilities) == (7, ("Chief",))
    Importer(as_slug="copy").run(dict(write_game(release_data(edited.release))), "test")
    assert find_game("copy").rules == edited.rules


@pytest.mark.parametrize(
    "file", [file for file in pack_files() if file.systems], ids=lambda f: f.systems[0]
)
def test_each_pack_can_be_edited_in_forms(file, admin_client):
    game = bring(file.systems[0])
    assert msgspec.to_builtins(game.rules.rules) == msgspec.to_builtins(file.pack.rules)
    for rule in ArmyRule.objects.all():
        assert Editor(admin_client).change(rule, text="Edited") == []
    assert {rule.text for rule in ArmyRule.objects.all()} == {"Edited"}
