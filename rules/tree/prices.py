"""What things cost. A price can depend on other prices, so each is worked out on demand."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from rules.catalogue.offers import Offer
from rules.numbers import Number
from rules.tree import fields, tally
from rules.tree.nodes import ABSENT, DETACHMENT, GROUP, PICK, ROSTER, Node

if TYPE_CHECKING:
    from rules.tree.tree import Tree

# A longer chain of prices that wait on each other is treated as a loop.
_MAX_CHAIN_LENGTH = 25


class _LoopError(Exception):
    """A price turned out to depend on itself."""


class Prices:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._pending: list[tuple[Node, str]] = []
        # Offers whose price depends on itself. They keep their base cost.
        self.looping: set[tuple[Offer, str]] = set()
        self.forget()

    def forget(self) -> None:
        self._each: dict[tuple[Node, str], Number] = {}
        self._totals: defaultdict[str, dict[Node, Number]] = defaultdict(dict)
        self._spent: dict[tuple[Node, str, str, bool, bool], Number] = {}

    def each(self, node: Node, cost_type: str) -> Number:
        """The price of one, without its options."""
        offer = node.offer
        base = offer.costs.get(cost_type, 0)
        if (by_trait := offer.book.trait_costs) and node.detachment is not node:
            base += sum(by_trait[t].get(cost_type, 0) for t in node.traits if t in by_trait)
        if cost_type not in offer.effects and cost_type not in self._tree.broadcast_fields:
            return base
        question = (node, cost_type)
        while question not in self._each:
            if (offer, cost_type) in self.looping:
                return base
            self._work_out(node, cost_type, base)
        return self._each[question]

    def _work_out(self, node: Node, cost_type: str, base: Number) -> None:
        question, pending = (node, cost_type), self._pending
        if question in pending or len(pending) > _MAX_CHAIN_LENGTH:
            start = pending.index(question) if question in pending else 0
            self.looping.update((member.offer, kind) for member, kind in pending[start:])
            raise _LoopError
        pending.append(question)
        try:
            self._each[question] = fields.number(node, cost_type, base)
        except _LoopError:
            if len(pending) > 1:
                raise
            self.forget()
        finally:
            pending.pop()

    def own(self, node: Node, cost_type: str) -> Number:
        if node.role is PICK or node.role is DETACHMENT:
            return self.each(node, cost_type) * node.number
        return self.each(node, cost_type) if node.role is ABSENT else 0

    def total(self, node: Node, cost_type: str) -> Number:
        """The cost of a node and of everything under it."""
        total = self._totals[cost_type].get(node)
        if total is None:
            total = self.own(node, cost_type)
            if node is self._tree.root:
                total += self._own_lines(cost_type)
            for child in node.children:
                total += self.total(child, cost_type)
            for detachment in node.detachments:
                total += self.total(detachment, cost_type)
            self._totals[cost_type][node] = total
        return total

    def _own_lines(self, cost_type: str) -> Number:
        lines = self._tree.army.own_lines if cost_type == self._tree.points_type else ()
        return sum(line.points for line in lines)

    def spent(
        self, scope: Node, key: str, cost_type: str, deep: bool, child_forces: bool
    ) -> Number:
        """The cost of the picks in `scope` that count as `key`, and if `deep` of their options."""
        if cost_type not in self._tree.cost_types:
            return 0
        question = (scope, key, cost_type, deep, child_forces)
        if question not in self._spent:
            self._spent[question] = self._sum(scope, key, cost_type, deep, child_forces)
        return self._spent[question]

    def _sum(self, scope: Node, key: str, cost_type: str, deep: bool, child_forces: bool) -> Number:
        holders = (
            tally.detachments_in(scope, child_forces)
            if scope.role in (DETACHMENT, ROSTER)
            else [scope]
        )
        total: Number = 0
        for holder in holders:
            if key == "any" or (holder.role is not GROUP and key in holder.keys):
                total += self.own(holder, cost_type)
                total += self._among(holder.children, "", cost_type, deep)
            else:
                total += self._among(holder.children, key, cost_type, deep)
        return total

    def _among(self, nodes: list[Node], key: str, cost_type: str, deep: bool) -> Number:
        total: Number = 0
        for node in nodes:
            if not key or key in node.keys:
                total += self.total(node, cost_type) if deep else self.own(node, cost_type)
            elif deep and node.children:
                total += self._among(node.children, key, cost_type, True)
        return total

    def agreed_size(self, cost_type: str) -> Number:
        """The agreed limit, or the list's total when it has none."""
        limit = self._tree.army.limits.get(cost_type)
        if limit is not None:
            return limit
        if self._pending:
            # A price is asking, and the total would wait for that same price.
            nodes = (*self._tree.detachments, *self._tree.picks)
            base = sum(node.offer.costs.get(cost_type, 0) * node.number for node in nodes)
            return base + self._own_lines(cost_type)
        return self.total(self._tree.root, cost_type)
