"""Names that match nothing in the data, and what the player may have meant."""

from rules.evaluation.nodes import FORCE, Node
from rules.evaluation.problems import Problem
from rules.words import fold, listing, suggestion


def unknown_name(node: Node) -> Problem:
    parent, name, book = node.parent or node, node.offer.name, node.offer.book
    effect = "it counts for nothing"
    if node.role is FORCE:
        lack = f"{book.faction.name} has no detachment"
        hint = suggestion(name, (o.name for o in node.tree.detachments_for(parent, book)))
        if node.children:
            effect = "only its units are counted"
    else:
        is_unit = parent.role is FORCE
        lack = f"{book.faction.name} has no unit" if is_unit else f"{parent.title} has no option"
        hint = _misplaced(name, parent) or suggestion(name, (o.name for o in parent.menu.leaves))
    return Problem("unknown-name", f"{lack} called “{name}”, so {effect}.{hint}", (node,))


def _misplaced(name: str, parent: Node) -> str:
    """The way out when the name is right, but is that of a group, or belongs one level down."""
    wanted, offers = fold(name), parent.menu.plain_leaves
    if parent.role is FORCE:
        return ""
    for group in (group for offer in offers for group in offer.groups):
        if fold(group.name) == wanted:
            members = dict.fromkeys(leaf.name for leaf in group.leaves)
            return f" That is a group: name {listing(members, 'or')}."
    holders = dict.fromkeys(
        offer.name
        for offer in offers
        if any(fold(option.name) == wanted for option in offer.menu.plain_leaves)
    )
    return f" Put it in the options of {listing(holders, 'or')}." if holders else ""
