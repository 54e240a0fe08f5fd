"""With no time at all, whatever has a budget is refused, and the rest is served."""

import pytest
from django.core.management import call_command

from armybuilder.lists.models import ArmyList

TOO_LARGE = "too large to work these odds out"
TEXT = "Chaos Space Marines\nChaos Lord\n5 Bloodletters"


@pytest.fixture
def daemons(tab, settings):
    for name in ("Chaos Lord", "Bloodthirster", "Bloodletters"):
        tab.add(name)
    assert TOO_LARGE not in tab.pane("plan")
    settings.TIME_BUDGET_FACTOR = 0
    return tab


def test_a_battle_plan_keeps_its_settings_when_its_odds_are_refused(daemons, stranger):
    page = stranger.get(f"{daemons.share()}/plan/")
    assert page.status_code == 200
    assert TOO_LARGE in page.text
    assert "Where each unit starts" in page.text


def test_other_pages_open_without_their_odds(daemons, client):
    assert TOO_LARGE in daemons.part("odds")
    for url in (daemons.share(), f"{daemons.url}print/", f"{daemons.url}play/"):
        assert client.get(url).status_code == 200, url


def test_the_command_gives_the_odds_that_the_api_refuses(daemons, client, tmp_path, capsys):
    file = client.get(f"{daemons.url}download/").content
    answer = client.post("/api/v1/odds", file, content_type="application/json")
    assert TOO_LARGE in answer.json()["error"]
    (tmp_path / "list.json").write_bytes(file)
    call_command("odds", str(tmp_path / "list.json"))
    assert "Bloodthirster" in capsys.readouterr().out


def test_a_slow_text_is_kept_and_can_be_imported_in_the_background(starters, client, settings):
    settings.TIME_BUDGET_FACTOR = 0
    page = client.post("/import/", {"text": TEXT})
    assert page.status_code == 400
    assert "takes too long to read" in page.text
    assert TEXT in page.text
    assert 'formaction="/lists/import-all/"' in page.text
    client.post("/lists/import-all/", {"text": TEXT})
    assert ArmyList.objects.get().points > 0
