"""The price of one more of something, and what stands against taking it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from rules import validators
from rules.catalogue.offers import DetachmentOffer, Offer
from rules.editing.defaults import fill
from rules.editing.working_tree import WorkingTree
from rules.evaluation.missing_limit import asking_for_a_limit
from rules.numbers import Number
from rules.tree import fields, holders, wording
from rules.tree.bounds import Bound, bounds
from rules.tree.conditions import Amount
from rules.tree.nodes import DETACHMENT, GROUP, Node
from rules.tree.problems import Problem
from rules.tree.reasons import why_hidden
from rules.tree.report import Report

# What an offer's compulsory and default contents add to its own price.
_CONTENTS_PRICE: WeakKeyDictionary[Offer, Number] = WeakKeyDictionary()


def price(node: Node) -> Number:
    """The points of one more, with what it would start with."""
    offer, tree = node.offer, node.tree
    own = tree.prices.each(node, tree.points_type)
    if isinstance(offer, DetachmentOffer) or not offer.menu.starters:
        return own
    if offer not in _CONTENTS_PRICE:
        # Priced in an empty list, so that the answer can be kept.
        working = WorkingTree(replace(tree.army, detachments=(), relations=()), tree.game)
        parent = working.tree.add_detachment(
            working.tree.root, node.detachment.offer, working.new_ref("d")
        )
        for holder in [*node.ancestors()][::-1]:
            if holder.detachment is not holder:
                parent = working.add(parent, holder.offer, 1)
        sample = working.add(parent, offer, 1)
        fill(working, sample)
        _CONTENTS_PRICE[offer] = sample.points - sample.own_points
    return own + _CONTENTS_PRICE[offer]


def hidden_reason(node: Node) -> str:
    """Why the data hides it, or "" when it does not."""
    hider = fields.hider(node)
    return f"Not available{why_hidden(hider)}." if hider else ""


def _limits_around(node: Node) -> Iterator[Bound]:
    parent = node.parent
    assert parent is not None
    yield from bounds(node)
    for group in node.offer.groups:
        yield from bounds(parent.group(group))
    book, slots = node.offer.book, getattr(node.detachment.offer, "slots", {})
    for trait in holders.traits_of(node):
        if trait in slots and parent.role is DETACHMENT:
            yield from bounds(parent.group(slots[trait]))
        elif trait in book.limited_traits:
            yield from bounds(parent.group(book.trait_slot(trait)))
    # An option also adds to what its unit's slot spends.
    if parent.role is not DETACHMENT and (slot := slots.get(node.unit.primary)):
        yield from (b for b in bounds(node.detachment.group(slot)) if b.cost_type and b.limit.deep)


def _allowed_after(found: Bound, more: Number) -> Amount:
    drift = found.drift
    return Fraction(found.allowed) + drift * Fraction(more) if drift else found.allowed


def barred(report: Report, node: Node, points: Number, replaces: Offer | None = None) -> str:
    """Why one more of `node` would break a rule or a limit, or "".

    `replaces` is a group in which it would take the place of something else.
    """
    tree, step = report.tree, node.parent.number if node.parent else 1
    doubt = ""
    for reason in validators.why_barred(report, node, points):
        return reason
    for found in _limits_around(node):
        if found.limit.type == "min" or found.node.offer is replaces:
            continue
        if found.scope is found.node and found.node.role is not GROUP:
            continue
        if found.counts_partners or found.limit.of not in ("", *node.keys):
            continue
        if found.cost_type == tree.points_type:
            more = points
        elif found.cost_type:
            more = tree.prices.each(node, found.cost_type)
        elif found.node.offer.kind == "slot" and not found.limit.percent:
            more = step * holders.adds(node, found.limit, found.node, found.scope)
        else:
            more = 0 if found.limit.percent else step
        if more > 0 and found.actual + more > _allowed_after(found, more):
            if not _waits_for_a_limit(found):
                return wording.at_most(found)
            doubt = "This depends on the points limit. Set one to check it."
    return doubt


def _waits_for_a_limit(found: Bound) -> bool:
    """Whether the list, once past this bound, would be asked for a points limit."""
    excess = Problem("too-many", "", (found.node,), cause=found)
    return excess not in asking_for_a_limit(found.node.tree, [excess])


def over_limit(report: Report, points: Number) -> Number:
    """How far over its limit so many more points would leave the list."""
    if report.limit is None or points <= 0:
        return 0
    return max(report.points + points - report.limit, 0)


def commonest(reasons: Iterable[str]) -> str:
    """The reason that several neighbours share, which a page need give only once."""
    shared = Counter(filter(None, reasons)).most_common(1)
    return shared[0][0] if shared and shared[0][1] > 1 else ""
