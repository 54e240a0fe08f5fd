"""Which of the data's rules follow from the points limit, or from the battle size that it sets."""

from functools import partial

from rules.catalogue.book import Book
from rules.catalogue.effects import Effect
from rules.catalogue.logic import LIMIT_FIELD, Condition, Repeat
from rules.tree import fields
from rules.tree.arithmetic import calculate
from rules.tree.battle_size import size_rule
from rules.tree.bounds import Bound
from rules.tree.conditions import times
from rules.tree.dependence import Reads, turns_on
from rules.tree.tree import Tree
from rules.words import fold


def _reads_size(book: Book, query: Condition | Repeat) -> bool:
    rule = size_rule(book)
    if not (rule and query.of and (name := fold(book.name_of(query.of)))):
        return False
    return name == fold(rule.own_limit) or any(name == fold(size.name) for size in rule.sizes)


def reads_limit(tree: Tree) -> Reads:
    field = LIMIT_FIELD + tree.points_type
    return lambda query: query.field == field or _reads_size(tree.book, query)


def reads_unset(tree: Tree) -> Reads | None:
    """For what the list has not set: its limit, or only its battle size. None if it has both."""
    if tree.points_type not in tree.army.limits:
        return reads_limit(tree)
    return partial(_reads_size, tree.book) if size_rule(tree.book) and not tree.band else None


def follows_from(found: Bound, reads: Reads) -> bool:
    """Whether that shapes the bound now, or could ease it."""
    return any(
        turns_on(effect, owner, reads) and (times(effect, owner) or _would_ease(found, effect))
        for effect, owner in fields.effects_on(found.node, found.limit.id)
    )


def grows_with_limit(found: Bound) -> bool:
    reads = reads_limit(found.node.tree)
    return any(
        effect.type == "increment" and any(map(reads, effect.repeats))
        for effect, owner in fields.effects_on(found.node, found.limit.id)
        if turns_on(effect, owner, reads)
    )


def _would_ease(found: Bound, started: Effect) -> bool:
    value = found.limit.value
    for effect, owner in fields.effects_on(found.node, found.limit.id):
        repeats = 1 if effect is started else times(effect, owner)
        if effect.number is not None and repeats:
            value = calculate(effect.type, value, effect.number, repeats)
    is_minimum = found.limit.type == "min" or found.too_few
    return value < 0 or (value < found.value if is_minimum else value > found.value)
