"""What one unit's attacks do to another: which weapons it uses, and the chances of the result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from rules.caching import cached_property
from rules.catalogue.attack_rule import AttackRule, TypicalWeapon
from rules.errors import InputError
from rules.odds.chances import exact as as_text
from rules.odds.combat.arithmetic import Victim, mean_wounds_to_destroy, wounds_lost
from rules.odds.combat.batches import Batch, batches
from rules.odds.combat.fighters import Armed, Blow, Fighter, Weapon
from rules.odds.combat.rolls import NEVER
from rules.odds.combat.situation import Situation
from rules.odds.combat.values import Dice
from rules.words import fold, suggestion

# A Fraction where it is exact.
Chance = Any
# Two choices that differ by less are as good, whatever the rounding.
_NOISE = 1e-9


@dataclass(frozen=True)
class Used:
    name: str
    count: int
    batch: Batch


@dataclass(frozen=True)
class Damage:
    attacker: Fighter
    target: Fighter
    # The weapons of each phase, in order.
    phases: tuple[tuple[Used, ...], ...]
    victims: tuple[Victim, ...]
    # The chance of each number of wounds lost, from 0 to all.
    wounds: tuple[Chance, ...]
    not_counted: tuple[str, ...]

    @cached_property
    def slain(self) -> tuple[Chance, ...]:
        each = (body.wounds for body in self.target.bodies for _ in range(body.count))
        edges = [0, *accumulate(each), len(self.wounds)]
        return tuple(sum(self.wounds[a:b]) for a, b in pairwise(edges))

    @property
    def mean_wounds(self) -> Chance:
        return _mean(self.wounds)

    @property
    def mean_slain(self) -> Chance:
        return _mean(self.slain)

    @property
    def destroyed(self) -> Chance:
        return self.wounds[-1]

    @property
    def points_removed(self) -> float:
        """The target's points, by the share of its wounds that it loses."""
        return float(self.mean_wounds) / self.target.wounds * float(self.target.points)

    def parts(self) -> Iterator[tuple[Used, float]]:
        """The mean wounds that each weapon adds to those before it."""
        before = 0.0
        for phase, weapons in enumerate(self.phases):
            for number, used in enumerate(weapons, 1):
                so_far = (*self.phases[:phase], weapons[:number])
                now = _mean(_lost(self.victims, so_far, False))
                yield used, max(now - before, 0.0)
                before = now

    def as_json(self) -> dict[str, Any]:
        def spelt(chances: tuple[Fraction, ...]) -> dict[str, str]:
            return {str(n): as_text(chance) for n, chance in enumerate(chances) if chance}

        return {
            "wounds": spelt(self.wounds),
            "slain": spelt(self.slain),
            "not_counted": list(self.not_counted),
        }


def _mean(chances: Sequence[Chance]) -> Chance:
    return sum(number * chance for number, chance in enumerate(chances))


def _together(weapons: Sequence[Used], victim: Victim) -> tuple[Batch, ...]:
    """Like attacks are one batch where the game rolls them together."""
    if not victim.sorted_saves:
        return tuple(used.batch for used in weapons)
    alike: dict[Batch, tuple[tuple[Dice, int], ...]] = {}
    for used in weapons:
        key = replace(used.batch, attacks=())
        alike[key] = (*alike.get(key, ()), *used.batch.attacks)
    return tuple(replace(key, attacks=attacks) for key, attacks in alike.items())


def _lost(
    victims: Sequence[Victim], phases: Sequence[Sequence[Used]], exact: bool
) -> tuple[Chance, ...]:
    pairs = zip(victims, phases, strict=False)
    return wounds_lost(tuple((victim, _together(used, victim)) for victim, used in pairs), exact)


def _victim(target: Fighter, melee: bool, situation: Situation, rule: AttackRule) -> Victim:
    if target.unreadable:
        raise InputError(target.unreadable)
    bodies = (
        (b.count, b.wounds, min(b.ignores[melee] or NEVER, situation.ignores or NEVER))
        for b in target.bodies
    )
    return Victim(tuple(bodies), rule.spills, rule.sorted_saves)


class _Phase:
    """Chooses each model's weapons. The default is whatever does most to this target."""

    def __init__(
        self, target: Fighter, melee: bool, situation: Situation, rule: AttackRule
    ) -> None:
        self._target, self._melee, self._situation, self._rule = target, melee, situation, rule
        self.victim = _victim(target, melee, situation, rule)

    def _batch(self, weapon: Weapon, count: int, bonus: int = 0) -> Batch:
        ways = batches(weapon, count, bonus, self._target, self._situation, self._rule)
        return max(ways, key=self._worth) if ways[1:] else ways[0]

    def _worth(self, batch: Batch) -> int:
        mean: float = _mean(wounds_lost(((self.victim, (batch,)),), False))
        return round(mean / _NOISE)

    def _best(self, choices: list[list[Weapon]], models: Armed) -> list[Weapon]:
        choices = [choice for choice in choices if choice]
        if len(choices) < 2:
            return choices[0] if choices else []
        return max(choices, key=lambda c: sum(self._worth(self._batch(w, models.count)) for w in c))

    def _chosen(self, models: Armed, names: Sequence[str]) -> list[Weapon]:
        rule, weapons = self._rule, list[Weapon]()
        for profiles in models.weapons:
            usable = (w for w in profiles if w.is_melee == self._melee)
            weapons += self._best(
                [[w] for w in usable if not names or _place(w, names) is not None], models
            )
        if self._melee and rule.melee_weapons == "one":
            main = [[weapon] for weapon in weapons if not weapon.has("extra-weapon")]
            return self._best(main, models) + [w for w in weapons if w.has("extra-weapon")]
        if self._melee or rule.guns == "all" or models.shoots_all:
            return weapons
        if rule.guns == "one":
            return self._best([[weapon] for weapon in weapons], models)
        return self._best(
            [[w for w in weapons if w.has("sidearm") is way] for way in (False, True)], models
        )

    def used(self, attacker: Fighter, names: Sequence[str]) -> tuple[Used, ...]:
        counts: dict[Weapon, Counter[int]] = {}
        for models in attacker.armed:
            for weapon in self._chosen(models, names):
                counts.setdefault(weapon, Counter())[models.is_champion] += models.count
        found = []
        for weapon in sorted(counts, key=lambda weapon: _place(weapon, names) or 0):
            total = counts[weapon].total()
            batch = self._batch(weapon, total)
            if counts[weapon][True]:
                each = (self._batch(weapon, n, bonus) for bonus, n in counts[weapon].items())
                batch = replace(batch, attacks=tuple(a for one in each for a in one.attacks))
            found.append(Used(weapon.name, total, batch))
        return tuple(found)


def _place(weapon: Weapon, names: Sequence[str]) -> int | None:
    """A name stands for one profile, or for all those of a weapon."""
    own = fold(weapon.name), fold(weapon.name.replace("–", "-").partition(" - ")[0])
    return next((n for n, name in enumerate(names) if fold(name.lstrip("➤ ")) in own), None)


def weapons_of(attacker: Fighter, phases: Sequence[bool]) -> list[Weapon]:
    """One of each name."""
    every = (w for models in attacker.armed for each in models.weapons for w in each)
    return list({w.name: w for w in every if w.is_melee in phases}.values())


def _check_names(attacker: Fighter, phases: Sequence[bool], names: Sequence[str]) -> None:
    own = weapons_of(attacker, phases) if names else []
    for name in names:
        if all(_place(weapon, [name]) is None for weapon in own):
            for melee, weapon, remark in attacker.gaps:
                if melee in phases and fold(weapon) == fold(name):
                    raise InputError(f"{weapon} cannot be worked out: {remark}.")
            kind = "" if phases[1:] else "melee " if phases[0] else "ranged "
            hint = suggestion(name, (weapon.name for weapon in own))
            raise InputError(f"{attacker.title} has no {kind}weapon called “{name[:80]}”.{hint}")


def damage(
    attacker: Fighter,
    target: Fighter,
    rule: AttackRule,
    phases: Sequence[bool] = (False,),
    situation: Situation = Situation(),  # noqa: B008
    weapons: Sequence[str] = (),
    exact: bool = False,
) -> Damage:
    """`phases` has False for shooting and True for melee. `weapons` keeps those, in that order."""
    _check_names(attacker, phases, weapons)
    each = [_Phase(target, melee, situation, rule) for melee in phases]
    used = tuple(phase.used(attacker, weapons) for phase in each)
    victims = tuple(phase.victim for phase in each)
    gaps = (
        f"{name}: {remark}"
        for melee, name, remark in attacker.gaps
        if melee in phases and (not weapons or fold(name) in map(fold, weapons))
    )
    cover = ["Cover"] * (situation.cover and rule.cover == "none")
    left_out = dict.fromkeys((*attacker.not_counted, *target.not_counted, *gaps, *cover))
    return Damage(attacker, target, used, victims, _lost(victims, used, exact), tuple(left_out))


def attacks_to_destroy(weapon: TypicalWeapon, target: Fighter, rule: AttackRule) -> float:
    """The mean number of attacks. Infinite if it cannot be done."""
    blow = Blow(weapon.strength, weapon.piercing, Dice(weapon.damage))
    situation = Situation(half_range=True, stationary=True)
    victim = _victim(target, False, situation, rule)
    gun = Weapon(weapon.name, False, Dice(1), weapon.hit, blow)
    [batch] = batches(gun, 1, 0, target, situation, rule)
    wounds = float(batch.hit.success * batch.wound.success)
    return mean_wounds_to_destroy(victim, batch.first) / wounds if wounds else float("inf")
