"""Which factions and rules differ between two releases."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from rules.catalogue.game import Game
from rules.catalogue.release import same_faction
from rules.catalogue.rule_base import Rule
from rules.upgrade.changes.model import Change, Section
from rules.upgrade.changes.naming import Names
from rules.upgrade.changes.records import FactionComparison, paired, quoted
from rules.words import listing

_DETAILS = {
    "name": "Name",
    "edition": "Edition",
    "description": "Description",
    "source": "Source",
    "date": "Date",
    "usual_limit": "Usual limit",
}
# A rule's fields, where their names would not do.
_FIELDS = {
    "rolls": "Rolls to arrive",
    "min": "Minimum",
    "max": "Maximum",
    "share": "Share of the points",
    "base": "Share taken of the",
    "factions": "Applies to",
}


def compare(
    old: Game, new: Game, progress: Callable[[str], None] = lambda step: None
) -> list[Section]:
    """Every difference that a player could notice. Factions that are alike are not opened."""
    sections = [
        Section("The game", (*_details(old, new), *_roll_call(old, new))),
        Section("Army rules", tuple(_rules(old, new))),
    ]
    if old.system != new.system:
        comparison = FactionComparison(Names(old, ""), Names(new, ""))
        sections.append(Section("All factions", tuple(comparison.changes(old.system, new.system))))
    for key, head in sorted(new.heads.items(), key=lambda item: item[1].name.casefold()):
        if key in old.heads and not same_faction(old, new, key):
            progress(f"Comparing {head.name}")
            comparison = FactionComparison(Names(old, key), Names(new, key))
            changes = dict.fromkeys(comparison.changes(old.load(key), new.load(key)))
            sections.append(Section(head.name, tuple(changes)))
    return [section for section in sections if section.changes]


def _details(old: Game, new: Game) -> Iterator[Change]:
    for field, title in _DETAILS.items():
        was, now = (str(getattr(game.info, field) or "") for game in (old, new))
        if was != now:
            yield Change("other", title, f"{quoted(was)} → {quoted(now)}")


def _roll_call(old: Game, new: Game) -> Iterator[Change]:
    for key, head in (old.heads | new.heads).items():
        noun = "library" if head.library else "faction"
        if key not in old.heads:
            yield Change("added", head.name, f"New {noun}.")
        elif key not in new.heads:
            yield Change("removed", head.name, f"This {noun} is gone.")


def _rules(old: Game, new: Game) -> Iterator[Change]:
    for was, now in paired(old.rules.rules, new.rules.rules, lambda rule, _: rule.name):
        if was is None:
            yield Change(
                "added", now.name, f"New rule{': ' + quoted(now.text) if now.text else '.'}"
            )
        elif now is None:
            yield Change("removed", was.name, "This rule is gone.")
        elif was != now:
            yield from _rule(was, now, old, new)
    comparison = FactionComparison(Names(old, ""), Names(new, ""))
    yield from comparison.members(old.rules.traits, new.rules.traits, "trait", ())


def _rule(was: Rule, now: Rule, old: Game, new: Game) -> Iterator[Change]:
    for field in now.__struct_fields__:
        before, after = getattr(was, field, ""), getattr(now, field)
        if before == after or field == "id":
            continue
        if field == "name":
            yield Change("renamed", now.name, f"Was called {before}.")
        elif field == "text":
            yield Change("rule", now.name, f"Now reads {quoted(after)}")
        else:
            title = _FIELDS.get(field) or field.replace("_", " ").capitalize()
            values = (_value(field, *pair) for pair in ((before, old), (after, new)))
            yield Change("rule", now.name, f"{title}: {' → '.join(values)}")


def _value(field: str, value: Any, game: Game) -> str:
    if field == "rolls":
        return ", ".join(f"{roll}+" for roll in value)
    if isinstance(value, msgspec.Struct):
        name, *rest = (_value("", part, game) for part in msgspec.structs.astuple(value) if part)
        return f"{name} ({', '.join(rest)})"
    if isinstance(value, tuple):
        members = listing(_value(field, member, game) for member in value)
        return members or ("all" if field == "factions" else "none")
    if not isinstance(value, str) or not value:
        return str(value) or "none"
    if value in game.heads:
        return game.heads[value].name
    if " " in value or field in ("share", "base", "title", "phase", "noun", "measure"):
        return value
    names = (Names(game, key).of(value) for key in ("", *game.heads))
    return next(filter(None, names), value)
