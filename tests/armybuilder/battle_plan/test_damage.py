import json
import re
from fractions import Fraction
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from armybuilder.games.list_files import export
from armybuilder.lists.sources import example


def text(response, element):
    found = re.search(rf'(?s)<(\w+) id="{element}"[^>]*>(.*?)</\1>', response.text)
    return " ".join(unescape(re.sub("<[^>]+>", " ", found[2])).split())


@pytest.fixture
def daemons(tab):
    tab.refs = [tab.add(name) for name in ("Bloodletters", "Bloodthirster")]
    return tab


def test_one_against_one_begins_with_a_sentence(daemons, client):
    letters, thirster = (f"m-{ref}" for ref in daemons.refs)
    page = client.get(f"{daemons.url}damage/", {"unit": thirster, "target": letters})
    # Five attacks, each of which kills with 2/3 × 5/6 × 2/3.
    assert text(page, "sentence") == "Kills 1.9 on average, and all 5 in 1 game of 143."
    assert "5 × Bloodthirster" not in text(page, "parts")
    assert "Greater Daemon" in text(page, "not-counted")
    helped = {"unit": thirster, "target": letters, "with": ["charged", "reroll-hits"]}
    assert text(client.get(f"{daemons.url}damage/", helped), "sentence").startswith("Kills 2.9")


@pytest.mark.parametrize("way", ["link", "text", "file"])
def test_the_grid_takes_an_opponent_in_any_form_and_keeps_it(daemons, stranger, way):
    theirs, url = example("chaos").report, f"{daemons.share()}/damage/"
    given = {
        "link": {"link": "/games/chaos/example/"},
        "text": {"link": export(theirs, "txt").decode()},
        "file": {"file": SimpleUploadedFile("a.json", export(theirs, "json"))},
    }[way]
    page = stranger.post(url, {"view": "grid"} | given)
    assert "Nurglings" in text(page, "grid")
    assert "points of your Blood" in page.text
    sealed = unescape(re.search(r'name="opponent" value="([^"]+)"', page.text)[1])
    cell = re.search(r'<td class="shade-\d">\s*<button name="pair" value="([^"]+)"', page.text)[1]
    page = stranger.post(url, {"opponent": sealed, "pair": cell})
    assert "of its 3 wounds on average" in text(page, "sentence")


def test_with_no_opponent_the_grid_has_typical_targets(daemons, client):
    assert "Light infantry" in text(client.get(f"{daemons.url}damage/?view=grid"), "grid")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"link": "/games/epic/example/"}, "That is a list for"),
        ({"link": "https://example.com/list"}, "not a share link"),
        ({"opponent": "abc:def"}, "damaged"),
        ({"with": "luck"}, "no circumstance"),
    ],
)
def test_what_cannot_be_used_is_named(daemons, client, fields, cause):
    assert cause in client.post(f"{daemons.url}damage/", fields).text


def test_a_game_that_does_not_say_how_attacks_go_says_so(starters, client):
    assert "does not say how attacks" in client.get("/games/epic/example/damage/").text


def test_the_command_and_the_api_give_the_same_fractions(daemons, tmp_path, capsys, stranger):
    content, (letters, thirster) = export(daemons.report, "json"), daemons.refs
    (file := tmp_path / "list.json").write_bytes(content)
    asked = [str(file), "--unit", thirster, "--target", str(file), "--target-unit", letters]
    call_command("damage", *asked, "--melee", "--with", "hit+1", "--json")
    printed = json.loads(capsys.readouterr().out)
    assert set(printed) == {"wounds", "slain", "not_counted"}
    assert Fraction(printed["slain"]["5"]) == Fraction(25, 54) ** 5
    query = f"/api/v1/damage?unit={thirster}&target_unit={letters}&melee=true&with=hit+1"
    files = {name: SimpleUploadedFile("a.json", content) for name in ("file", "target")}
    assert stranger.post(query, files).json() == printed
    shared = f"{query}&target={daemons.share().split('/')[-1]}"
    assert stranger.post(shared, content, "application/json").json() == printed
    call_command("damage", *asked, "--melee")
    assert "Models slain, 1.85 on average" in capsys.readouterr().out
    with pytest.raises(SystemExit) as stopped:
        call_command("damage", *asked, "--unit", "nobody")
    assert stopped.value.code == 2
    assert f"{thirster} (Bloodthirster)" in capsys.readouterr().err
