"""The odds of list files on the built-in games."""

import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from armybuilder.games.starters import read_starter
from rules.catalogue.army_rules import ReserveRule, TagRule, Trigger
from rules.catalogue.data import Trait
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from rules.odds import arrival_odds
from tests.rules.odds.builders import fractions


def named(thing):
    return {"name": thing} if isinstance(thing, str) else thing


def unit(name, *options, **more):
    return {"name": name, "options": list(map(named, options)), **more}


def ally(name, **more):
    return {"name": name, "faction": "Cursed Founding", "trait": "Apparitions", **more}


def report_on(game, faction, detachments, **changes):
    file = {"format": 1, "game": game.info.slug, "faction": faction, "detachments": detachments}
    loaded = read_list(json.dumps(file).encode(), lambda name, release: game)
    return evaluate(replace(loaded.army, **changes), game)


@pytest.fixture
def chaos(starter_games):
    def report(*units, **changes):
        chart = {"name": "Standard Chart", "units": list(map(named, units))}
        return report_on(starter_games["chaos"], "Chaos Space Marines", [chart], **changes)

    return report


@pytest.fixture
def epic(starter_games):
    def report(*detachments, faction="Space Marines"):
        return report_on(starter_games["epic"], faction, list(map(named, detachments)))

    return report


SQUAD = unit("Chaos Space Marines", "Aspiring Champion")


def test_the_json_of_a_lord_and_a_pack(chaos):
    assert arrival_odds(chaos("Chaos Lord", "Bloodletters"), 2).as_json() == {
        "arrivals": [
            {"refs": ["u2"], "names": ["Bloodletters"], "points": 75, "by_turn": ["0", "1/2"]}
        ],
        "all_by_turn": ["0", "1/2"],
        "points_by_turn": [{"0": "1"}, {"0": "1/2", "75": "1/2"}],
        "hosts": [],
    }


@pytest.mark.parametrize(
    ("triggers", "expected"),
    [
        (None, "0 1/2 5/6 35/36"),
        ({"Nurgle": 1}, "0 1/2 5/6 35/36"),
        ({"Khorne": 1}, "0 2/3 17/18 1"),
        ({"Khorne": Fraction(1, 2)}, "0 7/12 43/48 571/576"),
        ({" khorne": "50%"}, "0 7/12 43/48 571/576"),
        ({"Khorne": ["no", "yes", "no"]}, "0 2/3 8/9 53/54"),
    ],
)
def test_a_pack_is_summoned_sooner_by_its_own_god(chaos, triggers, expected):
    (arrival,) = arrival_odds(chaos("Bloodletters"), 4, triggers).arrivals
    assert arrival.by_turn == fractions(expected)


def test_two_packs_of_one_god_share_its_trigger(chaos):
    odds = arrival_odds(chaos("Bloodletters", "Flesh Hounds"), 4, {"Khorne": "1/2"})
    assert odds.all_by_turn == fractions("0 25/72 4169/5184 366833/373248")
    assert [trigger.name for trigger in odds.triggers] == ["Khorne"]


def test_given_triggers_take_the_place_of_saved_ones_name_by_name(chaos):
    saved = {"Khorne": ("1",), "Nurgle": ("1",), "Forgotten": ("1",)}
    report = chaos("Bloodletters", "Nurglings", triggers=saved)
    for given, expected in [(None, "2/3 2/3"), ({"NURGLE": 0}, "2/3 1/2")]:
        arrivals = arrival_odds(report, 2, given).arrivals
        assert tuple(arrival.by_turn[1] for arrival in arrivals) == fractions(expected)


def test_a_bad_trigger_is_named(chaos, epic):
    with pytest.raises(InputError, match=r"no trigger called “Korne”\. Did you mean Khorne"):
        arrival_odds(chaos(), triggers={"Korne": 1})
    with pytest.raises(InputError, match="It has no triggers"):
        arrival_odds(epic(), triggers={"Khorne": 1})
    with pytest.raises(InputError, match="Trigger Khorne: “3/2” is not a chance"):
        arrival_odds(chaos(), triggers={"Khorne": Fraction(3, 2)})


def test_a_prince_is_neither_a_reserve_nor_a_host(chaos):
    odds = arrival_odds(chaos("Daemon Prince", "Bloodthirster", "No Such Unit"))
    assert [arrival.names for arrival in odds.arrivals] == [("Bloodthirster",)]
    assert odds.hosts == ()
    assert odds.all_by_turn == (0,) * 6


def test_a_greater_daemon_takes_the_cheapest_of_three_characters_first(chaos):
    report = chaos("Chaos Lord", SQUAD, "Chaos Sorcerer", "Bloodthirster")
    odds = arrival_odds(report, 3, {"Khorne": 1})
    assert odds.arrivals[0].by_turn == fractions("0 91/216 31031/46656")
    assert [(host.name, host.unit, host.points, host.lost_by_turn[1]) for host in odds.hosts] == [
        ("Aspiring Champion", "Chaos Space Marines", 30, Fraction(1, 6)),
        ("Chaos Sorcerer", "", 30, Fraction(5, 36)),
        ("Chaos Lord", "", 60, Fraction(25, 216)),
    ]


def test_two_greater_daemons_compete_for_two_characters(chaos):
    odds = arrival_odds(chaos("Lord of Change", "Chaos Lord", "Bloodthirster", SQUAD), 2)
    assert odds.all_by_turn[1] == Fraction(11, 216)
    assert odds.arrivals[0].by_turn[1] == Fraction(11, 36)


def test_a_host_is_worth_its_wargear_but_not_its_squad(chaos):
    squad = unit("Chaos Space Marines", unit("Aspiring Champion", "Power Fist"), "Meltagun")
    report = chaos(squad, "Bloodthirster")
    (host,) = arrival_odds(report).hosts
    assert host.points == report.points - 140 - 4 * 15 - 10 > 30


def test_a_host_is_worth_nothing_more_for_its_retinue():
    data = read_starter("chaos")
    (faction,) = data.factions
    units = {entry.name: entry for entry in faction.units}
    squad, lord = units.pop("Chaos Space Marines"), units["Chaos Lord"]
    units[lord.name] = replace(lord, entries=(*lord.entries, squad))
    factions = (replace(faction, units=tuple(units.values())),)
    chart = {"name": "Standard Chart", "units": [unit("Chaos Lord", SQUAD), unit("Bloodthirster")]}
    report = report_on(Game.from_data(replace(data, factions=factions)), faction.name, [chart])
    assert report.units[0].points > 90
    assert [host.points for host in arrival_odds(report).hosts] == [30, 60]


def test_one_pick_of_two_champions_is_two_hosts(chaos):
    squad = unit("Chaos Space Marines", {"name": "Aspiring Champion", "count": 2})
    odds = arrival_odds(chaos(squad, "Bloodthirster"), 2)
    assert [host.points for host in odds.hosts] == [30, 30]
    assert odds.all_by_turn[1] == Fraction(11, 36)


def test_a_horde_of_hosts_is_refused(chaos):
    squad = unit("Chaos Space Marines", {"name": "Aspiring Champion", "count": 9000})
    with pytest.raises(InputError, match="at most 200 hosts, and this list has 9,000"):
        arrival_odds(chaos(squad, "Bloodthirster"))


def test_an_ally_rolls_from_turn_one_and_brings_its_upgrades(epic):
    odds = arrival_odds(epic("Tactical", ally("Assault", units=[{"name": "Commander"}])), 4)
    (arrival,) = odds.arrivals
    assert (arrival.refs, arrival.points, arrival.needs) == (("d2",), 225, (5, 4, 3, 2))
    assert arrival.by_turn == fractions("1/3 2/3 8/9 53/54")


def test_a_flyer_and_its_cargo_are_one_arrival_placed_by_its_first_member(epic):
    report = epic(ally("Assault", carried_by="d3"), ally("Scout"), ally("Thunderhawk"))
    odds = arrival_odds(report, 1)
    assert [(a.refs, a.title, a.cargo, a.points) for a in odds.arrivals] == [
        (("d1", "d3"), "Thunderhawk", ("Assault",), 375),
        (("d2",), "Scout", (), 150),
    ]
    assert odds.all_by_turn == (Fraction(1, 9),)


def test_an_overfull_flyer_still_rolls_once(epic):
    report = epic(ally("Thunderhawk"), *[ally("Tactical", carried_by="d1")] * 2)
    assert [arrival.refs for arrival in arrival_odds(report).arrivals] == [("d1", "d2", "d3")]


def test_a_passenger_that_may_not_ride_is_on_its_own(epic):
    report = epic(
        ally("Thunderhawk"),
        ally("Landing Craft", carried_by="d1"),
        {"name": "Scout", "carried_by": "d1"},
        "Thunderhawk",
        ally("Assault", carried_by="d4"),
    )
    assert [a.refs for a in arrival_odds(report).arrivals] == [("d1",), ("d2",), ("d5",)]


def test_the_allies_own_army_has_no_reserves(epic):
    assert arrival_odds(epic("Tactical", faction="Cursed Founding")).arrivals == ()


def test_any_game_can_be_given_reserves_by_data_alone():
    data = read_starter("vermin")
    signal = (Trigger(name="Bell", trait="deep", bonus=2), Trigger(name="Bell", trait="far"))
    added = (
        TagRule(id="a", name="Deep", traits=("deep",), units=("Giant Rats",)),
        TagRule(id="b", name="Far", traits=("far",), units=("Rat Swarm",)),
        ReserveRule(id="c", name="Tunnels", trait="deep", rolls=(6,), triggers=signal[:1]),
        ReserveRule(id="d", name="March", trait="far", rolls=(4,), triggers=signal[1:]),
    )
    traits = (*data.rules.traits, Trait(id="deep"), Trait(id="far"))
    rules = replace(data.rules, rules=data.rules.rules + added, traits=traits)
    army = {"name": "Army", "units": [unit("Giant Rats"), unit("Rat Swarm")]}
    report = report_on(Game.from_data(replace(data, rules=rules)), "Vermin Swarm", [army])
    odds = arrival_odds(report, 1, {"Bell": "1/2"})
    assert odds.all_by_turn == ((Fraction(1 * 3, 36) + Fraction(3 * 4, 36)) / 2,)
    assert [trigger.name for trigger in odds.triggers] == ["Bell"]
