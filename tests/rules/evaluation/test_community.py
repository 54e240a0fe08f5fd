"""What today's games need of the engine and of their packs, on their real data."""

import pytest

from rules.editing.battle_size import sized_for
from rules.editing.picking import new_army
from rules.evaluation.evaluator import evaluate
from rules.tree.profiles import readings
from rules.tree.verdict import Verdict
from tests.starter.lists import check, codes, pick

CARDS = ["Siege of Ashes", "Blazing Onslaught", "Smokescreen"]


def stormcast(community, *heroes, cards=()):
    regiments = [pick("Regiment", units=[hero]) for hero in heroes]
    settings = [pick("Battle Tactic Cards", *cards)]
    army = pick("✦ General's Handbook 2026-27", units=settings, detachments=regiments)
    return check(community("aos-4e"), "Stormcast Eternals", army)


@pytest.mark.parametrize(
    ("number", "expected"), [(0, []), (1, ["too-few"]), (2, []), (3, ["too-many"])]
)
def test_battle_tactic_cards(community, number, expected):
    report = stormcast(community, pick("Knight-Arcanum", "General"), cards=CARDS[:number])
    assert codes(report) == expected


def test_one_heroic_trait_in_each_of_two_regiments_is_too_many(community):
    general = pick("Lord-Aquilor", "General", "Envoy of the Heavens")
    assert stormcast(community, general, "Knight-Arcanum").legal
    second = pick("Knight-Arcanum", "Envoy of the Heavens")
    assert set(codes(stormcast(community, general, second))) == {"too-many"}


def test_a_hero_is_guarded(community):
    hero = stormcast(community, "Knight-Arcanum").units[-1]
    assert "Guarded Hero" in [line.name for line in readings(hero) if not line.hidden]


def test_troll_horde_reaches_its_giant(community):
    game = community("old-world")
    head = next(head for head in game.factions if "Troll Horde" in head.name)
    assert "Bonegrinder Giant" in [offer.name for offer in game.book(head.key).units.leaves]


@pytest.mark.parametrize(
    ("characters", "expected"),
    [
        ([], ["leader-missing"]),
        (["Captain of the Empire"], ["leader-missing"]),
        ([pick("Captain of the Empire", "General")], []),
        ([pick("Captain of the Empire", "General")] * 2, ["leader-conflict"]),
    ],
)
def test_an_old_world_army_has_one_general(community, characters, expected):
    army = pick("1. Open War", units=[pick("State Troops", size=45), *characters])
    assert codes(check(community("old-world"), "The Empire of Man", army, limit=1000)) == expected


def test_a_third_doomsday_ark_costs_more(community):
    army = pick("Army Roster", units=["Doomsday Ark"] * 3)
    report = check(community("40k-11e-leaders"), "Xenos - Necrons", army)
    assert [unit.points for unit in report.units if unit.points] == [200, 200, 220]


def eleventh(community, faction, *units, limit=2000):
    game = community("40k-11e-leaders")
    army = check(game, faction, pick("Army Roster", units=units)).army
    return evaluate(sized_for(army, game, limit), game)


def test_a_warlord_in_a_missing_library_needs_review(community):
    report = eleventh(community, "Imperium - Adeptus Astartes - Blood Angels", "Commander Dante")
    assert report.verdict is Verdict.NEEDS_REVIEW
    assert ["“Imperium - Space Marines”" in p.message for p in report.problems] == [True, True]


def test_a_missing_library_is_not_blamed_for_choices_yet_to_be_made(community):
    assert set(codes(eleventh(community, "Chaos - Chaos Daemons"))) == {"too-few"}


@pytest.mark.parametrize(
    ("limit", "code"), [(None, "unchecked-rule"), (1000, "too-many"), (2000, None)]
)
def test_detachment_points_follow_the_limit(community, limit, code):
    dynasty = pick("Detachment", "Awakened Dynasty")
    report = eleventh(community, "Xenos - Necrons", dynasty, limit=limit)
    found = [p.code for p in report.problems if "Detachment Points" in p.message]
    assert found == ([code] if code else [])


def test_a_missing_general_names_who_can_be_one(community):
    army = pick("1. Open War", units=[pick("State Troops", size=45), "General of the Empire"])
    [empire] = check(community("old-world"), "The Empire of Man", army, limit=1000).problems
    assert empire.message.endswith("Choose the option General for General of the Empire.")
    [eternals] = stormcast(community, "Lord-Celestant").problems
    assert eternals.message.endswith("Choose the option General for Lord-Celestant.")


def test_an_empty_list_asks_once_for_a_regiment(community):
    game = community("aos-4e")
    head = next(head for head in game.factions if head.name == "Stormcast Eternals")
    assert codes(evaluate(new_army(game, head.key, limit=2000), game)) == ["too-few"]
