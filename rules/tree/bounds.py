"""Limits as they stand in one list: how many there are, and how many there may be."""

import math
from fractions import Fraction
from typing import NamedTuple

from rules.catalogue.logic import COUNTS, LIMIT_FIELD, Limit
from rules.catalogue.offers import AT_PATH
from rules.numbers import Number
from rules.tree import fields, holders, tally
from rules.tree.conditions import Amount, amount, tied_to, whole
from rules.tree.nodes import DETACHMENT, GROUP, ROSTER, Node
from rules.tree.scopes import resolve


class Bound(NamedTuple):
    limit: Limit
    # The limit's owner, and where and what it counts.
    node: Node
    scope: Node
    key: str
    # The limit's value with modifiers applied, and the number that this comes to here.
    value: Number
    allowed: Amount
    actual: Number

    @property
    def too_many(self) -> bool:
        return self.limit.type in ("max", "exactly") and self.actual > self.allowed

    @property
    def too_few(self) -> bool:
        return self.limit.type in ("min", "exactly") and self.actual < self.allowed

    @property
    def cost_type(self) -> str:
        """The cost type that it measures, or "" when it counts things."""
        field = self.limit.field
        return "" if field in COUNTS else field.removeprefix(LIMIT_FIELD)

    @property
    def drift(self) -> Fraction:
        """How much `allowed` grows with each point or pick added: a share of a total does."""
        limit = self.limit
        fixed = limit.field.startswith(LIMIT_FIELD) and self.cost_type in self.node.tree.army.limits
        return Fraction(self.value) / 100 if limit.percent and not fixed else Fraction(0)

    @property
    def counts_partners(self) -> bool:
        """Whether undoing a tie would change what it counts."""
        return self.limit.field == "associations" or self.limit.attached

    @property
    def counts_detachments(self) -> bool:
        return _counts_detachments(self.limit, self.node, self.scope)

    def members(self) -> list[Node]:
        """The picks or detachments that it counts."""
        limit = self.limit
        if limit.field == "associations":
            return tied_to(limit, self.scope, self.key)
        if limit.attached:
            return self.node.tree.ties.attached_unit(self.scope)
        if self.counts_detachments:
            return tally.detachment_members(self.scope, self.key, limit.child_forces)
        if self.node.offer.kind == "detachment" and self.scope is not self.node:
            return tally.detachment_members(self.scope, self.key, True)
        if self.node.offer.kind == "slot" and self.key == self.node.offer.id and not self.cost_type:
            return holders.members(limit, self.node, self.scope)
        deep = limit.deep and self.key != "any"
        return list(tally.members(self.scope, self.key, deep, limit.child_forces))


def _counts_detachments(limit: Limit, node: Node, scope: Node) -> bool:
    if limit.field == "selections" and not limit.of:
        return node.offer.kind == "detachment" and scope is not node
    return limit.field == "forces"


def bound(limit: Limit, node: Node) -> Bound | None:
    """None where the limit does not apply: it is switched off, or its scope is not there."""
    value = fields.number(node, limit.id, limit.value)
    if value < 0 and not limit.negative:
        return None
    scope = resolve(node, limit.scope)
    offer = node.offer
    if scope is None:
        return None
    if limit.of or scope is node or limit.field == "associations":
        key = limit.of or "any"
    elif limit.shared or offer.kind in ("slot", "detachment"):
        key = offer.id
    else:
        key = AT_PATH + offer.path

    actual: Number
    if _counts_detachments(limit, node, scope):
        actual = tally.count_detachments(scope, key, limit.child_forces)
    elif limit.field.startswith(LIMIT_FIELD) and not limit.percent:
        actual = whole(limit, scope)
    elif key == "any" and node.role is GROUP and limit.field == "selections":
        actual = sum(child.number for child in node.children)
    elif offer.kind == "slot" and limit.field == "selections" and not limit.of:
        actual = holders.count(limit, node, scope)
    else:
        actual = amount(limit, scope, key)

    allowed: Amount = value
    if limit.percent:
        allowed = Fraction(value) * Fraction(whole(limit, scope)) / 100
    elif scope.number > 1:
        allowed = value * scope.number
    return Bound(limit, node, scope, key, value, allowed, actual)


def bounds(node: Node) -> list[Bound]:
    return [found for limit in node.offer.limits if (found := bound(limit, node))]


def local_range(node: Node) -> tuple[int, int | None]:
    """The fewest and the most of it that its parent may have, going by limits near at hand."""
    fewest, most = 0, None
    for limit in node.offer.limits:
        if limit.field != "selections" or limit.percent or limit.of:
            continue
        found = bound(limit, node)
        if found is None:
            continue
        on_parent = found.scope is node.parent or (found.scope is node and node.role is GROUP)
        if not on_parent and (found.scope is node or found.scope.role in (DETACHMENT, ROSTER)):
            continue
        if limit.type != "max":
            fewest = max(fewest, math.ceil(found.allowed))
        if limit.type != "min":
            most = int(found.allowed) if most is None else min(most, int(found.allowed))
    return fewest, most
