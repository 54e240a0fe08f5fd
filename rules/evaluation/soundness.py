"""Data that can be published, and that no player could use as its author meant."""

from collections.abc import Callable, Collection, Iterator, Sequence

from rules.catalogue.army_rules import JoiningRule, LeaderRule, ReserveRule, TagRule
from rules.catalogue.audit import Finding, audit, owners
from rules.catalogue.book import Book
from rules.catalogue.data import Entry, Faction, Limited, walk_entries
from rules.catalogue.game import Game, GameData
from rules.catalogue.logic import Limit
from rules.catalogue.offers import EntryOffer, Offer, follow_links
from rules.numbers import Number, pretty

# Each of these takes in the ones before it.
_WIDENING = ("parent", "force", "roster")
_MAX_DEPTH = 8


def check_data(
    data: GameData,
    keys: Collection[str] | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> list[Finding]:
    """Dangling references, and what can never be met. `keys` names the factions to look into."""
    game, findings = Game.from_data(data), audit(data, keys)
    findings += _rules(data)
    for faction in (data.system, *data.factions):
        if keys is None or faction is data.system or faction.key in keys:
            progress(f"Checking {faction.name}")
            book = game.book(faction.key if faction is not data.system else "")
            findings += _crossed_limits(faction, book)
            is_playable = faction is not data.system and not faction.library
            findings += _units(faction, book, is_playable)
            if is_playable:
                findings += _playable(book)
    return list(dict.fromkeys(findings))


def _steady(parts: Sequence[Limited], book: Book) -> list[Limit]:
    """The limits that no modifier of their owner changes."""
    effects, _ = book.effects_of(parts)
    return [x for part in parts for x in part.limits if x.id not in effects and x.value >= 0]


def _covers(most: Limit, least: Limit, is_unit: bool) -> bool:
    """Whether one limit counts all that the other does."""
    if most.scope not in _WIDENING or least.scope not in _WIDENING:
        return most.scope == least.scope
    outer, inner = _WIDENING.index(most.scope), _WIDENING.index(least.scope)
    if is_unit:
        return max(outer, 1) >= inner  # a unit's parent is its detachment
    return outer == inner or (outer > inner and most.deep)


def _crossing(limits: list[Limit], is_unit: bool) -> str:
    for least in (limit for limit in limits if limit.type in ("min", "exactly")):
        for most in (limit for limit in limits if limit.type in ("max", "exactly")):
            alike = (least.field, least.percent) == (most.field, most.percent)
            if alike and _covers(most, least, is_unit) and least.value > most.value:
                unit = "%" if least.percent else ""
                return (
                    f"at least {pretty(least.value)}{unit} and at most {pretty(most.value)}{unit}"
                )
    return ""


def _crossed_limits(faction: Faction, book: Book) -> Iterator[Finding]:
    units = set(map(id, faction.units))
    for owner in owners(faction):
        if not owner.limits:
            continue
        chain: Sequence[Limited] | None = None
        if isinstance(owner, Entry):
            chain = follow_links(owner, book.entry)
        if crossing := _crossing(_steady((chain or [owner])[::-1], book), id(owner) in units):
            name = book.name_of(getattr(owner, "target", "")) or owner.name
            where = f"{name} in {faction.name}: {crossing}"
            yield Finding("a minimum above its maximum", where, faction.key, owner.id)


def _range(offer: Offer) -> tuple[Number, Number | None]:
    """How few and how many of it one parent has, whatever else the list holds."""
    counts = [x for x in _steady(offer.parts, offer.book) if x.field == "selections"]
    counts = [limit for limit in counts if not limit.percent and limit.scope in _WIDENING]
    local = (x.value for x in counts if x.type != "max" and x.scope == "parent")
    most = min((limit.value for limit in counts if limit.type != "min"), default=None)
    return 0 if offer.can_hide else max(local, default=0), most


def _obstacle(offer: EntryOffer, depth: int = 0) -> str:
    """Why it cannot be in a legal list, going by itself and by what it must have."""
    if crossing := _crossing(_steady(offer.parts, offer.book), offer.root):
        return f"{offer.name} needs {crossing}"
    if depth > _MAX_DEPTH:
        return ""
    members = offer.items if offer.is_group else offer.menu.items
    ranges = [_range(member) for member in members]
    if offer.is_group:
        fewest, most = _range(offer)
        needed = sum(least for least, _ in ranges)
        if most is not None and needed > most:
            return f"{offer.name} allows {pretty(most)}, and its options need {pretty(needed)}"
        caps = [cap for _, cap in ranges if cap is not None]
        if len(caps) == len(ranges) and sum(caps) < fewest:
            return f"{offer.name} needs {pretty(fewest)}, and offers {pretty(sum(caps))}"
    for member, (least, _) in zip(members, ranges, strict=True):
        is_there = least or (member.is_group and not member.can_hide)
        if is_there and (reason := _obstacle(member, depth + 1)):
            return reason
    return ""


def _certain_traits(offer: EntryOffer, depth: int = 0) -> set[str]:
    """The traits that it has whichever options are chosen."""
    traits = set() if offer.is_group or offer.changes_traits else set(offer.traits)
    if depth > _MAX_DEPTH:
        return traits
    for member in offer.items if offer.is_group else offer.menu.items:
        if _range(member)[0] or (member.is_group and not member.can_hide):
            traits |= _certain_traits(member, depth + 1)
    if offer.is_group and _range(offer)[0] and offer.leaves:
        traits |= set.intersection(*(_certain_traits(leaf, depth + 1) for leaf in offer.leaves))
    return traits


def _homeless(unit: EntryOffer) -> str:
    book, slot = unit.book, unit.book.trait_name(unit.primary)
    if _range(unit)[1] == 0:
        return "its maximum is 0"
    if not unit.primary or unit.changes_traits or not book.slot_traits:
        return ""
    if unit.primary not in book.slot_traits:
        return f"no detachment has a {slot} slot"
    slots = [d.slots[unit.primary] for d in book.detachments if unit.primary in d.slots]
    nested = any(detachment.detachments for detachment in book.detachments)
    closed = slots and not nested and all(_range(each)[1] == 0 for each in slots)
    return f"the {slot} slot takes none" if closed else ""


def _units(faction: Faction, book: Book, is_playable: bool) -> Iterator[Finding]:
    """A library's units fill the slots of other factions, so its own say nothing about them."""
    own = set(map(id, faction.units))
    for unit in book.units.leaves:
        if id(unit.chain[0]) not in own or (unit.hidden and "hidden" not in unit.effects):
            continue
        where, marks = f"{unit.name} in {faction.name}", (faction.key, unit.chain[0].id)
        if reason := (is_playable and _homeless(unit)) or _obstacle(unit):
            yield Finding("a unit that can never be legal", f"{where}: {reason}", *marks)
        for rule in book.rules:
            pair = (rule.solitary, rule.attached) if isinstance(rule, JoiningRule) else ()
            if pair and _certain_traits(unit).issuperset(pair):
                kind = "a model that is always both {} and {}".format(*map(book.trait_name, pair))
                yield Finding(kind, where, *marks)


def _playable(book: Book) -> Iterator[Finding]:
    faction = book.faction
    if not book.detachments:
        yield Finding("a faction with no detachment", faction.name, faction.key)
    for rule in book.rules:
        if isinstance(rule, LeaderRule) and rule.min and not _is_given(rule, book):
            where = f"{rule.name} in {faction.name}: nothing has {book.trait_name(rule.trait)}"
            yield Finding("a leader rule that no unit can meet", where, faction.key)


def _is_given(rule: LeaderRule, book: Book) -> bool:
    wanted = {rule.trait, rule.stand_in}
    if any(isinstance(other, TagRule) and wanted & set(other.traits) for other in book.rules):
        return True
    return any(
        any(link.target in wanted for link in entry.traits)
        or any(e.modifier.value in wanted for e in book.effects_of([entry])[0].get("category", ()))
        for file in book.files
        for entry in walk_entries(file.units + file.shared)
    )


def _rules(data: GameData) -> Iterator[Finding]:
    for rule in data.rules.rules:
        if isinstance(rule, LeaderRule) and rule.min > rule.max:
            where = f"{rule.name}: at least {rule.min} and at most {rule.max}"
            yield Finding("a minimum above its maximum", where, "", rule.id)
        if isinstance(rule, ReserveRule) and not (rule.trait or rule.allies):
            yield Finding("an arrival rule that applies to nothing", rule.name, "", rule.id)
