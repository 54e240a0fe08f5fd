"""A list laid out as nodes, resolved against its game, with its counts indexed."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.army.model import Army, ArmyDetachment, Pick
from rules.caching import cached_property
from rules.catalogue.book import Book
from rules.catalogue.effects import Effect
from rules.catalogue.game import Game
from rules.catalogue.offers import DetachmentOffer, Offer, UnknownOffer, find_detachment
from rules.tree import fields, tally
from rules.tree.battle_size import chosen_band
from rules.tree.conditions import times
from rules.tree.nodes import ABSENT, DETACHMENT, PICK, ROSTER, Node, Role
from rules.tree.prices import Prices
from rules.tree.ties import Ties

if TYPE_CHECKING:
    from rules.tree.profiles import Reading

# Trait modifiers that still change each other after this many rounds never settle.
_MAX_ROUNDS = 8
_LAST = 10**9


class Tree:
    def __init__(self, army: Army, game: Game) -> None:
        self.army = army
        self.game = game
        self.book = self.book_of(army.faction)
        self.points_type = self.book.points_type.id
        self.cost_types = dict(self.book.cost_types)
        self.prices = Prices(self)
        # Answers that hold until the tree changes.
        self.memo: dict[Hashable, int] = {}
        self._names: dict[Node, str] = {}
        self.readings: dict[Node, list[Reading]] = {}
        self.abilities: dict[Node, list[tuple[str, str]]] = {}
        self.keywords: dict[Node, set[str]] = {}
        self.broadcast_fields: set[str] = set()
        # What the modifiers of profiles do to other profiles. Made when a card is first read.
        self.profile_broadcasts: dict[Node, list[tuple[Effect, Node]]] | None = None
        self.detachments: list[Node] = []
        self.picks: list[Node] = []
        self.by_ref: dict[str, Node] = {}
        self._faction_scopes: dict[str, Node] = {}
        self.root = Node(self, ROSTER, UnknownOffer(self.book, army.name), None)
        self.root.keys = frozenset(["roster"])
        for detachment in army.detachments:
            self._load_detachment(self.root, detachment)
        # Whatever a file said, a list is held to the limit of its battle size.
        self.band = chosen_band(self)
        if self.band:
            limit = self.band.cap(army.limits.get(self.points_type))
            self.army = replace(army, limits=army.limits | {self.points_type: limit})
        self.ties = Ties(army.relations, self.by_ref)
        for node in (*self.detachments, *self.picks):
            self._broadcast(node)
        self.settle_traits()

    def book_of(self, faction: str) -> Book:
        gone = None if faction in self.game.heads else self.army.gone_factions.get(faction)
        return self.game.book(faction, gone.name) if gone else self.game.book(faction)

    @property
    def gone_factions(self) -> list[Book]:
        """Those that the list uses, and that the game does not have."""
        keys = dict.fromkeys(
            [self.army.faction, *(detachment.faction for detachment in self.detachments)]
        )
        return [self.book_of(key) for key in keys if key not in self.game.heads]

    def _load_detachment(self, parent: Node, detachment: ArmyDetachment) -> None:
        book = self.book_of(detachment.faction)
        offer = (
            find_detachment(self.detachments_for(parent, book), detachment.key)
            if detachment.key
            else None
        )
        node = self._attach_detachment(
            parent, offer or UnknownOffer(book, detachment.name, True), detachment.ref
        )
        node.part = detachment
        if detachment.trait in book.faction.detachment_traits:
            node.traits = node.traits | {detachment.trait: ""}
            node.keys |= {detachment.trait}
        for pick in detachment.picks:
            self._load_pick(node, pick)
        for child in detachment.detachments:
            self._load_detachment(node, child)

    def _load_pick(self, parent: Node, pick: Pick) -> None:
        offer = parent.offer.menu.find(pick.key) or UnknownOffer(parent.offer.book, pick.name)
        node = self._attach(parent, offer, pick.count, pick.ref)
        node.part = pick
        for child in pick.picks:
            self._load_pick(node, child)

    @staticmethod
    def detachments_for(parent: Node, book: Book) -> list[DetachmentOffer]:
        """The detachments of one faction that can go under the list, or under a detachment."""
        if parent.role is ROSTER:
            return book.detachments
        if not isinstance(parent.offer, DetachmentOffer):
            return []
        return book.detachment_like(parent.offer).detachments

    def _attach_detachment(self, parent: Node, offer: Offer, ref: str) -> Node:
        node = Node(self, DETACHMENT, offer, parent)
        node.ref, node.order = ref, len(self.by_ref)
        node.direct_counts, node.deep_counts = {}, {}
        parent.detachments.append(node)
        self.detachments.append(node)
        self.by_ref[ref] = node
        if offer.book is not self.book:
            self.cost_types = offer.book.cost_types | self.cost_types
        return node

    def _attach(self, parent: Node, offer: Offer, number: int, ref: str) -> Node:
        node = Node(self, PICK, offer, parent, number)
        node.ref, node.order = ref, len(self.by_ref)
        parent.children.append(node)
        self.picks.append(node)
        self.by_ref[ref] = node
        tally.record(node, node.keys, number)
        return node

    def _broadcast(self, node: Node) -> None:
        """Leave the modifiers that reach other nodes at their scope, where those nodes look."""
        offer = node.offer
        owners = [node] if offer.remote else []
        if offer.menu.broadcasting_groups:
            owners += [node.group(group) for group in offer.menu.broadcasting_groups]
        for owner in owners:
            for effect in owner.offer.remote:
                for start, starting in fields.starts(effect, owner):
                    start.broadcasts = start.broadcasts or {}
                    start.broadcasts.setdefault(effect.field, []).append((starting, owner))
                    if not effect.on_profiles:
                        self.broadcast_fields.add(effect.field)

    def settle_traits(self) -> None:
        """Run trait modifiers in list order against live counts, until nothing changes."""
        everyone = "category" in self.broadcast_fields
        changing = [node for node in self.picks if everyone or node.offer.changes_traits]
        for _ in range(_MAX_ROUNDS):
            before = [(node.keys, node.primary) for node in changing]
            for node in changing:
                self._work_out_traits(node)
            if before == [(node.keys, node.primary) for node in changing]:
                break

    def settle_unit(self, unit: Node) -> None:
        """The same for one unit and its options, once."""
        for node in (unit, *unit.descendants()):
            if node.offer.changes_traits or "category" in self.broadcast_fields:
                self._work_out_traits(node)

    def _work_out_traits(self, node: Node) -> None:
        # Start afresh, or "the first hero leads" would find a leader in itself and step down.
        offer = node.offer
        if node.traits is not offer.traits:
            self._set_traits(node, offer.traits)
        node.primary = offer.primary
        for effect, owner in fields.trait_effects(node):
            if not times(effect, owner):
                continue
            trait = effect.modifier.value
            if effect.type in ("add", "set-primary") and trait not in node.traits:
                self._set_traits(node, node.traits | {trait: ""})
            elif effect.type == "remove" and trait in node.traits:
                self._set_traits(node, {t: v for t, v in node.traits.items() if t != trait})
            if effect.type == "set-primary":
                node.primary = trait
            elif effect.type in ("remove", "unset-primary") and node.primary == trait:
                node.primary = ""

    def _set_traits(self, node: Node, traits: dict[str, str]) -> None:
        keys = node.offer.keys.union(traits)
        if node.role is PICK:
            tally.record(node, node.keys - keys, -node.number)
            tally.record(node, keys - node.keys, node.number)
            self._changed(node.parent)
        node.traits, node.keys = traits, keys

    def _changed(self, parent: Node | None) -> None:
        self.memo.clear()
        self._names.clear()
        self.readings.clear()
        self.abilities.clear()
        self.keywords.clear()
        self.profile_broadcasts = None
        self.prices.forget()
        if parent is not None:
            parent.stand_ins = None

    def absent(self, parent: Node, offer: Offer) -> Node:
        """A node for something on offer under `parent`, to ask how it would be if picked."""
        node = Node(self, ABSENT, offer, parent, 0)
        node.order = _LAST
        if offer.kind == "detachment":
            node.detachment = node
        elif offer.changes_traits or "category" in self.broadcast_fields:
            self._work_out_traits(node)
        return node

    def faction_scope(self, book: Book) -> Node:
        """A scope that holds the top-level detachments of one faction."""
        key = book.faction.key
        if key not in self._faction_scopes:
            scope = self._faction_scopes[key] = Node(self, ROSTER, self.root.offer, None)
            scope.detachments = [
                detachment for detachment in self.root.detachments if detachment.faction == key
            ]
        return self._faction_scopes[key]

    def name(self, node: Node) -> str:
        if "name" not in node.offer.effects and "name" not in self.broadcast_fields:
            return node.offer.name
        if not node.ref:
            return fields.text(node, "name", node.offer.name)
        if node not in self._names:
            self._names[node] = fields.text(node, "name", node.offer.name)
        return self._names[node]

    def shows_cost(self, cost_type: str) -> bool:
        """Whether players see a kind of cost. One detachment that shows it is enough."""
        kind = self.cost_types[cost_type]
        own, remote = self.book.effects_of((kind,))
        effects: list[Effect] = [
            e for e in (*own.get("hidden", ()), *remote) if e.field == "hidden"
        ]
        for effect in reversed(effects):
            if any(times(effect, node) for node in (self.root, *self.detachments)):
                return effect.modifier.value.lower() != "true"
        return not kind.hidden

    def distinct_title(self, node: Node) -> str:
        """Its title, numbered if it has namesakes, so that a player can tell which is meant."""
        among = None if node.unit is node else node.unit
        if among not in self._numbered:
            units = (unit for detachment in self.detachments for unit in detachment.children)
            nodes = among.descendants() if among else (*self.detachments, *units)
            self._numbered[among] = _numbered_namesakes(nodes)
        return self._numbered[among].get(node) or node.title

    @cached_property
    def _numbered(self) -> dict[Node | None, dict[Node, str]]:
        """By the unit that they are options of, which is None for units and detachments."""
        return {}

    # An edit changes its own tree step by step, so that each step sees the last.

    def add_detachment(self, parent: Node, offer: Offer, ref: str) -> Node:
        node = self._attach_detachment(parent, offer, ref)
        self._faction_scopes.clear()
        self._broadcast(node)
        self._changed(parent)
        return node

    def add(self, parent: Node, offer: Offer, number: int, ref: str) -> Node:
        node = self._attach(parent, offer, number, ref)
        self._changed(parent)
        self._broadcast(node)
        self._refresh_traits(node)
        return node

    def renumber(self, node: Node, number: int) -> None:
        tally.record(node, node.keys, number - node.number)
        node.number = number
        node.stand_ins = None
        self._changed(node.parent)

    def remove(self, node: Node) -> None:
        assert node.parent is not None
        gone = {node, *node.descendants()}
        for member in gone:
            tally.record(member, member.keys, -member.number)
            self.picks.remove(member)
            del self.by_ref[member.ref]
        node.parent.children.remove(node)
        for scope in node.ancestors():
            for pairs in (scope.broadcasts or {}).values():
                pairs[:] = [pair for pair in pairs if gone.isdisjoint((pair[1], pair[1].parent))]
        self._changed(node.parent)
        self._refresh_traits(node.parent)

    def _refresh_traits(self, start: Node) -> None:
        for node in (start, *start.ancestors()):
            reached = node.offer.changes_traits or "category" in self.broadcast_fields
            if node.role is PICK and reached:
                self._work_out_traits(node)


def _numbered_namesakes(nodes: Iterable[Node]) -> dict[Node, str]:
    namesakes: dict[tuple[str, Role], list[Node]] = {}
    for node in nodes:
        namesakes.setdefault((node.title, node.role), []).append(node)
    return {
        node: f"{title} {number}"
        for (title, _), alike in namesakes.items()
        for number, node in enumerate(alike if alike[1:] else (), 1)
    }
