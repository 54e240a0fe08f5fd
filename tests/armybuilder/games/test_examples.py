import pytest

from armybuilder.editor.files.exporting import export_files
from armybuilder.games.importing import Importer
from armybuilder.games.models import Detachment, Game, Release, Unit
from armybuilder.games.publishing import make_current, publish
from armybuilder.lists import sources

LINK = "/games/epic/example/"


@pytest.fixture
def epic(starters):
    return Game.objects.get(slug="epic")


def rename(game, faction, unit):
    game.factions.filter(key="space-marines").update(name=faction)
    Unit.objects.filter(data_id="hunter").update(name=unit)
    return publish(game)


def example(client, link=LINK):
    assert link in client.get("/").text
    assert client.get(link).status_code == 200
    report = sources.example(link.split("/")[2]).report
    return str(report.verdict), report.points, {node.title for node in report.tree.by_ref.values()}


def test_an_example_follows_what_is_renamed(client, epic):
    verdict, points, _ = example(client)
    Detachment.objects.filter(name="Scout").update(name="Recon")
    rename(epic, "Astartes", "Stalker")
    *judged, names = example(client)
    assert judged == [verdict, points]
    assert {"Stalker", "Recon"} <= names
    Importer(as_slug="copy").run(export_files(epic, draft=False), "test")
    assert example(client, "/games/copy/example/") == example(client)


def test_an_example_that_was_written_for_a_later_release_follows_too(client, epic):
    before = example(client)
    first = epic.current_release
    rename(epic, "Astartes", "Stalker")
    epic.example = epic.starter_example.replace("Space Marines", "Astartes")
    epic.example = epic.example.replace("Hunter", "Stalker")
    epic.save()
    rename(epic, "Knights", "Hound")
    rename(epic, "Angels", "Hawk")
    assert example(client)[:2] == before[:2]
    make_current(epic, Release.objects.get(pk=first.pk))
    assert example(client) == before


def test_an_example_that_a_rename_broke_before_it_was_pinned_opens(client, epic):
    rename(epic, "Astartes", "Stalker")
    Game.objects.filter(pk=epic.pk).update(example=epic.starter_example)
    assert "Stalker" in example(client)[2]


def test_an_example_is_not_offered_while_its_faction_is_gone(client, epic):
    before, first = example(client), epic.current_release
    epic.factions.get(key="space-marines").delete()
    publish(epic)
    assert LINK not in client.get("/").text
    make_current(epic, first)
    assert example(client) == before


def test_an_example_opens_without_an_allys_faction(client, epic):
    epic.factions.get(key="cursed-founding").delete()
    publish(epic)
    assert "Hunter" in example(client)[2]
    assert client.post(f"{LINK}copy/", follow=True).status_code == 200


def test_an_example_that_cannot_be_read_is_not_offered(client, epic):
    Game.objects.filter(pk=epic.pk).update(example='{"format": 1, "faction": "Nobody"}')
    assert LINK not in client.get("/").text
