from decimal import Decimal

from rules.choices import catalogue
from rules.choices.gauges import Gauge, army_gauges, load_gauges, slot_gauges
from rules.choices.options import Options
from rules.choices.pairings import pairings, with_refusals
from tests.rules.xml_games import (
    band,
    between,
    cost,
    entry,
    force,
    game,
    group,
    has,
    limit,
    modifier,
    per,
    unit,
)
from tests.starter.lists import pick

ALLY = {"faction": "Cursed Founding", "trait": "Apparitions"}


def items(found):
    return {item.name: item for section in found.sections for item in section.items}


def units(report, **more):
    return items(catalogue.units(report, report.detachments[0], **more))


def options(report, show_hidden=False):
    """The first unit's options by name, whatever groups they are in."""
    found = Options(report, show_hidden).of(report.units[0])
    for option in found:
        found += option.members
    return {option.name: option for option in found}


def test_a_unit_shows_its_price_with_defaults(chaos_list):
    found = units(chaos_list("Horrors", limit=160))
    assert found["Predator"].points == 100
    assert (found["Horrors"].points, found["Horrors"].taken) == (75, 1)


def test_search_finds_names_and_traits(chaos_list):
    assert list(units(chaos_list(), search="raider LAND")) == ["Land Raider"]
    assert "Bloodletters" in units(chaos_list(), search="khorne")


def test_a_barred_unit_stays_and_says_why(chaos_list):
    found = units(chaos_list("Chaos Lord", "Bloodthirster", "Raptors"))
    assert found["Daemon Prince"].barred.endswith("Daemon Prince, and has Chaos Lord.")
    assert found["Chaos Sorcerer"].barred == "Standard Chart may have at most 2 HQ choices."
    assert found["Raptors"].barred == "The list may have at most 1 × Raptors."
    assert not found["Bikers"].barred


def test_a_share_bars_what_does_not_fit(vermin_list):
    found = units(vermin_list("Swarm Priest", limit=750))
    assert not found["Vermin Senator"].barred
    assert found["Bloodfur Legate"].barred == (
        "Characters: at most 300 points (40% of the 750 limit), with 100 left."
    )


def test_a_share_of_the_total_grows_with_the_pick_itself():
    half = limit("max", 50, "roster", "limit::pts", percentValue=True)
    heroes = [unit(f"Hero {pts}", has("Heroes", primary=True), pts=pts) for pts in (100, 101)]
    found = units(
        band(game(force("Band", has("Heroes", half)), unit("Mob", pts=100), *heroes), "Mob")
    )
    assert not found["Hero 100"].barred
    assert found["Hero 101"].barred


def test_hidden_units_are_counted_and_shown_on_request():
    report = band(game(unit("Ghost", hidden=True)))
    assert (units(report), catalogue.units(report, report.detachments[0]).hidden) == ({}, 1)
    assert units(report, show_hidden=True)["Ghost"].hidden == "Not available."


def test_allies_are_barred_by_each_of_their_rules(epic_list):
    def offered(report, faction):
        keys = [report.game.faction(faction).key]
        return items(catalogue.detachments(report, report.tree.root, keys))

    found = offered(epic_list(limit=600), "Cursed Founding")
    assert not found["Thunderhawk"].barred
    assert found["Tactical"].barred.startswith("Allies would cost more than the 200 allowed")
    assert found["Abominations"].barred == "Abominations cannot be taken as allies."
    legion = epic_list(faction="Steel Legion")
    assert offered(legion, "Cursed Founding")["Scout"].barred.startswith("Only a Space Marine")
    assert offered(legion, "Space Marines")["Scout"].barred.endswith("cannot be allies.")


def test_a_hidden_option_says_what_it_waits_for(chaos_list):
    assert "Axe of Khorne" not in options(chaos_list("Chaos Lord"))
    assert options(chaos_list("Chaos Lord"), True)["Axe of Khorne"].hidden == (
        "Not available while Chaos Lord has no Mark of Khorne."
    )
    assert not options(chaos_list(pick("Chaos Lord", "Mark of Khorne")))["Axe of Khorne"].hidden


def test_a_full_group_bars_more_unless_the_choice_is_a_swap(chaos_list):
    havocs = options(chaos_list(pick("Havocs", pick("Lascannon", count=3), size=10)))
    assert havocs["Autocannon"].barred == "Havocs may have at most 3 choices from Heavy Weapons."
    assert not havocs["Aspiring Champion"].barred
    swap = options(chaos_list("Chaos Lord"))["Mighty Champion"]
    assert (swap.exclusive, swap.barred) == (True, "")


def test_a_swap_costs_exactly_the_difference():
    arms = group("Arms", entry("Axe", pts=2.5), entry("Maul", pts=4), *between(1, 1), default="Axe")
    assert options(band(game(unit("Boss", arms)), "Boss", limit=3.5))["Maul"].adds == Decimal("1.5")


def test_an_option_that_would_stop_its_unit_deploying_is_barred(vermin_list):
    found = options(vermin_list(pick("House Prefect", "Solitary"), limit=4000))
    assert "would be both Solitary and Attached" in found["Captain and Attached"].barred


def test_slot_gauges_show_counts_or_shares(chaos_list, vermin_list):
    assert slot_gauges(chaos_list("Chaos Lord").detachments[0])[0] == Gauge("HQ", 1, 1, 2)
    assert slot_gauges(vermin_list("Swarm Priest", limit=1001).detachments[0])[:2] == [
        Gauge("Characters", 200, 0, 400, "pts"),
        Gauge("Core", 0, 251, None, "pts"),
    ]


def test_gauges_of_allies_and_loads(epic_list):
    report = epic_list(
        pick("Thunderhawk", **ALLY), pick("Bike", carried_by="d1", **ALLY), limit=1000
    )
    assert list(army_gauges(report)) == [Gauge("Allies", 350, most=333, unit="pts")]
    assert list(load_gauges(report, report.detachments[0])) == [Gauge("Infantry", 5, most=8)]


def test_transports_on_offer_say_which_are_full(epic_list):
    report = epic_list("Thunderhawk", "Thunderhawk", pick("Tactical", carried_by="d1"), "Scout")
    [ride] = pairings(report, report.detachments[3])
    assert [(partner.title, bool(partner.barred)) for partner in ride.partners] == [
        ("Thunderhawk 1", True),
        ("Thunderhawk 2", False),
    ]


def test_units_to_join_come_before_those_that_cannot_be(vermin_list):
    report = vermin_list("Swarm Priest", "Giant Rats", "Vermin Slaves")
    [join] = pairings(report, report.units[0])
    assert [partner.title for partner in join.partners] == ["Vermin Slaves", "Giant Rats"]
    assert "is Solitary" in join.partners[1].barred
    assert pairings(report, report.units[2]) == []


def test_a_cap_that_grows_with_the_limit_asks_for_one():
    one_per_1000 = modifier("increment", "max", 1, per("any", "roster", 1000, field="limit::pts"))
    scaled = (limit("max", 0, "force"), one_per_1000)
    rules = game(unit("Gun", *scaled), unit("Relic", *scaled, limit("max", 0, "roster", id="none")))
    found = units(band(rules))
    assert found["Gun"].barred == "This depends on the points limit. Set one to check it."
    assert found["Relic"].barred == "The list may have no Relic."
    assert (
        units(band(rules, limit=500))["Gun"].barred
        == "Band may have no Gun at a limit of 500 points."
    )
    assert not units(band(rules, limit=1000))["Gun"].barred


def test_the_gauge_of_another_cost_has_the_cap_that_its_detachment_sets():
    rules = game(force("Band", limit("max", 3, "roster", "CP")), unit("Boss", cost(2, "CP")))
    assert list(army_gauges(band(rules, "Boss"))) == [Gauge("CP", 2, most=3)]


def test_a_pairing_that_no_game_allows_is_marked_and_comes_last(chaos_list):
    report = chaos_list("Havocs", "Daemonettes", "Land Raider")
    ride = with_refusals(pairings(report, report.units[0])[1], report.units[0])
    assert [(p.title, p.barred) for p in ride.partners] == [
        ("Land Raider", ""),
        ("Daemonettes", "is not a transport"),
    ]
