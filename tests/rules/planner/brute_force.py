"""Every list within a small game's limit, and the cheapest edits that lead to it.

It uses the builder's edits and the evaluator, and nothing of the planner's. It relies on two
things that hold in the small games: a unit's price, and which of its options go together, do not
depend on the rest of the list. Like the planner, it brings in no faction that the list lacks.
"""

import heapq
from contextlib import suppress
from itertools import count, product
from typing import NamedTuple

from msgspec.structs import replace

from rules.army.model import CARRIED_BY, ArmyDetachment, Relation, walk
from rules.editing import arranging, picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tree.bounds import Bound

_MAX_SIZE = 5


class Way(NamedTuple):
    """Something to end up with, and what getting there takes."""

    lost: int
    edits: int
    points: int
    parts: tuple = ()

    def __add__(self, other):
        return Way(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


NOTHING = Way(0, 0, 0)


def best_fix(report):
    """The points lost and the edits made, or None if no list is legal."""
    ways = sorted(_every_list(report), key=lambda way: way[:2])
    return next((way[:2] for way, _ in _legal(report, ways)), None)


def best_fill(report):
    ways = sorted(_every_list(report, only_adding=True), key=lambda way: -way.points)
    return next((found.points for _, found in _legal(report, ways)), None)


def best_aim(report, goal):
    ways, best = sorted(_every_list(report, free_but=goal.refs), key=lambda way: -way.points), None
    for way, found in _legal(report, ways):
        if best is not None and best >= (1 if goal.refs else way.points):
            break
        best = max(best or 0, goal.figure(found))
    return best


def _legal(report, ways):
    # Which unit is which makes no list legal, so an illegal one is judged once.
    illegal = set()
    for way in ways:
        detachments = [part for part in way.parts if isinstance(part, ArmyDetachment)]
        homed = [part for part in way.parts if isinstance(part, tuple)]
        detachments = [
            replace(f, picks=tuple(u for to, u in homed if to == f.ref)) for f in detachments
        ]
        army = replace(report.army, detachments=tuple(detachments))
        army = arranging.with_relations(army, (p for p in way.parts if isinstance(p, Relation)))
        if (contents := _contents(army)) in illegal:
            continue
        found = evaluate(army, report.game)
        assert found.points == way.points
        if found.legal:
            yield way, found
        else:
            illegal.add(contents)


def _contents(army):
    def of(unit):
        return unit.key, unit.stated_size or 0, *sorted((p.key, p.count) for p in unit.picks)

    detachments = ((f.ref, f.key, f.trait, *sorted(map(of, f.picks))) for f in army.detachments)
    return army.relations, *detachments


def _every_list(report, only_adding=False, free_but=None):
    """With `free_but`, the edits do not matter: only those refs are kept, and the rest is new."""
    game, army, limit = report.game, report.army, report.limit
    is_chart = len(game.heads) == 1

    def matters(part):
        return free_but is None or any(p.ref in free_but for p in (part, *walk(part)))

    def gone(node):
        may_go = not only_adding and node.ref not in (free_but or ())
        return [Way(node.points, 1, 0)] if may_go else []

    def traited(detachment, price, is_new):
        traits = game.book(detachment.faction).faction.detachment_traits or [""]
        for trait in (
            [detachment.trait] if only_adding and detachment.trait and not is_new else traits
        ):
            yield Way(
                0, is_new or trait != detachment.trait, price, (replace(detachment, trait=trait),)
            )

    own_detachments, new_detachments = [], []
    for node in report.detachments:
        if is_chart:
            own_detachments.append([Way(0, 0, 0, (node.part,))])
        elif matters(node.part):
            price = node.points - sum(u.points for u in report.units if u.detachment is node)
            removed = [way._replace(lost=price) for way in gone(node)]
            own_detachments.append([*traited(node.part, price, False), *removed])
    for faction in () if is_chart else dict.fromkeys(f.faction for f in (army, *army.detachments)):
        for offer in game.book(faction).detachments:
            alone = picking.add_detachment(
                replace(army, detachments=()), game, faction, offer.path
            ).army
            new_detachments += traited(alone.detachments[0], offer.costs["pts"], True)
    own_units = {
        node: list(_option_sets(report, node.detachment.part, node.part, only_adding))
        for node in report.units
        if matters(node.part)
    }
    stock = {}

    def on_offer(detachment):
        if detachment.key not in stock:
            stock[detachment.key] = list(_new_units(report, detachment))
        return [
            way._replace(parts=((detachment.ref, *way.parts),)) for way in stock[detachment.key]
        ]

    for kept in _one_of_each(own_detachments, NOTHING, limit):
        for framed in _any_of(new_detachments, kept, limit):
            homes = {detachment.ref: detachment for detachment in framed.parts}
            choices = []
            for node, option_sets in own_units.items():
                ways = [
                    Way(
                        way.lost, way.edits + (to != node.detachment.ref), way.points, ((to, unit),)
                    )
                    for way in option_sets
                    for unit in way.parts
                    for to, home in homes.items()
                    if home.key == node.detachment.part.key
                    and (to == node.detachment.ref or not only_adding)
                ]
                # A unit goes with its detachment in one edit.
                ways += (w._replace(edits=node.detachment.ref in homes) for w in gone(node))
                choices.append(ways)
            additions = [way for home in homes.values() for way in on_offer(home)]
            for manned in _one_of_each(choices, framed, limit):
                for whole in _any_of(additions, manned, limit):
                    yield from _one_of_each(_rides(army, homes, only_adding), whole, limit)


def _rides(army, homes, only_adding):
    flyers = [ref for ref, detachment in homes.items() if detachment.name == "Flyer"]
    now = {tie.source: tie.target for tie in army.relations if tie.target in homes}
    return [
        [
            Way(0, to != now.get(ref, ""), 0, (Relation(kind=CARRIED_BY, source=ref, target=to),))
            if to
            else Way(0, ref in now, 0)
            for to in ([now.get(ref, "")] if only_adding else ["", *flyers])
        ]
        for ref, detachment in homes.items()
        if flyers and ref not in flyers and (detachment.faction != army.faction or ref in now)
    ]


def _one_of_each(choices, start, limit):
    ways = (sum(chosen, start) for chosen in product(*choices))
    return (way for way in ways if way.points <= limit)


def _any_of(additions, start, limit):
    """Any number of each, for as long as the points last."""
    yield start
    for place, way in enumerate(additions):
        if start.points + way.points <= limit:
            fresh = way._replace(parts=(_renamed(way.parts[0], f"n{len(start.parts)}"),))
            yield from _any_of(additions[place:], start + fresh, limit)


def _renamed(part, prefix):
    if isinstance(part, tuple):
        return part[0], _renamed(part[1], prefix)
    return replace(
        part, ref=prefix + part.ref, picks=tuple(_renamed(p, prefix) for p in part.picks)
    )


def _alone(report, detachment, *units):
    army = replace(
        report.army, detachments=(replace(detachment, picks=units),), relations=(), serial=500
    )
    return evaluate(army, report.game)


def _new_units(report, detachment):
    empty = _alone(report, detachment)
    for offer in empty.detachments[0].menu.leaves if detachment.name in ("Band", "Guard") else ():
        unit = (
            picking.add_pick(empty.army, report.game, detachment.ref, offer.key)
            .army.detachments[0]
            .picks
        )
        for way in _option_sets(report, detachment, unit[0], only_adding=False):
            yield way._replace(lost=0, edits=1)


def _option_sets(report, detachment, unit, only_adding):
    """Dijkstra's search over the edits of one unit. Gives each form that is sound in itself."""
    order, seen = count(), set()
    queue = [(0, 0, next(order), _alone(report, detachment, unit))]
    # A default is nobody's choice, so a fill may replace it.
    chosen = {pick.name for pick in unit.picks} - {"Sword", "Grunt"} if only_adding else set()
    while queue:
        lost, edits, _, now = heapq.heappop(queue)
        node = now.units[0]
        shape = (node.part.stated_size, *sorted((p.key, p.count) for p in node.part.picks))
        if shape in seen or (only_adding and lost) or chosen - {p.name for p in node.part.picks}:
            continue
        seen.add(shape)
        if not any(_is_within(node, finding) for finding in now.findings):
            tagged = tuple(_renamed(pick, node.ref) for pick in node.part.picks)
            yield Way(lost, edits, node.points, (replace(node.part, picks=tagged),))
        for army in _unit_edits(now.army, now.game, node, only_adding):
            after = evaluate(army, now.game)
            if all(pick.count <= _MAX_SIZE for pick in after.units[0].part.picks):
                loss = max(now.points - after.points, 0)
                heapq.heappush(queue, (lost + loss, edits + 1, next(order), after))


def _is_within(unit, finding):
    if isinstance(finding.cause, Bound):
        return finding.cause.scope.unit is unit
    return finding.code == "unavailable" and unit not in finding.nodes


def _unit_edits(army, game, unit, only_adding):
    sizes = range(1, _MAX_SIZE + 1) if unit.menu.models else ()
    edits = [(picking.set_size, unit.ref, size) for size in sizes]
    options = [offer for offer in unit.menu.leaves if offer not in unit.menu.models[:1]]
    numbers = [1] if only_adding else [0, 1]
    edits += [(picking.set_option, unit.ref, o.key, n) for o in options for n in numbers]
    edits += [(picking.set_count, pick.ref, 0) for pick in unit.part.picks if not only_adding]
    for edit, *arguments in edits:
        with suppress(InputError):
            yield edit(army, game, *arguments)
