"""Sharing a squad's wargear out among its kinds of model.

A text says "9 Warriors, 2 with axes", where the data has a Warrior and a Warrior with an axe.
"""

from collections import Counter
from typing import NamedTuple

from rules.catalogue.offers import EntryOffer
from rules.evaluation.nodes import Node
from rules.evaluation.sizes import main_model
from rules.formats.text.match.names import MISSPELT, likeness, stems
from rules.formats.text.parse.outline import walk_picks
from rules.formats.text.parse.parsed_list import SketchPick
from rules.formats.text.routes import fixed_contents, is_shown, room, routes_under, same


class Stack(NamedTuple):
    """Models of one kind, and how many of each written option they have in all."""

    model: EntryOffer
    number: int
    gear: dict[SketchPick, int]


def model_likeness(name: str, model: EntryOffer) -> int:
    """A model also answers, as a guess, to the start of its name or to its group's."""
    if score := likeness(name, model.name):
        return score
    wanted, own = stems(name), stems(model.name)
    starts = own[: len(wanted)] == wanted and own[len(wanted) :][:1] == ("with",)
    groups = ([s for s in stems(group.name) if not s.isdigit()] for group in model.groups)
    return MISSPELT - 1 if starts or list(wanted) in groups else 0


def kinds_for(name: str, models: list[EntryOffer]) -> list[EntryOffer]:
    """The models that a name may stand for, the most alike first."""
    if not name:
        return models
    ranked = sorted(models, key=lambda m: (-model_likeness(name, m), m.written_range == (1, 1)))
    named = [model for model in ranked if model_likeness(name, model)]
    if not named or named[0].written_range == (1, 1):
        return named[:1]
    kin = [m for m in models if m.groups[:1] == named[0].groups[:1] and m.written_range != (1, 1)]
    # A leader is in the squad's group, and is no kind of its plain model.
    variants = [m for m in named if m.written_range != (1, 1) or "with" in stems(m.name)]
    return list(dict.fromkeys(variants + kin))


def best_bundle(unit: Node, lines: list[SketchPick], size: int | None) -> EntryOffer | None:
    """Of options such as "10 models", which hold the models, the one that suits the text."""
    bundles = [
        offer
        for offer in unit.menu.plain_leaves
        if offer.kind == "upgrade" and offer.groups
        if any(model.kind == "model" for model in offer.menu.models) and is_shown(unit, offer)
    ]
    inner = [model for bundle in bundles for model in bundle.menu.models]
    inside = [n for n in lines if kinds_for(n.name, inner) and n.count]
    inside = [n for n in inside if not n.name or not kinds_for(n.name, unit.menu.models)]
    wanted = sum(line.count or 0 for line in inside) or (0 if unit.menu.models else size)
    gear = [pick.name for pick in walk_picks(inside)]

    def misfit(bundle: EntryOffer) -> tuple[object, ...]:
        models = bundle.menu.models
        groups = {group for model in models for group in model.groups[:1]}
        parts = [*groups, *(model for model in models if not model.groups)]
        fewest = sum(part.written_range[0] for part in parts)
        most = sum(part.written_range[1] % 1000 for part in parts)
        fixed = {name for m in models if m.written_range[0] for name in fixed_contents(m)}
        possible = {route[-1].name for route in routes_under(bundle)}
        return (
            max(fewest - (wanted or 0), (wanted or 0) - most, 0),
            sum(not any(same(name, known) for known in possible) for name in gear),
            sum(not any(same(name, known) for name in gear) for known in fixed),
        )

    return min(bundles, key=misfit, default=None) if wanted else None


def share_out(
    holder: Node, kinds: list[EntryOffer], number: int, gear: list[SketchPick], named: bool
) -> list[Stack]:
    """Give rare wargear to the kinds of model that can have it, and the rest to the plain one."""
    pool = {item: number if item.count is None else item.count for item in gear}
    takes = {kind: _takes(kind, gear) for kind in kinds}
    plain = kinds[0] if named else main_model(holder, kinds) or kinds[0]
    free = {kind: room(holder, kind) for kind in kinds}
    stacks = []

    def fit(kind: EntryOffer) -> tuple[object, ...]:
        left = [item for item in gear if pool[item]]
        unwritten = sum(not any(same(i.name, n) for i in left) for n in fixed_contents(kind))
        spare = sum(pool[item] >= number and item not in takes[kind] for item in left)
        return (free[kind] <= 0, spare + unwritten * bool(left), kind is not plain)

    for item in sorted(gear, key=lambda item: pool[item]):
        able = [kind for kind in kinds if item in takes[kind]]
        while pool[item] and number and able and plain not in able:
            kind = min(able, key=fit)
            each = _fixed_number(kind, item) or max(pool[item] // number, 1)
            count = min(max(pool[item] // each, 1), number, free[kind] or number)
            share = {item: min(pool[item], each * count)}
            for other in takes[kind]:
                per_model = _fixed_number(kind, other) or pool[other] // number
                # What the plain model cannot have goes along where there is room for it.
                per_model = per_model or (
                    other not in takes[plain] and _goes_with(kind, item, other)
                )
                share.setdefault(other, min(pool[other], per_model * count))
            for other, taken in share.items():
                pool[other] -= taken
            number, free[kind] = number - count, max(free[kind] - count, 0)
            stacks.append(Stack(kind, count, {i: share[i] for i in gear if share.get(i)}))
    rest = {item: left for item, left in pool.items() if left}
    if number:
        stacks.insert(0, Stack(min(kinds, key=fit), number, rest))
    elif stacks:
        for item, left in rest.items():
            taker = next((s for s in stacks if item in takes[s.model]), stacks[0])
            taker.gear[item] = taker.gear.get(item, 0) + left
    return stacks


def _takes(kind: EntryOffer, gear: list[SketchPick]) -> list[SketchPick]:
    names = {route[-1].name for route in routes_under(kind)}
    return [item for item in gear if any(likeness(item.name, name) for name in names)]


def _fixed_number(kind: EntryOffer, item: SketchPick) -> int:
    contents: Counter[str] = fixed_contents(kind)
    return sum(number for name, number in contents.items() if likeness(item.name, name))


def _goes_with(kind: EntryOffer, item: SketchPick, other: SketchPick) -> bool:
    """Whether two options are not rivals in one group."""
    leaves = kind.menu.plain_leaves
    first, second = (
        {group for o in leaves if likeness(pick.name, o.name) for group in o.groups[-1:]}
        for pick in (item, other)
    )
    return first.isdisjoint(second)
