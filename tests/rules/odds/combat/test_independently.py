"""Random fights, against one that follows every face of every die as the rulebooks tell it."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import pytest
from icepool import Die, d3, d6

from rules.odds.combat.damage import damage
from rules.odds.combat.rules_of import attack_rule
from rules.odds.combat.situation import situation
from tests.rules.odds.combat.duels import (
    ELEVENTH,
    SIGMAR,
    TENTH,
    ability,
    armies,
    duel,
    leader,
    models,
    sigmar_weapon,
    weapon,
)

AMOUNTS = {"1": Die([1]), "2": Die([2]), "3": Die([3]), "D3": d3}


def then(chances, step):
    after = Counter()
    for state, chance in chances.items():
        for result, more in step(state).items():
            after[result] += chance * more
    return after


def chances(die):
    return {outcome: Fraction(n, die.denominator()) for outcome, n in die.items()}


def faces(succeeds, reroll):
    again = {"": [], "ones": [1], "failures": [f for f in range(1, 7) if not succeeds(f)]}[reroll]
    return chances(d6.reroll(again, depth=1) if again else d6)


def to_wound(strength, toughness):
    steps = [2 * strength > toughness, strength >= toughness, strength > toughness]
    return 6 - sum(steps) - (strength >= 2 * toughness)


def random_case(seed, system):
    rng = random.Random(seed)
    pick = rng.choice

    def gun():
        return SimpleNamespace(
            attacks=pick(["1", "2", "D3"]),
            hit=pick([2, 3, 4, 6]),
            strength=pick([3, 4, 5] if system == SIGMAR else [2, 4, 5, 8]),
            piercing=pick([0, 1, 3]),
            damage=pick(list(AMOUNTS)),
            sustained=pick([0, 0, 1]),
            lethal=rng.random() < 0.3,
            devastating=rng.random() < 0.4,
        )

    def body(count):
        return SimpleNamespace(
            count=count, wounds=pick([1, 2, 3]), save=pick([2, 3, 5]), ignores=pick([7, 7, 5])
        )

    guns = [gun() for _ in range(pick([1, 2]))]
    for n, each in enumerate(guns):
        each.hit = min(each.hit, 5) + n if system == ELEVENTH and n else each.hit
        # Where Lethal Hits is a choice, it is then always the better one.
        each.lethal &= not (each.devastating and system != TENTH)
        each.sustained *= not (system == SIGMAR and (each.lethal or each.devastating))
    if system == ELEVENTH and guns[1:]:
        guns[1].strength = guns[0].strength + 1  # so that they are not rolled together
    bodies = [body(pick([1, 2]))] + ([] if system == SIGMAR else [body(1)] * pick([0, 1, 1]))
    return SimpleNamespace(
        system=system,
        guns=guns,
        bodies=bodies,
        invulnerable=7 if system == SIGMAR else pick([7, 4]),
        reroll=pick(["", "ones", "failures"]),
        to_hit=pick([-1, 0, 1]),
        critical=pick([6, 6, 5]),
    )


def wounds_of(case, gun):
    """The chance of each number of wounds that allow a save, and of those that do not."""
    sigmar = case.system == SIGMAR
    needed = gun.strength if sigmar else to_wound(gun.strength, 4)

    def hits(face):
        return face >= case.critical or (face > 1 and face + case.to_hit >= gun.hit)

    def roll_to_wound(state):
        plain, sure = state

        def result(face):
            if face == 6 and gun.devastating and not sigmar:
                return plain, sure + 1
            return plain + (face >= needed), sure

        return then(chances(d6), lambda face: {result(face): 1})

    def attack(state):
        def hit(face):
            plain, sure = state
            now, rolls = {state: 1}, int(hits(face))
            if face >= case.critical:
                if sigmar and gun.devastating:
                    now, rolls = {(plain, sure + 1): 1}, 0
                elif gun.lethal:
                    now, rolls = {(plain + 1, sure): 1}, 0
                rolls += gun.sustained
            for _ in range(rolls):
                now = then(now, roll_to_wound)
            return now

        return then(faces(hits, case.reroll), hit)

    def attacks(number):
        now = {(0, 0): Fraction(1)}
        for _ in range(number):
            now = then(now, attack)
        return now

    return then(chances(AMOUNTS[gun.attacks]), attacks)


def by_every_die(case):
    line = [body for body in case.bodies for _ in range(body.count)]

    @cache
    def strike(left, number, save_roll):
        """`left` has the wounds of each model. A `save_roll` of 0 is for no save."""
        gun = case.guns[number]
        turn = next((n for n, wounds in enumerate(left) if wounds), None)
        if turn is None:
            return {left: 1}
        if save_roll > 1 and save_roll >= min(line[turn].save + gun.piercing, case.invulnerable):
            return {left: 1}

        def take(points):
            after = list(left)
            for n in range(turn, len(left) if case.system == SIGMAR else turn + 1):
                lost = min(points, after[n])
                after[n], points = after[n] - lost, points - lost
            return {tuple(after): 1}

        return then(chances(AMOUNTS[gun.damage] @ (d6 < line[turn].ignores).if_else(1, 0)), take)

    def strikes(left, number, rolls):
        now = {left: 1}
        for roll in rolls:
            now = then(now, lambda state, roll=roll: strike(state, number, roll))
        return now

    @cache
    def saves(left, number, count):
        if case.system == ELEVENTH and count:
            rolls = chances(d6.pool(count).expand())
            return then(rolls, lambda each: strikes(left, number, sorted(each)))
        if not count:
            return {left: 1}
        one = then(chances(d6), lambda roll: strike(left, number, roll))
        return then(one, lambda state: saves(state, number, count - 1))

    now = {(tuple(body.wounds for body in line), ()): Fraction(1)}
    for number, gun in enumerate(case.guns):
        wounds = wounds_of(case, gun)

        def fire(state, number=number, wounds=wounds):
            def resolve(counts):
                after = saves(state[0], number, counts[0])
                if case.system == TENTH:
                    return {
                        (left, state[1] + (number,) * counts[1]): p for left, p in after.items()
                    }
                after = then(after, lambda left: strikes(left, number, [0] * counts[1]))
                return {(left, ()): p for left, p in after.items()}

            return then(wounds, resolve)

        now = then(now, fire)

    def finish(state):
        left = {state[0]: 1}
        for number in state[1]:
            left = then(left, lambda each, number=number: strike(each, number, 0))
        return left

    ends, total = then(now, finish), sum(body.wounds for body in line)
    return then(ends, lambda s: {total - sum(s): 1}), then(ends, lambda s: {s.count(0): 1})


def as_data(case):
    """The attackers, the targets and the switches."""
    switches = [f"hit{case.to_hit:+}", f"critical-hits={case.critical}"]
    switches += {"": [], "ones": ["reroll-hit-ones"], "failures": ["reroll-hits"]}[case.reroll]
    sigmar = case.system == SIGMAR
    words = ("Sustained Hits 1", "Lethal Hits", "Devastating Wounds")
    words = ("Crit (2 Hits)", "Crit (Auto-wound)", "Crit (Mortal)") if sigmar else words
    arms, targets = [], []
    for n, gun in enumerate(case.guns):
        has = (gun.sustained, gun.lethal, gun.devastating)
        keywords = ", ".join(word for word, wanted in zip(words, has, strict=True) if wanted)
        strength = f"{gun.strength}+" if sigmar else gun.strength
        stats = gun.attacks, f"{gun.hit}+", strength, gun.piercing, gun.damage, keywords
        arms.append((sigmar_weapon if sigmar else weapon)(f"Gun {n}", *stats))
    for n, body in enumerate(case.bodies):
        stats = {"T": 4 + 3 * n, "SV": f"{body.save}+", "W": body.wounds}
        more = [ability("Feel No Pain", f"Feel No Pain {body.ignores}+")] * (body.ignores < 7)
        if sigmar:
            stats, more = {"Health": body.wounds, "Save": f"{body.save}+"}, []
            switches += [f"ignores={body.ignores}"] * (body.ignores < 7)
        targets.append(
            leader("Boss", *more, **stats) if n else models("Boy", body.count, *more, **stats)
        )
    switches += [f"invulnerable={case.invulnerable}"] * (case.invulnerable < 7)
    return [models("Gunner", 1, *arms)], targets, switches


@pytest.mark.parametrize("system", [TENTH, ELEVENTH, SIGMAR])
def test_random_fights_agree_as_fractions_and_floats_within_a_billionth(system):
    for seed in range(60):
        case = random_case(seed, system)
        attackers, targets, switches = as_data(case)
        melee = system == SIGMAR
        ours = duel(system, attackers, targets, *switches, melee=melee)
        for found, expected in zip((ours.wounds, ours.slain), by_every_die(case), strict=True):
            assert +Counter(dict(enumerate(found))) == +expected, case
        rule = attack_rule(armies(system, attackers, targets).tree)
        quick = damage(ours.attacker, ours.target, rule, (melee,), situation(switches))
        assert quick.wounds == pytest.approx(ours.wounds, abs=1e-9)
