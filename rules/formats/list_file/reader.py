"""Turns a list file into an army: names become ids, and what is left out takes its default."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.army.model import (
    CARRIED_BY,
    JOINS,
    MAX_LIMIT,
    Army,
    ArmyDetachment,
    GoneFaction,
    OwnLine,
    Pick,
    Relation,
    Unconfirmed,
    Waiver,
)
from rules.catalogue.book import Book
from rules.catalogue.game import Game
from rules.catalogue.lookup import named
from rules.catalogue.offers import Offer, UnknownOffer, find_detachment
from rules.editing import arranging
from rules.editing.applying import apply, with_house_rules
from rules.editing.confirming import with_unconfirmed
from rules.editing.defaults import fill
from rules.editing.edits import SetLimit, SetTrigger
from rules.editing.picking import resize
from rules.editing.working_tree import WorkingTree, check_count, check_room
from rules.errors import InputError
from rules.evaluation.unconfirmed import as_notes
from rules.formats.list_file.naming import best_entry, in_slot, under_models
from rules.formats.list_file.schema import (
    DetachmentSpec,
    ListSpec,
    PartSpec,
    PickSpec,
    UnconfirmedSpec,
    parse_json,
    read_spec,
)
from rules.numbers import Number, parse_number, pretty
from rules.tree.nodes import Node
from rules.tree.problems import Problem
from rules.tree.sizes import size_holder
from rules.words import fold, suggestion

FindGame = Callable[[str, str], Game]


class Loaded(NamedTuple):
    army: Army
    game: Game
    # What this reading left open. The list keeps it too, so its report has the same warnings.
    warnings: list[Problem]


def read_list(content: bytes, find_game: FindGame) -> Loaded:
    """`find_game` takes a game's slug or name, and a release or "" for the current one."""
    return load_spec(read_spec(parse_json(content)), find_game)


def load_spec(spec: ListSpec, find_game: FindGame) -> Loaded:
    game = find_game(spec.game, spec.release)
    warnings = []
    if spec.release and spec.release != game.release:
        message = (
            f"The list was made with a release of {game.info.name} that this site does not have, "
            "so the current one is used. Prices and rules may differ."
        )
        warnings.append(Problem("release-missing", message, severity="warning"))
    parts = list(_normalised(spec.detachments))
    check_room(len(parts))
    _give_refs(parts)
    relations = list(_relations(parts))
    refs = [part.ref or "" for part in parts] + [relation.target for relation in relations]
    empty = _empty_army(spec, game, next_serial(refs))

    # Which of two namesakes is available can depend on a pick further down the file.
    settled: dict[PickSpec, str] = {}
    for _ in range(3):
        builder = _Builder(empty, game, settled, spec.release == game.release)
        builder.build(spec)
        if not (better := builder.second_thoughts()):
            break
        settled |= better
    army = arranging.with_relations(builder.working.army(), relations)
    warnings += builder.wrong_slots()
    army = with_unconfirmed(army, [*map(_unconfirmed, spec.unconfirmed), *as_notes(warnings)])
    return Loaded(army, game, warnings)


def _unconfirmed(spec: UnconfirmedSpec) -> Unconfirmed:
    if not spec.message and (spec.points is None or not spec.ref):
        raise InputError("Each of “unconfirmed” needs a “message”, or a “ref” and its “points”.")
    points = None if spec.points is None else _price(spec.points)
    return Unconfirmed(
        code=spec.code, message=spec.message, ref=spec.ref, points=points, copies=spec.copies
    )


def _normalised(detachments: list[DetachmentSpec | str]) -> Iterator[PartSpec]:
    """Every part in file order. A bare name is replaced by a part with that name."""
    detachments[:] = [DetachmentSpec(name=f) if isinstance(f, str) else f for f in detachments]
    for detachment in _detachments(detachments):
        yield detachment
        yield from _normalised_picks(detachment.units)
        yield from _normalised(detachment.detachments)


def _normalised_picks(picks: list[PickSpec | str]) -> Iterator[PickSpec]:
    picks[:] = [PickSpec(name=pick) if isinstance(pick, str) else pick for pick in picks]
    for pick in _picks(picks):
        yield pick
        yield from _normalised_picks(pick.options)


def _detachments(items: Sequence[object]) -> list[DetachmentSpec]:
    return [item for item in items if isinstance(item, DetachmentSpec)]


def _picks(items: Sequence[object]) -> list[PickSpec]:
    return [item for item in items if isinstance(item, PickSpec)]


def _give_refs(parts: list[PartSpec]) -> None:
    taken: set[str] = set()
    for part in parts:
        if part.ref in taken:
            raise InputError(f"The ref “{part.ref}” is used twice. Give each its own.")
        taken.update([part.ref] if part.ref else [])
    units = {unit for detachment in _detachments(parts) for unit in _picks(detachment.units)}
    positions = {"d": 0, "u": 0, "o": 0}
    for part in parts:
        prefix = "d" if isinstance(part, DetachmentSpec) else "u" if part in units else "o"
        positions[prefix] += 1
        if not part.ref:
            part.ref = f"{prefix}{positions[prefix]}"
            while part.ref in taken:
                part.ref += "b"


def next_serial(refs: Iterable[str]) -> int:
    """The number after those of `refs`, which include what a relation names in vain."""
    numbered = (re.fullmatch(r"[duo]([0-9]{1,9})", ref) for ref in refs)
    return 1 + max((int(match[1]) for match in numbered if match), default=0)


def _empty_army(spec: ListSpec, game: Game, serial: int) -> Army:
    faction = spec.faction or (game.factions[0].key if len(game.factions) == 1 else "")
    if not faction:
        hint = suggestion("", (head.name for head in game.factions))
        raise InputError(f"The list names no faction.{hint}")
    gone = {
        key: GoneFaction(name=faction.name, instead=faction.instead)
        for key, faction in spec.gone_factions.items()
        if key not in game.heads
    }
    army = Army(
        game=game.info.slug,
        faction=faction if faction in gone else game.faction(faction).key,
        gone_factions=gone,
        name=spec.name,
        notes=spec.notes,
        battle_plan=spec.plan,
        serial=max(spec.next_ref or 1, serial),
    )
    book = game.book(army.faction)
    for name, limit in spec.limits.items():
        army = apply(army, game, SetLimit(_cost_type(book, name), _limit(limit))).army
    if spec.limit is not None and (points := _limit(spec.limit)):
        army = apply(army, game, SetLimit(book.points_type.id, points)).army
    lines = (OwnLine(name=line.name, points=line.points) for line in spec.own_lines)
    waivers = (
        Waiver(key=w.key, message=w.message, note=w.note, gaps=tuple(map(_gap, w.gaps)))
        for w in spec.waivers
    )
    return with_triggers(with_house_rules(army, game, lines, waivers), game, spec.triggers)


def with_triggers(army: Army, game: Game, triggers: Mapping[str, Sequence[str]]) -> Army:
    for name, chances in triggers.items():
        if not all(re.fullmatch(r"[0-9]{1,9}(/[1-9][0-9]{0,8}|\.[0-9]{1,9})?", c) for c in chances):
            raise InputError(f"The chances of the trigger “{name}” must be like 0, 1 or 1/2.")
        army = apply(army, game, SetTrigger(name, tuple(map(Fraction, chances)))).army
    return army


def _limit(stated: Decimal) -> Number:
    """A number in quotes gets this far unchecked, and may be "NaN"."""
    limit = parse_number(str(stated))
    if limit is None:
        raise InputError(f"A limit must be from 0 to {pretty(MAX_LIMIT)}, not {stated:.3g}.")
    return limit


def _gap(stated: Decimal) -> Number:
    gap = parse_number(str(stated))
    if gap is None:
        raise InputError(f"The gaps of a waiver must be numbers in range, not {stated:.3g}.")
    return gap


def _price(stated: Decimal) -> Number:
    price = parse_number(str(stated))
    if price is None:
        raise InputError(f"A stated cost must be a number in range, not {stated:.3g}.")
    return price


def _cost_type(book: Book, name: str) -> str:
    for cost_type in book.cost_types.values():
        if name == cost_type.id or fold(name) == fold(cost_type.name):
            return cost_type.id
    hint = suggestion(name, (cost_type.name for cost_type in book.cost_types.values()))
    raise InputError(f"There is a limit in “{name}”, but the game has no such cost.{hint}")


def _relations(parts: list[PartSpec]) -> Iterator[Relation]:
    for part in parts:
        if kept := {JOINS, CARRIED_BY} & part.assigned.keys():
            raise InputError(f"“{min(kept)}” is a field of “{part.name}”, not of its “assigned”.")
        ties = {JOINS: [part.joins or ""], CARRIED_BY: [part.carried_by or ""]} | part.assigned
        for kind, targets in ties.items():
            for target in filter(None, targets):
                yield Relation(kind=kind, source=part.ref or "", target=target)


class _Builder:
    def __init__(
        self, empty: Army, game: Game, settled: dict[PickSpec, str], same_release: bool
    ) -> None:
        self.working = WorkingTree(empty, game)
        self._game = game
        self._settled = settled
        # In the release that wrote it, an id that finds nothing found nothing then either.
        self._same_release = same_release
        # Parts that were named rather than given by id, children before their parents.
        self._by_name: list[tuple[PartSpec, Node]] = []

    def build(self, spec: ListSpec) -> None:
        tree = self.working.tree
        for detachment in _detachments(spec.detachments):
            self._detachment(tree.root, detachment, tree.army.faction)
        # Only now, so that conditions see all that the file names.
        tree.settle_traits()
        for part, node in self._by_name:
            if node.ref in tree.by_ref:
                self._complete(part, node)
        tree.settle_traits()

    def _detachment(self, parent: Node, spec: DetachmentSpec, faction: str) -> None:
        tree = self.working.tree
        faction = spec.faction or faction
        is_gone = faction in tree.army.gone_factions
        book = tree.book_of(faction if is_gone else self._game.faction(faction).key)
        offers = tree.detachments_for(parent, book)
        exact = find_detachment(offers, spec.id) if spec.id else None
        offer: Offer | None = exact or min(
            named(offers, spec.name), key=lambda o: o.hidden, default=None
        )
        node = tree.add_detachment(
            parent, offer or UnknownOffer(book, spec.name, True), spec.ref or ""
        )
        trait = (spec.trait or "").strip()
        choices = book.faction.detachment_traits
        node.part = ArmyDetachment(
            ref=node.ref,
            key=offer.path if offer else spec.id or "",
            name=node.offer.name,
            faction=book.faction.key,
            trait=next((t for t in choices if fold(book.trait_name(t)) == fold(trait)), trait),
            label=spec.label,
            notes=spec.notes,
            captions=spec.slots,
            instead=None if offer else spec.instead,
        )
        for unit in _picks(spec.units):
            self._pick(node, unit)
        if not exact:
            self._by_name.append((spec, node))
        for child in _detachments(spec.detachments):
            self._detachment(node, child, book.faction.key)

    def _pick(self, parent: Node, spec: PickSpec) -> None:
        offer = exact = parent.menu.find(spec.id) if spec.id else None
        if not exact and not (spec.id and self._same_release):
            offer = parent.menu.get(self._settled.get(spec, "")) or best_entry(parent, spec)
        if offer and spec.count is not None:
            self.working.chosen.add((parent, offer))
        if spec.count == 0 and offer:
            return
        number = spec.count or parent.number
        unknown = UnknownOffer(parent.offer.book, spec.name) if offer is None else offer
        node = self.working.add(parent, unknown, number, spec.ref or "")
        node.part = Pick(
            ref=node.ref,
            key=offer.key if offer else spec.id or "",
            name=node.offer.name,
            count=number,
            label=spec.label,
            notes=spec.notes,
            stated_size=spec.size if exact or not offer else None,
            stated_costs=tuple((kind, _price(cost)) for kind, cost in spec.stated_costs.items()),
            instead=None if offer else spec.instead,
        )
        options = _picks(spec.options)
        for option in under_models(offer, options) if offer and not exact else options:
            self._pick(node, option)
        if offer and not exact:
            self._by_name.append((spec, node))

    def _complete(self, spec: PartSpec, node: Node) -> None:
        fill(self.working, node)
        if isinstance(spec, PickSpec) and spec.size is not None:
            # Several copies of a squad each have that size.
            size = spec.size * (node.number if size_holder(node) else 1)
            check_count(size, f"models in {node.title}")
            if not resize(self.working, node, size):
                assert isinstance(node.part, Pick)
                node.part = replace(node.part, stated_size=size)

    def wrong_slots(self) -> Iterator[Problem]:
        for spec, node in self._by_name:
            if isinstance(spec, PickSpec) and spec.slot and not in_slot(node, spec.slot):
                actual = node.offer.book.trait_name(node.primary) or "no slot"
                message = f"{node.title} is in {actual}, not “{spec.slot}”. Correct its slot."
                yield Problem("slot-ignored", message, (node,), "warning")

    def second_thoughts(self) -> dict[PickSpec, str]:
        """Named picks that have a better namesake, now that the whole list is known."""
        better = {}
        for spec, node in self._by_name:
            if isinstance(spec, PickSpec) and node.parent and node.ref in self.working.tree.by_ref:
                best = best_entry(node.parent, spec, node)
                if best and best is not node.offer:
                    better[spec] = best.key
        return better
