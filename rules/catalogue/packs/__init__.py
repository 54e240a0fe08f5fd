"""Game packs: what a community game's own data cannot say. Each is a YAML file in this folder."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from rules.catalogue.army_rules import RuleSet, TermsRule, TextRule
from rules.catalogue.attack_rule import AttackRule
from rules.catalogue.data import Faction
from rules.catalogue.rule_base import Rule
from rules.words import fold

T = TypeVar("T")


class Pack(RuleSet, frozen=True, kw_only=True):
    # For a game whose data has none.
    usual_limit: int | None = None


class PackFile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    # The ids and names of the game systems that it is for.
    systems: tuple[str, ...] = ()
    # Patterns of lines that give a pasted list away as this game's, when it is not installed.
    signs: tuple[str, ...] = ()
    pack: Pack = Pack()


def _read(path: Path, kind: type[T]) -> T:
    return msgspec.yaml.decode(path.read_bytes(), type=kind)


@cache
def pack_files() -> list[PackFile]:
    return [_read(path, PackFile) for path in sorted(Path(__file__).parent.glob("games/*.yaml"))]


def pack_for(system: Faction, own: RuleSet) -> Pack:
    """An export has its pack among its `own` rules, as its admin left them, and gets no other."""
    for file in pack_files():
        if {fold(system.id), fold(system.name)} & set(map(fold, file.systems)):
            has_it = {rule.id for rule in own.rules} & {rule.id for rule in file.pack.rules}
            return Pack() if has_it else file.pack
    return Pack()


@cache
def _common() -> tuple[TermsRule, TextRule]:
    return _read(Path(__file__).with_name("common.yaml"), tuple[TermsRule, TextRule])


def text_terms_of(rules: RuleSet) -> TextRule:
    """A game's own, and then the common ones."""
    found = [*(rule for rule in rules.rules if isinstance(rule, TextRule)), _common()[1]]
    fields = set(TextRule.__struct_fields__) - set(Rule.__struct_fields__)
    joined = {name: tuple(x for rule in found for x in getattr(rule, name)) for name in fields}
    return msgspec.structs.replace(found[0], **joined)


def terms_of(rules: RuleSet) -> TermsRule:
    """A game's own terms, and the common ones where it has none."""
    terms = _common()[0]
    for rule in rules.rules:
        if isinstance(rule, TermsRule):
            given = {name: value for name, value in msgspec.structs.asdict(rule).items() if value}
            terms = msgspec.structs.replace(terms, **given)
    # Its attacks also say which stat lines are models, and which are weapons.
    for rule in (rule for rule in rules.rules if isinstance(rule, AttackRule)):
        wounds = (*terms.wound_stats, rule.health_stat)
        weapons = (*terms.weapon_stats, rule.range_stat, *rule.hit_stats)
        wounds, weapons = (tuple(dict.fromkeys(filter(None, each))) for each in (wounds, weapons))
        terms = msgspec.structs.replace(terms, wound_stats=wounds, weapon_stats=weapons)
    return terms


@cache
def usual_fields(kind: str) -> dict[str, str]:
    """What a rule of this kind has where a data file or an older release says nothing."""
    path = Path(__file__).with_name("shooting-stats.yaml")
    return _read(path, dict[str, str]) if kind == "shooting" else {}
