"""A node's fields, once its own modifiers and those that reach it from elsewhere are applied."""

from collections.abc import Iterator

from rules.catalogue.effects import Effect, Reach
from rules.catalogue.menu import Menu
from rules.catalogue.offers import EntryOffer
from rules.numbers import Number
from rules.tree.arithmetic import calculate, rewrite
from rules.tree.conditions import times
from rules.tree.nodes import DETACHMENT, GROUP, PICK, ROSTER, Node
from rules.tree.scopes import resolve


def starts(effect: Effect, owner: Node) -> Iterator[tuple[Node, Effect]]:
    """Where an effect on other nodes starts from, each with the effect as it is from there."""
    scope = resolve(owner, effect.modifier.scope or "self")
    if scope is None or effect.reach is None:
        return
    if scope.role not in (PICK, DETACHMENT, ROSTER):
        scope = scope.parent or owner
    yield scope, effect
    ties = scope.tree.ties
    others = ties.attached_unit(scope)[1:] if effect.reach.attached else []
    for other in dict.fromkeys(others + (ties.partners(scope) if effect.reach.partners else [])):
        yield other, effect.across_a_tie


def reaches(reach: Reach, scope: Node, node: Node) -> bool:
    """Whether a modifier that starts at `scope` gets to `node`, which is at or below it."""
    if reach.only and reach.only not in node.keys:
        return False
    if node is scope:
        return reach.itself
    if node.offer.kind == "detachment":
        return reach.detachments and (reach.recursive or node.parent is scope)
    if not reach.entries or (node.detachment is not scope.detachment and not reach.detachments):
        return False
    return (
        reach.recursive
        or node.parent is scope
        or (reach.detachments and node.parent is node.detachment)
    )


def broadcasts_to(node: Node, field: str) -> Iterator[tuple[Effect, Node]]:
    """Other nodes' effects on a field that get to this node, each with its owner."""
    for scope in (node, *node.ancestors()):
        for effect, owner in scope.broadcasts.get(field, ()) if scope.broadcasts else ():
            if effect.reach and reaches(effect.reach, scope, node):
                yield effect, owner


def effects_on(node: Node, field: str) -> list[tuple[Effect, Node]]:
    """Every effect on a field in running order, each with the node whose conditions decide."""
    found = [(effect, node) for effect in node.offer.effects.get(field, ())]
    if field in node.tree.broadcast_fields:
        found += (pair for pair in broadcasts_to(node, field) if not pair[0].on_profiles)
        found.sort(key=lambda pair: pair[0].step)
    return found


def number(node: Node, field: str, value: Number) -> Number:
    if field in node.offer.effects or field in node.tree.broadcast_fields:
        for effect, owner in effects_on(node, field):
            if effect.number is not None and (repeats := times(effect, owner)):
                value = calculate(effect.type, value, effect.number, repeats)
    return value


def text(node: Node, field: str, value: str) -> str:
    if field in node.offer.effects or field in node.tree.broadcast_fields:
        for effect, owner in effects_on(node, field):
            if repeats := times(effect, owner):
                value = rewrite(effect, value, repeats)
    return value


def hiding_effect(node: Node) -> tuple[Effect, Node] | None:
    """The effect that has the last word on whether the node is hidden."""
    if "hidden" in node.offer.effects or "hidden" in node.tree.broadcast_fields:
        for effect, owner in reversed(effects_on(node, "hidden")):
            if times(effect, owner):
                return effect, owner
    return None


def hidden_itself(node: Node) -> bool:
    if not node.offer.can_hide and not node.tree.broadcast_fields:
        return False
    last = hiding_effect(node)
    return node.offer.hidden if last is None else last[0].modifier.value.lower() == "true"


def hider(node: Node) -> Node | None:
    """The option group around it that is hidden, or else the node if it is hidden itself."""
    if node.parent is not None:
        for offer in node.offer.groups:
            if offer.can_hide or "hidden" in node.tree.broadcast_fields:
                group = node.parent.group(offer)
                if _hidden_group(group):
                    return group
    hidden = _hidden_group(node) if node.role is GROUP else hidden_itself(node)
    return node if hidden else None


def _hidden_group(group: Node) -> bool:
    memo = group.tree.memo
    if group not in memo:
        memo[group] = hidden_itself(group)
    return bool(memo[group])


def is_hidden(node: Node) -> bool:
    return hider(node) is not None


def starters(parent: Node, menu: Menu | None = None) -> list[EntryOffer]:
    """The options and groups under `parent` that have a minimum or a starting count."""
    menu = menu or parent.menu
    found = menu.starters
    for group in menu.deferred_with_starters:
        if not is_hidden(parent.group(group)):
            found = starters(parent, group.menu) + found
    return found


def messages(node: Node) -> Iterator[tuple[str, str]]:
    """The data author's own messages that apply to it, as (severity, text)."""
    for severity in ("error", "warning", "info"):
        if severity in node.offer.effects or severity in node.tree.broadcast_fields:
            for effect, owner in effects_on(node, severity):
                if times(effect, owner):
                    yield severity, effect.modifier.value


def trait_effects(node: Node) -> Iterator[tuple[Effect, Node]]:
    """Its groups' trait modifiers, its own, then those of others.

    Whether another's gets to it is asked last, as that can depend on a trait just added.
    """
    for group in node.offer.groups:
        for effect in group.effects.get("category", ()):
            yield effect, node.parent.group(group) if node.parent else node
    for effect in node.offer.effects.get("category", ()):
        yield effect, node
    if "category" in node.tree.broadcast_fields:
        yield from broadcasts_to(node, "category")
