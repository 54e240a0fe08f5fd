"""Minimums that an incomplete faction has no way to meet. They cannot be checked."""

from collections.abc import Iterator

from rules.caching import cached_property
from rules.catalogue.army_rules import LeaderRule
from rules.catalogue.data import Entry, walk_entries
from rules.catalogue.logic import Condition, Repeat
from rules.catalogue.offers import EntryOffer
from rules.tree import fields
from rules.tree.bounds import Bound
from rules.tree.conditions import COMPARE
from rules.tree.dependence import hiding_turns_on
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.remedies import open_choices, options_counting_as, options_of, picks_in
from rules.tree.tree import Tree
from rules.words import fold, listing


class _Reach:
    """What a player could still pick, perhaps after one choice that shows it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def offers(self, keys: list[str], parent: Node, depth: int = 2) -> bool:
        """Whether an offer under `parent` counts as a key, or has a model or option that does."""
        absent = (self._tree.absent(parent, offer) for offer in options_of(parent))
        return any(
            not node.keys.isdisjoint(keys) or (depth and self.offers(keys, node, depth - 1))
            for node in absent
            if not fields.is_hidden(node) or self.can_show(node)
        )

    def can_show(self, node: Node) -> bool:
        """Whether it is hidden only until something on offer is picked, such as a switch."""
        hider = fields.hider(node)
        return hider is not None and hiding_turns_on(hider, self._awaits_a_pick)

    def _awaits_a_pick(self, query: Condition | Repeat) -> bool:
        counts = isinstance(query, Condition) and query.type in COMPARE
        return counts and query.field == "selections" and query.of in self._unpicked

    @cached_property
    def _unpicked(self) -> set[str]:
        """What the shown units and their own options count as, and nothing in the list does."""
        keys: set[str] = set()
        for detachment in self._tree.detachments:
            for unit in (*detachment.children, *open_choices(detachment, detachment.menu.leaves)):
                keys.update(unit.keys, *(o.keys for o in open_choices(unit, options_of(unit))))
        return keys.difference(*(pick.keys for pick in self._tree.picks))


def naming_missing_files(tree: Tree, findings: list[Problem]) -> list[Problem]:
    """The findings, with each such minimum turned into a doubt that names what is missing."""
    books = dict.fromkeys([tree.book, *(detachment.offer.book for detachment in tree.detachments)])
    if not any(book.missing_files for book in books):
        return findings
    reach = _Reach(tree)
    return [_as_doubt(tree, finding, reach) or finding for finding in findings]


def _as_doubt(tree: Tree, finding: Problem, reach: _Reach) -> Problem | None:
    match finding.code, finding.cause:
        case "too-few", Bound() as found if not (found.counts_detachments or found.counts_partners):
            book, name = found.node.offer.book, found.node.name
            name = book.name_of(found.limit.of) or name
            lacking = bool(book.missing_files) and _lacks_a_way(found, name, reach)
        case "leader-missing", LeaderRule() as rule:
            book, name = tree.book, rule.title
            traits = filter(None, (rule.trait, rule.stand_in))
            lacking = bool(book.missing_files) and _is_lost(list(traits), name, tree.root, reach)
        case _:
            return None
    if not lacking:
        return None
    files = listing(f"“{file}”" for file in book.missing_files)
    message = (
        f"The minimum for {name} was not checked: its choices may be in {files}, "
        "which this game lacks. Check it by hand."
    )
    return Problem("unchecked-rule", message, finding.nodes, "warning", source=finding.source)


def _lacks_a_way(found: Bound, name: str, reach: _Reach) -> bool:
    node = found.node
    if found.limit.of or node.offer.kind == "slot":
        return _is_lost([found.limit.of or node.offer.id], name, found.scope, reach)
    if node.offer.kind == "group" and node.parent:
        parent, leaves = node.parent, node.entry.leaves
        absent = (parent.tree.absent(parent, leaf) for leaf in leaves)
        return not any(open_choices(parent, leaves)) and not any(map(reach.can_show, absent))
    return False


def _is_lost(keys: list[str], name: str, scope: Node, reach: _Reach) -> bool:
    """Whether a unit's own way to count as one of these is missing, or nothing else has one."""
    for pick in picks_in(scope):
        for link in _dead_links(pick):
            named = fold(link.name) == fold(name) or link.target in keys
            if named or any(trait.target in keys for trait in link.traits):
                return True
    if any(any(options_counting_as(key, scope)) for key in keys):
        return False
    detachments = [
        detachment
        for detachment in (scope, *scope.all_detachments())
        if detachment.role is DETACHMENT
    ]
    if scope is scope.tree.root and not detachments:
        return False
    return not any(reach.offers(keys, detachment) for detachment in detachments)


def _dead_links(pick: Node) -> Iterator[Entry]:
    book = pick.offer.book
    if isinstance(pick.offer, EntryOffer):
        entries = walk_entries(tuple(entry for entry, _ in pick.offer.contents()))
        yield from (entry for entry in entries if entry.target and not book.entry(entry.target))
