"""Finding the node that a scope names, from the point of view of another."""

from rules.tree.nodes import ABSENT, GROUP, PICK, Node

ANCESTORS = ("ancestor", "ancestor-self")
_BY_KIND = {
    "unit": ("unit",),
    "model": ("model",),
    "upgrade": ("upgrade",),
    "model-or-unit": ("model", "unit"),
    "mount": ("mount",),
    "crew": ("crew",),
    "unit-group": ("unit-group",),
}


def resolve(node: Node, scope: str) -> Node | None:
    if scope == "parent":
        return node.parent
    if scope == "self":
        return node
    if scope == "force":
        return node.detachment
    if scope == "roster":
        return node.tree.root
    if scope == "root-entry":
        return node.unit
    if scope == "primary-catalogue":
        return node.tree.faction_scope(node.offer.book)
    if scope == "primary-category":
        return node.detachment.group(node.offer.book.trait_slot(node.unit.primary))
    if scope in ANCESTORS:
        return node.detachment
    bare = scope.removesuffix("-self")
    if kinds := _BY_KIND.get(bare):
        found = node if bare != scope else node.parent
        while found is not None and found.offer.kind not in kinds:
            found = found.parent
        return found
    if bare != scope and bare in ("root-entry", "parent", "force"):
        return resolve(node, bare)
    return _nearest(node, scope)


def _nearest(start: Node, some_id: str) -> Node | None:
    """The first node upward that counts as this id. An option group on the way is one too."""
    node: Node | None = start
    while node is not None:
        if node.role in (PICK, ABSENT, GROUP) and node.parent:
            for group in node.offer.groups:
                if some_id in group.keys:
                    return node.parent.group(group)
        if some_id in node.keys:
            return node
        node = node.parent
    return None


def is_instance(node: Node, scope: str, some_id: str) -> bool:
    if scope == "self":
        return some_id in node.keys
    if scope == "parent" and node.role is GROUP and node.parent is node.unit:
        # The groups of a root entry look past it, to its detachment.
        return some_id in node.unit.keys or some_id in node.detachment.keys
    if scope == "primary-catalogue":
        return node.offer.book.faction.id == some_id
    if scope in ANCESTORS:
        if some_id in node.offer.group_keys:
            return True
        above = node.parent if scope == "ancestor" else node
        while above is not None and some_id not in above.keys:
            above = above.parent
        return above is not None
    if scope == "primary-category":
        return node.unit.primary == some_id
    found = resolve(node, scope)
    return found is not None and some_id in found.keys
