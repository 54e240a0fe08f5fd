import random
from dataclasses import replace
from fractions import Fraction

import pytest
from icepool import Die, Vector, d3, d6
from icepool import map as jointly

from rules.army.battle_plan import Defence, ShootingPlan
from rules.catalogue.army_rules import ShootingRule
from rules.catalogue.game import Game
from rules.catalogue.packs import usual_fields
from rules.errors import InputError
from rules.formats.game_file import read_game
from rules.odds.combat.fighters import Blow
from rules.odds.combat.values import Dice
from rules.odds.shooting import OwnSide, shoot
from rules.odds.spreads import mean
from rules.odds.volleys import find_scene, own_side
from rules.odds.weapons import Weapon, find_weapons
from tests.starter.lists import check, pick

ONE = Dice(1)
RULE = ShootingRule(id="s", name="S", **usual_fields("shooting"))
GUN = Weapon(name="Gun", rule=RULE, aim=4, reach=24, blow=Blow(4, 0, ONE))
ALONE = OwnSide({"crew": Defence()}, "crew", "crew")
BOTH = {"crew": Defence(), "friend": Defence()}


def planned_volley(report):
    plan = report.army.battle_plan.shooting
    scene = find_scene(report, plan)
    return shoot(scene.weapon, plan, own_side(scene, plan))


@pytest.fixture
def artillery(vermin_list):
    def report(*options, **settings):
        units = pick("Vermin Artillery", *options, ref="gun"), pick("Vermin Slaves", ref="slaves")
        return vermin_list(*units, pick("Vermin Artillery", ref="b"), plan={"shooting": settings})

    return report


def test_four_shots_into_a_combat():
    weapon = replace(GUN, shots=4, into_combat=True)
    volley = shoot(weapon, ShootingPlan(), OwnSide(BOTH, "crew", "crew", ("friend",)))
    assert (mean(volley.enemy.hits), mean(volley.own["friend"].hits)) == (1, 1)
    assert volley.spared == Fraction(81, 256)


def test_one_shot_boosted_only_on_a_3_or_4():
    weapon, side = replace(GUN, aim=5, boost=True), OwnSide(BOTH, "crew", "friend")
    volley = shoot(weapon, ShootingPlan(), side, lambda c: c.boosted_hits > c.hits)
    assert volley.enemy.hits[1] == Fraction(5, 9)
    assert volley.own["friend"].hits[1] == volley.own["crew"].hits[3] == Fraction(1, 9)
    assert volley.astray == volley.backfire == Fraction(1, 9)
    assert shoot(weapon, ShootingPlan(), side, lambda _: False).enemy.hits[1] == Fraction(1, 3)


def test_weapons_come_from_the_lists_stat_lines(artillery):
    (_, rifle), (_, ordnance) = find_weapons(artillery("Rakachit Mauss Rifle"))
    assert (ordnance.aim, ordnance.reach, ordnance.area, ordnance.direct) == (5, 48, 9, None)
    assert (rifle.area, rifle.blow) == (3, Blow(5, 2, ONE))
    assert rifle.direct == Blow(10, 4, Dice(1, 1, 3))


@pytest.mark.parametrize(
    ("settings", "needed"),
    [
        ({"distance": 24}, 5),
        ({"distance": 25}, 6),
        ({"cover": "hard"}, 5),
        ({"hard_target": 1}, 6),
        ({"hard_target": 1, "distance": 48}, 6),
        ({"hard_target": 2, "distance": 48}, 7),
        ({"height": 4}, 5),
        ({"height": 5}, 4),
    ],
)
def test_artillerys_roll_to_hit(artillery, settings, needed):
    assert planned_volley(artillery(**settings)).needed == needed


@pytest.mark.parametrize(
    ("settings", "reason"), [({"moved": True}, "moved"), ({"distance": 49}, "out of range")]
)
def test_a_weapon_that_cannot_shoot_hurts_no_one(artillery, settings, reason):
    volley = planned_volley(artillery(**settings))
    assert reason in volley.barred
    assert (volley.enemy.wounds, volley.spared) == ({0: 1}, 1)


def test_only_the_callous_shoot_into_combat():
    assert "combat" in shoot(GUN, ShootingPlan(), OwnSide(BOTH, "crew", "crew", ("friend",))).barred


def test_the_boost_reaches_a_7_and_never_saves_a_1():
    def hit(aim, **traits):
        volley = shoot(replace(GUN, aim=aim, **traits), ShootingPlan(), ALONE, lambda _: True)
        return mean(volley.enemy.hits)

    assert (hit(7), hit(1)) == (0, Fraction(5, 6))
    assert hit(7, boost=True) == Fraction(2, 6) * Fraction(2, 3)
    assert hit(2, boost=True) == Fraction(5, 6) * Fraction(2, 3)


def test_advice_turns_on_how_much_the_player_minds(artillery):
    # Turning a miss into a hit deals 4 wounds, and costs the crew 2.
    def used(caution):
        choices = planned_volley(artillery(caution=caution)).choices
        return [pair for pair, choice in choices.items() if choice.use]

    assert (used(0), used(199), used(200)) == ([(0, 1)], [(0, 1)], [])


def test_a_friends_own_stats_come_before_those_entered(artillery):
    tough = {"resilience": 10}
    friends = {"slaves": tough, "b": tough, "left-the-list": {}}
    volley = planned_volley(artillery(friends=friends, hits=1, caution=1000))
    assert set(volley.own) == {"slaves", "b", "gun"}
    assert mean(volley.own["slaves"].wounds) == Fraction(1, 3 * 4 * 6)
    assert mean(volley.own["b"].wounds) == Fraction(1, 3 * 4 * 2)


def test_too_large_a_volley_is_refused():
    with pytest.raises(InputError, match="at most 60 shots"):
        shoot(replace(GUN, shots=61), ShootingPlan(), ALONE)


def _wounds(strength, piercing, dealt, defence):
    def rolled(wound, armour, special):
        wounded = wound == 6 or (wound > 1 and wound + strength - defence.resilience >= 4)
        saved = armour > 1 and armour + defence.armour - piercing >= 7
        return dealt if wounded and not saved and special < (defence.special_save or 7) else 0

    return jointly(rolled, d6, d6, d6)


@pytest.mark.parametrize("seed", range(16))
def test_random_volleys_agree_with_every_die_rolled_in_icepool(seed):
    rng = random.Random(seed)
    defences = [
        Defence(
            resilience=rng.randint(1, 8),
            armour=rng.randint(0, 8),
            special_save=rng.choice([None, 4, 6]),
        )
        for _ in range(4)
    ]
    engaged, scapegoat = rng.choice([(), (1,), (1, 2)]), rng.randint(1, 3)
    shots, area, strength, aim = (rng.randint(*r) for r in ((1, 2), (1, 2), (2, 6), (2, 5)))
    weapon = replace(
        GUN,
        aim=aim,
        shots=shots,
        area=area,
        blow=Blow(strength, 1, ONE),
        direct=Blow(10, 4, Dice(1, 1, 3)),
        into_combat=True,
        boost=True,
    )
    plan = ShootingPlan(
        target=defences[0],
        distance=rng.randint(8, 16),
        cover=rng.choice(["none", "soft", "hard"]),
        moved=rng.random() < 0.3,
        caution=rng.choice([0, 30, 100]),
    )
    side = OwnSide(
        {str(n): defences[n] for n in (1, 2, 3)}, "3", str(scapegoat), tuple(map(str, engaged))
    )
    needed = aim + (plan.distance > 12) + plan.moved + ["none", "soft", "hard"].index(plan.cover)
    nothing = Die([Vector([0] * 4)])

    def on(unit, *blow):
        return _wounds(*blow, defences[unit]).map(
            lambda n: Vector(n * (u == unit) for u in range(4))
        )

    def shot(victim):
        blows = [(10, 4, d3 + 1), (strength, 1, 1)][:area]
        return sum((victim.map(lambda unit, b=b: on(unit, *b)) for b in blows), nothing)

    aimed = shot(d6.map(lambda face: Die(engaged) if engaged and face >= 4 else 0))
    astray, backfire = shot(Die([scapegoat])), 3 @ on(3, 4, 10, 1)

    def worth(die):
        own = sum(die.marginals[unit].mean() for unit in (1, 2, 3))
        return die.marginals[0].mean() - own * Fraction(plan.caution, 100)

    def best(hits, boosted):
        plain, more, lost = (
            sum([each] * n, nothing)
            for each, n in ((aimed, hits), (aimed, boosted), (astray, boosted))
        )
        return max(plain, Die([lost, more + backfire, more]), key=worth)

    rolls = d6.map(lambda face: Vector(int(face > 1 and face + b >= needed) for b in (0, 2)))
    game = (shots @ rolls).map(best, star=True)
    volley = shoot(weapon, plan, side)
    for unit, harm in enumerate([volley.enemy, *volley.own.values()]):
        die = game.marginals[unit]
        assert harm.wounds == {n: die.probability(n) for n in die.outcomes()}


OTHER_GAME = """
format: 1
slug: siege
name: Siege
system:
  profile_types: [{name: Gun, stats: [Skill, Reach, Shots, Power]}]
  traits: [Troops, Reckless]
  detachments: [{name: Host, slots: [Troops]}]
rules:
  - {kind: shooting, name: Fire, aim_stat: Skill, range_stat: Reach, strength_stat: Power,
     measure: cm, long_range: 2, into_combat: Reckless, stray_roll: 6}
"""
OTHER_FACTION = """
name: Gunners
units:
  - {name: Organ Gun, slot: Troops, traits: Reckless,
     stats: {Gun: {Skill: 3+, Reach: 30cm, Shots: 6, Power: 3}}}
  - {name: Levy, slot: Troops}
"""


def test_the_rule_fits_a_game_with_other_names_and_numbers():
    files = {"game.yaml": OTHER_GAME.encode(), "gunners.yaml": OTHER_FACTION.encode()}
    host = pick("Host", units=[pick("Organ Gun"), pick("Levy", ref="levy")])
    plan = {"shooting": {"distance": 16, "friends": {"levy": {}}}}
    volley = planned_volley(check(Game.from_data(read_game(files)), "Gunners", host, plan=plan))
    assert volley.needed == 5
    assert mean(volley.enemy.wounds) == 2 * Fraction(5, 6) / 2
    assert mean(volley.own["levy"].hits) == Fraction(2, 6)
