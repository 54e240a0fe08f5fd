"""What to take in place of a unit, an option, a detachment or a faction that has gone."""

from collections.abc import Sequence, Set

from rapidfuzz import fuzz

from rules.army.model import ArmyDetachment, Pick, Replacement
from rules.catalogue.game import FactionHead, Game
from rules.catalogue.offers import DetachmentOffer, EntryOffer, Offer
from rules.editing.carrying import place_of
from rules.numbers import Number
from rules.tree import fields
from rules.tree.checks import is_offered
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.sizes import size, size_holder
from rules.tree.tree import Tree
from rules.words import fold, nearest

# Each has to be loaded to be compared.
_MAX_FACTIONS_COMPARED = 8


def gaps(tree: Tree) -> list[Node]:
    """The parts that the data lacks and that can be replaced, without what has gone with them."""

    def is_gap(node: Node) -> bool:
        assert node.parent is not None
        if node.known or node.faction not in tree.game.heads:
            return False
        is_unit = node.role is not DETACHMENT and node.unit is node
        return is_unit or node.parent is tree.root or node.parent.known

    return [node for node in tree.by_ref.values() if is_gap(node)]


def key_of(offer: Offer) -> str:
    return offer.key if isinstance(offer, EntryOffer) else offer.path


def on_offer(node: Node) -> Sequence[Offer]:
    assert node.parent is not None
    if node.role is DETACHMENT:
        return node.tree.detachments_for(node.parent, node.offer.book)
    return node.parent.menu.leaves


def candidates(node: Node, among: Sequence[Offer] | None = None) -> Sequence[Offer]:
    """What could stand in its place. What the data hides counts only if there is no other."""
    parent, tree = node.parent, node.tree
    assert parent is not None
    offers = on_offer(node) if among is None else among
    shown = [offer for offer in offers if not fields.hider(tree.absent(parent, offer))]
    return shown or offers


def suggestion_for(node: Node) -> Offer | None:
    """The stored suggestion if the data still has it, else the best that the list itself tells."""
    part = node.part
    assert part is not None
    stored = part.instead.key if part.instead else None
    if stored == "":
        return None
    if found := next((offer for offer in on_offer(node) if key_of(offer) == stored), None):
        return found
    offers = on_offer(node)
    if not part.key:
        # It never was in the data, so its name is all there is to go by.
        near = nearest(part.name, (offer.name for offer in offers), 1)
        offers = [offer for offer in offers if offer.name in near]
    return _best(node, candidates(node, offers), None)


def replacement_for(node: Node, old: Node) -> Replacement:
    """`old` is the same part in a release that had it."""
    offers = candidates(node)
    if node.role is not DETACHMENT and node.unit is not node:
        was_model = old.parent is not None and old.offer in old.parent.menu.models
        offers = [offer for offer in offers if _can_stand_in(offer, node, old.offer, was_model)]
    best = _best(node, offers, old)
    models = size(old) if old.role is not DETACHMENT and size_holder(old) else 0
    return Replacement(key=key_of(best) if best else "", size=models)


def _can_stand_in(offer: Offer, option: Node, old: Offer, was_model: bool) -> bool:
    """Not what its unit can have no more of, no wargear for a model, and no label for a weapon."""
    assert option.parent is not None
    if any(n.offer is offer and n.entry.written_range[1] == 1 for n in option.parent.children):
        return False
    if was_model and offer not in option.parent.menu.models:
        return False
    same_group = bool(old.groups) and place_of(offer) == place_of(old)
    has_rules, had_rules = (any(part.info for part in o.parts) for o in (offer, old))
    is_priced = any(offer.costs.values())
    is_alike = same_group or _name_likeness(old.name, offer.name) > 0
    return is_alike or has_rules or is_priced or not had_rules


def _overlap(ours: Set[str], theirs: Set[str]) -> float:
    return len(ours & theirs) / max(len(ours | theirs), 1)


def _name_likeness(one: str, other: str) -> float:
    """From 0 to 1. Unrelated names share letters, so half alike counts as nothing."""
    return max(0.0, fuzz.token_set_ratio(one[:200], other, processor=str.casefold) / 50 - 1)


def _contents(offer: Offer) -> set[str]:
    if isinstance(offer, DetachmentOffer):
        parts = (*offer.slots.values(), *offer.detachments)
        return {fold(part.name) for part in parts} | {fold(squad.name) for squad in offer.squads}
    return {fold(option.name) for option in offer.menu.plain_leaves}


def _traits(offer: Offer) -> set[str]:
    return {fold(offer.book.trait_name(trait)) for trait in offer.traits}


def _list_price(offer: Offer) -> Number:
    """Roughly what it costs with as few models as it can have."""
    points = offer.book.points_type.id
    models = offer.menu.models if isinstance(offer, EntryOffer) else []
    fewest = (
        max(m.written_range[0], m.groups[-1].written_range[0] if m.groups else 0, 1) for m in models
    )
    prices = [model.costs.get(points, 0) * n for model, n in zip(models, fewest, strict=True)]
    return offer.costs.get(points, 0) + min(filter(None, prices), default=0)


def _kinship(offer: Offer, old: Offer) -> float:
    one, other = float(_list_price(offer)), float(_list_price(old))
    return (
        4 * (place_of(offer) == place_of(old))
        + 2 * _overlap(_contents(offer), _contents(old))
        + 2 * _overlap(_traits(offer), _traits(old))
        + 2 * (1 - abs(one - other) / max(abs(one) + abs(other), 1))
        + (offer.kind == old.kind) / 2
    )


def _best(node: Node, offers: Sequence[Offer], old: Node | None) -> Offer | None:
    parent, part = node.parent, node.part
    assert parent is not None
    assert part is not None
    known_before = {offer.id for offer in on_offer(old)} if old else set()
    held = set() if node.unit is node else {child.offer for child in parent.children}

    def fit(offer: Offer) -> float:
        """The share of what it holds that would find a place."""
        if isinstance(offer, DetachmentOffer):
            fits = [offer.offers(unit.primary) for unit in node.children]
        else:
            names = _contents(offer) if part.picks else set()
            fits = [fold(option.name) in names for option in part.picks]
        return sum(fits) / max(len(fits), 1)

    def merit(offer: Offer) -> float:
        score = 3 * _name_likeness(part.name, offer.name) + 2 * fit(offer) - 5 * (offer in held)
        if isinstance(part, Pick) and parent.role is DETACHMENT:
            score += 5 * is_offered(parent, offer.primary)
        if old:
            # What is new in the same release is often the old thing under another name.
            score += _kinship(offer, old.offer) + (offer.id not in known_before)
        return score

    return max(offers, key=merit, default=None)


def faction_for(tree: Tree, key: str, old: Game | None = None) -> FactionHead | None:
    """The stored suggestion, else the faction that has most of the units, or is nearest in name."""
    game, gone = tree.game, tree.army.gone_factions.get(key)
    if gone and gone.instead in game.heads:
        return game.heads[gone.instead]
    detachments = [
        f.part for f in tree.detachments if f.faction == key and isinstance(f.part, ArmyDetachment)
    ]
    wanted = {fold(detachment.name) for detachment in detachments}
    wanted |= {fold(unit.name) for detachment in detachments for unit in detachment.picks}

    def likeness(head: FactionHead) -> float:
        is_new = old is not None and head.key not in old.heads
        return _name_likeness(gone.name if gone else key, head.name) + is_new / 2

    def merit(head: FactionHead) -> float:
        book = game.book(head.key)
        names = {fold(offer.name) for offer in (*book.units.plain_leaves, *book.detachments)}
        return 3 * len(wanted & names) / max(len(wanted), 1) + likeness(head)

    heads = sorted(game.factions, key=likeness, reverse=True)[:_MAX_FACTIONS_COMPARED]
    return max(heads, key=merit, default=None)
