import gzip
import io
import zipfile
from pathlib import Path

import lxml.html
import pytest
from django.core.management import call_command
from django.urls import reverse

from armybuilder.editor.files.exporting import export_files
from armybuilder.games.importing import Importer, import_data
from armybuilder.games.models import Game, Option, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import find_game
from rules.errors import InputError
from tests.battlescribe_files import catalogue, system
from tests.factories import (
    FactionFactory,
    GameFactory,
    LeaderRuleFactory,
    OptionFactory,
    SlotFactory,
    UnitFactory,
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


def bring(importer=None, **prices):
    files = {"a.gst": system(), "b.cat": catalogue(**prices)}
    return (importer or Importer()).run(files, "test").games[0]


def prices(slug="skirmish"):
    return {unit.id: unit.costs["p"] for unit in find_game(slug).load("orcs").units}


@pytest.fixture
def edited(db):
    """The export of a community game with two edits, which this site no longer has."""
    game = bring(Importer(rules="chaos"), boss=50, troll=90, grunt=5).game
    Unit.objects.filter(data_id="boss").update(costs={"p": 1})
    Unit.objects.filter(data_id="grunt").update(costs={"p": 2})
    publish(game)
    # An upload that waits in the draft is no part of the release's base.
    game = bring(Importer(publishing=False), boss=50, troll=91, grunt=5).game
    files = export_files(game, draft=False)
    game.delete()
    return files


@pytest.mark.parametrize("slug", ["skirmish", "ours"])
@pytest.mark.parametrize("is_installed", [False, True])
def test_an_exports_edits_outlast_an_update_on_another_site(edited, slug, is_installed):
    importer = Importer(as_slug=slug)
    if is_installed:
        bring(importer, boss=40, troll=80)
    importer.run(edited, "test")
    rules = find_game(slug).rules
    assert not importer.run(edited, "test").games[0].update.changed
    updated = bring(importer, boss=50, troll=95, grunt=6)
    assert prices(slug) == {"boss": 1, "troll": 95, "grunt": 2}
    assert [conflict[1:] for conflict in updated.update.conflicts] == [("“2”", "“6”")]
    assert rules.rules
    assert find_game(slug).rules == rules
    assert unpublished_changes(updated.game) == []


def test_a_site_that_has_an_export_without_its_base_takes_the_base_later(edited):
    Importer().run({name: edited[name] for name in edited if name.endswith("yaml")}, "test")
    Importer().run(edited, "test")
    bring(boss=50, troll=95, grunt=5)
    assert prices() == {"boss": 1, "troll": 95, "grunt": 2}


def test_an_upload_that_waits_in_the_draft_does_not_become_an_edit(edited):
    bring(boss=50, troll=90, grunt=5)
    bring(Importer(publishing=False), boss=50, troll=92, grunt=5)
    publish(Importer().run(edited, "test").games[0].game)
    assert bring(boss=50, troll=95, grunt=5).update.conflicts == ()
    assert prices() == {"boss": 1, "troll": 95, "grunt": 2}


@pytest.mark.parametrize(
    ("base", "cause"),
    [
        (b"text", "Not a gzipped file"),
        (gzip.compress(b"{}" * 99)[:-9], "ended before"),
        (gzip.compress(b'{"schema": 1}'), "missing required field"),
        (gzip.compress(b'{"schema": 99}'), "newer Army Builder"),
        (gzip.compress(rb'{"schema": "\u0000"}'), "NUL"),
    ],
    ids=range(5),
)
def test_a_damaged_base_is_refused(game, base, cause):
    with pytest.raises(InputError, match=f"base.json.gz cannot be read.*{cause}"):
        Importer().run(export_files(game, draft=True) | {"base.json.gz": base}, "test")


def test_an_export_of_the_first_release_loads(starters):
    import_data(Path(__file__).with_name("stored") / "epic-export.zip", as_slug="old")
    assert find_game("old").heads.keys() == find_game("epic").heads.keys()
    assert Unit.objects.get(faction__game__slug="old", name="Hunter").costs == {"pts": 75}


def test_an_export_keeps_the_work_in_a_game_that_was_never_published(game):
    files = export_files(game, draft=True)
    UnitFactory(faction=game.factions.get(name="Zealots"), name="Added since")
    Option.objects.filter(faction__name="Zealots").update(costs={"pts": 9})
    assert not Importer(publishing=False, seen=()).run(files, "test").applied
    (conflict,) = Importer().run(files, "test").games[0].update.conflicts
    assert conflict.where.endswith("null › pts")
    assert conflict[1:] == ("“9”", "“7.5”")
    assert Option.objects.get(faction__name="Zealots").costs == {"pts": 9}
    assert Unit.objects.filter(name="Added since").exists()
