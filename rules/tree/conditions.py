"""Whether conditions hold, and how many times a modifier applies."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.catalogue.effects import Effect
from rules.catalogue.logic import LIMIT_FIELD, Condition, Query, Repeat
from rules.catalogue.offers import LINKED
from rules.numbers import Number, tidy
from rules.tree import tally
from rules.tree.arithmetic import calculate
from rules.tree.nodes import Node
from rules.tree.scopes import ANCESTORS, is_instance, resolve

Amount = Number | Fraction

COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterOrEqual": operator.ge,
    "lessOrEqual": operator.le,
    "greater": operator.gt,
    "less": operator.lt,
    "equal": operator.eq,
    "notEqual": operator.ne,
}
_ARITHMETIC = ("add", "subtract", "multiply", "divide", "modulo", "power", "min", "max")
_OPERATIONS = {"add": "increment", "subtract": "decrement", "min": "ceil", "max": "floor"}


def amount(query: Query, scope: Node, key: str) -> Number:
    """What `query` finds of `key` in `scope`: picks, detachments, partners or a cost."""
    if query.field == "associations":
        return sum(partner.number for partner in tied_to(query, scope, key))
    if query.attached:
        return sum(_amount(query, member, key) for member in scope.tree.ties.attached_unit(scope))
    return _amount(query, scope, key)


def tied_to(query: Query, scope: Node, key: str) -> list[Node]:
    ties = scope.tree.ties
    partners = ties.attached_unit(scope)[1:] if query.attached else ties.partners(scope)
    return [partner for partner in partners if key in partner.keys]


def _amount(query: Query, scope: Node, key: str) -> Number:
    field = query.field
    if field == "selections":
        return tally.count(scope, key, query.deep, query.child_forces)
    if field == "forces":
        return tally.count_detachments(scope, key, query.child_forces)
    cost_type = field.removeprefix(LIMIT_FIELD)
    return scope.tree.prices.spent(scope, key, cost_type, query.deep, query.child_forces)


def whole(query: Query, scope: Node) -> Number:
    """What a percentage is a part of."""
    if query.field.startswith(LIMIT_FIELD):
        return scope.tree.prices.agreed_size(query.field.removeprefix(LIMIT_FIELD))
    return amount(query, scope, "any")


def measure(query: Condition | Repeat, node: Node, origin: Node) -> Amount:
    if query.field.startswith(LIMIT_FIELD) and not query.percent:
        return whole(query, node)
    if query.scope in ANCESTORS:
        scopes = node.ancestors() if query.scope == "ancestor" else (node, *node.ancestors())
        return max((_in_scope(query, node, above) for above in scopes), default=0)
    scope = resolve(node, query.scope)
    if scope is None:
        return 0
    if isinstance(query, Condition) and query.where:
        return _count_local(query, scope, origin)
    if query.scope == "parent-self" and (own := _in_scope(query, node, node)):
        return own
    return _in_scope(query, node, scope)


def _in_scope(query: Condition | Repeat, node: Node, scope: Node) -> Amount:
    key = query.of or "any"
    is_plain = query.shared and not (query.percent or query.attached)
    if is_plain and query.field == "selections" and scope.number == 1:
        return tally.count(scope, key, query.deep, query.child_forces)  # nine queries in ten
    if not query.shared and key == node.offer.id:
        key = node.offer.own_key
    found = amount(query, scope, key)
    if found and not query.shared:
        found -= amount(query, scope, LINKED + key)
    if query.percent:
        total = whole(query, scope)
        return Fraction(found) * 100 / Fraction(total) if total else 0
    if scope.number > 1:
        # A stack of five models is five models alike, and each sees only its own share.
        return Fraction(found) / scope.number if found % scope.number else found // scope.number
    return found


def _count_local(group: Condition, scope: Node, origin: Node) -> Number:
    if group.field == "forces":
        candidates = tally.detachment_members(scope, group.of, group.child_forces)
    else:
        candidates = list(tally.members(scope, group.of, group.deep, group.child_forces))
    passing = [node for node in candidates if all(holds(c, node, origin) for c in group.where)]
    if group.field in ("selections", "forces"):
        return sum(node.number for node in passing)
    return sum(scope.tree.prices.total(node, group.field) for node in passing)


def holds(condition: Condition, node: Node, origin: Node) -> bool:
    """`origin` is the modifier's owner. It differs from `node` where candidates are tested."""
    kind = condition.type
    if condition.from_owner:
        node = origin
    if kind == "instanceOf":
        return is_instance(node, condition.scope, condition.of)
    if kind == "notInstanceOf":
        return not is_instance(node, condition.scope, condition.of)
    members = condition.conditions
    if compare := COMPARE.get(kind):
        if members:
            values = [_value(member, node, origin) for member in members]
            return all(map(compare, values, values[1:]))
        if (
            not condition.of
            and condition.field == "selections"
            and condition.scope not in ANCESTORS
        ):
            return False
        return compare(measure(condition, node, origin), condition.value)
    if kind == "and" or kind == "not":
        for member in members:
            if not holds(member, node, origin):
                return kind == "not"
        return kind == "and"
    if kind == "or":
        for member in members:
            if holds(member, node, origin):
                return True
        return not members
    if kind == "count":
        passed = sum(holds(member, node, origin) for member in members)
        most = len(members) if condition.max is None or condition.max < 0 else condition.max
        return (condition.min or 0) <= passed <= most
    if kind == "before":
        return node.order < origin.order
    return bool(_value(condition, node, origin)) if kind in _ARITHMETIC else kind == "always"


def _value(condition: Condition, node: Node, origin: Node) -> Amount:
    """A condition as an operand: what it counts, or what its arithmetic group works out."""
    kind = condition.type
    if kind in _ARITHMETIC:
        values = [tidy(_value(member, node, origin)) for member in condition.conditions] or [0]
        result = values[0]
        for value in values[1:]:
            result = calculate(_OPERATIONS.get(kind, kind), result, value, 1)
        return result
    if kind == "count":
        return sum(holds(member, node, origin) for member in condition.conditions)
    if condition.conditions or not (kind in COMPARE or condition.of):
        return int(holds(condition, node, origin))
    if kind in ("instanceOf", "notInstanceOf"):
        return int(holds(condition, node, origin))
    return measure(condition, node, origin)


def margin(condition: Condition, node: Node, holding: bool = True) -> Fraction:
    """How far past their thresholds the comparisons are that make it hold."""
    members = condition.conditions
    if holds(condition, node, node) != holding:
        return Fraction(0)
    if condition.type not in COMPARE:
        wanted = holding != (condition.type == "not")
        return sum((margin(member, node, wanted) for member in members), Fraction(0))
    values = [_value(part, node, node) for part in members or [condition]]
    threshold = values[-1] if members else condition.value
    return abs(Fraction(values[0]) - Fraction(threshold))


def times(effect: Effect, node: Node) -> Number:
    """How many times an effect of `node` applies: 0 when its conditions fail."""
    for condition in effect.conditions:
        if not holds(condition, node, node):
            return 0
    if not effect.repeats:
        return 1
    total: Number = 0
    for repeat in effect.repeats:
        if repeat.value > 0 and (found := measure(repeat, node, node)):
            if type(found) is int and repeat.value == 1:
                total += found * repeat.repeats
            else:
                steps = Fraction(found) / Fraction(repeat.value)
                total += (
                    math.ceil(steps) if repeat.round_up else math.floor(steps)
                ) * repeat.repeats
    return max(total, 0)
