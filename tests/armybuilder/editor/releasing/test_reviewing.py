from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from armybuilder.games import publishing
from armybuilder.games.models import Blob, Game, Release, Unit
from armybuilder.games.publishing import unpublished_changes
from armybuilder.games.releases import find_game
from rules.army.model import Waiver
from tests.armybuilder.conftest import Tab
from tests.armybuilder.editor.releasing.conftest import words
from tests.factories import GameFactory, ListFactory, UserFactory


def test_a_review_shows_differences_checks_and_impact_and_publishes_nothing(keeper, saved_list):
    for units in (["Boss"], ["Boss", "Boss"], ["Troll"], ["Troll", "Troll"]):
        saved_list(*units)
    saved_list("Boss", faction="elves")
    limits = [{"id": "a", "type": "min", "value": 3}, {"id": "b", "type": "max", "value": 2}]
    keeper.edit("boss", costs={"p": 55})
    Unit.objects.get(data_id="troll").delete()
    Unit.objects.create(faction=keeper.game.factions.get(key="elves"), name="Odd", limits=limits)
    page = keeper.review()
    assert "Boss 50 → 55 points (+5)" in page
    assert "Troll This unit is gone." in page
    assert "Odd in Elves: at least 3 and at most 2" in page
    assert f"/admin/games/unit/{Unit.objects.get(name='Odd').pk}/change/" in keeper.page.text
    impact = keeper.page.context["review"].impact
    # The elves' list lacks the new compulsory unit.
    assert (impact.lists, impact.dearer, impact.cheaper) == (5, 2, 2)
    assert (impact.illegal, impact.bereft, impact.largest) == (2, 2, "−180")
    # Without their Trolls no rule is broken, so one legal list and one illegal one need review.
    assert (impact.doubtful, impact.repaired) == (2, 0)
    assert "2 lists to review, as in: Troll is no longer in the game." in page
    assert keeper.prices() == {"boss": 50, "troll": 90}


def test_publishing_stores_one_faction_and_tells_the_players(keeper, client):
    blobs = Blob.objects.count()
    keeper.edit("boss", costs={"p": 45}, name="<b>Chief</b>")
    assert "Published Skirmish, release 2." in keeper.publish(note="<i>Cheaper</i>")
    assert (keeper.prices()["boss"], Blob.objects.count()) == (45, blobs + 1)
    response = client.get("/games/skirmish/changes/2/")
    assert "50 → 45 points (−5)" in words(response)
    assert "Was called Boss." in words(response)
    assert "&lt;i&gt;Cheaper" in response.text
    assert "<b>Chief" not in response.text
    assert "Published" in keeper.game.edits.first().summary


def test_what_was_not_reviewed_is_not_published(keeper):
    keeper.edit("boss", costs={"p": 45})
    keeper.review()
    keeper.edit("troll", costs={"p": 1})
    assert "edited since this review" in keeper.post(keeper.here)
    assert keeper.prices() == {"boss": 50, "troll": 90}


@pytest.mark.parametrize("step", ["put_blob", "compare", "_forget_old_drafts"])
def test_a_publish_that_fails_part_way_leaves_the_old_release_current(keeper, monkeypatch, step):
    def fail(*arguments):
        raise OSError("The disk is full")

    keeper.edit("boss", costs={"p": 45})
    with monkeypatch.context() as patch:
        patch.setattr(publishing, step, fail)
        with pytest.raises(OSError, match="disk"):
            publishing.publish(keeper.game)
    assert keeper.prices()["boss"] == 50
    assert Release.objects.exclude(number=None).count() == 1
    assert "release 2" in keeper.publish()


def test_an_earlier_release_is_made_current_again(keeper, saved_list):
    first = keeper.game.current_release_id
    keeper.edit("boss", costs={"p": 45})
    keeper.publish()
    tab = saved_list("Boss")
    assert "45 → 50 points" in keeper.review(release=first)
    assert "release 1 is current again" in keeper.post(keeper.here)
    assert (keeper.prices()["boss"], keeper.draft_prices()["boss"]) == (50, 45)
    assert tab.report.points == 45
    assert "release 2" in keeper.publish()


def test_the_draft_is_discarded(keeper):
    keeper.edit("boss", costs={"p": 45})
    keeper.game.factions.get(key="elves").delete()
    keeper.review()
    assert "Discarded" in keeper.post(keeper.here, discard="")
    assert keeper.draft_prices() == {"boss": 50, "troll": 90}
    assert publishing.publish(keeper.game).number == 1


def test_the_draft_is_tried_in_the_builder_and_hidden_from_players(keeper, client):
    keeper.edit("boss", costs={"p": 45})
    keeper.post(keeper.url("try"), faction="orcs", limit=100)
    trial = Tab(keeper.client, keeper.here)
    trial.add("Boss")
    assert trial.report.points == 45
    draft = trial.saved.game.release
    assert find_game("skirmish", draft).release != draft
    assert "Release 2" not in client.get("/games/skirmish/changes/").text
    keeper.edit("boss", costs={"p": 40})
    keeper.post(keeper.url("try"), list=trial.saved.army_list.pk)
    assert trial.report.points == 40
    keeper.review()
    assert keeper.page.context["review"].impact.lists == 0


def test_old_drafts_are_forgotten_unless_a_list_uses_them(keeper):
    keeper.edit("boss", costs={"p": 1})
    keeper.post(keeper.url("try"), faction="orcs")
    keeper.edit("boss", costs={"p": 2})
    keeper.review()
    Release.objects.update(created=timezone.now() - timedelta(days=30))
    blobs = Blob.objects.count()
    keeper.edit("boss", costs={"p": 3})
    keeper.publish()
    assert (Release.objects.filter(number=None).count(), Blob.objects.count()) == (1, blobs)
    assert unpublished_changes(keeper.game) == []


def test_an_editor_of_another_game_is_kept_out(keeper, client):
    other = GameFactory()
    other.editors.add(editor := UserFactory(is_staff=True))
    client.force_login(editor)
    keeper.review()
    for url in (*map(keeper.url, ("review", "try", "update")), keeper.here):
        assert (client.get(url).status_code, client.post(url).status_code) == (403, 403)
    assert client.get("/admin/releasing/upload/").status_code == 403
    assert (
        client.get(keeper.here.replace(f"/{keeper.game.pk}/", f"/{other.pk}/")).status_code == 404
    )


def test_an_edit_that_lands_as_a_discard_starts_is_not_lost(keeper, monkeypatch):
    def freeze_then_edit(*arguments):
        monkeypatch.undo()
        release = publishing.freeze_draft(*arguments)
        keeper.edit("troll", costs={"p": 1})
        return release

    keeper.edit("boss", costs={"p": 45})
    keeper.review()
    monkeypatch.setattr("armybuilder.editor.releasing.work.freeze_draft", freeze_then_edit)
    assert "edited since this review" in keeper.post(keeper.here, discard="")
    assert keeper.draft_prices() == {"boss": 45, "troll": 1}


def test_every_faction_that_the_trial_page_offers_can_be_tried(starters, admin_client):
    url = f"/admin/releasing/{Game.objects.get(slug='chaos').pk}/try/"
    (faction,) = admin_client.get(url).context["factions"]
    assert admin_client.post(url, {"faction": faction.key}).status_code == 302


def test_the_example_list_is_checked(starters, admin_client):
    Unit.objects.get(name="Havocs").delete()
    url = f"/admin/releasing/{Game.objects.get(slug='chaos').pk}/review/"
    assert "An example list that is not legal" in words(admin_client.post(url, follow=True))


def test_a_list_that_already_needs_review_is_reported_if_it_loses_a_pick(keeper, saved_list):
    tab = saved_list("Boss", "Troll")
    army = tab.saved.army
    waiver = Waiver(key=tab.report.problems[0].key, message="Agreed")
    ListFactory(
        owner=tab.saved.army_list.owner, army=replace(army, waivers=(waiver,)), game=tab.saved.game
    )
    Unit.objects.get(data_id="troll").delete()
    assert "2 lists to review, as in: Troll is no longer in the game." in keeper.review()
