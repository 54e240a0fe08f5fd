import shutil

import pytest
from django.core.management import call_command

from armybuilder.games.importing import import_data
from armybuilder.games.incoming_games import SlugNeededError
from armybuilder.games.models import Blob, Entry, Game, Release, Unit
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from armybuilder.games.starters import FOLDER
from rules.errors import InputError
from tests.battlescribe_files import catalogue, system, zipped
from tests.factories import GameFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def archive(tmp_path):
    def write(*files):
        path = tmp_path / "data.zip"
        path.write_bytes(zipped({f"top/{n}.xml": file for n, file in enumerate(files)}))
        return path

    return write


def prices(slug="skirmish", faction="orcs"):
    return {unit.id: unit.costs["p"] for unit in find_game(slug).load(faction).units}


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Entry, Release, Blob)]


def test_the_same_data_again_changes_nothing(archive):
    import_data(archive(system(), catalogue()))
    before = stored()
    (imported,) = import_data(archive(catalogue(), system())).games
    assert not imported.update.changed
    assert stored() == before


def test_a_lone_catalogue_updates_its_game_and_leaves_the_rest(archive):
    import_data(archive(system(), catalogue(boss=50, grunt=5), catalogue("Elves")))
    row = Unit.objects.get(faction__key="orcs", data_id="boss")
    import_data(archive(catalogue(boss=60, troll=90)))
    assert prices() == {"boss": 60, "troll": 90}
    assert prices(faction="elves") == {"boss": 50}
    assert Unit.objects.get(pk=row.pk).costs == {"p": 60}
    assert not Unit.objects.filter(data_id="grunt").exists()
    assert Release.objects.count() == 2


def test_a_lower_revision_is_refused_and_as_keeps_both(archive):
    import_data(archive(system(), catalogue(revision=5, boss=50)))
    older = archive(system(), catalogue(revision=4, boss=40))
    with pytest.raises(SlugNeededError, match="Orcs has revision 4"):
        import_data(older)
    import_data(older, as_slug="old")
    assert (prices(), prices("old")) == ({"boss": 50}, {"boss": 40})

    lone = archive(catalogue(revision=6, boss=60))
    with pytest.raises(SlugNeededError, match="Say which"):
        import_data(lone)
    import_data(lone, as_slug="old")
    assert (prices(), prices("old")) == ({"boss": 50}, {"boss": 60})


def test_a_failure_in_the_second_game_undoes_the_first(archive):
    import_data(archive(system("Second", revision=2, system_id="2")))
    before = stored()
    with pytest.raises(InputError, match="revision"):
        import_data(archive(system(), catalogue(), system("Second", system_id="2")))
    assert stored() == before


def test_several_games_take_as_for_a_prefix_and_strays_are_reported(archive):
    files = archive(system(), system("Other", system_id="2"), catalogue(system_id="3"))
    outcome = import_data(files, as_slug="club")
    assert [each.game.slug for each in outcome.games] == ["club-skirmish", "club-other"]
    assert "Left out Orcs" in outcome.notes[0]


def test_an_update_keeps_an_admins_edits_and_reports_conflicts(archive):
    import_data(archive(system(), catalogue(boss=50, grunt=5, troll=90)))
    Unit.objects.filter(data_id__in=["boss", "grunt"]).update(costs={"p": 1})
    publish(Game.objects.get())
    (imported,) = import_data(archive(catalogue(boss=60, grunt=5, troll=95))).games
    assert prices() == {"boss": 1, "grunt": 1, "troll": 95}
    (conflict,) = imported.update.conflicts
    assert conflict == ("Orcs › Boss › pts", "“1”", "“60”")


def test_attached_rules_outlast_an_update(archive):
    import_data(archive(system(), catalogue()), rules="chaos")
    rules = find_game("skirmish").rules
    import_data(archive(system(revision=2)))
    assert rules.rules
    assert find_game("skirmish").rules == rules


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("Epic", {}, "built-in game.*a slug of its own"),
        ("Other", {"as_slug": "epic"}, "built-in game"),
        ("Home Made", {}, "made in the admin"),
        ("Skirmish", {}, "another game system"),
        ("Other", {"as_slug": "Not a slug"}, "such as not-a-slug"),
        ("Other", {"rules": "chaso"}, "Did you mean chaos"),
    ],
)
def test_refusals(starters, archive, name, options, message):
    GameFactory(slug="home-made")
    import_data(archive(system()))
    with pytest.raises(InputError, match=message):
        import_data(archive(system(name, system_id="other")), **options)


@pytest.mark.parametrize(
    ("content", "message"), [(b"hello", "holds no game data"), (catalogue(), r"its \.gst file")]
)
def test_nothing_to_import(archive, content, message):
    with pytest.raises(InputError, match=message):
        import_data(archive(content))


def test_a_huge_revision_is_refused(archive):
    with pytest.raises(InputError, match="revision of Orcs is too large"):
        import_data(archive(system(), catalogue(revision=2**63)))


def test_our_own_format(starters, tmp_path):
    folder = shutil.copytree(FOLDER / "epic", tmp_path / "epic")
    import_data(folder, as_slug="my-epic")
    assert find_game("my-epic").heads == find_game("epic").heads
    assert not import_data(folder / "game.yaml", as_slug="my-epic").games[0].update.changed


def test_the_command_shows_progress_and_sums_up(archive, capsys):
    dangling = '<entryLinks><entryLink id="l" name="Lost" targetId="x"/></entryLinks>'
    call_command("import_data", archive(system(), catalogue(more=dangling)))
    output = capsys.readouterr().out
    assert "(2 of 2)" in output
    assert "Imported Skirmish as skirmish: 1 faction, release 1." in output
    assert "Warning: 1 × a link to something that does not exist (Lost in Orcs)" in output


def test_an_export_brings_a_built_in_game_back_to_its_release(starters, tmp_path):
    game = Game.objects.get(slug="epic")
    first, snapshot = game.current_release_id, game.snapshot
    call_command("export_data", "epic", tmp_path / "epic.zip")
    assert not import_data(tmp_path / "epic.zip").games[0].update.changed
    game.factions.get(name="Steel Legion").delete()
    publish(game)
    unit = Unit.objects.filter(faction__game=game).first()
    unit.name = "Not published"
    unit.save()
    import_data(tmp_path / "epic.zip")
    game.refresh_from_db()
    assert (game.current_release_id, game.snapshot) == (first, snapshot)
    assert game.factions.filter(name="Steel Legion").exists()
    assert Unit.objects.filter(name="Not published").exists()
