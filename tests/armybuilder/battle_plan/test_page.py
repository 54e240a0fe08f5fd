"""The battle plan as one page: what a post changes, what a refusal leaves, and how it reads."""

import json

import lxml.html
import pytest
from django.template.loader import render_to_string

from armybuilder.battle_plan.sections import SECTIONS, base
from armybuilder.battle_plan.sections.shooting import Shooting
from armybuilder.games.list_files import read_content
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.formats.game_file import read_game
from rules.odds import arrival_odds, possession
from tests.armybuilder.battle_plan.test_arrivals import PlanPage
from tests.starter.lists import check, pick


@pytest.fixture
def pack(tab):
    tab.add("Chaos Lord")
    return tab.add("Bloodletters")


def example(client, game):
    return PlanPage(client, f"/games/{game}/example/")


def has(plan, element):
    return plan.page.get_element_by_id(element, None) is not None


def names(plan):
    return {field.name for field in plan.page.get_element_by_id("plan").inputs}


def test_a_section_that_comes_back_for_a_reader_has_no_error(tab, pack, stranger):
    reader = PlanPage(stranger, tab.share()).change({f"postings-at-{pack}": "deployed"})
    assert not has(reader, "placement")
    reader.change({f"postings-at-{pack}": ""})
    assert 'within 6"' in reader.text("placement")
    assert not reader.page.find_class("field-error")


def test_a_reader_can_set_a_section_that_the_owner_s_deployments_hide(tab, pack, client, stranger):
    PlanPage(client, tab.url).change({f"postings-at-{pack}": "deployed"})
    reader = PlanPage(stranger, tab.share()).change({f"postings-at-{pack}": ""})
    assert 'within 2"' in reader.change({"placement-within": "2"}).text("placement")


def test_the_owner_s_setting_outlasts_its_section(tab, pack, client):
    plan = PlanPage(client, tab.url)
    plan.change({"placement-within": "2", f"postings-at-{pack}": "deployed"})
    assert 'within 2"' in plan.change({f"postings-at-{pack}": ""}).text("placement")


def test_a_refused_question_can_be_changed_back(tab, pack, client, monkeypatch):
    big = tab.add("Bloodthirster")
    monkeypatch.setattr(possession, "MAX_DICE", 16)
    plan = PlanPage(client, tab.url).change({"question-refs": big, "question-turn": "20"})
    assert "at most 16 turns" in plan.text("question")
    assert "question-turn" in names(plan)
    assert "By turn 3 you have Bloodthirster" in plan.change({"question-turn": "3"}).text("answer")


def test_a_question_is_kept_while_there_are_too_many_hosts(tab, pack, client, monkeypatch):
    big = tab.add("Bloodthirster")
    PlanPage(client, tab.url).change({"question-refs": big})
    monkeypatch.setattr(possession, "MAX_HOSTS", 0)
    PlanPage(client, tab.url).change({"question-turn": "4"})
    asked = tab.saved.army.battle_plan.question
    assert (asked.refs, asked.turn) == ((big,), 4)


@pytest.mark.parametrize("game", ["chaos", "epic", "vermin"])
def test_every_section_keeps_its_fields_on_a_refusal(starters, client, monkeypatch, game):
    def refuse(_):
        raise InputError("Too much.")

    before = names(example(client, game))
    for kind in SECTIONS:
        monkeypatch.setattr(kind, "figures", refuse)
    plan = example(client, game)
    assert "Too much." in plan.text("arrivals")
    assert names(plan) >= before


def test_the_sections_share_one_result(starters, client, monkeypatch):
    asked = []

    def counted(report, turns):
        asked.append(turns)
        return arrival_odds(report, turns)

    monkeypatch.setattr(base, "arrival_odds", counted)
    assert has(example(client, "chaos"), "possession")
    assert asked == [6]


def test_the_opening_says_when_vanishing_is_left_out(starters, client):
    plan = example(client, "epic")
    (opening,) = plan.page.find_class("opening")
    assert "Vanishing is not counted here." in opening.text_content()
    assert opening.xpath(".//a/@href") == ["#allies"]
    assert has(plan, "allies")
    assert "anishing" not in example(client, "chaos").text("arrivals")


def test_a_unit_held_past_the_last_turn_is_named(tab, pack, client):
    plan = PlanPage(client, tab.url).change({f"postings-at-{pack}": "free"})
    plan.change({f"postings-from-{pack}": "7", "question-refs": pack})
    assert "Not all your reserves can arrive by turn 6." in plan.text("arrivals")
    assert "Bloodletters cannot be there by then." in plan.text("arrivals")
    assert "You cannot have Bloodletters by turn 3." in plan.text("answer")


def test_a_six_has_no_plus(tab, pack, client):
    plan = PlanPage(client, tab.url).change({f"postings-at-{pack}": "free"})
    text = plan.change({f"postings-rolls-{pack}": "6 5"}).text("arrivals")
    assert "needs 6 " in text
    assert "6, 5+ from turn 2" in text
    assert "6+" not in text


def test_a_list_file_takes_only_the_rolls_that_the_form_does(tab, pack, client):
    file = json.loads(client.get(f"{tab.url}download/json/").content)
    file["plan"] = {"postings": {pack: {"rolls": [4, 7]}}}
    with pytest.raises(InputError, match="6"):
        read_content(json.dumps(file).encode())


def test_possession_names_the_characters_held_out_of_it(tab, client):
    lord, *_ = map(tab.add, ("Chaos Lord", "Chaos Sorcerer", "Bloodthirster"))
    plan = PlanPage(client, tab.url)
    assert "hold in reserve cannot be possessed" in plan.text("possession")
    plan.change({f"postings-at-{lord}": "standard"})
    assert "That leaves out Chaos Lord." in plan.text("possession")


def test_a_new_unit_for_one_more_host_has_no_number(starters, client):
    assert "in a new unit of Cultists, for" in example(client, "chaos").text("possession")


def test_a_trigger_that_may_hold_gives_both_worths(tab, pack, client):
    text = PlanPage(client, tab.url).change({"triggers-every": "0 1/2"}).text("triggers")
    assert "Worth 8 pts by turn 3 if it always holds, and 5 pts as you have set it" in text


def test_shooting_says_that_it_counts_hits_on_your_own_side(starters, client):
    assert "Your own side takes no hits 78%" in example(client, "vermin").text("shooting")


GAME = b"""
format: 1
slug: siege
name: Siege
system:
  profile_types: [{name: Gun, stats: [Skill, Reach, Shots, Power]}]
  traits: [Troops, Eager]
  detachments: [{name: Host, slots: [Troops]}]
rules:
  - {kind: shooting, name: Fire, aim_stat: Skill, range_stat: Reach, strength_stat: Power,
     boost: Eager}
"""
GUNNERS = b"""
name: Gunners
units:
  - {name: Organ Gun, slot: Troops, traits: Eager,
     stats: {Gun: {Skill: 5+, Reach: 30, Shots: 3, Power: 3}}}
"""


def test_advice_for_several_shots_goes_by_the_hits_rolled():
    game = Game.from_data(read_game({"game.yaml": GAME, "gunners.yaml": GUNNERS}))
    host = pick("Host", units=[pick("Organ Gun")])
    form = Shooting(check(game, "Gunners", host, plan={"shooting": {"caution": 0}}))
    html = render_to_string("battle_plan/shooting.html", {"form": form, "figures": form.figures()})
    rows = lxml.html.fromstring(html).get_element_by_id("shooting-roll").xpath(".//tr")
    # A third of boosted volleys go astray, so boosting must add more than half as many hits again.
    assert [[cell.text.strip() for cell in row] for row in rows] == [
        ["Hits as rolled", "Use it if that makes"],
        ["0", "1 to 3 hits"],
        ["1", "2 to 3 hits"],
        ["2", "Never"],
        ["3", "Never"],
    ]
