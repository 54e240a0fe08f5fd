"""Sentences about limits. Each names the units, the numbers and the way out."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from rules.catalogue.army_rules import Wording
from rules.catalogue.logic import LIMIT_FIELD
from rules.catalogue.offers import EntryOffer
from rules.numbers import Number, pretty
from rules.tree.bounds import Bound
from rules.tree.by_limit import follows_from, grows_with_limit, reads_limit
from rules.tree.conditions import Amount, whole
from rules.tree.nodes import DETACHMENT, GROUP, PICK, ROSTER, Node
from rules.tree.remedies import open_choices, options_counting_as
from rules.tree.tree import Tree
from rules.words import counted, fold, listing

_MAX_CHOICES = 4


def placed(node: Node) -> str:
    """A unit by its name, and an option with its unit: "Power Fist in Havocs"."""
    inside = node.role is PICK and node.unit.title != node.title
    return f"{node.title} in {node.unit.title}" if inside else node.title


def names(nodes: Iterable[Node], name: Callable[[Node], str] = lambda node: node.title) -> str:
    """Picks with their numbers: "Chaos Lord and 2 × Daemon Prince"."""
    numbers: Counter[str] = Counter()
    for node in nodes:
        numbers[name(node)] += node.number
    return listing(numbers)


def cost(tree: Tree, cost_type: str, value: Amount) -> str:
    """1,075 points, or 3 CP."""
    if cost_type == tree.points_type:
        return f"{pretty(value)} point{'' if value == 1 else 's'}"
    known = tree.cost_types.get(cost_type)
    return f"{pretty(value)} {known.name.strip() if known else cost_type}"


def plain_words(tree: Tree, keyword: str) -> Wording:
    """What the game's pack says in place of a keyword that only the data uses."""
    found = (each for each in tree.game.terms.wordings if fold(each.name) == fold(keyword))
    return next(found, Wording(name=keyword))


def _without_other_apps(text: str, tree: Tree) -> str:
    words = tree.game.terms.app_words
    sentences = re.split(r"(?<=[.!?])\s+", text) if words else [text]
    kept = (s for s in sentences if not any(word.casefold() in s.casefold() for word in words))
    return " ".join(kept) or text


def usable(allowed: Amount, actual: Number, most: bool) -> Amount:
    """An exact bound in whole numbers, when what it bounds is whole: at most 333.3 is 333."""
    if actual != int(actual):
        return allowed
    return math.floor(allowed) if most else math.ceil(allowed)


def base_phrase(tree: Tree, cost_type: str, size: Number, agreed: bool) -> str:
    """What a share is a part of: "the 3,000 limit", or "the 2,850 total"."""
    return f"the {pretty(size)} {'limit' if agreed and cost_type in tree.army.limits else 'total'}"


def _place(scope: Node) -> str:
    if scope.role is GROUP and scope.parent:
        scope = scope.parent
    if scope.role is ROSTER:
        return "The list"
    return f"The group of {scope.number} × {placed(scope)}" if scope.number > 1 else placed(scope)


def _at_limit(found: Bound) -> str:
    tree = found.node.tree
    limit = tree.army.limits.get(tree.points_type)
    if limit is None or not follows_from(found, reads_limit(tree)):
        return ""
    return f" at a limit of {cost(tree, tree.points_type, limit)}"


def _or_raise(found: Bound) -> str:
    return ", or raise the limit" if found.too_many and grows_with_limit(found) else ""


def _basis(found: Bound) -> str:
    """What a bound's number follows from, if it is not fixed."""
    limit = found.limit
    if not limit.percent:
        return _at_limit(found)
    size, agreed = whole(limit, found.scope), limit.field.startswith(LIMIT_FIELD)
    base = base_phrase(found.node.tree, found.cost_type, size, agreed)
    return f" ({pretty(found.value)}% of {base})"


def _is_size(node: Node) -> bool:
    """Whether a limit on this option or group is a limit on the size of its unit."""
    models = node.parent.menu.models if node.parent else []
    if node.offer.kind == "group":
        return bool(models) and all(leaf in models for leaf in node.entry.leaves)
    return models == [node.offer]


def things(found: Bound, number: Amount) -> str:
    """A number of what a bound counts: "3 HQ choices", "12 models", "2 × Raptors"."""
    node, amount = found.node, pretty(number) if number else "no"
    plural = "" if number == 1 else "s"
    if found.limit.field == "associations" or found.limit.of:
        name = node.offer.book.name_of(found.key)
        if found.limit.field == "associations":
            return f"{amount} attached {name or 'unit'}{plural}"
        return f"{amount} × {name}" if name and number else f"{amount} {name or 'choice' + plural}"
    if found.counts_detachments:
        return f"{amount} {node.name} detachment{plural}"
    if node.offer.kind == "slot":
        if number <= 1 and (noun := plain_words(node.tree, node.name).noun):
            return f"{amount} {noun}"
        return f"{amount} {node.name} choice{plural}"
    if found.scope is node and node.role is not GROUP:
        return f"{amount} choice{plural}"
    if _is_size(node):
        return f"{amount} model{plural}"
    if node.offer.kind == "group":
        return f"{amount} choice{plural} from {node.name}"
    return f"{amount} × {node.name}" if number else f"no {node.name}"


def _member_names(found: Bound) -> str:
    members = found.members()
    if _is_size(found.node) or not members:
        return ""
    if found.counts_partners:
        return f" ({names(members)})"
    if found.node.role is GROUP and any(m.name != found.node.name for m in members):
        unit = found.scope.unit
        return f" ({names(members, lambda m: m.title if m.unit is unit else placed(m))})"
    holders = [member.unit.title for member in members if member.unit is not member]
    return f" (in {listing(holders)})" if holders and found.scope.role is not PICK else ""


def _change(found: Bound, gap: Fraction) -> Amount:
    """How much to add or take away. Against a total that moves with it, that is over the gap."""
    if not 0 < found.drift < 1:
        return gap
    return math.ceil(abs(Fraction(found.actual) - Fraction(found.allowed)) / (1 - found.drift))


def distance(one: Amount, other: Amount) -> Fraction:
    if isinstance(one, int) and isinstance(other, int):
        return Fraction(abs(one - other))
    return abs(Fraction(one) - Fraction(other))


def broken(found: Bound) -> str:
    if found.limit.message:
        message = author_message(found.limit.message, found.node, found)
        return f"{names(found.members())}: {message}" if found.limit.attached else message
    over = found.too_many
    allowed = usable(found.allowed, found.actual, over)
    gap = distance(found.actual, allowed)
    if found.cost_type:
        return _broken_cost(found, allowed, gap)
    have = f"{_place(found.scope)} has {things(found, found.actual)}{_member_names(found)}"
    verb = "Detach" if found.limit.field == "associations" else "Remove"
    basis = _basis(found)
    if over and not allowed:
        them = "it" if gap == 1 else "them"
        return f"{have}, and may have none{basis}. {verb} {them}{_or_raise(found)}."
    if over:
        return (
            f"{have}, {pretty(gap)} more than the {pretty(allowed)} allowed{basis}. "
            f"{verb} {pretty(_change(found, gap))}{_or_raise(found)}."
        )
    missing = pretty(_change(found, gap))
    node, way_out = found.node, f"Add {missing}"
    if node.offer.kind == "group" and not _is_size(node) and node.parent:
        choices = _first_choices(node.parent, node.entry.leaves)
        if not found.actual:
            source = "" if node.name == node.parent.name else f" from {node.name}"
            needed = counted(int(gap), "choice")
            return f"{_place(found.scope)} needs {needed}{source}{_at_limit(found)}{choices}."
        way_out = f"Choose {missing}{choices}"
    elif _is_met_by_options(found) and (options := options_for(found.key, found.scope)):
        way_out = f"Choose {options}"
    return f"{have}, and needs {pretty(allowed)}{basis}. {way_out}."


def _first_choices(parent: Node, leaves: list[EntryOffer]) -> str:
    """A few of a group's options. No more are looked at: some groups hold a hundred."""
    shown: dict[str, None] = {}
    for node in open_choices(parent, leaves):
        if len(shown) == _MAX_CHOICES and node.name not in shown:
            return f": {listing([*shown, 'another'], 'or')}"
        shown[node.name] = None
    return f": {listing(list(shown), 'or')}" if shown else ""


def _is_met_by_options(found: Bound) -> bool:
    """Whether it asks for a trait that is no slot, or for an option that any unit might take."""
    offer = found.node.offer
    if offer.kind == "slot":
        return offer.id not in offer.book.slot_traits
    return found.node.unit is not found.node and found.scope.role in (DETACHMENT, ROSTER)


def options_for(key: str, scope: Node) -> str:
    """Which option counts as `key`, and who can take it: "the option Warlord for Captain"."""
    options = list(options_counting_as(key, scope))
    if not options:
        return ""
    called = listing(dict.fromkeys(option.name for option in options), "or", _MAX_CHOICES)
    units = listing(dict.fromkeys(option.unit.title for option in options), "or", _MAX_CHOICES)
    return f"the option {called} for {units}"


def _broken_cost(found: Bound, allowed: Amount, gap: Fraction) -> str:
    node, tree = found.node, found.node.tree
    if found.limit.field.startswith(LIMIT_FIELD) and not found.limit.percent:
        side = "at most" if found.too_many else "at least"
        return (
            f"{node.title} needs a limit of {side} {cost(tree, found.cost_type, allowed)}, "
            f"and the list's is {pretty(found.actual)}. Change the limit, or remove it."
        )
    spent = cost(tree, found.cost_type, found.actual)
    if found.scope is node and node.role is not GROUP:
        have = f"{placed(node)} costs {spent}"
    else:
        have = f"{_place(found.scope)} spends {spent} on {node.name}{_member_names(found)}"
    side, bound, verb = (
        ("over", "allowed", "Cut") if found.too_many else ("short of", "needed", "Add")
    )
    return (
        f"{have}, {pretty(gap)} {side} the {pretty(allowed)} {bound}{_basis(found)}. "
        f"{verb} {cost(tree, found.cost_type, _change(found, gap))}{_or_raise(found)}."
    )


def at_most(found: Bound) -> str:
    """Why one more would be too many."""
    allowed = usable(found.allowed, found.actual, True)
    place = _place(found.scope)
    if found.cost_type:
        left = max(Fraction(allowed) - Fraction(found.actual), Fraction(0))
        most = cost(found.node.tree, found.cost_type, allowed)
        return f"{found.node.name}: at most {most}{_basis(found)}, with {pretty(left)} left."
    most = f"{'at most ' if allowed else ''}{things(found, allowed)}"
    return f"{place} may have {most}{_at_limit(found)}."


def author_message(text: str, node: Node, found: Bound | None = None) -> str:
    """The data author's own wording, with its {slots} filled in."""
    tree, book = node.tree, node.offer.book
    text = _without_other_apps(text, tree)
    slots = dict.fromkeys(("this", "self", "name", "of"), node.name)
    slots |= {"unit": node.unit.title, "roster": tree.army.name or "the list"}
    if found:
        limit, kind = found.limit, found.cost_type
        slots |= {
            "value": pretty(found.value if limit.percent else found.allowed),
            "total": pretty(found.allowed),
            "current": pretty(found.actual),
            "difference": pretty(abs(Fraction(found.actual) - Fraction(found.allowed))),
            "scope": _place(found.scope),
            "field": cost(tree, kind, 0)[2:] if kind else limit.field,
            "of": book.name_of(limit.of) or node.name,
            "%": "%" if limit.percent else "",
        }
    elif "{" not in text and node.role is PICK:
        return f"{placed(node)}: {text}"

    def filled(slot: re.Match[str]) -> str:
        return slots[slot[1]] if slot[1] in slots else book.name_of(slot[1]) or slot[0]

    return re.sub(r"\{([\w%-]+)\}", filled, text)
