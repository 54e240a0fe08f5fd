"""How many models a unit has, and which option changes that."""

from collections.abc import Iterator

from rules.catalogue.offers import EntryOffer
from rules.tree import fields
from rules.tree.bounds import local_range
from rules.tree.nodes import Node
from rules.tree.terms import has_own_line


def size_holder(unit: Node) -> Node | None:
    """The pick under which a unit's models are chosen: itself, or an option such as "10 models"."""
    if unit.menu.models:
        return None if unit.kind == "model" and not _counts_models(unit) else unit
    inner = (child for child in unit.children if child.kind == "upgrade")
    return next((child for child in inner if _counts_models(child) and unit.kind == "unit"), None)


def _counts_models(node: Node) -> bool:
    """Whether it must have marked models under it, rather than merely may."""
    return any(
        offer.kind == "model" and any(o.minimums for o in (offer, *offer.groups))
        for offer in node.menu.models
    )


def own_models(unit: Node) -> list[Node]:
    """The stacks that make up its size. A transport or a mount that comes with it is none."""
    holder = size_holder(unit)
    if holder is None:
        is_whole = unit.kind == "model" or any(child.kind == "model" for child in unit.children)
        inner = [] if is_whole or has_own_line(unit) else list(_wrapped(unit, "unit", "model"))
        return [model for node in inner for model in own_models(node)] or [unit]
    models = [child for child in holder.children if child.offer in holder.menu.models]
    return models + list(_in_options(unit, holder))


def _in_options(unit: Node, holder: Node) -> Iterator[Node]:
    """The models that an option brings, as "8 with axes" does."""
    for parent in dict.fromkeys((unit, holder)):
        for child in parent.children:
            is_option = child is not holder and child.offer not in parent.menu.models
            if child.kind == "upgrade" and is_option and _counts_models(child):
                yield from _wrapped(child, "model")


def _wrapped(parent: Node, *kinds: str) -> Iterator[Node]:
    for child in parent.children:
        if child.kind in kinds:
            yield child
        elif child.kind == "upgrade":
            yield from _wrapped(child, *kinds)


def size(unit: Node) -> int:
    return sum(model.number for model in own_models(unit))


def size_range(unit: Node) -> tuple[int, int | None]:
    """The smallest and the largest size that its limits allow, with None for no largest."""
    holder = size_holder(unit)
    if holder is None:
        return 1, 1
    fewest, most = _range_of(holder, holder.menu.items)
    more = sum(model.number for model in _in_options(unit, holder))
    return fewest + more, None if most is None else most + more


def _range_of(holder: Node, offers: list[EntryOffer]) -> tuple[int, int | None]:
    models, ranges = holder.menu.models, []
    for offer in offers:
        if offer not in models and not any(offer in model.groups for model in models):
            continue
        node = holder.group(offer) if offer.is_group else holder.tree.absent(holder, offer)
        if fields.is_hidden(node):
            continue
        fewest, most = local_range(node)
        if offer.is_group:
            inner_fewest, inner_most = _range_of(holder, offer.items)
            fewest = max(fewest, inner_fewest)
            most = min((m for m in (most, inner_most) if m is not None), default=None)
        ranges.append((fewest, most))
    mosts = [most for _, most in ranges if most is not None]
    return sum(fewest for fewest, _ in ranges), sum(mosts) if len(mosts) == len(ranges) else None


def default_member(parent: Node, group: EntryOffer) -> EntryOffer | None:
    """The option that the data names to fill a group."""
    wanted = fields.text(parent.group(group), "defaultSelectionEntryId", group.default)
    named = (leaf for leaf in group.leaves if wanted in (leaf.own_key, leaf.id))
    return min(named, key=lambda leaf: leaf.own_key != wanted, default=None)


def main_model(holder: Node, among: list[EntryOffer] | None = None) -> EntryOffer | None:
    """The plain model of a squad, whose number makes up the size."""
    tree, present = holder.tree, {child.offer for child in holder.children}

    def rank(offer: EntryOffer) -> tuple[object, ...]:
        fewest, most = offer.written_range
        is_default = bool(offer.groups) and default_member(holder, offer.groups[-1]) is offer
        roomy = most < 0 or most > max(fewest, 1)
        price = offer.costs.get(tree.points_type, 0)
        return (
            roomy,
            is_default,
            fewest > 0,
            most if most >= 0 else 10**6,
            offer in present,
            -price,
        )

    models = holder.menu.models if among is None else among
    shown = [o for o in models if o in present or not fields.is_hidden(tree.absent(holder, o))]
    return max(shown, key=rank, default=None)
