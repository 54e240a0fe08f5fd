"""Why the data hides something, in words."""

from rules.catalogue.logic import LIMIT_FIELD, Condition
from rules.numbers import pretty
from rules.tree import fields
from rules.tree.conditions import holds, measure
from rules.tree.nodes import GROUP, ROSTER, Node
from rules.tree.scopes import is_instance, resolve
from rules.tree.wording import cost, plain_words
from rules.words import listing

_KINDS = {"any": "choices", "model": "models", "unit": "units", "upgrade": "upgrades"}
_PARTNERS = dict.fromkeys(_KINDS.values(), "another unit")


def why_hidden(node: Node) -> str:
    """A clause to follow "is not available", or "" when the data gives no reason."""
    if last := fields.hiding_effect(node):
        effect, owner = last
        facts = [fact for c in effect.conditions for fact in _facts(c, owner, True)]
    else:
        showing = [p for p in fields.effects_on(node, "hidden") if p[0].modifier.value == "false"]
        facts = [
            f for e, owner in showing[:1] for c in e.conditions for f in _facts(c, owner, False)
        ]
    # The pack's own clause says it all.
    said = [each.lacking for each in node.tree.game.terms.wordings if each.lacking in facts]
    return f" while {listing(said[:1] or list(dict.fromkeys(facts))[:3])}" if facts else ""


def _facts(condition: Condition, node: Node, outcome: bool) -> list[str]:
    """What is true of the list that gives a condition this outcome, if it has it."""
    if holds(condition, node, node) != outcome:
        return []
    if condition.conditions:
        wanted = outcome != (condition.type == "not")
        return [fact for member in condition.conditions for fact in _facts(member, node, wanted)]
    if condition.where or condition.type in ("always", "never", "before"):
        return []
    fact = _instance_fact if condition.type.endswith("nstanceOf") else _count_fact
    return [found] if (found := fact(condition, node)) else []


def _subject(node: Node, scope: str) -> str:
    found = resolve(node, scope)
    if found is not None and found.role is GROUP:
        found = found.parent
    if found is None or found.role is ROSTER:
        return "the list"
    return "it" if found is node else found.title


def _instance_fact(condition: Condition, node: Node) -> str:
    book, true = node.offer.book, is_instance(node, condition.scope, condition.of)
    if condition.scope == "primary-catalogue":
        return f"the faction is {book.faction.name}"
    name = book.name_of(condition.of)
    if not name:
        return ""
    if condition.scope == "ancestor":
        return f"it is {'' if true else 'not '}part of {name}"
    subject = _subject(node, condition.scope)
    if subject == name and true:
        return f"it is part of {name}"
    if condition.of in book.traits:
        if not true and (clause := plain_words(node.tree, name).lacking):
            return clause
        return f"{subject} {'has' if true else 'lacks'} the trait {name}"
    return f"{subject} is {'' if true else 'not '}{name}"


def _count_fact(condition: Condition, node: Node) -> str:
    found = measure(condition, node, node)
    if condition.field.startswith(LIMIT_FIELD):
        return f"the limit is {cost(node.tree, condition.field.removeprefix(LIMIT_FIELD), found)}"
    subject = _subject(node, condition.scope)
    name = _KINDS.get(condition.of) or node.offer.book.name_of(condition.of)
    if not name or condition.percent:
        return ""
    if condition.field == "associations":
        return f"{subject} is {'' if found else 'not '}attached to {_PARTNERS.get(name, name)}"
    if condition.field not in ("selections", "forces"):
        return f"{subject} spends {cost(node.tree, condition.field, found)} on {name}"
    if condition.of in _KINDS or not found:
        return f"{subject} has {pretty(found) if found else 'no'} {name}"
    return f"{subject} has {name}" if found == 1 else f"{subject} has {pretty(found)} × {name}"
