"""What stands against taking one more of something."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from rules import validators
from rules.catalogue.offers import Offer
from rules.evaluation.missing_limit import asking_for_a_limit
from rules.numbers import Number
from rules.tree import fields, holders, wording
from rules.tree.bounds import Bound, bounds
from rules.tree.conditions import Amount
from rules.tree.nodes import DETACHMENT, GROUP, Node
from rules.tree.problems import Problem
from rules.tree.reasons import why_hidden
from rules.tree.report import Report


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
    return barred_by_a_rule(report, node, points) or barred_by_a_limit(node, points, replaces)


def barred_by_a_rule(report: Report, node: Node, points: Number) -> str:
    return next(validators.why_barred(report, node, points), "")


def barred_by_a_limit(node: Node, points: Number, replaces: Offer | None = None) -> str:
    tree, step = node.tree, node.parent.number if node.parent else 1
    doubt = ""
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


def commonest(reasons: Iterable[str]) -> str:
    """The reason that several neighbours share, which a page need give only once."""
    shared = Counter(filter(None, reasons)).most_common(1)
    return shared[0][0] if shared and shared[0][1] > 1 else ""
