"""Rules that name things as the data spells them. With a slip, such a rule would do nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec

from armybuilder.games.models import Entry, Game
from rules.catalogue import army_rules as kinds
from rules.catalogue.data import Info, walk_info
from rules.catalogue.rule_base import Rule
from rules.numbers import pretty
from rules.validators.phrases import plain
from rules.words import fold, listing, nearest


def slips(before: Any, rule: Rule, game: Game) -> Iterator[tuple[str, str]]:
    """Each field with a fault, and the fault. What the rule named `before` the edit may stay."""
    entries = Entry.objects.filter(faction__game=game).values_list("name", flat=True).distinct()
    match rule:
        case kinds.BattleSizeRule():
            yield from _unknown("setting", [rule.setting], [before.setting], entries)
            yield from _unknown("own_limit", [rule.own_limit], [before.own_limit], entries)
            names, old = ([size.name for size in one.sizes] for one in (rule, before))
            yield from _unknown("sizes", names, old, entries)
            if rule.sizes != before.sizes:
                yield from (("sizes", fault) for fault in _repeats(rule.sizes))
        case kinds.CapRule():
            yield from _unknown("units", rule.units, before.units, entries)
        case kinds.OptionalRule():
            yield from _unknown("settings", rule.settings, before.settings, entries)
        case kinds.LeadingRule():
            abilities = (name for name, _ in _abilities(game))
            yield from _unknown("abilities", rule.abilities, before.abilities, abilities, "ability")
        case kinds.CapacityRule() if rule.opening != before.opening:
            words = rule.opening.casefold()
            if not any(words in plain(text).casefold() for _, text in _abilities(game)):
                yield "opening", f"No ability in this game has the words “{rule.opening}”."


def _unknown(
    field: str,
    names: Iterable[str],
    old: Iterable[str],
    known: Iterable[str],
    noun: str = "unit or option",
) -> Iterator[tuple[str, str]]:
    new = [name for name in names if name and name not in old]
    spellings = {fold(name): name for name in known} if new else {}
    for name in new:
        if fold(name) not in spellings:
            near = listing((f"“{one}”" for one in nearest(name, [*spellings.values()])), "or")
            yield field, f"This game has no {noun} “{name}”.{near and f' Did you mean {near}?'}"


def _repeats(sizes: tuple[kinds.BattleSize, ...]) -> Iterator[str]:
    if len({fold(size.name) for size in sizes}) < len(sizes):
        yield "An option can stand for only one limit."
    for points, number in Counter(size.points for size in sizes).items():
        if number > 1:
            yield f"{number} sizes have the limit {pretty(points)}. Give each its own."


def _abilities(game: Game) -> Iterator[tuple[str, str]]:
    """The name and text of each profile that is one text, wherever the draft keeps it."""
    holders = (
        game.factions.values_list("shared_info", flat=True),
        game.traits.values_list("info", flat=True),
        Entry.objects.filter(faction__game=game).values_list("info", flat=True),
    )
    for info in filter(None, chain(*holders)):
        for item in walk_info(msgspec.convert(info, tuple[Info, ...])):
            if len(item.stats) == 1:
                yield item.name, item.stats[0].value
