"""What earlier versions left waiting in a browser. Never change these files: add a folder.

`storage.json` is the browser's local storage, and `backup.zip` its site. `facts.json` has what the
same version made of them when the signal returned.
"""

import json
from pathlib import Path

import msgspec
import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from armybuilder.lists.models import ArmyList, Battle
from armybuilder.lists.store import newest
from rules.army.model import Army
from tests.armybuilder.backup.conftest import _forget_restores  # noqa: F401


@pytest.mark.parametrize(
    "stored", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name
)
def test_waiting_edits_and_steps_are_applied_whole(stored, new_page, site):
    facts, storage = (json.loads((stored / n).read_bytes()) for n in ("facts.json", "storage.json"))
    call_command("restore", stored / "backup.zip")
    items = [{"name": name, "value": value} for name, value in storage.items()]
    page = new_page(storage_state={"origins": [{"origin": site, "localStorage": items}]})
    page.context.add_cookies([{"name": "armybuilder_player", "value": facts["guest"], "url": site}])

    # The edits go first. They add a reserve, which the turns were played without.
    page.goto(facts["list"])
    expect(page.locator("#toast")).to_have_text("Everything is saved now.", timeout=15_000)
    army_list = ArmyList.objects.get(pk=facts["list"].split("/")[2])
    assert newest(army_list).army == msgspec.convert(facts["army"], Army)

    for url, log in facts["logs"].items():
        page.goto(url)
        expect(page.locator("#toast")).to_have_text("The game is synced.", timeout=15_000)
        expect(page.locator("#sync-notes")).to_be_hidden()
        assert json.loads(Battle.objects.latest("updated").log) == log
    assert not set(storage) & set(page.evaluate("Object.keys(localStorage)"))
