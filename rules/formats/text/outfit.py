"""Gives a unit the models and options that a text lists under it."""

import re
from dataclasses import replace

from rules.army.defaults import fill, stand_in
from rules.army.draft import held
from rules.army.picking import resize
from rules.catalogue.offers import EntryOffer, Offer
from rules.evaluation.bounds import local_range
from rules.evaluation.nodes import Node
from rules.evaluation.sizes import size, size_holder
from rules.formats.text.ledger import Ledger, Route, candidate, nearest_routes, state_size
from rules.formats.text.match.names import (
    EXACT,
    MISSPELT,
    PARTIAL,
    PLURAL,
    SURE,
    best_likeness,
    is_part,
    likeness,
    likenesses,
    stems,
)
from rules.formats.text.parse.outline import walk_picks
from rules.formats.text.parse.parsed_list import SketchPick
from rules.formats.text.rejoining import rejoin_options
from rules.formats.text.routes import (
    fixed_contents,
    given_names,
    is_called,
    is_shown,
    room,
    room_along,
    routes_under,
    same,
)
from rules.formats.text.squads import best_bundle, kinds_for, model_likeness, share_out


def in_group(offer: EntryOffer, group: str) -> bool:
    names = [offer.book.trait_name(offer.primary), *(g.name for g in offer.groups)]
    return best_likeness(group, names) >= EXACT


def _adds_model(parent: Node, route: Route) -> bool:
    first = route[0]
    is_there = bool(held(parent, first)) or first.written_range[0] > 0
    return route[-1].kind == "model" or (first.kind == "model" and not is_there)


class Outfitter:
    def __init__(self, ledger: Ledger, unit: Node, said: SketchPick) -> None:
        self._ledger = ledger
        self._draft = ledger.draft
        self._unit = unit
        self._said = said
        self._written = [pick.name for pick in walk_picks(said.options) if pick.name]
        self._routes: dict[tuple[Offer, bool], list[Route]] = {}
        # What was not found at its turn, with the pick that it was written under.
        self._missing: list[tuple[Node, SketchPick, int | None]] = []
        # Those of them whose own options have had their turn all the same.
        self._opened: set[SketchPick] = set()
        # Until then, what a model cannot have itself is not passed to another.
        self._models_known = False
        # Picks that were found by id, and so say all that they hold.
        self._settled = {unit} if said.key and unit.entry.id == said.key.split("::")[-1] else set()

    def outfit(self) -> None:
        self._place_all(self._unit, {option: option.count for option in self._said.options})
        self._models_known = True
        # A later option can be what reveals an earlier one.
        missing, self._missing = self._missing, []
        for parent, said, count in missing:
            if not self._place_parts(parent, said) and not self._place(parent, said, count):
                self._missing.append((parent, said, count))
        if not self._ledger.complete:
            for node in reversed([self._unit, *self._unit.descendants()]):
                if node not in self._settled and node.ref in self._draft.tree.by_ref:
                    # Of a model that starts as several stacks, a stack of many is the plain one.
                    stacks = len(node.entry.default_amount) if node.number > 1 else 1
                    fill(self._draft, node, (max(stacks - 1, 0), max(stacks, 1)))
        self._set_size()
        for parent, said, _ in self._missing:
            self._give_up(parent, said)

    def _set_size(self) -> None:
        unit, wanted = self._unit, self._said.size
        if wanted is None or wanted == size(unit):
            return
        if self._ledger.complete or self._said.size_is_claimed:
            state_size(unit, wanted)
        elif size_holder(unit) and not self._counts_models():
            self._draft.chosen -= {(unit, model) for model in unit.menu.models[:1]}
            if not resize(self._draft, unit, wanted):
                state_size(unit, wanted)

    def _counts_models(self) -> bool:
        """Whether the models that the text lists add up to the size that it states."""
        listed = (o for o in self._said.options if o in self._ledger.nodes or not o.name)
        models = [o for o in listed if not o.name or self._ledger.nodes[o].kind == "model"]
        return sum(option.count or 0 for option in models) == self._said.size

    def _give_up(self, parent: Node, said: SketchPick) -> None:
        ledger, unit = self._ledger, self._unit
        if said in ledger.nodes:
            return
        routes = self._routes_under(unit, True)
        near = nearest_routes(said.name, routes)
        given = (name for node in (unit, *unit.descendants()) for name in given_names(node))
        literal = ledger.complete or said.label or said.notes or ledger.is_refused(said)
        # Another edition can have another name for the models, whose number is set already.
        is_size = said.key and parent is unit and said.count == self._said.size == size(unit) > 1
        if not literal and (is_size or best_likeness(said.name, given) >= PLURAL):
            ledger.understood(said, near)
            return
        node = ledger.keep_unknown(parent if parent.ref in unit.tree.by_ref else unit, said, near)
        ledger.offer_all(said, unit.offer, lambda: self._routes_under(unit, False))
        if said not in self._opened:
            ledger.keep_all_unknown(node, [o for o in said.options if o not in ledger.nodes])

    def _place_all(self, parent: Node, counts: dict[SketchPick, int | None]) -> None:
        if counts and not self._ledger.complete:
            known = [route[-1].name for route in self._routes_under(parent, False)]
            kept = rejoin_options(list(counts), known)
            counts = {said: counts[said] for said in kept}
        rest = {said: n for said, n in counts.items() if not self._place_as_it_is(parent, said, n)}
        lines = list(rest)
        holders = [parent] if size_holder(parent) is parent or parent.kind == "unit" else []
        if parent is self._unit and (bundle := self._bundle(lines)):
            holders.append(bundle)
        for said in lines:
            if any(self._place_models(holder, said) for holder in self._by_fit(holders, said)):
                del rest[said]
        # What is directly on offer goes first, as it can change how many models there are.
        names = [offer.name for offer in parent.menu.plain_leaves]
        for said in sorted(rest, key=lambda said: not best_likeness(said.name, names)):
            if not said.name:
                each = said.count if parent.number == 1 and size_holder(parent) else None
                self._place_all(parent, {o: o.count or each for o in said.options})
            elif not self._place(parent, said, rest[said]):
                self._missing.append((parent, said, rest[said]))
                if not self._ledger.complete:
                    self._opened.add(said)
                    self._place_all(parent, {option: option.count for option in said.options})

    def _place_as_it_is(self, parent: Node, said: SketchPick, count: int | None) -> bool:
        """One pick for one name, where the text follows the data's own shape."""
        ledger = self._ledger
        if ledger.choice(said) or not (said.key or ledger.complete):
            return False
        by_id = parent.menu.find(said.key) if said.key else None
        named = [] if by_id else [o for o in parent.menu.leaves if same(said.name, o.name)]
        offer = by_id or min(
            named,
            key=lambda o: (
                -likeness(said.name, o.name),
                not in_group(o, said.group),
                not is_shown(parent, o),
            ),
            default=None,
        )
        if offer is None:
            return False
        node = ledger.add(parent, offer, count or parent.number, said)
        self._draft.chosen.add((parent, offer))
        self._settled |= {node} if by_id else set()
        score = EXACT if by_id else likeness(said.name, offer.name)
        ledger.found(said, candidate((offer,)), score, (candidate((o,)) for o in named))
        self._place_all(node, {option: option.count for option in said.options})
        return True

    def _bundle(self, lines: list[SketchPick]) -> Node | None:
        unit = self._unit
        if self._ledger.complete or self._settled:
            return None
        bundles = [o for o in unit.menu.plain_leaves if o.kind == "upgrade" and o.menu.models]
        for said in lines:
            for offer in bundles:
                if likeness(said.name, offer.name) >= EXACT and not said.options:
                    return self._draft.add(unit, offer, 1)
        best = best_bundle(unit, lines, self._said.size)
        return self._draft.add(unit, best, 1) if best else None

    @staticmethod
    def _by_fit(holders: list[Node], said: SketchPick) -> list[Node]:
        def fit(holder: Node) -> int:
            return max((model_likeness(said.name, m) for m in holder.menu.models), default=0)

        return sorted(holders, key=fit)[::-1]

    def _place_models(self, holder: Node, said: SketchPick) -> bool:
        ledger = self._ledger
        models = [model for model in holder.menu.models if is_shown(holder, model)]
        kinds = kinds_for(said.name, models)
        if not kinds or ledger.choice(said) or said.count == 0:
            return False
        score = model_likeness(said.name, kinds[0])
        if best_likeness(said.name, (offer.name for offer in holder.menu.plain_leaves)) > score:
            return False
        alike = [option for option in said.options if not option.name]
        own = [option for option in said.options if option.name]
        number = said.count or max(local_range(stand_in(holder, kinds[0]))[0], 1)
        batches = [(part.count or 1, part.options) for part in alike]
        if (left := number - sum(count for count, _ in batches)) > 0:
            batches.append((left, []))
        batches[-1] = batches[-1][0], batches[-1][1] + own
        for count, gear in batches:
            gear = [*gear, *(inner for item in gear if not item.name for inner in item.options)]
            for stack in share_out(holder, kinds, count, gear, score >= MISSPELT):
                node = ledger.add(holder, stack.model, stack.number, said)
                if said.count:
                    self._draft.chosen.add((holder, stack.model))
                self._place_all(node, {item: n for item, n in stack.gear.items() if item.name})
        above = () if holder is self._unit else (holder.entry,)
        others = [candidate((*above, kind)) for kind in kinds]
        ledger.found(said, candidate((*above, ledger.nodes[said].entry)), score, others)
        return True

    def _routes_under(self, parent: Node, deferred: bool) -> list[Route]:
        if (parent.offer, deferred) not in self._routes:
            self._routes[parent.offer, deferred] = routes_under(parent.offer, deferred)
        return self._routes[parent.offer, deferred]

    def _search(self, parent: Node, said: SketchPick) -> tuple[Node, list[Route], int]:
        """The best routes to a name, from where it was written or else from further up."""
        starts = [parent, *(node for node in parent.ancestors() if node.unit is self._unit)]
        if parent.kind == "model" and parent is not self._unit and not self._models_known:
            starts = [parent]
        best: tuple[Node, list[Route], int] = (parent, [], 0)
        chosen = self._ledger.choice(said)
        for deferred in (False, True):
            for start in starts:
                routes = self._routes_under(start, deferred)
                if chosen and (picked := [r for r in routes if candidate(r).key == chosen]):
                    return start, picked, EXACT
                if start is not parent:
                    routes = [route for route in routes if not _adds_model(start, route)]
                scores = list(likenesses(said.name, [route[-1].name for route in routes]))
                if (top := min(max(scores, default=0), SURE)) > best[2]:
                    best = start, [r for r, s in zip(routes, scores, strict=True) if s >= top], top
                if best[2] >= SURE and not chosen:
                    return best
        if best[2] or not self._models_known:
            return best
        above = (pick for pick in walk_picks([self._said]) if said in pick.options)
        context = frozenset(stem for pick in (self._said, *above) for stem in stems(pick.name))
        for start in starts:
            routes = [
                route
                for route in self._routes_under(start, False)
                if is_part(said.name, route[-1].name, context) or is_called(route[-1], said.name)
                if route[-1].kind != "model" and is_shown(start, route[0])
            ]
            if len({route[-1].name for route in routes}) == 1:
                return start, routes, PARTIAL
        return best

    def _place(self, parent: Node, said: SketchPick, count: int | None) -> bool:
        if self._ledger.is_refused(said):
            return False
        if self._ledger.complete and not self._ledger.choice(said):
            return False
        start, routes, score = self._search(parent, said)
        if not routes:
            return False
        # Models that lend a unit's option their line do not multiply it.
        left = count if count is not None else start.number
        if start is not parent and left == parent.number and said.count is None:
            left = start.number
        node, used = start, routes[0]
        while left > 0:
            used = min(routes, key=lambda route: self._misfit(start, route, said))
            node, placed = self._follow(start, used, left, said)
            left -= placed
        self._ledger.found(said, candidate(used), score, map(candidate, routes))
        if score < SURE:
            near = nearest_routes(said.name, self._routes_under(start, False))
            self._ledger.found(said, candidate(used), score, near)
        if said not in self._opened:
            self._place_all(node, {option: option.count for option in said.options})
        return True

    def _misfit(self, start: Node, route: Route, said: SketchPick) -> tuple[object, ...]:
        first = route[0]
        is_there = len(route) == 1 or bool(held(start, first)) or first.written_range[0] > 0
        brought = [] if is_there else list(fixed_contents(first))
        return (
            not is_shown(start, first),
            not room_along(start, route),
            bool(said.group) and not in_group(route[-1], said.group),
            not is_there,
            sum(not any(same(name, known) for name in self._written) for known in brought),
            len(route),
            -likeness(said.name, route[-1].name),
            -len(brought),
        )

    def _follow(self, parent: Node, route: Route, most: int, said: SketchPick) -> tuple[Node, int]:
        """Add as many as fit at the end of a route, or all of them if none do."""
        for depth, step in enumerate(route[:-1]):
            there = held(parent, step)
            roomy = next((node for node in there if room_along(node, route[depth + 1 :])), None)
            if roomy or (there and not room(parent, step)):
                parent = roomy or there[-1]
            else:
                fewest = 0 if there else local_range(stand_in(parent, step))[0]
                parent = self._draft.add(parent, step, max(fewest, 1))
        offer = route[-1]
        there = held(parent, offer)
        number = min(room(parent, offer), most) or most
        if there and not room(parent, offer) and (offer.menu.models or said.count is None):
            # It came with something else, or the text says it twice.
            self._ledger.nodes.setdefault(said, there[-1])
        elif there and not offer.instanced and not said.label and not said.notes:
            self._draft.renumber(there[-1], there[-1].number + number)
            self._ledger.nodes.setdefault(said, there[-1])
        else:
            return self._ledger.add(parent, offer, number, said), number
        return there[-1], number

    def _place_parts(self, parent: Node, said: SketchPick) -> bool:
        """Read "2 Axes" as a count, and "Axe and Shield" as two options."""
        if self._ledger.complete or self._ledger.is_refused(said):
            return False
        if self._search(parent, said)[2] > PARTIAL:
            return False
        counted = re.fullmatch(r"([1-9]\d{0,2}) (.+)", said.name)
        names = [counted[2]] if counted else re.split(r"(?i) (?:and|&|with) ", said.name)
        parts = [replace(said, name=name, options=[], ref="") for name in names]
        found = [part for part in parts if self._search(parent, part)[2] >= PLURAL]
        if not found or names == [said.name]:
            return False
        for part in parts:
            count = int(counted[1]) if counted else said.count
            if part not in found or not self._place(parent, part, count):
                self._missing.append((parent, part, count))
        nodes = [self._ledger.nodes[part] for part in found if part in self._ledger.nodes]
        first = candidate(tuple(node.entry for node in nodes[:1]))
        every = " + ".join(node.entry.name for node in nodes)
        self._ledger.found(said, first._replace(name=every), MISSPELT)
        return True
