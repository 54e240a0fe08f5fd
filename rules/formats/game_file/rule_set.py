"""Army rules and arrival rules, with names in place of ids."""

from collections.abc import Callable
from typing import Any

from rules.catalogue.army_rules import TRAIT_FIELDS, RuleSet
from rules.formats.game_file.document import Pairs, Place, place_of
from rules.formats.game_file.entries import expand_trait
from rules.formats.game_file.longform import as_list, as_pairs, build
from rules.formats.game_file.names import (
    FACTION,
    SHARED,
    TRAIT,
    Names,
    identify,
    refuse_repeats,
)

_PARTS = ("holds", "triggers")
_FACTIONS = ("factions", "allies", "hosts")


def read_rules(
    rules: Any, traits: Any, place: Place, names: Names, own_factions: bool
) -> Callable[[], RuleSet]:
    """`own_factions` says that the factions which the rules name are among the files."""
    expanded = [as_pairs(rule, place, "rules") for rule in as_list(rules)]
    refuse_repeats([identify(rule, "rule") for rule in expanded])
    for rule in expanded:
        _refer_to_traits(rule, names)
        if "option" in rule:
            rule["option"] = names.ref(SHARED, rule["option"], place)
        for key in _FACTIONS:
            if own_factions and key in rule:
                rule[key] = [_faction_key(item, rule.place, names) for item in as_list(rule[key])]
    raw = {"rules": expanded, "traits": [expand_trait(t, place, names) for t in as_list(traits)]}
    return lambda: build(RuleSet, raw, place, "rules")


def _refer_to_traits(pairs: Pairs, names: Names) -> None:
    place = pairs.place
    for key in TRAIT_FIELDS:
        if key in pairs:
            pairs[key] = names.ref(TRAIT, pairs[key], place)
    if "traits" in pairs:
        pairs["traits"] = [names.ref(TRAIT, item, place) for item in as_list(pairs["traits"])]
    for key in _PARTS:
        if key in pairs:
            pairs[key] = [as_pairs(part, place, key) for part in as_list(pairs[key])]
            for part in pairs[key]:
                _refer_to_traits(part, names)


def _faction_key(value: Any, place: Place, names: Names) -> Callable[[], str]:
    def resolve() -> str:
        if any(value == own.detail for file in names.files for own in file.defined[FACTION]):
            return str(value)
        return str(names.find((FACTION,), value, place_of(value, place), everywhere=True).detail)

    return resolve
