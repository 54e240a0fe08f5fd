"""Finds what is wrong with game data: dangling references, link cycles and unknown rules."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from rules.catalogue.army_rules import TRAIT_FIELDS, AllyRule
from rules.catalogue.book import Book
from rules.catalogue.data import (
    Choice,
    Detachment,
    Entry,
    Faction,
    Info,
    Limited,
    Trait,
    TraitLink,
    walk_detachments,
    walk_entries,
    walk_info,
)
from rules.catalogue.game import Game, GameData
from rules.catalogue.logic import Condition, Modifier
from rules.catalogue.unsupported import strange_scopes, unsupported_parts
from rules.errors import InputError
from rules.words import fold

# What a condition can count that is no id.
_KINDS = (
    *("", "any", "roster", "unit", "model", "upgrade"),
    *("mount", "crew", "unit-group", "model-or-unit"),
)

# Each link counts as a level.
MAX_LEVELS = 100
# Directly under one entry, once its groups and links are opened.
MAX_CHOICES = 50_000


class Finding(NamedTuple):
    # The same words for all findings of one kind, so that they can be counted.
    kind: str
    where: str
    # The key of the faction, and the id of the record in it. An army rule has no faction.
    faction: str = ""
    owner: str = ""


def owners(faction: Faction) -> Iterator[Limited]:
    yield from faction.traits
    for detachment in walk_detachments(faction.detachments + faction.shared_detachments):
        yield detachment
        yield from detachment.slots
    yield from walk_entries(faction.units + faction.shared)


def _counted(parts: Iterable[Modifier | Condition]) -> Iterator[str]:
    """The ids that these count."""
    for part in parts:
        if isinstance(part, Modifier):
            yield from (repeat.of for repeat in part.repeats)
            yield from _counted(part.modifiers)
        else:
            yield part.of
            yield from _counted(part.where)
        yield from _counted(part.conditions)


def _all_ids(data: GameData) -> set[str]:
    ids = {*_KINDS, *(trait.id for trait in data.rules.traits)}
    for faction in (data.system, *data.factions):
        ids.add(faction.id)
        ids.update(info.id for info in walk_info(faction.shared_info + faction.info))
        for owner in owners(faction):
            ids.add(owner.id)
            ids.update(info.id for info in walk_info(owner.info))
    return ids


def _faults(owner: Limited, ids: set[str]) -> Iterator[str]:
    if isinstance(owner, Choice | TraitLink) and owner.target not in ids:
        yield "a link to something that does not exist"
    if isinstance(owner, Choice) and any(link.target not in ids for link in owner.traits):
        yield "a trait that does not exist"
    if isinstance(owner, Entry) and owner.default not in ids and owner.default != "none":
        yield "a default option that does not exist"
    if any(info.target not in ids for info in walk_info(owner.info)):
        yield "a rule or stat line that does not exist"
    if not ids.issuperset(_counted(owner.modifiers)):
        yield "a condition on something that does not exist"
    for phrase in dict.fromkeys(
        [*unsupported_parts(owner), *strange_scopes(owner, ids.__contains__)]
    ):
        yield f"{phrase}, which is not checked"


def _named_ids(part: Any) -> Iterator[str]:
    """The traits and options that an army rule, or a part of one, refers to."""
    yield from (getattr(part, field, "") for field in (*TRAIT_FIELDS, "option"))
    yield from getattr(part, "traits", ())
    for member in (*getattr(part, "holds", ()), *getattr(part, "triggers", ())):
        yield from _named_ids(member)


def audit(data: GameData, keys: Collection[str] | None = None) -> list[Finding]:
    """What a game can be played in spite of. `keys` names the factions to look into."""
    ids = _all_ids(data)
    findings = []
    for faction in (data.system, *(f for f in data.factions if keys is None or f.key in keys)):
        for link in faction.links:
            if link.target not in ids:
                where = f"{link.name or link.target} in {faction.name}"
                kind = "a link to a faction that is not installed"
                findings.append(Finding(kind, where, faction.key))
        for owner in owners(faction):
            where = f"{owner.name or owner.id} in {faction.name}"
            findings += (
                Finding(kind, where, faction.key, owner.id) for kind in _faults(owner, ids)
            )
    names = {name for faction in data.factions for name in (fold(faction.key), fold(faction.name))}
    for rule in data.rules.rules:
        allies = rule.allies + rule.hosts if isinstance(rule, AllyRule) else ()
        for name in rule.factions + allies:
            if fold(name) not in names:
                kind = "an army rule for a faction that is not installed"
                findings.append(Finding(kind, f"{rule.name} for {name}", "", rule.id))
        if not ids.issuperset(_named_ids(rule)):
            kind = "an army rule for a trait or option that does not exist"
            findings.append(Finding(kind, rule.name, "", rule.id))
    return findings


def summary(findings: Iterable[Finding]) -> list[str]:
    """A line for each kind of finding, with its count and an example."""
    places: dict[str, list[str]] = {}
    for kind, where, *_ in findings:
        places.setdefault(kind, []).append(where)
    return [
        f"{len(found):,} × {kind} ({'such as ' if found[1:] else ''}{found[0]})"
        for kind, found in places.items()
    ]


def refuse_cycles(data: GameData) -> None:
    """Raises InputError if links put something inside itself, which has no end when expanded.

    So it does if they only go so deep, or multiply so fast, that no page could be made of them.
    """
    game = Game.from_data(data)
    cleared: set[int] = set()
    spreads: dict[int, _Spread] = {}
    for faction in (data.system, *data.factions):
        book = game.book(faction.key)
        tops = (*faction.units, *faction.shared, *faction.detachments, *faction.traits)
        tops += faction.shared_detachments
        for top in (*tops, *faction.shared_info, *faction.info):
            if cycle := _cycle(top, _inside(book), cleared):
                names = " > ".join(part.name or part.id for part in cycle[:12])
                raise InputError(f"{faction.name} has a cycle of links: {names}.")
            _spread(top, _inside(book), spreads, [faction.name])


class _Spread(NamedTuple):
    levels: int
    # How many things it stands for in its parent: several if it is a group, or a link to one.
    width: int


def _spread(
    owner: Any, inside: Callable[[Any], Iterator[Any]], known: dict[int, _Spread], path: list[str]
) -> _Spread:
    """`path` is the name of the faction, and then of all that is above `owner`."""
    spread, path = known.get(id(owner)), [*path, owner.name or owner.id]
    if len(path) - 2 + (spread.levels if spread else 1) > MAX_LEVELS:
        raise InputError(
            f"{path[1]} in {path[0]} nests deeper than the {MAX_LEVELS} levels allowed."
        )
    if spread is None:
        members = [_spread(member, inside, known, path) for member in inside(owner)]
        width = sum(member.width for member in members)
        if width > MAX_CHOICES:
            raise InputError(
                f"The links of {path[-1]} in {path[0]} open into more than the "
                f"{MAX_CHOICES:,} choices allowed."
            )
        opens = getattr(owner, "kind", "") in ("group", "link")
        levels = 1 + max((member.levels for member in members), default=0)
        spread = known[id(owner)] = _Spread(levels, 1 + width if opens else 1)
    return spread


def _inside(book: Book) -> Callable[[Any], Iterator[Any]]:
    def members(owner: Entry | Detachment | Trait | Info) -> Iterator[Any]:
        found: list[Any] = [*owner.info]
        if isinstance(owner, Entry):
            found += [*owner.entries, owner.target and book.entry(owner.target)]
        elif isinstance(owner, Detachment):
            found += [*owner.detachments, owner.target and book.detachment_index.get(owner.target)]
        elif isinstance(owner, Info):
            found.append(owner.target and book.info(owner.target))
        return filter(None, found)

    return members


def _cycle(start: Any, inside: Callable[[Any], Iterator[Any]], cleared: set[int]) -> list[Any]:
    """A depth-first search that keeps its own stack, as a chain of links can be of any length."""
    stack = {id(start): (start, inside(start))}
    while stack:
        member = next(stack[next(reversed(stack))][1], None)
        if member is None:
            cleared.add(stack.popitem()[0])
        elif id(member) in stack:
            path = [owner for owner, _ in stack.values()]
            return [*path[list(stack).index(id(member)) :], member]
        elif id(member) not in cleared:
            stack[id(member)] = (member, inside(member))
    return []
