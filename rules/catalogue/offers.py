"""Offers: what can be picked in one place, with links resolved.

Expanding every link would give about a million nodes for a large game, so an offer works out
its own options only when they are asked for.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from rules.caching import cached_property
from rules.catalogue.data import Choice, Detachment, Entry, Limited, Trait, TraitLink
from rules.catalogue.effects import Effect
from rules.catalogue.logic import Limit
from rules.catalogue.unsupported import LIMIT_TYPES, strange_scopes, unsupported_parts
from rules.numbers import Number

if TYPE_CHECKING:
    from rules.catalogue.book import Book
    from rules.catalogue.menu import Menu

C = TypeVar("C", bound=Choice)

# Before an id among a node's keys, these say: "reached through a link", "at exactly this path".
LINKED = ">"
AT_PATH = "@"


def follow_links(start: C, find: Callable[[str], C | None]) -> list[C] | None:
    """The links from `start` on, then their target. None if they dangle or go round."""
    chain = [start]
    while chain[-1].target:
        target = find(chain[-1].target)
        if target is None or any(target is seen for seen in chain):
            return None
        chain.append(target)
    return chain


def _hides_once_taken(effect: Effect) -> bool:
    """Data leaves such notices for older builders. No list can ever hold one."""
    tests = [(c.type, c.value, c.field, c.of, c.scope) for c in effect.conditions]
    return effect.modifier.value == "true" and tests == [
        ("atLeast", 1, "selections", "any", "force")
    ]


class Offer:
    """What entries, groups, detachments and slots have in common."""

    kind: str
    id: str
    name: str
    # What a stored pick calls it: the ids of the links on the way, then its own.
    path: str
    # The ids that it counts as, apart from its traits.
    keys: frozenset[str]
    # The id that tells it from other links to the same target.
    own_key: str
    # The option groups around it, outermost first, and their ids.
    groups: tuple[EntryOffer, ...] = ()
    group_keys: frozenset[str] = frozenset()
    # True for an option that a rule gives to its parent.
    innate = False

    def __init__(self, book: Book, parts: Sequence[Limited]) -> None:
        """`parts` is the target, then the links to it."""
        self.book = book
        # Each list makes its own stand-ins, which go with it.
        book.offers_made += bool(parts)
        self.parts = parts
        self.hidden = any(part.hidden for part in parts)
        # A limit of another type is reported as unchecked, and must not pass for a minimum.
        self.limits = [limit for p in parts for limit in p.limits if limit.type in LIMIT_TYPES]
        self.effects, self.remote = book.effects_of(parts)
        self.can_hide = self.hidden or "hidden" in self.effects
        self.costs: dict[str, Number] = {}
        self.traits: dict[str, str] = {}
        self.primary = ""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    def _merge(self, chain: Sequence[Choice], prefix: str) -> None:
        target = chain[-1]
        self.id = target.id
        self.own_key = chain[0].id
        self.name = target.name or chain[0].name
        self.path = prefix + "::".join(part.id for part in chain)
        self.keys = frozenset(part.id for part in chain)
        self.sort_index = next((p.sort_index for p in chain if p.sort_index is not None), None)
        for part in reversed(chain):
            self.costs |= part.costs
            self.traits |= {link.target: link.value for link in part.traits}
            self.primary = next((t.target for t in part.traits if t.primary), self.primary)

    @cached_property
    def menu(self) -> Menu:
        return self.book.menu([])

    @cached_property
    def keys_with_traits(self) -> frozenset[str]:
        return self.keys.union(self.traits)

    @cached_property
    def changes_traits(self) -> bool:
        return any("category" in offer.effects for offer in (self, *self.groups))

    @cached_property
    def speaks(self) -> bool:
        """Whether its presence can put a message on the list."""
        return bool(self.unchecked) or any(f in self.effects for f in ("error", "warning", "info"))

    @cached_property
    def minimums(self) -> list[Limit]:
        """The limits that could be broken by leaving this out."""
        return [
            limit
            for limit in self.limits
            if limit.type != "max" and (limit.value > 0 or limit.id in self.effects)
            if not limit.of and limit.field != "associations"
        ]

    @cached_property
    def can_be_missed(self) -> bool:
        """Whether leaving it out can break a rule. A minimum on what is inside it cannot."""
        return bool(self.unchecked) or any(
            (limit.type, limit.scope) != ("min", "self") for limit in self.minimums
        )

    @cached_property
    def live_limits(self) -> list[Limit]:
        """Its limits, less the minimums of 0 that data is full of."""
        return [x for x in self.limits if x.type != "min" or x.value > 0 or x.id in self.effects]

    @cached_property
    def cost_types(self) -> list[str]:
        """The cost types in which it can cost something."""
        by_trait = {kind for costs in self.book.trait_costs.values() for kind in costs}
        return [
            kind
            for kind in self.book.cost_types
            if self.costs.get(kind) or kind in self.effects or kind in by_trait
        ]

    @cached_property
    def unchecked(self) -> list[str]:
        """What it says that could affect cost or legality, and that the engine cannot read."""
        notes: list[str] = []
        for part in self.parts:
            notes += (*unsupported_parts(part), *strange_scopes(part, self.book.has_id))
        return list(dict.fromkeys(notes))

    @property
    def unverified(self) -> str:
        return next((part.unverified for part in self.parts if part.unverified), "")

    def declarer(self, limit: Limit) -> str:
        """The id of the entry or link on which a limit is written."""
        return next((p.id for p in self.parts if any(own is limit for own in p.limits)), self.id)


class EntryOffer(Offer):
    """A unit, an option, or a group of them."""

    def __init__(
        self,
        book: Book,
        chain: list[Entry],
        prefix: str,
        groups: tuple[EntryOffer, ...],
        root: bool,
    ) -> None:
        super().__init__(book, chain[::-1])
        self._merge(chain, prefix)
        self.chain = chain
        self._prefix = prefix
        self.groups = groups
        self.root = root
        self.kind = chain[-1].kind
        # The same as the path, unless two offers of one menu share that.
        self.key = self.path
        self.collective = any(part.collective for part in chain)
        self.flatten = any(part.flatten for part in chain)
        self.default = next((part.default for part in chain if part.default), "")
        self.default_amount = next((p.default_amount for p in chain if p.default_amount), ())
        self.step = max(part.step for part in chain)
        written = (book.association(a) for part in chain for a in part.associations)
        self.associations = list(filter(None, written))
        if root and any(map(_hides_once_taken, self.effects.get("hidden", ())[-1:])):
            self.hidden = True
        if groups:
            self.traits = groups[-1].traits | self.traits
            self.primary = self.primary or groups[-1].primary
            self.group_keys = groups[-1].group_keys | groups[-1].keys
        if not self.is_group:
            self.traits = dict.fromkeys(book.tags(self.name, root), "") | self.traits
            self.keys = self.keys | self.group_keys | self._other_keys()

    def _other_keys(self) -> set[str]:
        keys = {"any", self.kind}
        if self.chain[1:]:
            keys.add(LINKED + self.id)
        for offer in (self, *self.groups):
            if any(not limit.shared for limit in offer.limits):
                keys.add(AT_PATH + offer.path)
        return keys

    @property
    def is_group(self) -> bool:
        return self.kind == "group"

    @property
    def starts_picked(self) -> bool:
        return any(self.default_amount) or "defaultAmount" in self.effects

    def contents(self) -> list[tuple[Entry, str]]:
        """The entries directly inside, each with the prefix of its path.

        A target's children have the link's id in their path. The link's own children do not.
        """
        found: list[tuple[Entry, str]] = []
        prefix = self._prefix
        for part in self.chain:
            found[:0] = [(entry, prefix) for entry in part.entries]
            prefix += f"{part.id}::"
        return found

    @cached_property
    def menu(self) -> Menu:
        if self.is_group:
            return self.book.menu(self.contents(), within=(*self.groups, self))
        innate = self.book.innate_options(self.traits)
        return self.book.menu(
            self.contents(), of_unit=self.root or self.kind == "unit", innate=innate
        )

    @cached_property
    def items(self) -> list[EntryOffer]:
        """A group's members, in order. Its menu sets this at once, unless it defers the group."""
        return self.menu.items

    @cached_property
    def leaves(self) -> list[EntryOffer]:
        """A group's members at any depth, without the groups between."""
        return [leaf for item in self.items for leaf in (item.leaves if item.is_group else [item])]

    @cached_property
    def instanced(self) -> bool:
        """Whether each copy is a pick of its own, since each has its own choices to make."""
        choices = (o for o in self.menu.plain_leaves if not any(g.hidden for g in o.groups))
        return self.root or any(not (o.collective or o.hidden or o.fixed) for o in choices)

    @cached_property
    def written_range(self) -> tuple[Number, Number]:
        """The fewest and the most per parent before any modifier, with -1 for no most."""
        counts = [c for c in self.limits if (c.scope, c.field) == ("parent", "selections")]
        counts = [limit for limit in counts if not limit.of]
        return (
            max((limit.value for limit in counts if limit.type != "max"), default=0),
            min((limit.value for limit in counts if limit.type != "min"), default=-1),
        )

    @cached_property
    def fixed(self) -> bool:
        """Whether every parent has the same number of it, and there is nothing to choose inside."""
        fewest, most = self.written_range
        steady = all(limit.id not in self.effects for limit in self.limits)
        return self.innate or (steady and fewest == most > 0 and not self.menu.plain_leaves)


class UnknownOffer(Offer):
    """Stands in for a pick or detachment that the data lacks. It costs and counts as nothing."""

    kind = "unknown"

    def __init__(self, book: Book, name: str, takes_units: bool = False) -> None:
        super().__init__(book, ())
        self.id = self.own_key = self.path = ""
        self.name = name
        self.keys = frozenset()
        if takes_units:
            self.menu = book.units


class SlotOffer(Offer):
    """A trait as one detachment sees it: the trait's own limits, and the slot's."""

    kind = "slot"

    def __init__(self, book: Book, link: TraitLink) -> None:
        trait = book.traits.get(link.target) or Trait(id=link.target, name=link.name)
        super().__init__(book, (trait, link))
        self.id = self.own_key = self.path = trait.id
        self.name = trait.name or trait.id
        self.keys = frozenset([trait.id])


class DetachmentOffer(Offer):
    kind = "detachment"

    def __init__(self, book: Book, chain: list[Detachment]) -> None:
        super().__init__(book, chain[::-1])
        self._merge(chain, "")
        self.chain = chain
        self.keys |= {"any", book.faction.id}
        self.squads = [squad for part in chain for squad in part.squads]

    @cached_property
    def menu(self) -> Menu:
        return self.book.units

    @cached_property
    def slots(self) -> dict[str, SlotOffer]:
        links = (link for part in reversed(self.chain) for link in part.slots)
        return {link.target: SlotOffer(self.book, link) for link in links}

    @cached_property
    def detachments(self) -> list[DetachmentOffer]:
        return detachment_offers(self.book, [d for p in self.chain[::-1] for d in p.detachments])

    def offers(self, primary: str) -> bool:
        """Whether it takes units whose primary trait is this."""
        return not primary or primary in self.slots


def detachment_offers(book: Book, detachments: list[Detachment]) -> list[DetachmentOffer]:
    chains = (follow_links(detachment, book.detachment_index.get) for detachment in detachments)
    offers = [DetachmentOffer(book, chain) for chain in chains if chain]
    return sorted(offers, key=lambda o: (o.sort_index is None, o.sort_index or 0))


def find_detachment(offers: list[DetachmentOffer], path: str) -> DetachmentOffer | None:
    target = path.split("::")[-1]
    same = [offer for offer in offers if target in (offer.id, offer.own_key)]
    return next((offer for offer in same if offer.path == path), same[0] if same else None)
