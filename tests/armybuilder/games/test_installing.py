"""The commands `install` and `update`."""

import pytest
from django.core.management import call_command

from armybuilder.editor.files.exporting import export_files
from armybuilder.games.importing import import_data
from armybuilder.games.library import listed_games
from armybuilder.games.models import Game, Installation, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import find_game
from tests.battlescribe_files import catalogue, system, zipped
from tests.data_host import send

pytestmark = pytest.mark.usefixtures("starters")


def files(*contents):
    return {f"{number}.xml": content for number, content in enumerate(contents)}


@pytest.fixture
def offer(data_host):
    return lambda *contents, at="club/skirmish", ref="HEAD": data_host.offer(
        at, files(*contents), ref
    )


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        """Gives stdout, or with a `status` stderr."""
        if status:
            with pytest.raises(SystemExit, match=str(status)):
                call_command(*arguments)
        else:
            call_command(*arguments)
        return capsys.readouterr()[bool(status)]

    return run


@pytest.fixture
def upload(tmp_path):
    def upload(*contents, **options):
        (tmp_path / "data.zip").write_bytes(zipped(files(*contents)))
        import_data(tmp_path / "data.zip", **options)

    return upload


@pytest.fixture
def installed(offer, run):
    offer(system(revision=5), catalogue(revision=5, boss=50, troll=90), catalogue("Elves"))
    run("install", "club/skirmish")


def prices(slug="skirmish"):
    return {unit.id: unit.costs["p"] for unit in find_game(slug).load("orcs").units}


def factions(slug="skirmish"):
    return [head.name for head in find_game(slug).factions]


def slugs():
    return sorted(Game.objects.filter(built_in=False).values_list("slug", flat=True))


def reprice(unit, points, faction="orcs"):
    row = Unit.objects.get(data_id=unit, faction__key=faction)
    row.costs = {"p": points}
    row.save()


def test_the_list_shows_the_library_and_downloads_nothing(data_host, run):
    lines = run("install", "--list").splitlines()
    assert [line.split("  ")[0] for line in lines] == [game.game for game in listed_games()]
    assert "Nothing to update" in run("update")
    assert "--list" in run("install", status=2)
    assert "no game called “Chess”" in run("install", "Chess", status=2)
    assert "--as takes" in run("install", "Bushido", "--as", "A B", status=2)
    assert data_host.requests == []


def test_a_listed_game_is_installed_by_name_with_progress(offer, run):
    offer(system(), catalogue(), at="BSData/wh40k-killteam")
    lines = run("install", "kill", "team").splitlines()
    assert lines[0] == "Downloading BSData/wh40k-killteam"
    assert "Reading 1.xml (2 of 2)" in lines
    assert (
        "Installed Skirmish as skirmish from BSData/wh40k-killteam: 1 faction, release 1." in lines
    )
    assert prices() == {"boss": 50}
    assert "BSData/wh40k-killteam  (installed as skirmish)" in run("install", "--list")


def test_the_same_files_in_another_archive_change_nothing(installed, offer, run):
    offer(system(revision=5), catalogue(revision=5, boss=50, troll=90), catalogue("Elves"))
    assert "Nothing changed" in run("update")
    assert "Nothing changed" in run("install", "club/skirmish")
    assert Game.objects.get(slug="skirmish").releases.count() == 1


def test_an_update_keeps_edits_and_publishes_only_the_published_ones(installed, offer, run):
    reprice("boss", 1)
    publish(Game.objects.get(slug="skirmish"))
    reprice("troll", 2)
    offer(system(), catalogue(boss=60, troll=90, grunt=5), catalogue("Elves"))
    output = run("update")
    assert "Conflict with an admin's edit, which is kept: Orcs › Boss" in output
    assert prices() == {"boss": 1, "troll": 90, "grunt": 5}
    assert Unit.objects.get(data_id="troll").costs == {"p": 2}


def test_a_game_follows_removals_renames_and_lower_revisions(installed, offer, run):
    offer(system("Skirmish II", revision=1), catalogue("Orks", 1, "orcs", boss=45))
    assert "No longer in the repository: Elves." in run("update")
    assert (slugs(), factions(), prices()) == (["skirmish"], ["Orks"], {"boss": 45})
    assert unpublished_changes(Game.objects.get(slug="skirmish")) == []
    offer(system("Skirmish II", system_id="new"), catalogue("Orks", system_id="new"))
    run("update")
    assert list(find_game("skirmish").heads) == ["orks"]
    assert find_game("skirmish").system.id == "new"


def test_a_removed_faction_stays_if_an_admin_has_edited_it(installed, offer, run):
    reprice("boss", 1, "elves")
    publish(Game.objects.get(slug="skirmish"))
    offer(system(), catalogue())
    assert "Elves: the edit has it changed, and the update has it removed" in run("update")
    assert factions() == ["Elves", "Orcs"]


def test_an_uploaded_faction_outlasts_updates(installed, offer, run, upload):
    upload(catalogue("Homebrew"))
    offer(system(), catalogue())
    assert "Kept from an upload: Homebrew." in run("update")
    assert factions() == ["Homebrew", "Orcs"]
    upload(catalogue("Elves"))
    run("update")
    assert factions() == ["Elves", "Homebrew", "Orcs"]


def test_an_uploaded_game_is_taken_over_with_its_edits_and_rules(offer, run, upload):
    upload(system(), catalogue(boss=50, troll=90), rules="chaos")
    reprice("troll", 2)
    publish(Game.objects.get(slug="skirmish"))
    assert "Nothing to update" in run("update")
    offer(system(), catalogue(boss=60, troll=90))
    assert "Updated Skirmish" in run("install", "club/skirmish")
    assert (slugs(), prices()) == (["skirmish"], {"boss": 60, "troll": 2})
    assert find_game("skirmish").rules.rules
    assert str(Installation.objects.get()) == "club/skirmish"


def test_a_ref_is_followed_until_another_is_installed(installed, offer, run):
    offer(system(), catalogue(boss=10), ref="old/v1")
    run("install", "club/skirmish@old/v1", "--as", "first")
    offer(system(), catalogue(boss=70))
    run("update")
    assert (prices("first"), prices()) == ({"boss": 10}, {"boss": 70})
    offer(system(), catalogue(boss=20), ref="v2")
    run("install", "club/skirmish@v2")
    run("update")
    assert (slugs(), prices()) == (["first", "skirmish"], {"boss": 20})


def test_a_slug_that_is_taken_is_left_to_its_game(installed, offer, run):
    offer(system(), catalogue(boss=1), at="rival/fork")
    offer(system("Chaos"), catalogue(), at="rival/chaos")
    for _ in range(2):
        run("install", "rival/fork")
        run("install", "rival/chaos")
    assert slugs() == ["chaos-2", "fork", "skirmish"]
    assert prices()["boss"] == 50
    assert "a built-in game" in run("install", "rival/fork", "--as", "epic", status=2)
    run("install", "rival/fork", "--as", "skirmish")
    assert prices() == {"boss": 1}


def test_two_games_of_one_repository_share_a_download_and_part_ways(data_host, offer, run):
    def second(boss):
        return system("Siege", system_id="two"), catalogue(system_id="two", boss=boss)

    offer(system(), catalogue(), *second(1))
    run("install", "club/skirmish")
    offer(system(), catalogue(boss=60), *second(2))
    run("update")
    assert (prices(), prices("siege"), len(data_host.requests)) == ({"boss": 60}, {"boss": 2}, 2)
    offer(system(), catalogue(boss=70))
    assert "Siege was not updated. club/skirmish no longer has this" in run("update", status=2)
    assert (prices(), prices("siege")) == ({"boss": 70}, {"boss": 2})
    Game.objects.get(slug="siege").delete()
    offer(system(), catalogue(boss=70), *second(3))
    assert "also has Siege" in run("update")
    assert slugs() == ["skirmish"]


def test_an_edition_is_not_replaced_by_another_with_its_id(data_host, run):
    new = {"new/s.gst": system("Second"), "new/o.cat": catalogue(boss=2)}
    data_host.offer("a/b", new | {"old/s.gst": system("First"), "old/o.cat": catalogue(boss=1)})
    run("install", "a/b")
    data_host.offer("a/b", new)
    assert "First was not updated" in run("update", status=2)
    assert prices("first") == {"boss": 1}
    data_host.offer("a/b", new | {"new/s.gst": system("Renamed")})
    assert "First was not updated" in run("update", status=2)
    assert prices("first") == {"boss": 1}


def test_a_stray_catalogue_does_not_reach_another_game(installed, offer, run):
    offer(catalogue(boss=1), at="club/siege")
    assert "Left out Orcs" in run("install", "club/siege", status=2)
    offer(system("Siege", system_id="two"), catalogue(boss=1), at="club/siege")
    assert "Left out Orcs" in run("install", "club/siege")
    assert prices()["boss"] == 50


def test_a_repository_may_be_in_our_own_format(data_host, run):
    data_host.offer("club/epic-plus", export_files(Game.objects.get(slug="epic"), draft=False))
    run("install", "club/epic-plus")
    assert factions("epic-plus") == factions("epic")
    assert "Nothing changed" in run("update")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (send(status=404), "404"),
        (send(zipped(files(system()))[:-9]), "cut off"),
        (send(zipped({"a/s.gst": system(), "a/o.cat": catalogue()[:-9]})), "o.cat cannot be read"),
        (send(zipped({"a/README.md": "Moved."})), "holds no game data"),
    ],
)
def test_a_failure_leaves_its_game_alone_and_stops_no_other(
    installed, data_host, offer, run, answer, cause
):
    war = system("War", system_id="war")
    offer(war, catalogue(system_id="war"), at="club/war")
    run("install", "club/war")
    offer(war, catalogue(system_id="war", boss=60), at="club/war")
    before = Game.objects.values().get(slug="skirmish")
    data_host.answer("club/skirmish", answer)
    (line,) = run("update", status=2).splitlines()
    assert line.startswith("Skirmish was not updated.")
    assert cause in line
    assert cause in run("install", "club/skirmish", status=2)
    assert cause in Installation.objects.get(game__slug="skirmish").error
    assert Game.objects.values().get(slug="skirmish") == before
    assert prices("war") == {"boss": 60}
    assert "Skirmish" not in run("update", "war")
    assert "No game called “chaos” was installed" in run("update", "chaos", status=2)
