import msgspec
import pytest

from armybuilder.games import starters
from armybuilder.games.importing import Importer
from armybuilder.games.models import ArmyRule, Game, Release
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import find_game, release_data
from rules.catalogue.packs import Pack, pack_files
from rules.formats.game_file import write_game
from tests.armybuilder.games.admin.conftest import Editor
from tests.battlescribe_files import catalogue, system

pytestmark = pytest.mark.django_db
TENTH = "sys-352e-adc2-7639-d6a9"


def bring(system_id=TENTH, boss=50, slug="war"):
    files = {
        "s.gst": system(system_id=system_id),
        "o.cat": catalogue(system_id=system_id, boss=boss),
    }
    Importer(as_slug=slug).run(files, "test")
    return find_game(slug)


def kinds(game):
    return [rule.__struct_config__.tag for rule in game.rules.rules]


def test_an_import_gets_the_pack_of_its_game():
    game = bring()
    assert (kinds(game), game.info.usual_limit) == (
        ["battle-size", "leading", "capacity", "terms", "text"],
        2000,
    )
    assert kinds(bring("other", slug="other")) == []


def test_an_installed_game_gets_its_pack_once_as_a_new_release(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(starters, "pack_for", lambda *_: Pack())
        before = bring()
    monkeypatch.setattr(starters, "starter_slugs", list)
    starters.install_starters()
    starters.install_starters()
    assert (kinds(before), len(kinds(find_game("war")))) == ([], 5)
    assert Release.objects.count() == 2
    assert unpublished_changes(Game.objects.get()) == []


def test_an_admins_edits_to_a_pack_outlast_an_update_and_an_export():
    bring()
    ArmyRule.objects.get(kind="capacity").delete()
    ArmyRule.objects.filter(kind="leading").update(details={"abilities": ["Chief"]})
    publish(Game.objects.get())
    edited = bring(boss=60)
    assert (len(kinds(edited)), edited.rules.rules[1].abilities) == (4, ("Chief",))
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
