"""Odds under the player's settings, on the built-in games."""

from dataclasses import replace
from fractions import Fraction
from math import gcd

import pytest

from rules.errors import InputError
from rules.odds import Past, arrival_odds, find_reserves, possession, totals
from rules.odds.chances import in_games
from rules.odds.forecast import forecast
from rules.odds.strength import strength
from rules.odds.what_if import cheapest_extra_host
from tests.rules.odds.builders import GODS, daemon, fractions, hosts, pack
from tests.starter.lists import pick

HELD = {"rolls": [5, 3], "first_turn": 2}
LORD = pick("Chaos Lord", ref="lord")
THIRSTER = pick("Bloodthirster", ref="big")
PACK = pick("Bloodletters", ref="pack")
SQUAD = pick("Chaos Space Marines", ref="squad")
LED_SQUAD = pick("Chaos Space Marines", pick("Aspiring Champion", ref="champion"), ref="led")


def ally(name, ref, **more):
    return pick(name, ref=ref, faction="Cursed Founding", trait="Apparitions", **more)


def refs(report):
    return [reserve.refs for reserve in find_reserves(report)]


def test_a_daemon_is_deployed_and_a_squad_is_held(chaos_list):
    plan = {"postings": {"pack": {}, "big": {}, "squad": HELD, "long-gone": HELD}}
    (arrival,) = arrival_odds(chaos_list(LORD, THIRSTER, PACK, SQUAD, plan=plan), 4).arrivals
    assert (arrival.refs, arrival.needs) == (("squad",), (None, 5, 3, 3))
    assert arrival.by_turn == fractions("0 1/3 7/9 25/27")


def test_a_unit_leaves_its_detachment_s_roll(chaos_list):
    detachment = chaos_list(LORD).detachments[0].ref
    report = chaos_list(LORD, PACK, SQUAD, plan={"postings": {detachment: HELD, "lord": {}}})
    odds = arrival_odds(report)
    assert refs(report) == [(detachment,)]
    assert strength(odds, report.points).deployed == report.units[0].points


def test_passengers_follow_their_transport_unless_posted(epic_list):
    army = [pick("Tactical"), ally("Thunderhawk", "hawk")]
    army += [ally("Assault", ref, carried_by="hawk") for ref in "ab"]
    assert refs(epic_list(*army, plan={"postings": {"hawk": {}}})) == []
    assert refs(epic_list(*army, plan={"postings": {"a": HELD}})) == [("hawk", "b"), ("a",)]


def test_a_character_arrives_with_the_unit_that_it_joined(vermin_list):
    army = [
        pick("Vermin Senator", ref="boss", joins="rats"),
        pick("Vermin Legionaries", ref="rats"),
    ]
    assert refs(vermin_list(*army, plan={"postings": {"rats": HELD}})) == [("boss", "rats")]


def test_hosts_roll_in_the_player_s_order_and_not_from_reserve(chaos_list):
    def line(**plan):
        odds = arrival_odds(chaos_list(LORD, THIRSTER, LED_SQUAD, plan=plan))
        return [(host.id, host.lost_by_turn[1]) for host in odds.hosts]

    first, second = fractions("1/6 5/36")
    assert line() == [("champion", first), ("lord", second)]
    assert line(host_order=["gone", "lord"]) == [("lord", first), ("champion", second)]
    assert line(postings={"led": HELD}) == [("lord", first)]


def test_each_model_of_a_stack_is_a_host_with_its_own_id(chaos_list):
    report = chaos_list(THIRSTER, pick("Chaos Sorcerer", ref="s", count=2))
    odds = arrival_odds(report, 3, past=Past(turn=3, lost_hosts={"s"}))
    assert [(h.id, h.lost_by_turn[2]) for h in odds.hosts] == [("s", 1), ("s#2", Fraction(1, 6))]


def test_a_reserve_tells_the_face_that_it_needs(chaos_list):
    (reserve,) = find_reserves(chaos_list(PACK))
    assert [reserve.needed(turn, {"Khorne", "Nurgle"}) for turn in (1, 2, 9)] == [None, 3, 1]


def test_the_cheapest_extra_host_is_a_champion_for_a_squad_without_one(chaos_list):
    report = chaos_list(LORD, THIRSTER, SQUAD, LED_SQUAD)
    extra = cheapest_extra_host(report)
    assert (extra.host.name, extra.cost, extra.in_new_unit) == ("Aspiring Champion", 15, False)
    assert extra.report.legal
    assert arrival_odds(extra.report).all_by_turn[1] == Fraction(91, 216)


def test_with_full_squads_and_slots_the_extra_host_brings_a_squad(chaos_list):
    extra = cheapest_extra_host(chaos_list(LORD, THIRSTER, LED_SQUAD, PACK))
    assert (extra.host.unit, extra.in_new_unit) == ("Cultists", True)
    assert extra.report.legal


def large_army(packs):
    line = tuple(replace(host, points=20 + 7 * n) for n, host in enumerate(hosts(10)))
    reserves = [pack(list(GODS)[n % 4], 45 + 7 * n % 113) for n in range(packs)]
    return forecast([*reserves, *[daemon(line)] * 2], 6, dict.fromkeys(GODS, fractions("1/2")))


def test_percentiles_are_exact_for_thirty_packs_and_coarser_for_very_many():
    assert strength(large_army(30), 9000).rounded_to == 0
    odds = large_army(120)
    found = strength(odds, 20_000)
    third = found.by_turn[2]
    assert found.rounded_to > 1
    assert third.mean == found.deployed + odds.mean_arrived(3) - odds.mean_lost(3)
    assert third.low < third.mean < third.high


def test_too_many_totals_are_refused_before_any_is_worked_out(monkeypatch):
    monkeypatch.delattr(totals.Sum, "chances")
    with pytest.raises(InputError, match="too many different totals"):
        large_army(290).as_json()


def test_roundings_that_are_too_much_work_share_one_look_at_the_last_turn(monkeypatch):
    odds, reduced = large_army(0), []

    def counted(*numbers):
        # Two daemons make four sets of arrivals. The other calls are on the ten hosts' prices.
        reduced.extend([numbers] if len(numbers) <= 4 else [])
        return gcd(*numbers)

    monkeypatch.setattr(possession, "gcd", counted)
    monkeypatch.setattr(totals.Sum, "work", lambda _: 10**9)
    with pytest.raises(InputError, match="too many totals"):
        strength(odds, 9000)
    assert len(reduced) == 1


def test_a_question_names_what_is_wrong_with_it(chaos_list):
    odds = arrival_odds(chaos_list(PACK))
    with pytest.raises(InputError, match="“nobody”"):
        odds.chance_of({"nobody"}, 3)
    with pytest.raises(InputError, match="not turn 7"):
        odds.chance_of({"pack"}, 7)


def test_only_what_is_certain_happens_in_every_game_or_none():
    assert list(map(in_games, fractions("0 1/100 1/10 5/12 99/100 1"))) == [
        "no game",
        "fewer than 1 game of 10",
        "1 game of 10",
        "4 games of 10",
        "more than 9 games of 10",
        "every game",
    ]
