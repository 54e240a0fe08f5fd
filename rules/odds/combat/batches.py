"""Some like weapons against one target, as the chances that the arithmetic needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rules.catalogue.attack_rule import AttackRule
from rules.errors import InputError
from rules.odds.combat import rolls, values
from rules.odds.combat.fighters import Blow, Body, Fighter, Weapon
from rules.odds.combat.rolls import NEVER, Reroll, Roll, roll
from rules.odds.combat.situation import Situation
from rules.odds.combat.values import Boon, Dice
from rules.odds.spreads import Spread, added
from rules.words import fold, stems, suggestion

T = TypeVar("T")
# Results with their chances, in a form that can be a key.
Chances = tuple[tuple[T, Fraction], ...]
# How many wounds of a batch's first kind, and of its second.
Wounds = tuple[int, int]
NONE = Dice(0)
_SLAYS = 10**4
_MAX_HITS_OF_ONE_ATTACK = 40


@dataclass(frozen=True, slots=True)
class Harm:
    """What one wound does, with an entry for each of the target's bodies."""

    saves: tuple[int, ...]
    damage: tuple[Dice, ...]
    # What becomes of the damage: halved first, and then so much more.
    halved: bool = False
    more: tuple[Dice, ...] = ()
    reroll: Reroll = ""


@dataclass(frozen=True, slots=True)
class Batch:
    # So many weapons roll each of these for their attacks.
    attacks: tuple[tuple[Dice, int], ...]
    # What one attack gives: its rolls, with the hits that a critical adds and what it does.
    hit: Roll
    wound: Roll
    first: Harm
    # A critical that allows no save, or a direct hit.
    second: Harm | None = None
    extra_hits: Dice = NONE
    critical_hit: str = ""
    devastating: bool = False
    area: int = 1
    direct: Roll | None = None
    # Tells apart attacks that come to the same chances, but are not rolled together.
    profile: tuple[int, int] = (0, 0)


def _is_against(boon: Boon, target: Fighter, situation: Situation) -> bool:
    if boon.against == "charge":
        return situation.target_charged
    wanted = (word for part in boon.against.split("/") for word in (part, *stems(part)[:1]) if word)
    return any(fold(word) in target.keywords for word in (boon.against, *wanted))


def _extra_boons(situation: Situation, rule: AttackRule) -> Iterable[Boon]:
    for text in situation.keywords:
        found, unknown = values.boons(text, rule.keywords)
        if unknown:
            hint = suggestion(unknown[0], (each.name for each in rule.keywords))
            raise InputError(f"This game has no weapon keyword “{unknown[0][:60]}”.{hint}")
        yield from found


class _Attack:
    def __init__(
        self, weapon: Weapon, target: Fighter, situation: Situation, rule: AttackRule
    ) -> None:
        self._weapon, self._target, self._rule = weapon, target, rule
        self._how = situation.without_bonuses() if weapon.has("no-bonuses") else situation
        self._boons: defaultdict[str, list[Boon]] = defaultdict(list)
        for boon in (*weapon.boons, *_extra_boons(self._how, rule)):
            if not boon.against or _is_against(boon, target, situation):
                self._boons[boon.effect].append(boon)
        self._is_shot = not weapon.is_melee
        stealthy = target.stealth > 0 and rule.stealth_gives_cover
        self._in_cover = (
            self._is_shot and (situation.cover or stealthy) and not self.has("ignores-cover")
        )
        guards = [body for body in target.bodies if not body.is_leader] or target.bodies
        self._toughness = max(max(body.toughness for body in guards) + situation.toughness, 1)
        self._enemy_skill = guards[0].skill

    def has(self, effect: str) -> bool:
        return bool(self._boons.get(effect))

    def _best(self, effect: str, holds: bool = True) -> Dice:
        """Two of one keyword do not add up."""
        amounts = (boon.amount for boon in self._boons.get(effect, ()) if holds)
        return max(
            amounts,
            key=lambda dice: 2 * dice.plus + dice.number * (dice.sides + 1),
            default=Dice(0),
        )

    def attacks(self, count: int, bonus: int) -> tuple[tuple[Dice, int], ...]:
        how, own = self._how, self._weapon.attacks
        if self.has("needs-stationary") and not how.stationary:
            return ()
        bonus = 0 if self.has("no-bonuses") else bonus
        bonus += self._best("attacks-per-five").plus * (self._target.models // 5)
        bonus += self._rule.charge_attacks * (how.charged and not self._is_shot)
        own = own._replace(plus=max(own.plus + how.attacks, 1 - own.number) + bonus)
        near = self._best("attacks-at-half-range", how.half_range and self._is_shot)
        return ((own, count), (near, count)) if near.most else ((own, count),)

    def hit(self) -> Roll:
        weapon, how, rule = self._weapon, self._how, self._rule
        if self.has("auto-hit"):
            return Roll(Fraction(0), Fraction(1))
        needed = weapon.hit - how.skill
        if weapon.skill is not None:
            needed = rolls.to_fight(weapon.skill + how.skill, self._enemy_skill)
        modifier = how.hit + (self.has("hit-if-stationary") and how.stationary)
        if self._is_shot:
            needed += self._in_cover and rule.cover == "skill"
            modifier -= self._in_cover and rule.cover == "hit"
            modifier -= 0 if rule.stealth_gives_cover else self._target.stealth
            modifier -= rule.long_range * (not how.half_range) + rule.moved * (not how.stationary)
        critical = how.critical_hits if rule.criticals and weapon.hit != NEVER else NEVER
        return roll(needed - rolls.capped(modifier, rule), critical, how.reroll_hits)

    def _strength(self, blow: Blow) -> int:
        if self._rule.wounding == "weapon":
            return blow.strength - self._how.strength
        doubled = min(2 * blow.strength, 10) if self.has("double-strength") else blow.strength
        return max(doubled + self._how.strength, 1)

    def wound(self, blow: Blow) -> Roll:
        how, rule = self._how, self._rule
        needed = rolls.to_wound(self._strength(blow), self._toughness, rule)
        modifier = how.wound + (self.has("wound-if-charged") and how.charged)
        criticals = [boon.amount.plus for boon in self._boons.get("critical-against", ())]
        criticals += [how.critical_wounds if rule.criticals and needed != NEVER else NEVER]
        reroll: Reroll = "failures" if self.has("reroll-wounds") else how.reroll_wounds
        return roll(needed - rolls.capped(modifier, rule), min(criticals), reroll)

    def _save(self, body: Body, blow: Blow) -> int:
        how, rule = self._how, self._rule
        more = how.piercing + sum(b.amount.plus for b in self._boons.get("piercing-against", ()))
        piercing = max(blow.piercing + more, 0)
        if rule.piercing == "denies":  # a lower number is better, and 0 is none
            piercing = max((blow.piercing or 7) - more, 1) % 7
        is_too_good = not piercing and (body.save or NEVER) <= rule.best_save_in_cover
        bonus = how.save + (self._in_cover and rule.cover == "save" and not is_too_good)
        armour = None if self.has("no-armour") else body.save
        others = (body.invulnerable[self._weapon.is_melee], how.invulnerable)
        needed = min([rolls.to_save(armour, piercing, bonus, rule), *filter(None, others)])
        return min(max(needed, 2), 7)

    def harm(self, blow: Blow, can_be_saved: bool = True) -> Harm:
        how, bodies = self._how, self._target.bodies
        more = (
            self._best("damage-at-half-range", how.half_range and self._is_shot),
            self._best("damage-if-charged", how.charged),
            Dice(how.damage),
        )
        strength = self._strength(blow) if self._rule.slays_outright else 0
        return Harm(
            tuple(self._save(body, blow) if can_be_saved else 7 for body in bodies),
            tuple(
                Dice(_SLAYS) if strength >= 2 * body.toughness > 0 else blow.damage
                for body in bodies
            ),
            how.half_damage,
            tuple(dice for dice in more if dice != Dice(0)),
            how.reroll_saves,
        )

    def batch(self, count: int, bonus: int) -> Batch:
        weapon = self._weapon
        critical_hit = next((name for name in ("mortal", "auto-wound") if self.has(name)), "")
        second = None
        if weapon.direct:
            second = self.harm(weapon.direct)
        elif self.has("devastating") or critical_hit == "mortal":
            second = self.harm(weapon.blow, can_be_saved=False)
        return Batch(
            attacks=self.attacks(count, bonus),
            hit=self.hit(),
            wound=self.wound(weapon.blow),
            first=self.harm(weapon.blow),
            second=second,
            extra_hits=self._best("extra-hits"),
            critical_hit=critical_hit,
            devastating=self.has("devastating") and not weapon.direct,
            area=weapon.area,
            direct=self.wound(weapon.direct) if weapon.direct else None,
            profile=(weapon.hit, weapon.blow.strength),
        )


def batches(
    weapon: Weapon, count: int, bonus: int, target: Fighter, situation: Situation, rule: AttackRule
) -> list[Batch]:
    """One, or both ways of a choice. `bonus` is to each weapon's attacks."""
    batch = _Attack(weapon, target, situation, rule).batch(count, bonus)
    if rule.auto_wound_is_optional and batch.critical_hit == "auto-wound" and batch.devastating:
        return [batch, replace(batch, critical_hit="")]
    return [batch]


def _sum(a: Mapping[Wounds, Fraction], b: Mapping[Wounds, Fraction]) -> dict[Wounds, Fraction]:
    total: defaultdict[Wounds, Fraction] = defaultdict(Fraction)
    for (n, m), p in a.items():
        for (more_n, more_m), q in b.items():
            total[n + more_n, m + more_m] += p * q
    return total


@lru_cache(2048)
def one_attack(
    hit: Roll,
    wound: Roll,
    extra_hits: Dice,
    critical_hit: str,
    devastating: bool,
    area: int,
    direct: Roll | None,
) -> Chances[Wounds]:
    if (1 + extra_hits.most) * area > _MAX_HITS_OF_ONE_ATTACK:
        raise InputError(
            f"Damage is worked out for at most {_MAX_HITS_OF_ONE_ATTACK} hits from one attack."
        )
    nothing, unsaved = {(0, 0): Fraction(1)}, wound.critical * devastating
    each = {(0, 0): 1 - wound.success, (1, 0): wound.success - unsaved, (0, 1): unsaved}
    plain = {(0, 0): 1 - direct.success, (0, 1): direct.success} if direct else each
    for _ in range(area - 1):
        plain = _sum(plain, each)
    sure = {"mortal": {(0, 1): Fraction(1)}, "auto-wound": {(1, 0): Fraction(1)}}
    cases, critical = (
        [(1 - hit.success, nothing), (hit.plain, plain)],
        sure.get(critical_hit, plain),
    )
    for more in range(extra_hits.most + 1):
        cases.append((hit.critical * extra_hits.spread.get(more, 0), critical))
        critical = _sum(critical, plain)  # the extra hits are not critical
    total: defaultdict[Wounds, Fraction] = defaultdict(Fraction)
    for chance, case in cases:
        for wounds, p in case.items():
            total[wounds] += chance * p
    return tuple((wounds, p) for wounds, p in total.items() if p)


@lru_cache(1024)
def damage_of(own: Dice, halved: bool, more: tuple[Dice, ...]) -> Spread:
    """Never less than 1, unless the weapon does none."""
    spread: defaultdict[int, Fraction] = defaultdict(Fraction)
    for amount, chance in own.spread.items():
        spread[-(-amount // 2) if halved else amount] += chance
    total: Spread = spread
    for dice in more:
        total = added(total, dice.spread)
    floored: defaultdict[int, Fraction] = defaultdict(Fraction)
    for amount, chance in total.items():
        floored[max(amount, min(own.most, 1))] += chance
    return floored
