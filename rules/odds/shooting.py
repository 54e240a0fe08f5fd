"""One weapon's shots at one target, and what they do to both sides.

Given how many shots hit and where the boost's die sent them, every hit is independent. So each
unit's wounds are a weighted sum, over those cases, of one shot's wounds repeated.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb, prod

from rules.army.battle_plan import Defence, ShootingPlan
from rules.catalogue.army_rules import ShootingRule
from rules.errors import InputError
from rules.odds.combat.fighters import Blow
from rules.odds.combat.rolls import NEVER, roll, to_save, to_wound
from rules.odds.combat.rules_of import as_attacks
from rules.odds.combat.values import Dice
from rules.odds.dice import SIDES, faces_under
from rules.odds.spreads import NOTHING, Spread, added, maybe, mean, mixed, repeated
from rules.odds.weapons import Weapon

MAX_SHOTS = 60
MAX_WOUNDS = 150
FACES = range(1, SIDES + 1)
_ONE: Spread = {1: Fraction(1)}


@dataclass(frozen=True, slots=True)
class OwnSide:
    """The player's units that can be hurt, by any keys."""

    defences: Mapping[str, Defence]
    # The one that shoots, and the one that takes shots that go astray.
    crew: str
    scapegoat: str
    # Those in the target's combat.
    engaged: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Harm:
    hits: Spread
    wounds: Spread


@dataclass(frozen=True, slots=True)
class Choice:
    """Whether to boost a roll. Worth is the enemy's mean wounds, less the player's, weighted."""

    hits: int
    boosted_hits: int
    worth: Fraction
    boosted_worth: Fraction

    @property
    def use(self) -> bool:
        return self.boosted_worth > self.worth


@dataclass(frozen=True, slots=True, kw_only=True)
class Volley:
    # Why the weapon cannot shoot at all, if so.
    barred: str
    # The face needed to hit, and each reason that it differs from the aim, as a bonus to the roll.
    needed: int
    modifiers: tuple[tuple[str, int], ...]
    enemy: Harm
    own: Mapping[str, Harm]
    # The chance that no hit lands on the player's own side.
    spared: Fraction
    # The chance that shots are sent to a friend, and that the crew suffers the backfire.
    astray: Fraction
    backfire: Fraction
    # By the hits without the boost and with it. Empty for a weapon that has no boost.
    choices: Mapping[tuple[int, int], Choice]


@dataclass(slots=True)
class _Cases:
    """The chance of each number of shots hitting, by what else happens."""

    calm: defaultdict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    astray: defaultdict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    backfire: defaultdict[int, Fraction] = field(default_factory=lambda: defaultdict(Fraction))


def hits_on(face: int, needed: int, bonus: int = 0) -> bool:
    return face > 1 and face + bonus >= needed


def unsaved(blow: Blow, defence: Defence, rule: ShootingRule) -> Fraction:
    """The chance that a hit wounds, and that no save stops it."""
    attacks = as_attacks(rule)
    wounds = roll(to_wound(blow.strength, defence.resilience, attacks))
    saves = to_save(defence.armour, blow.piercing, 0, attacks), defence.special_save or NEVER
    return wounds.success * prod((1 - roll(needed).success for needed in saves), start=Fraction(1))


def distance_to(weapon: Weapon, plan: ShootingPlan) -> int:
    return (weapon.reach or 0) // 2 if plan.distance is None else plan.distance


def modifiers(weapon: Weapon, plan: ShootingPlan) -> tuple[tuple[str, int], ...]:
    rule = weapon.rule
    far = weapon.reach is not None and 2 * distance_to(weapon, plan) > weapon.reach
    cover = {"none": 0, "soft": rule.soft_cover, "hard": rule.hard_cover}[plan.cover]
    every = (
        ("long range", -rule.long_range * far),
        ("moving", -rule.moved * plan.moved),
        (f"{plan.cover} cover", 0 if weapon.artillery else -cover),
        ("a Hard Target", -plan.hard_target),
        ("tracking it", rule.tracking_bonus * (weapon.tracking and far and plan.hard_target > 0)),
        ("its Height", rule.tall_bonus * (weapon.artillery and plan.height >= rule.tall_height)),
    )
    return tuple((reason, bonus) for reason, bonus in every if bonus)


def _barred(weapon: Weapon, plan: ShootingPlan, side: OwnSide) -> str:
    if plan.moved and weapon.stationary:
        return f"{weapon.name} cannot shoot in a turn in which its model moved."
    if weapon.reach is not None and distance_to(weapon, plan) > weapon.reach:
        reach = f"{weapon.reach}{weapon.rule.measure}"
        return f"The target is out of range: {weapon.name} reaches {reach}."
    if side.engaged and not weapon.into_combat:
        return f"{weapon.name} cannot shoot at an enemy that is in combat."
    return ""


def shoot(
    weapon: Weapon,
    plan: ShootingPlan,
    side: OwnSide,
    use: Callable[[Choice], bool] = lambda choice: choice.use,
) -> Volley:
    """The odds of one volley. `use` says when to boost: by default, whenever that is worth more."""
    shot, rule = _Shot(weapon, plan, side), weapon.rule
    changes = modifiers(weapon, plan)
    needed = weapon.aim - sum(bonus for _, bonus in changes)
    barred = _barred(weapon, plan, side)
    rolls = {(0, 0): Fraction(1)} if barred else _rolls(weapon, needed)
    choices = shot.choices(rolls) if weapon.boost and not barred else {}
    astray, backfire = Fraction(rule.astray_faces, SIDES), Fraction(rule.backfire_faces, SIDES)
    cases = _Cases()
    for (hits, boosted), chance in rolls.items():
        if choices and use(choices[hits, boosted]):
            cases.astray[boosted] += chance * astray
            cases.backfire[boosted] += chance * backfire
            cases.calm[boosted] += chance * (1 - astray - backfire)
        else:
            cases.calm[hits] += chance
    clean = shot.share(None) ** shot.area
    harmless = [cases.calm] if rule.backfire_hits else [cases.calm, cases.backfire]
    spared = sum(p * clean**hits for case in harmless for hits, p in case.items())
    return Volley(
        barred=barred,
        needed=needed,
        modifiers=changes,
        enemy=shot.harm(None, cases),
        own={key: shot.harm(key, cases) for key in side.defences},
        spared=spared + cases.astray.get(0, Fraction(0)),
        astray=sum(cases.astray.values(), Fraction(0)),
        backfire=sum(cases.backfire.values(), Fraction(0)),
        choices=choices,
    )


def _rolls(weapon: Weapon, needed: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each pair: the shots that hit as rolled, and those that would if boosted."""
    bonus, shots = weapon.rule.boost_bonus if weapon.boost else 0, weapon.shots
    good = sum(hits_on(face, needed) for face in FACES)
    near = sum(hits_on(face, needed, bonus) for face in FACES) - good
    ways = {
        (hits, hits + more): comb(shots, hits)
        * comb(shots - hits, more)
        * good**hits
        * near**more
        * (SIDES - good - near) ** (shots - hits - more)
        for hits in range(shots + 1)
        for more in range(shots - hits + 1)
    }
    return {pair: Fraction(count, SIDES**shots) for pair, count in ways.items() if count}


class _Shot:
    """What a shot that hits does to each unit. The key None is the enemy."""

    def __init__(self, weapon: Weapon, plan: ShootingPlan, side: OwnSide) -> None:
        self._weapon, self._plan, self._side = weapon, plan, side
        self.area = min(plan.hits or weapon.area, weapon.area)
        first = weapon.direct or weapon.blow
        most = weapon.shots * (first.damage.most + (self.area - 1) * weapon.blow.damage.most)
        if weapon.shots > MAX_SHOTS or most > MAX_WOUNDS:
            raise InputError(
                f"Exact odds are worked out for at most {MAX_SHOTS} shots and {MAX_WOUNDS}"
                f" wounds. {weapon.name} can deal {most:,} wounds in {weapon.shots:,} shots."
            )
        self._blows = [first, *[weapon.blow] * (self.area - 1)]
        rule = weapon.rule
        self._backfire = [Blow(rule.backfire_strength, rule.backfire_piercing, Dice(1))]
        self._backfire *= rule.backfire_hits

    def share(self, key: str | None) -> Fraction:
        """The chance that a hit on the target lands on this unit."""
        engaged = self._side.engaged
        stray = (
            1 - Fraction(faces_under(self._weapon.rule.stray_roll), SIDES)
            if engaged
            else Fraction(0)
        )
        if key is None:
            return 1 - stray
        return stray / len(engaged) if key in engaged else Fraction(0)

    def _dealt(self, key: str | None, wounds: bool) -> tuple[Spread, Spread, Spread]:
        """The hits or wounds from a shot on target, from one gone astray, and from a backfire."""
        defence = self._plan.target if key is None else self._side.defences[key]

        def total(blows: list[Blow], share: Fraction) -> Spread:
            spread = NOTHING
            for blow in blows if share else ():
                each = (
                    maybe(unsaved(blow, defence, self._weapon.rule), blow.damage.spread)
                    if wounds
                    else _ONE
                )
                spread = added(spread, maybe(share, each))
            return spread

        return (
            total(self._blows, self.share(key)),
            total(self._blows, Fraction(key == self._side.scapegoat)),
            total(self._backfire, Fraction(key == self._side.crew)),
        )

    def harm(self, key: str | None, cases: _Cases) -> Harm:
        def spread(wounds: bool) -> Spread:
            aimed, astray, backfire = self._dealt(key, wounds)
            parts = (
                _over(cases.calm, aimed),
                _over(cases.astray, astray),
                added(_over(cases.backfire, aimed), backfire),
            )
            return mixed((Fraction(1), part) for part in parts)

        return Harm(spread(wounds=False), spread(wounds=True))

    def choices(self, rolls: Mapping[tuple[int, int], Fraction]) -> dict[tuple[int, int], Choice]:
        rule, weight = self._weapon.rule, Fraction(self._plan.caution, 100)
        own = [self._dealt(key, wounds=True) for key in self._side.defences]
        aimed, astray, backfire = (weight * sum(mean(d[n]) for d in own) for n in range(3))
        on_target = mean(self._dealt(None, wounds=True)[0]) - aimed
        strays = Fraction(rule.astray_faces, SIDES)
        each = (1 - strays) * on_target - strays * astray
        risk = Fraction(rule.backfire_faces, SIDES) * backfire
        return {
            (hits, boosted): Choice(hits, boosted, hits * on_target, boosted * each - risk)
            for hits, boosted in rolls
        }


def _over(counts: Mapping[int, Fraction], each: Spread) -> Spread:
    """The total of a number of shots. Its chances add up to those of `counts`."""
    cases, total, done = [], NOTHING, 0
    for count, chance in sorted(counts.items()):
        total, done = added(total, repeated(each, count - done)), count
        cases.append((chance, total))
    return mixed(cases)
