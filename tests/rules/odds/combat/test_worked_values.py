from collections import Counter
from fractions import Fraction

import pytest

from rules.errors import InputError
from rules.odds.combat.question import exact_damage
from rules.odds.shooting import shoot
from rules.odds.volleys import find_scene, own_side
from tests.rules.odds.combat.duels import (
    ELEVENTH,
    SIGMAR,
    TENTH,
    ability,
    duel,
    leader,
    models,
    sigmar_weapon,
    weapon,
)
from tests.rules.xml_games import entry, has, limit, rule
from tests.starter.lists import pick

INVULNERABLE = ability("Invulnerable Save", "This model has a 4+ invulnerable save.")
GUARDED = [leader("Boss", T=3, SV="2+", W=3), models("Guard", 1, T=3, SV="5+", W=1)]
FLAMER = weapon(A=3, hit="N/A", S=8, keywords="Torrent")
# Every hit wounds on 2+, and nothing is saved or lost.
SPONGE = [models("Sponge", 1, T=1, SV="-", W=60)]


def shot(gun, target=SPONGE, *switches, system=TENTH, **more):
    return duel(system, [models("Gunner", 1, gun)], target, *switches, **more)


@pytest.mark.parametrize(
    ("system", "gun", "target", "mean", "none"),
    [
        (TENTH, weapon(A=2, AP=-1), [models("M", 1, T=4, SV="3+", W=2)], "1/3", "25/36"),
        (
            TENTH,
            weapon(A=3, S=8, AP=-2, D=2),
            [models("M", 3, T=5, SV="2+", W=3), INVULNERABLE],
            "880/729",
            "343/729",
        ),
        (
            TENTH,
            weapon(A=2, hit="6+", S=3, keywords="Sustained Hits 1, Lethal Hits"),
            [models("M", 1, T=9, SV="-", W=10)],
            "7/18",
            "25/36",
        ),
        (
            TENTH,
            weapon(A=2, S=3, AP=-1, D=3, keywords="Anti Vehicle 4+, Devastating Wounds"),
            [models("M", 1, T=11, SV="2+", W=13), has("Vehicle")],
            "2",
            "4/9",
        ),
        (
            TENTH,
            weapon(A="D3", hit="N/A", S=5, D=2, keywords="Torrent, Twin\u2011linked"),
            [models("M", 5, T=4, SV="5+", W=1), rule("Feel No Pain 5+")],
            "256/243",
            "11525185/43046721",
        ),
        (TENTH, FLAMER, GUARDED, "535/486", "64/729"),
        (ELEVENTH, FLAMER, GUARDED, "5015/5184", "64/729"),
        (
            SIGMAR,
            sigmar_weapon(Atk=2, Rnd=1, Dmg="D3", Ability="Crit (Mortal)"),
            [models("M", 3, Health=2, Save="4+"), has("WARD (6+)")],
            "35/27",
            "55190041/136048896",
        ),
    ],
)
def test_worked_values(system, gun, target, mean, none):
    result = shot(gun, target, system=system, melee=system == SIGMAR)
    assert (result.mean_wounds, result.wounds[0]) == (Fraction(mean), Fraction(none))
    assert sum(result.wounds) == sum(result.slain) == 1
    assert result.not_counted == ()


@pytest.mark.parametrize(
    ("keywords", "switches", "hits"),
    [
        ("Rapid Fire 2", (), "2/3"),
        ("Rapid Fire D3", ("half-range",), "2"),
        ("Melta 2", ("half-range",), "2"),
        ("Heavy", ("stationary",), "5/6"),
        ("Heavy", ("stationary", "hit-1", "hit-1", "hit-1"), "1/2"),
        ("-", ("reroll-hit-ones",), "7/9"),
        ("-", ("reroll-hits",), "8/9"),
        ("-", ("keyword=Sustained Hits 2", "critical-hits=5"), "4/3"),
        ("Sustained Hits 1", ("keyword=Sustained Hits 1",), "5/6"),
    ],
)
def test_keywords_and_switches(keywords, switches, hits):
    result = shot(weapon(keywords=keywords), SPONGE, *switches)
    assert result.mean_wounds == Fraction(hits) * Fraction(5, 6)


@pytest.mark.parametrize(
    ("system", "keywords", "attacks"),
    [(TENTH, "Blast", 3), (ELEVENTH, "Blast", 3), (ELEVENTH, "Blast 2", 5)],
)
def test_blast_counts_each_full_five_models(system, keywords, attacks):
    result = shot(weapon(keywords=keywords), [models("M", 14, T=1, SV="-", W=1)], system=system)
    assert result.mean_wounds == attacks * Fraction(5, 9)


@pytest.mark.parametrize(
    ("system", "save", "piercing", "more", "mean"),
    [
        (TENTH, "4+", 0, [], Fraction(2, 3) * Fraction(1, 3)),
        (TENTH, "3+", 0, [], Fraction(2, 3) * Fraction(1, 3)),
        (TENTH, "3+", -1, [], Fraction(2, 3) * Fraction(1, 3)),
        (TENTH, "-", 0, [rule("Stealth")], Fraction(1, 2)),
        (ELEVENTH, "4+", 0, [], Fraction(1, 2) * Fraction(1, 2)),
        (ELEVENTH, "-", 0, [rule("Stealth")], Fraction(1, 2)),
    ],
)
def test_cover_and_stealth(system, save, piercing, more, mean):
    target = [models("M", 1, T=1, SV=save, W=1), *more]
    result = shot(weapon(AP=piercing), target, "cover", system=system)
    assert result.mean_wounds == mean * Fraction(5, 6)


def test_cover_of_the_11th_is_outside_the_cap():
    result = shot(weapon(), SPONGE, "cover", "hit-1", system=ELEVENTH)
    assert result.mean_wounds == Fraction(1, 3) * Fraction(5, 6)


def used(result):
    return [(each.count, each.name) for phase in result.phases for each in phase]


def test_a_model_chooses_its_best_weapons_and_the_player_can_overrule():
    arms = (
        weapon("Pistol", A=3, keywords="Pistol"),
        weapon("➤ Plasma - low"),
        weapon("Sword", reach="Melee"),
        weapon("Axe", D=2, reach="Melee"),
        weapon("Tail", reach="Melee", keywords="Extra Attacks"),
    )
    squad = [models("Marine", 2, *arms)]
    assert used(duel(TENTH, squad, SPONGE)) == [(2, "Pistol")]
    assert used(duel(TENTH, squad, SPONGE, weapons=["plasma"])) == [(2, "Plasma - low")]
    assert len(used(duel(TENTH, [*squad, has("Vehicle")], SPONGE))) == 2
    assert used(duel(TENTH, squad, SPONGE, melee=True)) == [(2, "Axe"), (2, "Tail")]
    chosen = duel(TENTH, squad, SPONGE, melee=True, weapons=["Tail", "Sword"])
    assert used(chosen) == [(2, "Tail"), (2, "Sword")]
    with pytest.raises(InputError, match="no ranged weapon called “Axe”"):
        duel(TENTH, squad, SPONGE, weapons=["Axe"])


def test_of_several_profiles_the_best_for_the_target_is_used():
    modes = weapon("➤ Missile - frag", A=4), weapon("➤ Missile - krak", S=9, AP=-2, D=6)
    gunner = [models("Gunner", 1, entry("Missile", *modes, limit("min", 1)))]
    mob, tank = [models("M", 9, T=3, SV="6+", W=1)], [models("M", 1, T=9, SV="3+", W=9)]
    assert used(duel(TENTH, gunner, mob)) == [(1, "Missile - frag")]
    assert used(duel(TENTH, gunner, tank)) == [(1, "Missile - krak")]


def test_a_champion_has_one_more_attack_but_not_with_a_companion():
    arms = sigmar_weapon(), sigmar_weapon("Hooves", Ability="Companion")
    riders = [models("Rider", 3, *arms, Health=2, Save="4+"), has("CHAMPION")]
    target = [models("M", 30, Health=1, Save="-")]
    assert duel(SIGMAR, riders, target, melee=True).mean_wounds == 7 * Fraction(4, 9)
    helped = duel(SIGMAR, riders, target, "hit+1", melee=True)
    assert helped.mean_wounds == 4 * Fraction(5, 9) + 3 * Fraction(4, 9)


def test_what_is_not_counted_is_named():
    arms = weapon("Odd", D="*"), weapon("Gun", keywords="Bubbly"), ability("Oath", "Re-roll.")
    result = duel(TENTH, [models("Gunner", 1, *arms)], [*SPONGE, ability("Hide", "Lurk.")])
    assert result.not_counted == ("Oath", "Hide", "Odd: its D is “*”", "Gun: its “Bubbly”")
    with pytest.raises(InputError, match="its T is “X”"):
        shot(weapon(), [models("M", 1, T="X", SV="3+", W=1)])


@pytest.mark.parametrize(
    ("gun", "target", "switch", "cause"),
    [
        (weapon(A=700), SPONGE, "", "at most 600 attacks"),
        (weapon(), [models("M", 40, T=1, SV="-", W=10)], "", "at most 300 wounds"),
        (weapon(), SPONGE, "covre", "cover"),
        (weapon(), SPONGE, "keyword=Lethal Hats", "Lethal Hits"),
    ],
)
def test_refusals_say_why(gun, target, switch, cause):
    with pytest.raises(InputError, match=cause):
        shot(gun, target, switch)


def test_chaos_goes_by_the_models_own_stats(chaos_list):
    havocs = pick("Havocs", "Lascannon")
    report = chaos_list(pick("Bloodletters"), pick("Bloodthirster"), pick("Nurglings"), havocs)

    def result(unit, target, *more):
        return exact_damage(report, unit, report, target, *more)

    # Five attacks hit on 3+ and wound on 2+, and S8 slays a base of three wounds outright.
    one = Fraction(2, 3) * Fraction(5, 6) * Fraction(2, 3)
    assert result("Bloodthirster", "Nurglings", True).wounds[:3] == ((1 - one) ** 5, 0, 0)
    # WS 4 against 9 hits on 5+, S5 against T6 wounds on 5+, and the daemon saves on 5+.
    assert result("Bloodletters", "Bloodthirster", True).wounds[0] == (1 - Fraction(2, 27)) ** 10
    # AP 2 denies the armour, and leaves the daemon its save.
    for target, unsaved in (("Havocs", 1), ("Bloodletters", Fraction(2, 3))):
        mean = result("Havocs", target, False, ["Lascannon"]).mean_wounds
        assert mean == Fraction(2, 3) * Fraction(5, 6) * unsaved


@pytest.mark.parametrize("gun", [(), ("Rakachit Mauss Rifle",)])
def test_vermin_damage_is_that_of_the_battle_plans_volley(vermin_list, gun):
    target = {"resilience": 4, "armour": 0}
    units = pick("Vermin Artillery", *gun, ref="gun"), pick("Vermin Artillery", ref="target")
    report = vermin_list(*units, plan={"shooting": {"distance": 6, "target": target}})
    plan = report.army.battle_plan.shooting
    scene = find_scene(report, plan)
    volley = shoot(scene.weapon, plan, own_side(scene, plan), lambda _: False)
    ours = exact_damage(report, "gun", report, "target", switches=["half-range", "stationary"])
    capped = Counter()
    for wounds, chance in volley.enemy.wounds.items():
        capped[min(wounds, 5)] += chance
    assert +Counter(dict(enumerate(ours.wounds))) == +capped
