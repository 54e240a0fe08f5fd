from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.editor.files.exporting import export_files
from armybuilder.games.importing import import_data
from armybuilder.games.models import Game
from armybuilder.games.publishing import unpublished_changes
from armybuilder.games.releases import current_games, find_game
from tests.armybuilder.editor.releasing.conftest import Keeper
from tests.battlescribe_files import catalogue, system, zipped


def test_a_new_game_arrives_as_a_draft(admin_client):
    keeper = Keeper(admin_client)
    page = keeper.upload(system(), catalogue(), url="/admin/releasing/upload/", rules="chaos")
    assert "1 faction came in" in page
    assert current_games() == []
    keeper.publish()
    keeper.upload(catalogue(boss=60))
    keeper.publish()
    assert keeper.prices() == {"boss": 60}
    assert find_game("skirmish").rules.rules


def test_an_update_arrives_in_the_draft_and_keeps_edits(keeper):
    keeper.edit("boss", costs={"p": 1})
    keeper.upload(catalogue(boss=50, troll=95, grunt=5))
    assert keeper.draft_prices() == {"boss": 1, "troll": 95, "grunt": 5}
    assert keeper.prices() == {"boss": 50, "troll": 90}
    assert unpublished_changes(keeper.game) == ["Orcs"]
    assert "Nothing changed" in keeper.upload(catalogue(boss=50, troll=95, grunt=5))


def test_conflicts_are_listed_first_and_settled_one_by_one(keeper):
    keeper.edit("boss", costs={"p": 1})
    keeper.edit("troll", costs={"p": 2})
    page = keeper.upload(catalogue(boss=60, troll=95, grunt=5))
    assert "Orcs › Boss › pts Keep the edit, which has “1” Take the update, which has “60”" in page
    assert keeper.draft_prices() == {"boss": 1, "troll": 2}
    keeper.post(keeper.here, **{"conflict-0": "edit", "conflict-1": "update"})
    assert keeper.draft_prices() == {"boss": 1, "troll": 95, "grunt": 5}


def test_a_conflict_that_arose_meanwhile_is_asked_about_too(keeper):
    keeper.edit("boss", costs={"p": 1})
    keeper.upload(catalogue(boss=60, troll=95))
    keeper.edit("troll", costs={"p": 2})
    assert "changes 2 things" in keeper.post(keeper.here, **{"conflict-0": "update"})
    assert keeper.draft_prices() == {"boss": 1, "troll": 2}


def test_the_command_publishes_what_an_upload_left_in_the_draft(keeper, tmp_path):
    newer = catalogue(boss=60, troll=90)
    keeper.upload(newer)
    keeper.edit("troll", costs={"p": 2})
    (tmp_path / "data.zip").write_bytes(zipped({"orcs.cat": newer}))
    import_data(tmp_path / "data.zip")
    assert keeper.prices() == {"boss": 60, "troll": 90}


def test_bad_uploads_name_their_cause_and_change_nothing(keeper, settings):
    assert "are for Other, not Skirmish" in keeper.upload(system("Other", system_id="2"))
    assert "holds no game data" in keeper.upload(b"hello")
    assert "Choose an archive" in keeper.post(keeper.url("update"))
    assert (Game.objects.count(), unpublished_changes(keeper.game)) == (1, [])


def test_only_the_upload_takes_a_large_body(keeper, settings):
    large = catalogue(more=f"<!--{bytes(range(97, 123)).decode() * 400}-->")
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 200
    assert "is in the draft" in keeper.upload(large)
    assert keeper.client.post("/account/sign-in/", {"text": "x" * 300}).status_code == 413


def test_the_command_publishes_no_upload_but_its_own_files(keeper, tmp_path):
    keeper.upload(catalogue(boss=60, troll=90), rules="chaos")
    (tmp_path / "elves.cat").write_bytes(catalogue("Elves", boss=7))
    import_data(tmp_path / "elves.cat")
    published = find_game("skirmish")
    assert published.load("elves").units[0].costs["p"] == 7
    assert (keeper.prices()["boss"], published.rules.rules) == (50, ())
    assert keeper.draft_prices()["boss"] == 60
    keeper.publish()
    assert keeper.prices()["boss"] == 60


def test_rules_that_were_discarded_do_not_come_back_with_the_next_update(keeper):
    keeper.upload(catalogue(boss=60), rules="chaos")
    keeper.publish(discard="")
    keeper.upload(catalogue(boss=70))
    assert not keeper.game.army_rules.exists()


def test_an_export_keeps_the_edits_of_a_game_that_was_never_published(admin_client):
    keeper = Keeper(admin_client)
    keeper.upload(system(), catalogue(), url="/admin/releasing/upload/")
    export = SimpleUploadedFile("game.zip", zipped(export_files(keeper.game, draft=True)))
    keeper.edit("boss", costs={"p": 1})
    keeper.post(keeper.url("update"), files=[export])
    assert keeper.draft_prices() == {"boss": 1}


def test_two_files_of_one_name_both_come_in(keeper):
    files = [SimpleUploadedFile("data.cat", catalogue(name)) for name in ("Ogres", "Imps")]
    keeper.post(keeper.url("update"), files=files)
    assert keeper.game.factions.filter(name__in=["Ogres", "Imps"]).count() == 2


def test_another_games_export_updates_nothing(starters, admin_client):
    archive = SimpleUploadedFile(
        "a.zip", zipped(export_files(Game.objects.get(slug="chaos"), False))
    )
    url = f"/admin/releasing/{Game.objects.get(slug='epic').pk}/update/"
    assert "are for Chaos Space Marines, not" in Keeper(admin_client).post(url, files=[archive])
