import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.games.models import Game, Unit
from armybuilder.games.publishing import publish
from armybuilder.lists.models import ArmyList, Player
from tests.armybuilder.conftest import HTMX, Tab

TEXT = """Vermin Swarm
235 - Vermin Senator, General
365 - 50 Vermin Legionairies
90 - Gribbly <b>Wotsit
690"""


@pytest.fixture
def upload(starters, client):
    def upload(content, name="list.dat", **fields):
        return client.post("/import/", {"file": SimpleUploadedFile(name, content), **fields})

    return upload


def said(response):
    return unescape(response.content.decode())


def choice(page, text, candidate):
    """The field and the value that pick a candidate for the line with this text."""
    row = next(row for row in page.split("<li ")[1:] if text in row.partition("<select")[0])
    value = re.search(rf'<option value="([^"]*)"[^>]*>{candidate}', row)[1]
    return {re.search(r'name="([^"]+)"', row)[1]: value}


@pytest.mark.parametrize("ending", ["json", "ros", "rosz"])
def test_a_file_becomes_a_list_whatever_its_name(tab, client, upload, ending):
    tab.add("Havocs")
    copy = Tab(client, upload(client.get(f"{tab.url}download/{ending}/").content).url)
    assert copy.url != tab.url
    assert (copy.units, copy.report.points) == (["Havocs"], tab.report.points)


def test_a_file_s_warnings_are_shown_once(client, upload):
    url = upload(json.dumps({"game": "chaos", "release": "abc"}).encode()).url
    assert "a release of Chaos Space Marines that this site does not have" in said(client.get(url))
    assert client.get(url).url == ArmyList.objects.get().get_absolute_url()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"game": "frostgrave"}', r"frostgrave.*import-data"),
        ('{"game": "chaos", "name": "</textarea>', "cut off"),
        ("  ", "Choose a file, or paste a list"),
    ],
)
def test_a_refusal_keeps_the_pasted_text(starters, client, text, cause):
    response = client.post("/import/", {"text": text})
    assert response.status_code == 400
    assert re.search(cause, said(response))
    assert f"\n{text}</textarea>" in said(response)
    assert not ArmyList.objects.exists()


def test_a_refused_file_is_named(upload):
    assert "photo.rosz: " in said(upload(b"\x89PNG\0\0\0", "photo.rosz"))


def test_text_is_reviewed_before_anything_is_stored(upload):
    response = upload(TEXT.encode("utf-16"))
    page = said(response)
    assert '<option value="vermin" selected>' in page
    assert all(count in page for count in ("1 guessed", "1 not found"))
    assert b"<b>Wotsit" not in response.content
    assert (ArmyList.objects.count(), Player.objects.count()) == (0, 0)


def test_what_is_not_found_is_saved_as_a_problem(starters, client):
    tab = Tab(client, client.post("/import/", {"text": TEXT, "save": "1"}).url)
    assert tab.units[:2] == ["Vermin Senator", "Vermin Legionaries"]
    assert "unknown-name" in tab.codes


def test_a_choice_holds_until_the_game_changes(starters, client):
    form = {"text": TEXT, "game": "vermin", "shown_game": "vermin"}
    form |= choice(said(client.post("/import/", form)), "Legionairies", "Leave unmatched")
    assert "2 not found" in said(client.post("/import/", form, headers=HTMX))
    assert "1 not found" in said(client.post("/import/", form | {"shown_game": "chaos"}))
    tab = Tab(client, client.post("/import/", form | {"save": "1"}).url)
    assert [unit.known for unit in tab.report.units] == [True, False, False]


def test_the_text_can_be_edited_again(starters, client):
    assert f"{TEXT}</textarea>" in said(client.post("/import/", {"text": TEXT, "edit": "1"}))


def test_a_move_makes_a_new_list_and_leaves_the_old(tab, client):
    tab.add("Havocs")
    before, url = tab.saved.army, f"{tab.url}move/"
    assert set(re.findall(r'name="game" value="(\w+)"', said(client.get(url)))) == {
        "epic",
        "vermin",
    }
    assert "No faction of Vermin Swarm has most" in said(client.post(url, {"game": "vermin"}))
    assert ArmyList.objects.count() == 1
    moved = Tab(client, client.post(url, {"game": "vermin", "save": "1"}).url)
    assert (moved.saved.army.game, moved.units) == ("vermin", ["Havocs"])
    assert "unknown-name" in moved.codes
    assert tab.saved.army == before


def test_a_move_needs_another_edition(tab, client):
    response = client.post(f"{tab.url}move/", {"game": "chaos", "save": "1"})
    assert (response.status_code, ArmyList.objects.count()) == (400, 1)


def test_a_line_like_nothing_can_still_be_given_a_unit(starters, client):
    form = {"text": "Vermin Swarm\n235 - Vermin Senator\n90 - Xqz", "game": "vermin"}
    form |= choice(said(client.post("/import/", form)), "Xqz", "Giant Rats")
    tab = Tab(client, client.post("/import/", form | {"save": "1"}).url)
    assert tab.units == ["Vermin Senator", "Giant Rats"]


def test_a_list_moves_to_a_newer_release_of_its_game(tab, client):
    tab.add("Bloodthirster")
    unit = Unit.objects.get(name="Bloodthirster")
    unit.name, unit.costs = "Great Thirster", {"pts": 200}
    unit.save()
    publish(unit.faction.game)
    url = f"{tab.url}move/"
    assert re.search(r'name="game" value="(\w+)"', said(client.get(url)))[1] == "chaos"
    moved = Tab(client, client.post(url, {"game": "chaos", "save": "1"}).url)
    assert (moved.units, moved.report.points) == (["Great Thirster"], 200)
    assert (tab.units, tab.report.points) == (["Bloodthirster"], 140)


@pytest.mark.parametrize("slug", ["epic", "vermin"])
def test_the_likeliest_edition_is_offered_first(tab, client, slug):
    game = Game.objects.get(slug=slug)
    game.name, game.edition = "Chaos", "Warhammer 40,000, 4th edition"
    game.save()
    publish(game)
    page = said(client.get(f"{tab.url}move/"))
    assert re.search(r'name="game" value="(\w+)"', page)[1] == slug


def test_a_remark_is_shown_as_a_note_and_a_ruler_is_not_shown(starters, client):
    text = "Vermin Swarm\n235 - Vermin Senator, General\n-----\nThanks, and see you on Saturday!"
    page = said(client.post("/import/", {"text": text}))
    rows = page.partition('<ul id="lines"')[2].partition("</ul>")[0].split("<li ")[1:]
    assert "Saturday" in rows[-1]
    assert "is-note" in rows[-1]
    assert "Not part of the army" in rows[-1]
    assert not any("-----" in row or "kept" in row for row in rows)
    assert "0 not found" in page
    assert "1 note " in page


def test_the_options_of_a_unit_that_is_not_found_are_not_counted_again(starters, client):
    page = said(client.post("/import/", {"text": TEXT.replace("Wotsit", "Wotsit, Spear, Shield")}))
    assert "1 not found" in page
    assert page.count("Part of what was not found") == 2
