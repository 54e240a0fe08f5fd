"""The nodes of a list under evaluation."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

from rules.army.model import Part
from rules.catalogue.effects import Effect
from rules.catalogue.menu import Menu
from rules.catalogue.offers import EntryOffer, Offer
from rules.numbers import Number

if TYPE_CHECKING:
    from rules.tree.tree import Tree


class Role(Enum):
    ROSTER = "the whole list"
    DETACHMENT = "a detachment"
    PICK = "a unit or an option"
    # These two stand outside the tree and are never counted.
    ABSENT = "something on offer, as it would be if it were picked"
    GROUP = "the picks of one parent that share an option group or a slot"


ROSTER, DETACHMENT, PICK, ABSENT, GROUP = Role


class Node:
    __slots__ = (
        "broadcasts",
        "children",
        "deep_counts",
        "detachment",
        "detachments",
        "direct_counts",
        "keys",
        "number",
        "offer",
        "order",
        "parent",
        "part",
        "primary",
        "ref",
        "role",
        "stand_ins",
        "traits",
        "tree",
        "unit",
    )
    # On a detachment: how many picks count as each id, at its top level and at any depth.
    direct_counts: dict[str, int]
    deep_counts: dict[str, int]

    def __init__(
        self, tree: Tree, role: Role, offer: Offer, parent: Node | None, number: int = 1
    ) -> None:
        self.tree = tree
        self.role = role
        self.offer = offer
        self.parent = parent
        self.number = number
        self.ref = ""
        # What the list stores for it. None for a node that the list does not hold (yet).
        self.part: Part | None = None
        self.order = 0
        # Its detachment, and its root unit. Where it has none, the nearest thing above.
        self.detachment: Node = self if role is DETACHMENT or parent is None else parent.detachment
        self.unit: Node = parent.unit if parent is not None and parent.role is PICK else self
        self.children: list[Node] = []
        self.detachments: list[Node] = []
        # Trait id -> value, and every id that it counts as, with trait modifiers applied.
        self.traits = offer.traits
        self.primary = offer.primary
        self.keys = offer.keys_with_traits
        # Modifiers of other nodes that start from here: field -> (effect, its owner).
        self.broadcasts: dict[str, list[tuple[Effect, Node]]] | None = None
        self.stand_ins: dict[Offer, Node] | None = None

    def __repr__(self) -> str:
        return f"<{self.role.name} {self.ref} {self.offer.name} x{self.number}>"

    @property
    def known(self) -> bool:
        """False for a pick or detachment that the data does not have."""
        return self.offer.kind != "unknown"

    @property
    def kind(self) -> str:
        return self.offer.kind

    @property
    def faction(self) -> str:
        return self.offer.book.faction.key

    @property
    def is_frame(self) -> bool:
        """Whether a detachment is there to be filled, rather than bought whole."""
        return not getattr(self.offer, "squads", ())

    @property
    def takes_units(self) -> bool:
        return self.is_frame or bool(getattr(self.offer, "slots", None))

    @property
    def menu(self) -> Menu:
        """What can be picked directly under it."""
        return self.offer.menu

    @property
    def entry(self) -> EntryOffer:
        assert isinstance(self.offer, EntryOffer)
        return self.offer

    @property
    def name(self) -> str:
        """The data's name for it, with modifiers applied."""
        return self.tree.name(self)

    @property
    def title(self) -> str:
        """The player's name for it, else the data's."""
        return (self.part.label if self.part else "") or self.name

    @property
    def points(self) -> Number:
        """The points of it and of all that is under it."""
        return self.tree.prices.total(self, self.tree.points_type)

    @property
    def own_points(self) -> Number:
        """Its own price times its number."""
        return self.tree.prices.own(self, self.tree.points_type)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def descendants(self) -> Iterator[Node]:
        """The picks under it at any depth, in list order. Child detachments are left out."""
        for child in self.children:
            yield child
            if child.children:
                yield from child.descendants()

    def all_detachments(self) -> Iterator[Node]:
        for detachment in self.detachments:
            yield detachment
            yield from detachment.all_detachments()

    def has_trait(self, trait: str) -> bool:
        """Whether it has the trait itself or through any of its options."""
        return trait in self.traits or any(child.has_trait(trait) for child in self.children)

    def group(self, offer: Offer) -> Node:
        """The node that stands for one of its option groups or slots."""
        if self.stand_ins is None:
            self.stand_ins = {}
        node = self.stand_ins.get(offer)
        if node is None:
            node = self.stand_ins[offer] = Node(self.tree, GROUP, offer, self, self.number)
            if offer.kind == "slot":
                node.children = [child for child in self.children if offer.id in child.keys]
            else:
                node.children = [child for child in self.children if offer in child.offer.groups]
        return node
