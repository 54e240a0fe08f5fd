"""What a player could pick to meet a minimum."""

from collections.abc import Iterable, Iterator

from rules.catalogue.menu import Menu
from rules.catalogue.offers import EntryOffer
from rules.tree import fields
from rules.tree.bounds import local_range
from rules.tree.nodes import PICK, Node


def open_choices(parent: Node, offers: Iterable[EntryOffer]) -> Iterator[Node]:
    """Those that are shown under `parent`, less those of which it has all that it may."""
    picked = {child.offer for child in parent.children}
    group, is_hidden = None, False
    for offer in offers:
        # A group's options come in a row.
        if offer.groups and offer.groups[-1] is not group:
            group = offer.groups[-1]
            is_hidden = fields.is_hidden(parent.group(group))
        if offer.groups and is_hidden:
            continue
        held = [c for c in parent.children if c.offer is offer] if offer in picked else []
        node = held[0] if held else parent.tree.absent(parent, offer)
        most = local_range(node)[1] if held else None
        if not fields.is_hidden(node) and (most is None or sum(n.number for n in held) < most):
            yield node


def options_of(parent: Node, menu: Menu | None = None) -> Iterator[EntryOffer]:
    """Its options, without opening the deferred groups that are hidden."""
    menu = menu or parent.menu
    yield from menu.plain_leaves
    for group in menu.deferred:
        if not fields.is_hidden(parent.group(group)):
            yield from options_of(parent, group.menu)


def picks_in(scope: Node) -> list[Node]:
    holders = (scope, *scope.all_detachments())
    inside = [pick for holder in holders for pick in holder.descendants()]
    return [scope, *inside] if scope.role is PICK else inside


def options_counting_as(key: str, scope: Node) -> Iterator[Node]:
    """The options that the units in `scope`, or their models, could still take."""
    for pick in picks_in(scope):
        yield from open_choices(pick, (o for o in options_of(pick) if key in o.keys_with_traits))
