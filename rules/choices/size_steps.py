"""The sizes worth choosing between, for a unit whose price goes up in steps."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.catalogue.logic import Condition
from rules.choices.prices import leaves_of, price, trial_copy
from rules.editing.applying import apply
from rules.editing.edits import SetOption, SetSize
from rules.numbers import Number
from rules.tree import fields
from rules.tree.nodes import Node
from rules.tree.sizes import main_model, size, size_holder, size_range
from rules.tree.terms import is_among
from rules.tree.tree import Tree

_MAX_STEPS = 6


class SizeStep(NamedTuple):
    models: int
    points: Number
    edit: SetSize | SetOption
    is_current: bool


def size_steps(unit: Node) -> list[SizeStep]:
    """Empty where there is no choice, or where each model has its price."""
    steps = list(_by_option(unit)) or list(_by_price(unit))
    return steps if 1 < len(steps) <= _MAX_STEPS else []


def _by_option(unit: Node) -> Iterator[SizeStep]:
    """An option of the pack's doubles the unit."""
    names = unit.tree.game.terms.size_options
    offer = next((o for o in unit.menu.plain_leaves if is_among(o.name, names)), None)
    if offer is None or fields.is_hidden(unit.tree.absent(unit, offer)):
        return
    has = any(child.offer is offer for child in unit.children)
    other = SetOption(unit.ref, offer.key, count=int(not has))
    after = Tree(apply(unit.tree.army, unit.tree.game, other).army, unit.tree.game).by_ref[unit.ref]
    same = SetOption(unit.ref, offer.key, count=int(has))
    steps = (
        SizeStep(size(unit), unit.points, same, True),
        SizeStep(size(after), after.points, other, False),
    )
    if steps[0].models != steps[1].models:
        yield from sorted(steps, key=lambda step: step.models)


def _by_price(unit: Node) -> Iterator[SizeStep]:
    """The largest size at each price."""
    holder, points_type = size_holder(unit), unit.tree.points_type
    effects = [
        e for node in {unit, holder or unit} for e in node.offer.effects.get(points_type, ())
    ]
    plain = main_model(holder) if holder and effects else None
    fewest, most = size_range(unit)
    if not (holder and plain and most) or price(unit.tree.absent(holder, plain)):
        return
    now = size(unit)
    stack = max(
        (c for c in holder.children if c.offer is plain), key=lambda c: c.number, default=None
    )
    if stack is None:
        return
    # A condition counts all models or only the plain ones, and the price changes beside its value.
    tests = (test for test in leaves_of(effects) if isinstance(test, Condition))
    edges = {
        int(t.value) + more + shift
        for t in tests
        for more in (0, now - stack.number)
        for shift in (-1, 0)
    }
    by_price: dict[Number, int] = {}
    with trial_copy(unit.tree) as working:
        copy = working.node(stack.ref)
        for models in sorted(n for n in {fewest, most, *edges} if fewest <= n <= most):
            if stack.number + models - now > 0:
                working.tree.renumber(copy, stack.number + models - now)
                by_price[working.node(unit.ref).points] = models
        working.tree.renumber(copy, stack.number)
    for points, models in by_price.items():
        yield SizeStep(models, points, SetSize(unit.ref, count=models), models == now)
