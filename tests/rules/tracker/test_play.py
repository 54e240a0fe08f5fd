import pytest

from rules.errors import InputError
from rules.tracker.agenda import due
from rules.tracker.events import Counted, Killed, Ordered, Ticked, TurnBegan, read_log, write_log
from rules.tracker.outlook import outlook
from rules.tracker.play import read_dice, replay
from tests.rules.tracker.conftest import ally
from tests.rules.tracker.games import Game
from tests.starter.lists import pick


def test_rolls_start_in_their_turn_and_possessors_wait_for_each_other(chaos):
    assert chaos.due == []
    chaos.next_turn()
    packs = [(name, "arrival") for name in ("Bloodletters", "Flesh Hounds", "Plaguebearers")]
    assert chaos.due == [*packs, ("Bloodthirster", "possession")]
    assert chaos.enter("Bloodthirster", 6) == "Arrives in place of Chaos Sorcerer."
    assert chaos.state.is_gone(chaos.ref("Chaos Sorcerer"))
    assert [host.name for host in due(chaos.state)[-1].hosts] == ["Aspiring Champion", "Chaos Lord"]


def test_the_player_orders_the_hosts_before_each_roll(chaos):
    def line():
        return [host.name for host in due(chaos.state)[-1].hosts]

    chaos.next_turn()
    sorcerer, champion, lord = (host.id for host in due(chaos.state)[-1].hosts)
    before = outlook(chaos.state).possessed
    chaos.do(Ordered(2, lord, before=sorcerer))
    assert line() == ["Chaos Lord", "Chaos Sorcerer", "Aspiring Champion"]
    assert outlook(chaos.state).possessed[lord] == before[sorcerer] != before[lord]
    assert chaos.enter("Bloodthirster", 6) == "Arrives in place of Chaos Lord."
    for pair in ((lord, sorcerer), (sorcerer, sorcerer), (sorcerer, "nobody")):
        with pytest.raises(InputError, match="not two of the hosts"):
            chaos.do(Ordered(2, *pair))
    chaos.do(Ordered(2, champion, before=sorcerer))
    chaos.roll_everything(lambda sides: 1)
    with pytest.raises(InputError, match="No roll for possession is due"):
        chaos.do(Ordered(2, sorcerer, before=champion))
    chaos.next_turn()
    assert line() == ["Aspiring Champion", "Chaos Sorcerer"]
    assert replay(chaos.setup, read_log(write_log(chaos.log))) == chaos.state


def test_a_trigger_serves_its_god_for_one_turn_and_is_fixed_by_a_roll(chaos):
    chaos.next_turn()
    chaos.do(Ticked(2, "Khorne", True))
    assert [check.face for check in due(chaos.state)[:3]] == [3, 3, 4]
    assert chaos.enter("Bloodletters", 3) == "Arrives."
    with pytest.raises(InputError, match="already been made for Khorne"):
        chaos.do(Ticked(2, "Khorne", False))
    with pytest.raises(InputError, match="First roll for Flesh Hounds, Plaguebearers and"):
        chaos.next_turn()
    chaos.roll_everything(lambda sides: 1)
    chaos.next_turn()
    assert [check.needs for check in due(chaos.state)[:2]] == ["Needs 3+.", "Needs 3+."]


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((5, 1, 1, 1), "Hit"),
        ((6,), "Hit"),
        ((4, 3, 4, 9), 'drifts 7" toward 9 o'),
        ((1, 3, 4), 'drifts 7".'),
    ],
)
def test_a_summoned_pack_may_roll_for_scatter(chaos, dice, told):
    chaos.next_turn()
    chaos.enter("Bloodletters", 6)
    assert told in chaos.enter("Bloodletters", *dice)


@pytest.mark.parametrize(
    ("title", "dice", "cause"),
    [
        ("Bloodletters", (7,), "A D6 cannot roll 7"),
        ("Bloodletters", (4, 4), "takes 1 die, not 2"),
        ("Bloodthirster", (), "roll for 3 more hosts"),
        ("Bloodthirster", (1, 0), "cannot roll 0"),
        ("Bloodthirster", (6, 1), "Stop at the first 6"),
        ("Bloodthirster", (1, 2), "roll for 1 more host"),
        ("Bloodthirster", (1, 2, 3, 6), "4 dice for 3 hosts"),
    ],
)
def test_impossible_dice_are_refused(chaos, title, dice, cause):
    chaos.next_turn()
    with pytest.raises(InputError, match=cause):
        chaos.enter(title, *dice)
    assert not chaos.state.made


def test_dice_are_typed_with_or_without_gaps():
    assert read_dice("3 1,6") == read_dice("316") == (3, 1, 6)
    with pytest.raises(InputError, match="“-” is not a face"):
        read_dice("-1")


def test_the_dead_neither_roll_nor_host_and_the_possessed_stay_lost(chaos):
    chaos.do(Killed(chaos.ref("Chaos Sorcerer")))
    chaos.do(Killed(chaos.ref("Bloodletters")))
    chaos.next_turn()
    assert ("Bloodletters", "arrival") not in chaos.due
    assert "Aspiring Champion (Chaos Space Marines)" in chaos.enter("Bloodthirster", 6)
    champion, lord = (
        chaos.setup.tracks[host.ref]
        for host in chaos.setup.hosts.values()
        if host.name != "Chaos Sorcerer"
    )
    with pytest.raises(InputError, match="from 0 to 0"):
        chaos.do(Counted(champion.key, 1))
    chaos.do(Counted(lord.key, 0))
    assert ("Keeper of Secrets", "possession") not in chaos.due


def test_allies_arrive_together_and_vanish_apart(epic):
    assert epic.due == [("Thunderhawk", "arrival")]
    assert epic.enter("Thunderhawk", 5) == "Arrives at your table edge."
    assert epic.due == []
    epic.next_turn()
    epic.enter("Thunderhawk", 2)
    assert epic.enter("Assault", 1, 4, 1, 2).startswith("Assault Squad 1, Assault Squad 3 must")
    assert "stops 0\N{NO-BREAK SPACE}cm" in epic.enter(
        "Assault: Assault Squad 1", 1, 2, 3, 4, distance=10
    )
    assert "vanishes" in epic.enter("Assault: Assault Squad 3", 1, 2, 3, 5, distance=10)
    assert epic.state.is_gone(epic.ref("Commander"))
    epic.next_turn()
    assert epic.due == [("Thunderhawk", "vanishing")]


def test_an_army_without_an_edge_may_roll_for_one(epic_list):
    game = Game(epic_list(pick("Tactical"), ally("Bike"), plan={"allies": {"own_edge": False}}))
    game.enter("Bike", 6)
    assert game.enter("Bike", 3) == "Enters at the far edge."


def test_too_many_rolls_leave_the_counters_working(chaos_list):
    game = Game(chaos_list(pick("Chaos Lord"), *[pick("Bloodthirster")] * 13))
    assert "no roll is tracked" in game.setup.refusal
    game.do(Killed(game.ref("Chaos Lord")))
    assert game.state.is_gone(game.ref("Chaos Lord"))


def test_a_stored_log_replays_to_the_same_state(chaos):
    chaos.next_turn()
    chaos.roll_everything(lambda sides: 6)
    assert replay(chaos.setup, read_log(write_log(chaos.log))) == chaos.state
    assert replay(chaos.setup, [Killed("gone"), TurnBegan(2)]).turn == 2


def test_the_stored_format_is_kept():
    text = '{"format":1,"events":[{"is":"turn","turn":2},{"is":"left","track":"u1","left":1}]}'
    assert write_log(read_log(text)) == text
    with pytest.raises(InputError, match="newer Army Builder"):
        read_log('{"format":2,"events":[{"is":"new"}]}')


def test_the_passengers_of_a_transport_that_dies_in_reserve_roll_alone(epic):
    assault = epic.ref("Assault")
    epic.do(Killed("hawk"))
    assert epic.state.story[-1][1][-1] == "Assault will roll to arrive alone."
    assert "Rolls alone, since Thunderhawk is lost" in due(epic.state)[0].needs
    assert outlook(epic.state).vanished[assault][-1] > 0
    epic.enter("Assault", 6)
    epic.do(Killed("hawk", killed=False))
    assert "Carries" not in due(epic.state)[0].needs
    epic.enter("Thunderhawk", 1)
    epic.next_turn()
    assert ("Assault", "vanishing") in epic.due


def test_passengers_get_no_second_roll_in_the_turn_that_their_transport_dies(epic):
    epic.enter("Thunderhawk", 1)
    epic.do(Killed("hawk"))
    assert epic.due == []
    epic.next_turn()
    assert epic.due == [("Assault", "arrival")]


def test_a_pack_in_ordinary_reserve_does_not_scatter(chaos_list):
    plan = {"postings": {"pack": {"rolls": [4]}}}
    game = Game(chaos_list(pick("Bloodletters", ref="pack"), plan=plan))
    assert game.enter("Bloodletters", 6) == "Arrives."
    assert game.due == []
