from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace as changed

from rules.catalogue.army_rules import Trigger
from rules.errors import InputError
from rules.odds.forecast import forecast
from tests.rules.odds.builders import POSSESSION, SUMMONING, daemon, fractions, hosts, pack

HALF = fractions("1/2")


def test_no_reserves_are_all_there_from_the_start():
    assert forecast([], 2, {}).as_json() == {
        "arrivals": [],
        "all_by_turn": ["1", "1"],
        "points_by_turn": [{"0": "1"}, {"0": "1"}],
        "hosts": [],
    }


def test_only_packs_of_one_god_depend_on_each_other():
    triggers = {"War": HALF, "Rot": HALF}
    assert forecast([pack(), pack()], 2, triggers).all_by_turn[1] == Fraction(25, 72)
    assert forecast([pack(), pack("Rot")], 2, triggers).all_by_turn[1] == Fraction(7, 12) ** 2


def test_the_last_chance_of_a_trigger_repeats():
    odds = forecast([pack()], 4, {"War": fractions("0 0 1")})
    assert odds.arrivals[0].by_turn == fractions("0 1/2 11/12 1")
    assert odds.triggers[0].chances == fractions("0 0 1 1")


def test_totals_that_cannot_happen_are_left_out():
    assert forecast([pack()], 4, {"War": fractions("1")}).points_by_turn[3] == {75: 1}


def test_points_may_be_fractional_free_or_negative():
    reserves = [pack(points=Decimal("12.50")), pack(points=0), pack(points=-5)]
    printed = forecast(reserves, 2, {}).as_json()
    assert [arrival["points"] for arrival in printed["arrivals"]] == [12.5, 0, -5]
    assert printed["points_by_turn"][1] == dict.fromkeys(["-5", "0", "7.5", "12.5"], "1/4")


def test_a_page_gets_the_rolls_triggers_and_rules_that_matter():
    odds = forecast([pack("Lust"), daemon(hosts(1)), pack("War")], 5, {"Rot": HALF})
    assert [a.needs for a in odds.arrivals[:2]] == [(None, 4, 3, 2, 2), (None, 6, 6, 6, 6)]
    assert [trigger.name for trigger in odds.triggers] == ["War", "Lust"]
    assert odds.rules == (SUMMONING, POSSESSION)
    assert not any(arrival.caveat for arrival in odds.arrivals)


def test_a_daemon_without_a_host_says_why_it_never_arrives():
    (arrival,) = forecast([daemon(())], 3, {}).arrivals
    assert arrival.by_turn == (0, 0, 0)
    assert "no model that it can possess" in arrival.caveat


def test_daemons_short_of_hosts_never_all_arrive():
    odds = forecast([daemon(hosts(1)), daemon(hosts(1))], 2, {})
    assert [arrival.by_turn[1] for arrival in odds.arrivals] == list(fractions("1/6 5/36"))
    assert odds.all_by_turn == (0, 0)
    assert "2 units compete for 1 host" in odds.arrivals[1].caveat


def test_a_roll_of_seven_is_out_of_reach_until_a_trigger_can_help():
    reserves = [pack(rule=changed(SUMMONING, rolls=(7,)))]
    assert "can never arrive" in forecast(reserves, 2, {}).arrivals[0].caveat
    assert forecast(reserves, 2, {"War": fractions("0 0 0 0 1/9")}).arrivals[0].caveat == ""


def test_possession_rules_with_their_own_hosts_are_independent():
    other = changed(POSSESSION, name="Other", roll=4)
    odds = forecast([daemon(hosts(1)), daemon(hosts(1, "x"), rule=other)], 2, {})
    assert odds.all_by_turn[1] == Fraction(1, 12)
    assert [host.lost_by_turn[1] for host in odds.hosts] == list(fractions("1/6 1/2"))


def test_unlike_possession_rules_that_share_a_host_are_refused():
    other = changed(POSSESSION, name="Other", roll=4)
    with pytest.raises(InputError, match="Possession and Other share a host"):
        forecast([daemon(hosts(1)), daemon(hosts(1), rule=other)], 2, {})


@pytest.mark.parametrize(
    ("reserves", "turns", "cause"),
    [
        ([], 0, "1 to 30 turns, not 0"),
        ([], 31, "1 to 30 turns, not 31"),
        ([pack()] * 301, 6, "at most 300 reserves, and this list has 301"),
        ([daemon(hosts(2))] * 13, 6, "at most 12 units that possess a host"),
        ([daemon(hosts(201))], 6, "at most 200 hosts"),
        ([daemon(hosts(100))] * 10, 7, "at most 6 turns"),
    ],
)
def test_what_is_too_large_is_refused_with_the_limit(reserves, turns, cause):
    with pytest.raises(InputError, match=cause):
        forecast(reserves, turns, {})


def test_a_tangle_of_uncertain_triggers_is_refused():
    triggers = tuple(Trigger(name=str(n), trait="t") for n in range(40))
    with pytest.raises(InputError, match="Too many uncertain triggers"):
        forecast([replace(pack(), triggers=triggers)], 6, {t.name: HALF for t in triggers})


def test_too_many_totals_refuse_only_the_points():
    odds = forecast([pack(points=1), pack(points=10**12)], 2, {})
    assert odds.all_by_turn[1] == Fraction(1, 4)
    with pytest.raises(InputError, match="too many different totals"):
        odds.as_json()


def test_a_large_army_s_totals_agree_with_its_arrivals():
    gods = ["War", "Rot", "Lust", "Fate"]
    reserves = [pack(gods[n % 4], 45 + 9 * n) for n in range(30)] + [daemon(hosts(10))] * 2
    odds = forecast(reserves, 6, dict.fromkeys(gods, HALF))
    last = odds.points_by_turn[-1]
    assert last[max(last)] == odds.all_by_turn[-1]
    mean = sum(points * chance for points, chance in last.items())
    assert mean == sum(arrival.points * arrival.by_turn[-1] for arrival in odds.arrivals)
