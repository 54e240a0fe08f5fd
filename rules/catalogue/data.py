"""Game data as its author wrote it: references are ids, and are not resolved here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rules.catalogue.logic import Condition, Limit, Modifier, Record
from rules.numbers import Number

STAT_FIELD = "stat::"


class Stat(Record, frozen=True, kw_only=True):
    name: str
    value: str = ""
    type_id: str = ""

    def __hash__(self) -> int:
        return hash((self.name, self.value))

    @property
    def field(self) -> str:
        """What a modifier calls it. A stat line that was typed in has no types."""
        return self.type_id or STAT_FIELD + self.name


class Named(Record, frozen=True, kw_only=True):
    # Ids repeat in real data, even inside one file, so an id is no primary key.
    id: str
    name: str = ""
    hidden: bool = False
    modifiers: tuple[Modifier, ...] = ()
    publication: str = ""
    page: str = ""


class Info(Named, frozen=True, kw_only=True):
    """Something to read: a "profile" (a stat line), a "rule", a "group" of them, or a "link"."""

    kind: str
    text: str = ""
    type_id: str = ""
    type_name: str = ""
    stats: tuple[Stat, ...] = ()
    attributes: tuple[Stat, ...] = ()
    aliases: tuple[str, ...] = ()
    target: str = ""
    info: tuple[Info, ...] = ()


class Limited(Named, frozen=True, kw_only=True):
    limits: tuple[Limit, ...] = ()
    info: tuple[Info, ...] = ()
    # Which of its figures has no firm source, in a few words. Pages show the mark.
    unverified: str = ""


class Trait(Limited, frozen=True, kw_only=True):
    """A category or a named rule."""

    text: str = ""
    # What each pick that has it costs on top of its own price.
    costs: dict[str, Number] = {}


class TraitLink(Limited, frozen=True, kw_only=True):
    """Gives its owner the trait `target`. In a detachment's `slots`, it is a slot."""

    id: str = ""
    target: str
    # A unit's primary trait is the slot that it fills.
    primary: bool = False
    # The X of "Hard Target (X)", or a transport weight.
    value: str = ""


class Association(Record, frozen=True, kw_only=True):
    """Its owner can be tied to between `min` and `max` picks that count as `of` in `scope`."""

    id: str
    name: str = ""
    scope: str = "parent"
    of: str = "any"
    deep: bool = False
    min: Number = 0
    max: Number = -1
    # What a partner must meet.
    conditions: tuple[Condition, ...] = ()
    # True makes owner and partner one attached unit, in which `label` is the owner's role.
    joins: bool = False
    label: str = ""
    # The id of the partner that a new pick starts with.
    default: str = ""
    # Set on a link to a shared association.
    target: str = ""
    hidden: bool = False
    modifiers: tuple[Modifier, ...] = ()


class Choice(Limited, frozen=True, kw_only=True):
    """What entries and detachments have in common."""

    # Set on a link. Its costs replace its target's, and all else adds to the target's.
    target: str = ""
    costs: dict[str, Number] = {}
    traits: tuple[TraitLink, ...] = ()
    sort_index: int | None = None


class Entry(Choice, frozen=True, kw_only=True):
    """A unit at the root of a faction, and an option anywhere below."""

    # "unit", "model", "upgrade", "mount", "crew", "unit-group"; or "group", or "link".
    kind: str = "upgrade"
    entries: tuple[Entry, ...] = ()
    # A collective option is taken by every model of its parent alike.
    collective: bool = False
    # False keeps a root entry from the factions that link to this one.
    exported: bool = True
    # In a group: the id of the member that fills its minimum.
    default: str = ""
    # The starting count. Several numbers start several stacks of a model, and then the same
    # number of them on one of its options gives that option's count in each stack.
    default_amount: tuple[int, ...] = ()
    # Its count goes up and down by this many.
    step: int = 1
    associations: tuple[Association, ...] = ()
    flatten: bool = False
    collapsible: bool = False


class Squad(Record, frozen=True, kw_only=True):
    """A fixed part of a detachment, paid for by the detachment's price."""

    name: str
    count: int = 1
    traits: tuple[TraitLink, ...] = ()


class Detachment(Choice, frozen=True, kw_only=True):
    slots: tuple[TraitLink, ...] = ()
    detachments: tuple[Detachment, ...] = ()
    squads: tuple[Squad, ...] = ()


class CostType(Named, frozen=True, kw_only=True):
    default_limit: Number = -1


class StatType(Record, frozen=True, kw_only=True):
    id: str
    name: str = ""


class ProfileType(Record, frozen=True, kw_only=True):
    id: str
    name: str = ""
    stats: tuple[StatType, ...] = ()
    attributes: tuple[StatType, ...] = ()


class Publication(Record, frozen=True, kw_only=True):
    id: str
    name: str = ""


class FactionLink(Record, frozen=True, kw_only=True):
    """Lets a faction refer to what the faction with the id `target` defines."""

    target: str
    name: str = ""
    # True also offers the target's units.
    units: bool = False


class Faction(Record, frozen=True, kw_only=True):
    """One data file: a faction, a library that nobody can pick, or what a whole game shares."""

    # Unique in its game, which `id` need not be. Lists name their faction by it.
    key: str
    id: str
    name: str
    revision: int = 0
    library: bool = False
    unverified: str = ""
    links: tuple[FactionLink, ...] = ()
    cost_types: tuple[CostType, ...] = ()
    profile_types: tuple[ProfileType, ...] = ()
    publications: tuple[Publication, ...] = ()
    traits: tuple[Trait, ...] = ()
    detachments: tuple[Detachment, ...] = ()
    # Each of this faction's detachments may take one of these traits, given by id.
    detachment_traits: tuple[str, ...] = ()
    units: tuple[Entry, ...] = ()
    # These are reached only through links.
    shared: tuple[Entry, ...] = ()
    shared_info: tuple[Info, ...] = ()
    shared_detachments: tuple[Detachment, ...] = ()
    shared_associations: tuple[Association, ...] = ()
    # Rules that hold for the whole faction.
    info: tuple[Info, ...] = ()


def walk_info(items: Iterable[Info]) -> Iterator[Info]:
    for item in items:
        yield item
        yield from walk_info(item.info)


def walk_entries(entries: tuple[Entry, ...]) -> Iterator[Entry]:
    """Every entry at any depth, level by level. Links are not followed."""
    level = list(entries)
    while level:
        yield from level
        level = [child for entry in level for child in entry.entries]


def walk_detachments(detachments: tuple[Detachment, ...]) -> Iterator[Detachment]:
    for detachment in detachments:
        yield detachment
        yield from walk_detachments(detachment.detachments)
