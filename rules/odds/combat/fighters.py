"""A unit as it attacks and is attacked, read from its datasheet."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice

from rules.catalogue.attack_rule import AttackRule, TypicalTarget
from rules.datasheets.lines import Sort, shown, value_of
from rules.datasheets.models import Model, models_of, parts_of
from rules.datasheets.saves import Save, saves_of
from rules.errors import InputError
from rules.numbers import Number
from rules.odds.combat import rolls, values
from rules.odds.combat.values import Boon, Dice, UnreadableError, is_blank
from rules.tree.nodes import Node
from rules.tree.profiles import Reading
from rules.tree.report import Report
from rules.tree.terms import is_character
from rules.words import fold, unmarked

MAX_MODELS = 300
# The conditions on a save that are no more than the phase.
_PHASES = {
    "ranged": False,
    "againstrangedattacks": False,
    "melee": True,
    "againstmeleeattacks": True,
}


@dataclass(frozen=True, slots=True)
class Blow:
    strength: int
    piercing: int
    damage: Dice


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    is_melee: bool
    attacks: Dice
    # The roll that it needs, unless it has a skill to set against its target's.
    hit: int
    blow: Blow
    boons: tuple[Boon, ...] = ()
    skill: int | None = None
    area: int = 1
    direct: Blow | None = None

    def has(self, effect: str) -> bool:
        return any(boon.effect == effect for boon in self.boons)


# The profiles of one weapon, of which a model uses one.
Profiles = tuple[Weapon, ...]


@dataclass(frozen=True, slots=True)
class Armed:
    """Models that are armed alike."""

    count: int
    weapons: tuple[Profiles, ...]
    shoots_all: bool = False
    is_champion: bool = False


@dataclass(frozen=True, slots=True)
class Body:
    """Models that are alike to an attacker."""

    count: int
    wounds: int
    toughness: int
    save: int | None
    # Each against shooting, and in combat.
    invulnerable: tuple[int | None, int | None] = (None, None)
    ignores: tuple[int | None, int | None] = (None, None)
    skill: int = 0
    is_leader: bool = False


@dataclass(frozen=True, slots=True)
class Fighter:
    title: str
    points: Number
    ref: str = ""
    armed: tuple[Armed, ...] = ()
    # In the order in which they take attacks. If they cannot be read, `unreadable` says why.
    bodies: tuple[Body, ...] = ()
    unreadable: str = ""
    keywords: frozenset[str] = frozenset()
    # How much harder it is to shoot.
    stealth: int = 0
    not_counted: tuple[str, ...] = ()
    # What is left out of its weapons, each as (whether for combat, the weapon, a remark).
    gaps: tuple[tuple[bool, str, str], ...] = ()

    @property
    def models(self) -> int:
        return sum(body.count for body in self.bodies)

    @property
    def wounds(self) -> int:
        return sum(body.count * body.wounds for body in self.bodies)


def fighters(report: Report, rule: AttackRule) -> list[Fighter]:
    """Each unit that has models, with those that have joined it."""
    joiners = {joiner for joiner, _ in report.tree.ties.joins}
    units = (unit for unit in report.units if unit.known and unit not in joiners)
    return [fighter(unit, rule) for unit in units if models_of(unit)]


def fighter(unit: Node, rule: AttackRule, alone: bool = False) -> Fighter:
    tree, joiners = unit.tree, {joiner for joiner, _ in unit.tree.ties.joins}
    party = sorted(
        [unit] if alone else tree.ties.attached_unit(unit), key=lambda n: (n in joiners, n.order)
    )
    readers = [_Reader(member, rule, member in joiners) for member in party]
    bodies, unreadable = list[Body](), ""
    for reader in readers:
        try:
            bodies += reader.bodies()
        except UnreadableError as error:
            unreadable = f"{reader.unit.title} cannot be a target: {error}."
    armed = tuple(each for reader in readers for each in reader.armed())
    return Fighter(
        title=" + ".join(map(tree.distinct_title, party)),
        points=sum(member.points for member in party),
        ref=party[0].ref,
        armed=armed,
        bodies=() if unreadable else tuple(sorted(bodies, key=lambda body: body.is_leader)),
        unreadable=unreadable or ("" if bodies else f"{unit.title} has no models to attack."),
        keywords=frozenset().union(*(reader.keywords for reader in readers)),
        stealth=min(reader.stealth for reader in readers),
        not_counted=tuple(dict.fromkeys(n for reader in readers for n in reader.not_counted())),
        gaps=tuple(dict.fromkeys(gap for reader in readers for gap in reader.gaps)),
    )


def typical(target: TypicalTarget) -> Fighter:
    save, invulnerable, ignores = map(
        values.whole, (target.save, target.invulnerable, target.ignores)
    )
    body = Body(
        target.models,
        target.wounds,
        target.toughness,
        save,
        (invulnerable, invulnerable),
        (ignores, ignores),
        target.skill,
    )
    keywords = frozenset(map(fold, target.keywords.split(",")))
    return Fighter(target.name, target.points, bodies=(body,), keywords=keywords)


def read_weapon(line: Reading, rule: AttackRule, model: Model | None = None) -> Weapon:
    """Raises UnreadableError rather than take a value for 0."""
    reach = value_of(line, rule.range_stat)
    boons = values.boons(value_of(line, rule.keywords_stat), rule.keywords)[0]
    boons += tuple(values.named(reach, rule.keywords))
    is_melee = not reach or fold(reach) == fold(rule.melee_range)
    if any(boon.effect == "not-covered" for boon in boons):
        raise InputError("such weapons are not covered")
    hit = value_of(line, *rule.hit_stats)
    if any(boon.effect == "auto-hit" for boon in boons):
        needed = 0
    elif rule.shooting_skill_stat and model:
        skill = values.number(rule.shooting_skill_stat, model.stat(rule.shooting_skill_stat))
        needed = max(7 - skill, 2) if skill else rolls.NEVER
    else:
        needed = 4 if rule.shooting_skill_stat else values.number("roll to hit", hit)
    stated = next((boon.amount for boon in boons if boon.effect == "attacks"), Dice(1))
    area = value_of(line, rule.area_stat)
    sides = [] if is_blank(area) else re.split(r"[x\N{MULTIPLICATION SIGN}]", area)
    return Weapon(
        name=line.name.removeprefix(rule.profile_mark).strip(),
        is_melee=is_melee,
        attacks=_dice_in(line, rule.attacks_stat, stated),
        hit=needed,
        blow=read_blow(line, rule),
        boons=boons,
        area=math.prod(values.number(rule.area_stat, side.strip()) for side in sides),
    )


def _dice_in(line: Reading, column: str, otherwise: Dice) -> Dice:
    """`otherwise` is for a line without that column."""
    has_it = any(fold(stat.name) == fold(column) for stat in line.stats)
    return values.dice(column, value_of(line, column)) if has_it else otherwise


def read_blow(line: Reading, rule: AttackRule) -> Blow:
    piercing = value_of(line, rule.piercing_stat)
    return Blow(
        values.number(rule.strength_stat, value_of(line, rule.strength_stat)),
        0 if is_blank(piercing) else abs(values.number(rule.piercing_stat, piercing)),
        _dice_in(line, rule.damage_stat, Dice(1)),
    )


def _trait_names(node: Node) -> Iterator[str]:
    return (f"{node.offer.book.trait_name(t)} {v}".strip() for t, v in node.traits.items())


def _amount(name: str, called: str) -> int | None:
    """1 for "Stealth", 2 for "Stealth (2)", and 8 for "Champion (1/8)"."""
    found = re.fullmatch(rf"{re.escape(fold(called))}\(?(?:1/)?(\d*)\)?", fold(name))
    return int(found[1] or 1) if called and found else None


class _Reader:
    """One unit, without those that have joined it."""

    def __init__(self, unit: Node, rule: AttackRule, is_leader: bool) -> None:
        self.unit, self._rule, self._is_leader = unit, rule, is_leader
        self._models, self._parts = models_of(unit), parts_of(unit)
        if sum(model.node.number for model in self._models) > MAX_MODELS:
            raise InputError(f"Damage is worked out for units of at most {MAX_MODELS} models.")
        self._saves = saves_of(unit, self._models)
        self._traits = [n for m in (unit, *(m.node for m in self._models)) for n in _trait_names(m)]
        self.keywords = {fold(name.rpartition(":")[2]) for name in self._traits}
        self._texts = [r for part in self._parts for r in shown(part, Sort.ABILITY, Sort.RULE)]
        names = (*self._traits, *(text.name for text in self._texts))
        self.stealth = max((_amount(name, rule.stealth) or 0 for name in names), default=0)
        self.gaps: list[tuple[bool, str, str]] = []

    def bodies(self) -> list[Body]:
        alike = Counter[Body]()
        for model in self._models:
            alike[self._body(model)] += model.node.number
        return [replace(body, count=count) for body, count in alike.most_common() if count]

    def _body(self, model: Model) -> Body:
        rule = self._rule

        def stat(column: str) -> int:
            return values.number(column, model.stat(column)) if column else 0

        toughness, wounds = stat(rule.toughness_stat), stat(rule.health_stat)
        if wounds < 1:
            raise UnreadableError(rule.health_stat, model.stat(rule.health_stat))
        # Some data writes both saves in one column, as "2+/5+".
        armour, _, other = model.stat(rule.save_stat).partition("/")
        also = [Save(values.number(rule.save_stat, other))] if other else []
        return Body(
            0,
            wounds,
            toughness,
            None if is_blank(armour) else values.number(rule.save_stat, armour),
            self._by_phase(model, rule.invulnerable_stat, also),
            self._by_phase(model, rule.ignore_stat, []),
            values.whole(model.stat(rule.fighting_skill_stat)) or 0,
            self._is_leader or (model.node is not self.unit and is_character(model.node)),
        )

    def _by_phase(
        self, model: Model, column: str, also: list[Save]
    ) -> tuple[int | None, int | None]:
        saves = [*self._saves[model.node].get(column, ()), *also]
        if stated := values.whole(model.stat(column)):
            saves.append(Save(stated))
        shot, fought = (
            min(
                (s.roll for s in saves if not s.only or _PHASES.get(fold(s.only)) is melee),
                default=None,
            )
            for melee in (False, True)
        )
        return shot, fought

    def not_counted(self) -> Iterator[str]:
        rule, terms = self._rule, self.unit.tree.game.terms
        saves = [s for kinds in self._saves.values() for each in kinds.values() for s in each]
        counted = [save for save in saves if not save.only or fold(save.only) in _PHASES]
        traits = (self.unit.offer.book.traits.get(t) for p in self._parts for t in p.traits)
        names = [text.name for text in self._texts] + [t.name for t in traits if t and t.text]
        open_sources = {save.source for save in saves if save not in counted}
        for name in names:
            is_a_save = any(fold(name).lstrip("*").startswith(fold(s.means)) for s in terms.saves)
            if is_a_save and counted and name not in open_sources:
                continue
            if values.is_a_keyword(name, rule.keywords + rule.gear):
                continue
            if not any(_amount(name, called) for called in (rule.stealth, rule.champion)):
                yield unmarked(name)
        yield from (
            f"A save of {save}" for save in saves if save not in counted and not save.source
        )

    def armed(self) -> Iterator[Armed]:
        """Hands each weapon to a model, so that each can make its own choice."""
        stacks = sorted(self._models, key=lambda model: -model.node.number)
        hands: list[tuple[Model, list[Profiles], list[Boon]]] = [
            (model, [], []) for model in stacks for _ in range(model.node.number)
        ]
        given = Counter[object]()
        for node in self._parts if hands else ():
            lines = list(shown(node, Sort.WEAPON))
            gear = [
                b
                for name in (node.name, *_trait_names(node))
                for b in values.named(name, self._rule.gear)
            ]
            if not (lines or gear):
                continue
            above = {node, *node.ancestors()}
            own = [hand for hand in hands if hand[0].node in above]
            takers = own or [h for h in hands if node in h[0].node.ancestors()] or hands
            count = len(takers) if node is self.unit else node.number
            # What only some of them have goes to the next in turn.
            start = 0 if count % len(takers) == 0 else given[id(takers[0])]
            given[id(takers[0])] += count % len(takers)
            read: dict[Node, list[Profiles]] = {}
            for model, weapons, boons in islice(
                cycle(takers), start, start + min(count, 10 * MAX_MODELS)
            ):
                if model.node not in read:
                    read[model.node] = self._weapons(node, lines, model)
                weapons += read[model.node]
                boons += gear
        champions = self._champions([hand[0] for hand in hands])
        alike = Counter(self._armed(*hand, n in champions) for n, hand in enumerate(hands))
        return (replace(each, count=count) for each, count in alike.items())

    def _champions(self, models: list[Model]) -> list[int]:
        """Those that the list marks, and else the first."""
        called = self._rule.champion
        per = max((_amount(name, called) or 0 for name in self._traits), default=0)
        number = 0 if not per else 1 if per == 1 else max(len(models) // per, 1)
        if not number:
            return []
        marked = [any(fold(c.name) == fold(called) for c in m.node.children) for m in models]
        return sorted(range(len(models)), key=lambda n: not marked[n])[:number]

    def _armed(self, model: Model, weapons: list[Profiles], gear: list[Boon], leads: bool) -> Armed:
        rule = self._rule
        if rule.fighting_skill_stat:
            # Its gear is for combat, unless it is how the model shoots.
            weapons = [*weapons, *self._bare_hands(model, tuple(dict.fromkeys(gear)))]
        elif gear:
            weapons = [tuple(replace(w, boons=(*w.boons, *gear)) for w in each) for each in weapons]
        is_large = not self.keywords.isdisjoint(map(fold, rule.shoots_all))
        has_no_wounds = bool(model.lines) and not model.stat(rule.health_stat)
        return Armed(0, tuple(weapons), is_large or has_no_wounds, leads)

    def _bare_hands(self, model: Model, gear: tuple[Boon, ...]) -> Iterator[Profiles]:
        rule = self._rule
        columns = rule.fighting_skill_stat, rule.strength_stat
        if not model.stat(rule.fighting_skill_stat):
            return
        try:
            skill, strength = (values.number(column, model.stat(column)) for column in columns)
            attacks = values.dice(
                rule.fighting_attacks_stat, model.stat(rule.fighting_attacks_stat)
            )
        except UnreadableError as error:
            self.gaps.append((True, model.node.name, str(error)))
            return
        blow = Blow(strength, 0, Dice(1))
        yield (Weapon(model.node.name, True, attacks, 0, blow, gear, skill),)

    def _weapons(self, node: Node, lines: list[Reading], model: Model) -> list[Profiles]:
        rule, found = self._rule, dict[object, list[Weapon]]()
        direct = next(
            (r for r in lines if rule.direct_hit and fold(r.type_name) == fold(rule.direct_hit)),
            None,
        )
        for line in dict.fromkeys(line for line in lines if line is not direct):
            reach = value_of(line, rule.range_stat)
            is_melee = not reach or fold(reach) == fold(rule.melee_range)
            try:
                weapon = read_weapon(line, rule, model)
                weapon = replace(weapon, direct=read_blow(direct, rule)) if direct else weapon
            except InputError as error:
                self.gaps.append(
                    (is_melee, line.name.removeprefix(rule.profile_mark).strip(), str(error))
                )
                continue
            unknown = values.boons(value_of(line, rule.keywords_stat), rule.keywords)[1]
            self.gaps += ((is_melee, weapon.name, f"its “{word}”") for word in unknown)
            is_marked = bool(rule.profile_mark) and line.name.startswith(rule.profile_mark)
            stem, has_modes, _ = weapon.name.replace("–", "-").partition(" - ")
            is_one = is_marked or (rule.guns == "one" and node is not self.unit)
            key = stem if has_modes and rule.profile_mark else "" if is_one else weapon.name
            found.setdefault((is_melee, key), []).append(weapon)
        return [tuple(each) for each in found.values()]
