import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.games.list_files import export
from armybuilder.lists.models import Battle
from armybuilder.lists.sources import example
from armybuilder.play.units import cards
from rules.catalogue.army_rules import TermsRule
from rules.tracker.events import Acting, Scored, TurnBegan
from rules.tracker.play import replay
from rules.tracker.setup import Setup
from tests.armybuilder.events.conftest import words
from tests.armybuilder.play.test_play import Phone
from tests.rules.xml_games import band, game, model


@pytest.fixture
def phone(tab, client):
    tab.add("Havocs")
    return Phone(client, tab.url)


def score(phone, side, by, turn=1):
    return phone.post(score=json.dumps({"score": "Score", "turn": turn, "side": side, "by": by}))


def test_scores_add_up_pools_carry_over_and_the_turn_passes():
    terms = TermsRule(id="t", name="Terms", scores=("Victory points",), pools=("Command points",))
    log = [Acting(1, "their"), Scored(1, "own", "Victory points", 5)]
    log += [Scored(1, "own", "Command points", 9), Scored(1, "their", "Victory points", 8)]
    log += [TurnBegan(2), Scored(2, "own", "Victory points", 2)]
    state = replay(Setup(band(game(model("Boss"), rules=(terms,)), "Boss")), log)
    assert (state.acting, state.board.total("own"), state.board.result) == ("own", 7, "lost")
    assert state.board.value(2, "own", "Command points") == 9
    assert state.board.value(2, "their", "Victory points") == 0


def test_a_game_with_no_pack_has_a_plain_score_with_undo(phone):
    score(score(phone, "own", 5), "their", 1).event("turn", turn=2)
    assert "Turn 1 5–1 Turn 2 5–0" in score(phone, "own", 5, turn=2).text
    assert "Turn 2 0–0" in phone.post(do="undo").text
    assert "Turn 2 0–0" in score(phone, "own", -1, turn=2).text
    assert "moved on" in score(phone, "own", 1, turn=3).text


def test_an_ended_game_is_kept_with_the_version_that_was_played(phone, tab, client):
    played = tab.saved.version.number
    score(phone, "own", 5)
    tab.add("Bloodletters")
    assert "You won" in phone.post(do="end", against="Bo").text
    assert "This game is over" in score(phone, "own", 1).text
    assert "Record:" not in phone.post(do="undo").text
    phone.post(do="end", against="Bo").post(do="new-game")
    phone.post(do="end", against="Cy", result="lost").post(do="new-game")
    assert "Record: Won 1, lost 1" in score(phone, "own", 1).post(do="new-game").text
    assert "Switch to it" not in phone.reload().text
    assert "Won 1, lost 1" in client.get("/lists/").text
    record = words(client.get(f"{tab.url}record/"))
    assert f"Version {played} 5–0 Won" in record
    assert all(part in record for part in ("Bo", "Cy", "1–0 No result"))
    assert "No games yet" in Client().get(f"{tab.share()}/record/").text


def test_the_record_and_the_opponent_come_back_from_an_export(phone, client):
    text = export(example("chaos").report, "txt").decode()
    phone.post(do="opponent", link=text).post(do="end", result="won").post(do="new-game")
    file, other = SimpleUploadedFile("a.zip", client.get("/lists/export-all/").getvalue()), Client()
    other.post("/lists/import-all/", {"files": [file]})
    url = Battle.objects.last().army_list.get_absolute_url()
    assert "The Red Tithe" in words(other.get(f"{url}record/"))
    assert "Nurglings" in Phone(other, url).text


@pytest.mark.parametrize("way", ["link", "text", "file"])
def test_the_opponents_units_have_counters_that_go_with_them(phone, way):
    theirs = example("chaos").report
    fields = {
        "link": {"link": "/games/chaos/example/"},
        "text": {"link": export(theirs, "txt").decode()},
        "file": {"file": SimpleUploadedFile("a", export(theirs, "rosz"))},
    }[way]
    phone.post(do="opponent", **fields)
    track = phone.html.partition('aria-label="Cultists')[2].partition('data-of="')[2].split('"')[0]
    score(phone.post(nudge=json.dumps({"counter": "models", "of": track, "by": -1})), "own", 5)
    assert "19/20 models" in phone.reload().text
    phone.post(do="no-opponent").post(do="opponent", link="/games/chaos/example/")
    assert "20/20 models" in phone.text
    assert "Turn 1 5–0" in phone.text


def test_a_leader_shares_a_card_with_its_unit(starters):
    report = example("vermin").report
    found = cards(report, replay(Setup(report), ()), True)
    titles = [[piece.row.title for piece in card.pieces] for group in found for card in group]
    assert ["Plague Cultists", "Swarm Priest"] in titles
    assert ["Swarm Priest"] not in titles
