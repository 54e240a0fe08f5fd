"""Names that match nothing in the data, and what the player may have meant."""

from collections.abc import Iterator

from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.tree import Tree
from rules.words import fold, listing, suggestion


def gone_factions(tree: Tree) -> Iterator[Problem]:
    for book in tree.gone_factions:
        key = book.faction.key
        message = (
            f"The faction “{book.faction.name}” is no longer in the game, "
            "so its units count for nothing. Choose another faction."
        )
        lost = (detachment for detachment in tree.detachments if detachment.faction == key)
        yield Problem("unknown-name", message, tuple(lost), source=(key, "faction"))


def unknown_name(node: Node) -> Problem:
    parent, name, book = node.parent or node, node.offer.name, node.offer.book
    effect = "it counts for nothing"
    if node.role is DETACHMENT:
        owner, kind = book.faction.name, "detachment"
        hint = suggestion(name, (o.name for o in node.tree.detachments_for(parent, book)))
        if node.children:
            effect = "only its units are counted"
    else:
        is_unit = parent.role is DETACHMENT
        owner, kind = (book.faction.name, "unit") if is_unit else (parent.title, "option")
        hint = _misplaced(name, parent) or suggestion(name, (o.name for o in parent.menu.leaves))
    if node.part and node.part.instead:
        message = f"{owner} no longer has the {kind} “{name}”, so {effect}. Replace or remove it."
    else:
        message = f"{owner} has no {kind} called “{name}”, so {effect}.{hint}"
    return Problem("unknown-name", message, (node,))


def _misplaced(name: str, parent: Node) -> str:
    """The way out when the name is right, but is that of a group, or belongs one level down."""
    wanted, offers = fold(name), parent.menu.plain_leaves
    if parent.role is DETACHMENT:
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
