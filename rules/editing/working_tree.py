"""A list in the middle of an edit that needs the game's data."""

from msgspec.structs import replace

from rules.army.model import MAX_COUNT, MAX_DEPTH, MAX_PICKS, Army, ArmyDetachment, Pick
from rules.catalogue.game import Game
from rules.catalogue.offers import Offer
from rules.editing.confirming import settle_edited
from rules.errors import InputError
from rules.numbers import Number, pretty
from rules.tree.battle_size import chosen_band
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.tree import Tree


def check_count(count: int, name: str) -> None:
    if not 0 <= count <= MAX_COUNT:
        raise InputError(f"The count of {name} must be from 0 to {pretty(MAX_COUNT)}, not {count}.")


def check_room(parts: int) -> None:
    if parts > MAX_PICKS:
        raise InputError(f"A list can hold at most {pretty(MAX_PICKS)} units and options.")


class WorkingTree:
    """Changes a live tree, so that each step sees the counts that the last one left."""

    def __init__(self, army: Army, game: Game) -> None:
        self.tree = Tree(army, game)
        self._serial = army.serial
        self._removed: set[str] = set()
        # What the player has set a number for. Defaults and minimums leave these alone.
        self.chosen: set[tuple[Node, Offer]] = set()

    def node(self, ref: str) -> Node:
        if ref not in self.tree.by_ref:
            raise InputError("That unit or detachment is no longer in the list.")
        return self.tree.by_ref[ref]

    def new_ref(self, prefix: str) -> str:
        check_room(len(self.tree.by_ref) + 1)
        while f"{prefix}{self._serial}" in self.tree.by_ref:
            self._serial += 1
        self._serial += 1
        return f"{prefix}{self._serial - 1}"

    def add(self, parent: Node, offer: Offer, number: int, ref: str = "") -> Node:
        check_count(number, offer.name)
        if sum(1 for _ in parent.ancestors()) >= MAX_DEPTH:
            raise InputError(
                f"Options can nest at most {MAX_DEPTH} deep, and {offer.name} is deeper."
            )
        ref = ref or self.new_ref("u" if parent.role is DETACHMENT else "o")
        return self.tree.add(parent, offer, number, ref)

    def renumber(self, node: Node, number: int) -> None:
        """Change a pick's number. What each of its models has, each new one has too."""
        check_count(number, node.offer.name)
        if number == 0:
            self._removed.update(gone.ref for gone in (node, *node.descendants()))
            self.tree.remove(node)
            return
        before = node.number
        self.tree.renumber(node, number)
        for child in list(node.children):
            if child.number % before == 0:
                self.renumber(child, child.number // before * number)
            elif child.number > number and number < before:
                self.renumber(child, max(number, child.number * number // before))

    def army(self) -> Army:
        army, gone = self.tree.army, self._removed
        edited = replace(
            army,
            detachments=tuple(map(_freeze_detachment, self.tree.root.detachments)),
            relations=tuple(r for r in army.relations if not {r.source, r.target} & gone),
            serial=self._serial,
            limits=self._limits(),
        )
        return settle_edited(army, edited)

    def _limits(self) -> dict[str, Number]:
        """A new battle size brings its own limit, unless the list's limit suits it."""
        tree, band = self.tree, chosen_band(self.tree)
        limit = tree.army.limits.get(tree.points_type)
        if band is None or band == tree.band or (limit and band.has(limit)):
            return tree.army.limits
        return tree.army.limits | {tree.points_type: band.points}


def held(parent: Node, offer: Offer) -> list[Node]:
    """The picks under `parent` that are this option, or are in this group."""
    return [c for c in parent.children if c.offer is offer or offer in c.offer.groups]


def number_held(parent: Node, offer: Offer) -> int:
    return sum(child.number for child in held(parent, offer))


def _freeze_detachment(node: Node) -> ArmyDetachment:
    offer = node.offer
    detachment = node.part or ArmyDetachment(
        ref=node.ref, key=offer.path, name=offer.name, faction=node.faction
    )
    assert isinstance(detachment, ArmyDetachment)
    return replace(
        detachment,
        picks=tuple(map(_freeze_pick, node.children)),
        detachments=tuple(map(_freeze_detachment, node.detachments)),
    )


def _freeze_pick(node: Node) -> Pick:
    picks = tuple(map(_freeze_pick, node.children)) if node.children else ()
    pick = node.part
    if not isinstance(pick, Pick):
        key = node.entry.key if node.known else ""
        return Pick(ref=node.ref, key=key, name=node.offer.name, count=node.number, picks=picks)
    stated = pick.stated_costs if pick.count == node.number else ()
    return replace(pick, count=node.number, picks=picks, name=node.offer.name, stated_costs=stated)
