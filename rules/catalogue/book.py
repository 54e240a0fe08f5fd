"""One faction's view of a game: its own data, what it links to, and what the game shares."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.caching import cached_property
from rules.catalogue.army_rules import AnyRule, TagRule, WeaponsRule
from rules.catalogue.data import (
    Association,
    CostType,
    Detachment,
    Entry,
    Faction,
    Info,
    Named,
    Trait,
    TraitLink,
    walk_detachments,
    walk_entries,
    walk_info,
)
from rules.catalogue.effects import Effects, compile_effects, from_info
from rules.catalogue.keywords import Keywords
from rules.catalogue.menu import Menu
from rules.catalogue.offers import DetachmentOffer, SlotOffer, detachment_offers
from rules.words import fold

N = TypeVar("N", bound=Named)


def _by_id(items: Iterable[N]) -> dict[str, N]:
    """Where an id repeats, the first holder keeps it."""
    index: dict[str, N] = {}
    for item in items:
        index.setdefault(item.id, item)
    return index


def points_type(cost_types: Iterable[CostType]) -> CostType:
    """The cost type called pts or points, else the first."""
    ranked = sorted(cost_types, key=lambda t: fold(t.name) not in ("pts", "points"))
    return ranked[0] if ranked else CostType(id="pts", name="pts")


def reachable(
    start: Faction, linked: Callable[[str, str], Faction | None]
) -> tuple[list[Faction], list[Faction]]:
    """The files that a faction draws on, and those of them whose units it offers.

    A link that takes no units still brings those that its target takes from others.
    """
    found, with_units = {start.key: start}, {start.key: start}
    waiting = [start]
    for faction in waiting:
        for link in faction.links:
            if target := linked(link.target, link.name):
                if target.key not in found:
                    waiting.append(found.setdefault(target.key, target))
                if link.units:
                    with_units.setdefault(target.key, found[target.key])
    return waiting, list(with_units.values())


class GroupFacts(NamedTuple):
    """What can be told about an option group without making an offer of each member."""

    # It holds models, or a group whose modifiers reach other nodes.
    shapes_parent: bool = False
    # It holds something with a minimum or a starting count.
    has_starters: bool = False


class Book:
    def __init__(
        self,
        faction: Faction,
        system: Faction,
        linked: Callable[[str, str], Faction | None],
        rules: tuple[AnyRule, ...],
        rule_traits: tuple[Trait, ...],
    ) -> None:
        self.faction = faction
        self.rules = rules
        # Nearest first, which is the order in which a repeated id is settled.
        factions, with_units = reachable(faction, linked)
        self.files = [*factions, system]
        # The names of the files that it draws on, and that the game lacks.
        ids = {file.id for file in self.files}
        links = (link for file in factions for link in file.links if link.target not in ids)
        self.missing_files = list(dict.fromkeys(link.name or link.target for link in links))
        self.unit_files = [*with_units, system]
        self.traits = _by_id([*(t for file in self.files for t in file.traits), *rule_traits])
        self.cost_types: dict[str, CostType] = _by_id(
            cost_type for file in (system, *self.files) for cost_type in file.cost_types
        )
        self.trait_costs = {trait.id: trait.costs for trait in self.traits.values() if trait.costs}
        self._top_entries = _by_id(e for file in self.files for e in (*file.shared, *file.units))
        self._trait_slots: dict[str, SlotOffer] = {}
        # Offers make their menus through this, as a menu makes offers.
        self.menu = partial(Menu, self)
        self._effects: dict[tuple[int, ...], Effects] = {}
        self._group_facts: dict[int, GroupFacts] = {}
        self._borrowed: dict[str, DetachmentOffer] = {}
        self.offers_made = 0
        self.points_type = points_type(self.cost_types.values())

    def entry(self, entry_id: str) -> Entry | None:
        return self._top_entries.get(entry_id) or self._all_entries.get(entry_id)

    @cached_property
    def _all_entries(self) -> dict[str, Entry]:
        return _by_id(e for file in self.files for e in walk_entries(file.shared + file.units))

    @cached_property
    def detachment_index(self) -> dict[str, Detachment]:
        tops = (file.detachments + file.shared_detachments for file in self.files)
        return _by_id(detachment for top in tops for detachment in walk_detachments(top))

    def association(self, written: Association) -> Association | None:
        """An association with its link resolved. None if that leads nowhere."""
        if not written.target:
            return written
        shared = (a for file in self.files for a in file.shared_associations)
        target = next((a for a in shared if a.id == written.target), None)
        return target and replace(
            target,
            hidden=target.hidden or written.hidden,
            modifiers=target.modifiers + written.modifiers,
            conditions=target.conditions + written.conditions,
        )

    def info(self, info_id: str) -> Info | None:
        return self._top_info.get(info_id) or self._nested_info.get(info_id)

    @cached_property
    def _top_info(self) -> dict[str, Info]:
        return _by_id(walk_info(i for f in self.files for i in (*f.shared_info, *f.info)))

    @cached_property
    def _nested_info(self) -> dict[str, Info]:
        return _by_id(walk_info(i for entry in self._all_entries.values() for i in entry.info))

    @cached_property
    def publications(self) -> dict[str, str]:
        return {p.id: p.name for file in reversed(self.files) for p in file.publications}

    def effects_of(self, parts: Sequence[Named | Association]) -> Effects:
        """The modifiers of a target and its links, compiled once however often they are offered."""
        key = tuple(id(part.modifiers) for part in parts if part.modifiers)
        if key not in self._effects:
            self._effects[key] = compile_effects(m for part in parts for m in part.modifiers)
        return self._effects[key]

    def info_effects(self, parts: Sequence[Info]) -> Effects:
        """The same for a profile or rule, and the link to it."""
        key = tuple(id(part.modifiers) for part in parts if part.modifiers)
        if key not in self._effects:
            self._effects[key] = compile_effects(from_info(m) for p in parts for m in p.modifiers)
        return self._effects[key]

    def group_facts(self, group: Entry) -> GroupFacts:
        if id(group) not in self._group_facts:
            self._group_facts[id(group)] = GroupFacts()  # the answer for a group that holds itself
            shapes = starts = False
            for member in group.entries:
                target = self.entry(member.target) or member if member.target else member
                effects, remote = self.effects_of((target, member) if member.target else (member,))
                starts |= any(member.default_amount + target.default_amount)
                starts |= "defaultAmount" in effects or any(
                    limit.type != "max" and (limit.value > 0 or limit.id in effects)
                    for limit in member.limits + target.limits
                )
                shapes |= target.kind == "model"
                for inner in {id(e): e for e in (member, target)}.values():
                    if target.kind == "group":
                        facts = self.group_facts(inner)
                        shapes |= facts.shapes_parent or bool(remote)
                        starts |= facts.has_starters
            self._group_facts[id(group)] = GroupFacts(shapes, starts)
        return self._group_facts[id(group)]

    def trait_name(self, trait_id: str) -> str:
        trait = self.traits.get(trait_id)
        return trait.name if trait else trait_id

    def has_id(self, some_id: str) -> bool:
        return bool(self.name_of(some_id)) or any(file.id == some_id for file in self.files)

    def name_of(self, some_id: str) -> str:
        """The name of whatever has this id, for a message."""
        found = (
            self.traits.get(some_id) or self.entry(some_id) or self.detachment_index.get(some_id)
        )
        return found.name if found else ""

    @cached_property
    def units(self) -> Menu:
        """Every root entry. Which of them a detachment offers is for the detachment to say."""
        own, *others, system = self.unit_files
        lent = (entry for file in others for entry in file.units if entry.exported)
        roots = [*own.units, *lent, *system.units]
        return Menu(self, [(entry, "") for entry in roots], root=True)

    @cached_property
    def keywords(self) -> Keywords:
        units = (offer.name for offer in self.units.leaves)
        return Keywords(units, (trait.name for trait in self.traits.values()))

    @cached_property
    def detachments(self) -> list[DetachmentOffer]:
        *factions, system = self.unit_files
        return detachment_offers(
            self, [d for file in (system, *factions) for d in file.detachments]
        )

    @cached_property
    def slot_traits(self) -> frozenset[str]:
        """The traits that are a slot of some detachment."""
        return frozenset(s.target for d in self.detachment_index.values() for s in d.slots)

    @cached_property
    def limited_traits(self) -> frozenset[str]:
        return frozenset(trait.id for trait in self.traits.values() if trait.limits)

    @cached_property
    def required_traits(self) -> list[SlotOffer]:
        """The traits that a list or a detachment must have some of, even without their slot."""
        slots = (self.trait_slot(t.id) for t in self.traits.values() if t.limits)
        return [
            slot
            for slot in slots
            for scopes in [{limit.scope for limit in slot.minimums}]
            if scopes & {"roster", "primary-catalogue"}
            or ("force" in scopes and slot.id not in self.slot_traits)
        ]

    def detachment_like(self, other: DetachmentOffer) -> DetachmentOffer:
        """This faction's view of a detachment, which may be another faction's."""
        if other.book is self:
            return other
        if other.path not in self._borrowed:
            self._borrowed[other.path] = DetachmentOffer(self, other.chain)
        return self._borrowed[other.path]

    def trait_slot(self, trait_id: str) -> SlotOffer:
        """A trait's own limits, for a detachment that has no slot for it."""
        if trait_id not in self._trait_slots:
            self._trait_slots[trait_id] = SlotOffer(self, TraitLink(target=trait_id))
        return self._trait_slots[trait_id]

    def tags(self, name: str, root: bool) -> list[str]:
        """The traits that attached rules give to a unit or an option of this name."""
        return self._tags.get((fold(name), root), []) if self._tags else []

    @cached_property
    def _tags(self) -> dict[tuple[str, bool], list[str]]:
        tags: dict[tuple[str, bool], list[str]] = {}
        for rule in self.rules:
            if isinstance(rule, TagRule):
                for root, names in ((True, rule.units), (False, rule.options)):
                    for name in names:
                        tags.setdefault((fold(name), root), []).extend(rule.traits)
        return tags

    def innate_options(self, traits: Iterable[str]) -> list[str]:
        """The ids of the options that an entry with these traits always has."""
        return [
            rule.option
            for rule in self.rules
            if isinstance(rule, WeaponsRule) and not set(rule.traits).isdisjoint(traits)
        ]
