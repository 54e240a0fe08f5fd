"""Which errors may be no more than the absence of what an unread name stands for.

An unread name counts for nothing, so reading it could only add to the list: a unit or a detachment
where it stands, or one of the options of the unit that it is in.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from rules.army.model import Pick
from rules.caching import cached_property
from rules.catalogue.army_rules import AllyRule, LeaderRule
from rules.catalogue.effects import Effect
from rules.catalogue.logic import LIMIT_FIELD, Condition, Repeat
from rules.catalogue.offers import AT_PATH, Offer
from rules.tree import fields
from rules.tree.bounds import Bound
from rules.tree.checks import effects_saying
from rules.tree.conditions import COMPARE, holds, measure, times
from rules.tree.nodes import DETACHMENT, GROUP, ROSTER, Node
from rules.tree.problems import Problem
from rules.tree.scopes import resolve
from rules.tree.sizes import size
from rules.tree.tree import Tree


class UnreadNames:
    def __init__(self, tree: Tree, only_options: bool = False) -> None:
        self._tree = tree
        self._detachments = {detachment for detachment in tree.detachments if not detachment.known}
        picks = [pick for pick in tree.picks if not pick.known]
        # The detachments that hold an unread unit, and the units that hold an unread option.
        self._with_units = {pick.detachment for pick in picks if pick.unit is pick}
        self._with_options = {pick.unit for pick in picks if pick.unit.known}
        if only_options:
            self._detachments, self._with_units = set(), set()
        self._offered: dict[Offer, set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._detachments or self._with_units or self._with_options)

    def may_explain(self, error: Problem) -> bool:
        if not self:
            return False
        cause, first = error.cause, next(iter(error.nodes), self._tree.root)
        match error.code, cause:
            case "too-few", Bound() as bound:
                return self._may_add(bound.scope, bound.key, _counted(bound))
            case "too-many", Bound() as bound:
                return self._may_raise(bound)
            case "too-many", None:
                return self._lacks_models(first)
            case "leader-missing", LeaderRule() as rule:
                traits = filter(None, (rule.trait, rule.stand_in))
                return any(self._may_add(self._tree.root, trait) for trait in traits)
            case "ally-share", AllyRule() as rule:
                return rule.base != "limit" or self._tree.points_type not in self._tree.army.limits
            case "too-few" | "attached-no-unit", _:
                # A unit is wanted as a partner. With no cause, a stated size is too small.
                return cause is not None and bool(self._detachments or self._with_units)
            case "innate-weapons", _:
                return first.unit in self._with_options
            case "data-rule", Node() as node:
                raised = effects_saying(node, error.message)
                return all(self._may_stop(effect, owner) for effect, owner in raised)
            case "unavailable", _ if error.source[1] == "hidden":
                return self._may_show(first)
            case "unavailable" | "transport-invalid", _:
                return len(error.nodes) > 1 and not all(node.known for node in error.nodes)
        return False

    def _may_add(self, scope: Node, key: str, field: str = "selections") -> bool:
        """Whether an unread name may count as `key` in `scope`, or add to what such picks cost."""
        if scope.role is GROUP and scope.parent:
            scope, key = scope.parent, scope.offer.id if key == "any" else key
        if scope.role not in (DETACHMENT, ROSTER):
            return scope.unit in self._with_options and self._may_gain(scope.unit, key, field)
        inside = {scope, *scope.all_detachments()}
        if field == "forces" or not inside.isdisjoint(self._detachments):
            return not inside.isdisjoint(self._detachments)
        return not inside.isdisjoint(self._with_units) or any(
            unit.detachment in inside and self._may_gain(unit, key, field)
            for unit in self._with_options
        )

    def _may_gain(self, unit: Node, key: str, field: str) -> bool:
        if unit.offer not in self._offered:
            self._offered[unit.offer] = _keys_under(unit.offer)
        is_cost = field not in ("selections", "forces")
        return key in self._offered[unit.offer] or (is_cost and key in unit.keys)

    def _may_raise(self, bound: Bound) -> bool:
        """A maximum stands, unless it grows with the total, with a number of picks, or by what an
        unread option could be. That an unread unit might be anything is not enough."""
        if bound.drift:
            is_size = bound.limit.field.startswith(LIMIT_FIELD)
            return is_size or self._may_add(bound.scope, "any", bound.limit.field)
        for effect, owner in fields.effects_on(bound.node, bound.limit.id):
            if effect.repeats:
                applies = all(holds(condition, owner, owner) for condition in effect.conditions)
                grows = any(self._may_grow(repeat, owner) for repeat in effect.repeats)
                if effect.type == "increment" and applies and grows:
                    return True
            elif self._options._may_allow(bound, effect, owner):
                return True
        return False

    @cached_property
    def _options(self) -> "UnreadNames":
        return UnreadNames(self._tree, only_options=True)

    def _may_allow(self, bound: Bound, effect: Effect, owner: Node) -> bool:
        number = effect.number or 0
        if times(effect, owner):
            lowers = effect.type == "decrement" or (
                effect.type == "set" and not 0 <= bound.limit.value <= number
            )
            return lowers and self._may_stop(effect, owner)
        raises = effect.type == "increment" or (
            effect.type == "set" and not 0 <= number <= bound.value
        )
        return raises and self._may_start(effect, owner)

    def _lacks_models(self, unit: Node) -> bool:
        stated = unit.part.stated_size if isinstance(unit.part, Pick) else None
        return stated is not None and stated > size(unit) and unit.unit in self._with_options

    def _may_show(self, node: Node) -> bool:
        hider = fields.hider(node)
        if hider is None:
            return False
        # From the effect that has the last word, down to what the entry is without any.
        for effect, owner in reversed(fields.effects_on(hider, "hidden")):
            applies = bool(times(effect, owner))
            if effect.modifier.value.lower() != "true":
                if applies or self._may_start(effect, owner):
                    return True
            elif applies and not self._may_stop(effect, owner):
                return False
        return not hider.offer.hidden

    def _may_stop(self, effect: Effect, owner: Node) -> bool:
        return any(self._may_be(False, condition, owner) for condition in effect.conditions)

    def _may_start(self, effect: Effect, owner: Node) -> bool:
        return all(self._may_be(True, condition, owner) for condition in effect.conditions)

    def _may_be(self, outcome: bool, condition: Condition, node: Node) -> bool:
        """Whether the condition has this outcome, or could once the names are read."""
        if holds(condition, node, node) == outcome:
            return True
        kind, members = condition.type, condition.conditions
        if kind in ("and", "or", "not"):
            wanted = outcome != (kind == "not")
            enough = all if wanted == (kind != "or") else any
            return enough(self._may_be(wanted, member, node) for member in members)
        if members:
            return any(self._may_grow(leaf, node) for leaf in _leaves(members))
        if kind in ("instanceOf", "notInstanceOf"):
            scope = node if condition.scope == "ancestor" else resolve(node, condition.scope)
            gains = outcome == (kind == "instanceOf")
            return gains and scope is not None and self._may_become(scope, condition)
        if kind not in COMPARE or not self._may_grow(condition, node):
            return False
        now, value = Fraction(measure(condition, node, node)), Fraction(condition.value)
        return any(COMPARE[kind](n, value) == outcome for n in (value, value + 1) if n > now)

    def _may_become(self, node: Node, condition: Condition) -> bool:
        """It may be an unread detachment, or get a trait from an unread option or neighbour."""
        detachment, wanted = node.detachment, condition.of
        if detachment in self._detachments and (
            node is detachment or condition.scope == "ancestor"
        ):
            return True
        givers = [node.unit.offer] if node.unit in self._with_options else []
        givers += detachment.menu.leaves if detachment in self._with_units else ()
        effects = [effect for giver in givers for effect in giver.remote]
        if node.unit in self._with_options:
            effects += node.unit.offer.effects.get("category", ())
        return any(e.field == "category" and e.modifier.value == wanted for e in effects)

    def _may_grow(self, query: Condition | Repeat, node: Node) -> bool:
        if query.field.startswith(LIMIT_FIELD) and not query.percent:
            return query.field.removeprefix(LIMIT_FIELD) not in self._tree.army.limits
        scope = resolve(node, query.scope)
        return scope is not None and self._may_add(scope, query.of or "any", query.field)


def _counted(bound: Bound) -> str:
    return "forces" if bound.counts_detachments else bound.limit.field


def _leaves(conditions: Iterable[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        yield from _leaves(condition.conditions) if condition.conditions else (condition,)


def _keys_under(unit: Offer) -> set[str]:
    """All that a unit's options count as, and the traits that choosing one can give."""
    keys: set[str] = set()
    seen, waiting = {unit.id}, [unit]
    while waiting:
        offer = waiting.pop()
        effects = [e for o in (offer, *offer.groups) for e in o.effects.get("category", ())]
        effects += (effect for effect in offer.remote if effect.field == "category")
        keys.update(effect.modifier.value for effect in effects)
        for option in offer.menu.leaves:
            keys.update(option.keys_with_traits, (AT_PATH + option.path,))
            if option.id not in seen:
                seen.add(option.id)
                waiting.append(option)
    return keys
