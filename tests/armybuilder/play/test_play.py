import json
import re
from html import unescape
from types import SimpleNamespace

import pytest
from django.test import Client
from msgspec.structs import replace

from armybuilder.games.models import Game
from armybuilder.lists import sources
from armybuilder.lists.models import Battle, Player
from armybuilder.play.battles import OpenBattle, is_current
from armybuilder.play.units import cards
from rules.army.battle_plan import BattlePlan, PlacementPlan, Question, ShootingPlan
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import write_list
from rules.tracker.setup import Setup
from rules.tracker.state import State
from tests.armybuilder.conftest import HTMX
from tests.rules.xml_games import Tag, band, entry, game, model
from tests.starter.lists import pick

EXAMPLE = "/games/chaos/example/"


class Phone:
    """The play view, open. It posts what the page's forms would."""

    def __init__(self, client, url):
        self.client, self.url = client, f"{url.rstrip('/')}/play/"
        self.reload()

    def reload(self):
        return self.show(self.client.get(self.url))

    def show(self, response):
        assert response.status_code == 200
        self.html = response.content.decode()
        self.text = " ".join(unescape(re.sub(r"<[^>]*>", " ", self.html)).split())
        form = re.search(r'<form id="act".*?</form>', self.html, re.DOTALL)[0]
        self.stamp = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
        self.version = re.search(r'data-version="([^"]*)"', form)[1]
        return self

    def post(self, **fields):
        return self.show(self.client.post(self.url, self.stamp | fields, headers=HTMX))

    def event(self, kind, **fields):
        return self.post(event=json.dumps({"is": kind, **fields}))

    def check(self, kind):
        return re.search(f'name="check" value="({kind}:[^"]*)"', self.html)[1]


@pytest.fixture
def phone(starters, client):
    return Phone(client, EXAMPLE)


@pytest.mark.parametrize("slug", ["chaos", "epic", "vermin"])
def test_looking_makes_no_rows(starters, client, slug):
    assert "Mark as killed" in Phone(client, f"/games/{slug}/example/").text
    assert (Battle.objects.count(), Player.objects.count()) == (0, 0)


def test_a_game_survives_a_reload_and_can_be_undone_and_begun_again(phone):
    phone.event("turn", turn=2).post(do="roll-all")
    assert "All rolls are made" in phone.reload().text
    assert "6 rolls to make" in phone.post(do="undo").text
    assert "Nothing has happened yet" in phone.post(do="new-game").reload().text
    assert "nothing to undo" in phone.post(do="undo").text


def test_a_retry_acts_once_and_a_stale_undo_is_refused(phone):
    phone.event("turn", turn=2)
    before = phone.stamp
    rolled = phone.post(do="roll-all").text
    assert phone.post(**before, do="roll-all").text == rolled
    assert "has moved on" in phone.post(**before, do="undo").text
    before = phone.stamp
    phone.post(do="undo").post(**before, do="undo")
    assert "Turn 2 6 rolls to make" in phone.text


def test_an_impossible_die_is_named_beside_its_field(phone):
    phone.event("turn", turn=2)
    phone.post(check=phone.check("possess"), dice="2 9")
    field = re.search(r'value="2 9" aria-invalid="true" aria-describedby="([^"]+)"', phone.html)
    assert re.search(f'id="{field[1]}"[^>]*>A D6 cannot roll 9', phone.html)
    phone.post(check=phone.check("possess"), dice="6")
    assert "Demagogue possessed" in phone.text
    assert "19/20 models" in phone.text


def test_a_new_order_of_hosts_decides_the_roll_and_can_be_undone(phone):
    phone.event("turn", turn=2)
    earlier = re.search(r'value="([^"]+)" aria-label="Roll earlier for Chaos Lord', phone.html)
    assert "Chaos Lord rolls before" in phone.post(event=unescape(earlier[1])).text
    roll = {"check": phone.check("possess"), "dice": "1116"}
    assert "in place of Chaos Lord" in phone.post(**roll).text
    assert "in place of Chaos Lord" not in phone.post(do="undo").post(do="undo").post(**roll).text
    assert "in place of" in phone.text


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"hit": "1", "drift": "", "hour": "x"}, "The marker stays"),
        ({"drift": "3 4", "hour": ""}, 'drifts 7".'),
        ({"drift": "66", "hour": "11"}, 'drifts 12" toward 11 o'),
        ({"drift": "7", "hour": ""}, "The drift takes 2 dice, not 1."),
        ({"drift": "123", "hour": ""}, "The drift takes 2 dice, not 3."),
        ({"drift": "17", "hour": ""}, "A D6 cannot roll 7"),
        ({"drift": "", "hour": "3"}, "Type the dice"),
        ({"drift": "11", "hour": "13"}, "an hour from 1 to 12"),
    ],
)
def test_a_player_types_their_own_scatter(phone, fields, told):
    phone.event("turn", turn=2).post(check=phone.check("arrive"), dice="6")
    assert told in phone.post(check=phone.check("scatter"), **fields).text


def test_a_move_takes_the_measured_distance(starters, client):
    phone = Phone(client, "/games/epic/example/")
    for dice in "611":
        phone.post(check=phone.check("arrive"), dice=dice)
    assert "Arrives by teleport" in phone.text
    phone.event("turn", turn=2)
    assert "Turn 2. Turn 2" not in phone.text
    assert 'aria-label="Rolled 1"' in re.search('(?s)"vanish:hawk".*?</form>', phone.html)[0]
    phone.post(check="vanish:hawk", dice="1")
    move = {"check": phone.check("move"), "dice": "1111"}
    assert "Give the distance" in phone.post(**move, distance="-3").text
    assert "Vanished in turn 2" in phone.post(**move, distance="3.5").text


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"event": "{"},
        {"event": '{"a":' + "[" * 100_000},
        {"nudge": '{"counter":"wounds","of":"u1","by":-2}'},
        {"nudge": '{"counter":"wounds","of":"nobody","by":-1}'},
        {"event": '{"is":"turn","turn":9}'},
        {"event": '{"is":"left","track":"u1","left":99}'},
        {"event": '{"is":"tally","ref":"nobody","count":1}'},
        {"check": "arrive:u5", "dice": "6"},
        {"do": "roll-all"},
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(phone, fields):
    assert 'id="play-error"' in phone.post(**fields).html
    assert not Battle.objects.exists()


def test_forms_work_without_scripts(phone):
    response = phone.client.post(phone.url, phone.stamp | {"event": '{"is":"turn","turn":2}'})
    assert response.url == phone.url
    assert "Turn 2 begins" in phone.reload().text


def test_a_tap_is_answered_without_the_cards(phone):
    assert "Axe of Khorne" in phone.text
    assert 'class="datasheet"' in phone.html
    phone.event("left", track="u1", left=2)
    assert "2/3 wounds" in phone.text
    assert 'class="datasheet"' not in phone.html


def test_a_game_keeps_the_list_that_it_began_with(tab):
    lord = tab.add("Chaos Lord")
    phone = Phone(tab.client, tab.url).event("killed", ref=lord)
    tab.edit("remove", ref=lord).add("Daemon Prince")
    assert "The list has changed" in phone.reload().text
    assert "Chaos Lord Killed" in phone.text
    assert "Daemon Prince" not in phone.text
    assert "Daemon Prince" in phone.post(do="new-game").text
    assert "The list has changed" not in phone.text
    assert 'class="datasheet"' in phone.html


def test_a_link_holder_has_a_game_of_their_own(tab, stranger):
    lord = tab.add("Chaos Lord")
    owner = Phone(tab.client, tab.url).event("killed", ref=lord)
    version = tab.saved.version
    guest = Phone(stranger, tab.share())
    assert "Killed" not in guest.text
    assert tab.url.split("/")[2] not in guest.html
    assert "Turn 2" in guest.event("turn", turn=2).reload().text
    assert "Turn 2" not in owner.reload().text
    assert tab.saved.version == version
    assert stranger.post(owner.url, {"do": "undo"}).status_code == 404


def test_the_opponents_list_is_shown_until_they_delete_it(phone, start):
    theirs = start("vermin", "vermin-swarm", name="<b>Rats</b>", browser=Client())
    theirs.add("Giant Rats")
    assert "Giant Rats" in phone.post(do="opponent", link=f"Here: {theirs.share()}.").text
    assert "&lt;b&gt;Rats" in phone.reload().html
    theirs.client.post(f"{theirs.url}delete/")
    assert "has deleted it" in phone.reload().text


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "Paste the link"),
        ("/s/abc", "cut off"),
        ("/s/abcdefghijkl", "No list has this link"),
        ("/lists/abcdefghijkl/", "Ask them for its Share link"),
        ("my army", "No faction"),
    ],
)
def test_a_bad_link_names_the_cause(phone, link, cause):
    assert cause in re.search(r'id="link-note".*', phone.post(do="opponent", link=link).html)[0]


def test_each_tap_of_a_counter_counts_once_however_old_its_page(phone):
    stamp, less = phone.stamp, '{"counter":"wounds","of":"u1","by":-1}'
    assert less in unescape(phone.html)
    for tap in "aab":
        phone.post(**stamp, nudge=less, tap=tap)
    assert "1/3 wounds" in phone.text
    for tap in "cde":
        phone.post(**stamp, nudge=less, tap=tap)
    assert 'id="play-error"' not in phone.html
    assert "1/3 wounds" in phone.post(do="undo").text


def test_settings_that_no_game_uses_do_not_count_as_a_change(starters):
    report = sources.example("chaos").report

    def with_plan(**plan):
        army = replace(report.army, battle_plan=BattlePlan(**plan))
        return SimpleNamespace(report=evaluate(army, report.game))

    table = OpenBattle(with_plan().report)
    unused = {"placement": PlacementPlan(within=2), "shooting": ShootingPlan(moved=True)}
    assert is_current(table, with_plan(question=Question(turn=5), **unused))
    assert not is_current(table, with_plan(host_order=("u1",)))


def test_a_setting_has_no_counters_and_shows_only_with_something_to_read():
    rule = Tag("rule", id="ambush", name="Strike First")
    skirmish = game(
        entry("Battle Size", entry("Raid", type="unit")),
        entry("Tactic", entry("Ambush", rule, type="unit")),
        model("Boss", pts=10),
    )
    report = band(skirmish, pick("Battle Size", "Raid"), pick("Tactic", "Ambush"), pick("Boss"))
    for with_cards in (True, False):
        ((_, *shown),) = cards(report, State(Setup(report)), with_cards)
        pieces = [piece for card in shown for piece in card.pieces]
        counted = {piece.row.title: bool(piece.steppers or piece.kill) for piece in pieces}
        assert counted == {"Tactic": False, "Boss": True}


def test_a_step_whose_answer_was_lost_acts_once_and_can_be_withdrawn(phone):
    step = {"event": '{"is": "turn", "turn": 2}', "tap": "a1"}
    assert phone.post(**step, withdrawn="1").stamp["revision"] == "0"
    assert phone.post(**step).post(**step, late="1").stamp["revision"] == "1"
    phone.post(**step, withdrawn="1").post(**step, withdrawn="1")
    assert (phone.stamp["turn"], phone.stamp["revision"]) == ("1", "2")


def test_dice_that_the_device_drew_are_the_ones_recorded(phone):
    throw = {"check": phone.event("turn", turn=2).check("arrive"), "dice": [5]}
    phone.post(do="roll-all", drawn=json.dumps({"is": "roll", "turn": 2, "throws": [throw]}))
    assert throw in json.loads(Battle.objects.get().log)["events"][-1]["throws"]
    assert "All rolls are made" in phone.text


def play_two_turns(phone, report, **played_on):
    """Turn 3 cannot begin before every reserve has rolled, so a new reserve would stop it."""
    pack = next(unit.ref for unit in report.units if unit.title == "Bloodletters")
    roll = {"is": "roll", "turn": 2, "throws": [{"check": f"arrive:{pack}", "dice": [1]}]}
    for n, event in enumerate([{"is": "turn", "turn": 2}, roll, {"is": "turn", "turn": 3}]):
        phone.post(event=json.dumps(event), tap=f"t{n}", late="1", **played_on)


@pytest.mark.parametrize("player", ["owner", "link holder", "first release", "with an opponent"])
def test_steps_sync_to_the_version_that_they_were_played_on(tab, stranger, player):
    tab.add("Bloodletters")
    phone = Phone(stranger, tab.share()) if player == "link holder" else Phone(tab.client, tab.url)
    if player == "with an opponent":
        phone.post(do="opponent", link=EXAMPLE)
    is_named = player in ("owner", "link holder")
    played_on = {"version": phone.version} if is_named else {"seen": phone.stamp["cards"]}
    report = tab.report
    tab.add("Flesh Hounds")
    play_two_turns(phone.reload(), report, **played_on)
    assert phone.stamp["turn"] == "3"
    assert "The list has changed" in phone.text
    assert Battle.objects.get().army == report.army
    assert "The list has changed" not in phone.post(do="new-game").text


def test_steps_sync_to_the_example_that_they_were_played_on(tab, phone):
    tab.add("Bloodletters")
    examples = Game.objects.filter(slug="chaos")
    before = examples.get().example
    examples.update(example=write_list(tab.report.army, tab.report.game))
    version = phone.reload().version
    examples.update(example=before)
    play_two_turns(phone, tab.report, version=version)
    assert phone.stamp["turn"] == "3"


@pytest.mark.parametrize("version", ["2", "2-", "2-0123456789ab", "9" * 30 + "-a", "\0", "a:b"])
def test_a_link_holder_cannot_name_a_version_that_they_never_saw(tab, stranger, phone, version):
    tab.edit("remove", ref=tab.add("Chaos Lord"))
    for each in (Phone(stranger, tab.share()), phone):
        each.post(event='{"is": "turn", "turn": 2}', version=version)
        assert "Turn 2 begins" in each.text
        assert "The list has changed" not in each.text
