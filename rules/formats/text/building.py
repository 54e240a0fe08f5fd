"""Makes a list of a sketch: its detachments, its units and its army-wide settings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as copy
from functools import partial

from msgspec.structs import replace

from rules.army import editing
from rules.army.defaults import fill
from rules.army.draft import Draft
from rules.army.model import CARRIED_BY, JOINS, LONGEST_NAME, Army, Force, Relation
from rules.catalogue.book import Book
from rules.catalogue.game import FactionHead, Game
from rules.catalogue.offers import DetachmentOffer, EntryOffer, UnknownOffer, find_detachment
from rules.errors import InputError
from rules.evaluation import fields
from rules.evaluation.checks import is_offered
from rules.evaluation.nodes import Node
from rules.evaluation.settings import offers_setting
from rules.formats.text.blank import blank_army
from rules.formats.text.copies import MOST_COPIES, outfit_unit
from rules.formats.text.housing import home_for
from rules.formats.text.ledger import Ledger, Route, candidate, nearest_routes
from rules.formats.text.match.factions import is_bare, naming
from rules.formats.text.match.names import (
    BARE,
    EXACT,
    MISSPELT,
    PLURAL,
    best_likeness,
    detachment_likeness,
    likeness,
    mentions,
    resemblance,
)
from rules.formats.text.outfit import Outfitter, in_group
from rules.formats.text.parse.outline import as_unit, lines_below, walk_picks
from rules.formats.text.parse.parsed_list import Sketch, SketchForce, SketchPick
from rules.formats.text.preamble import take_preamble
from rules.formats.text.rejoining import rejoin_unit
from rules.formats.text.review import Candidate
from rules.formats.text.routes import is_shown
from rules.formats.text.settings import reveal_units, setting_routes, size_battle
from rules.words import fold

# Each is weighed against every name of the faction, which is slow in a large game.
MOST_UNKNOWN_LINES = 100


def _as_candidate(offer: DetachmentOffer) -> Candidate:
    return Candidate(offer.path, offer.name)


class Builder:
    def __init__(
        self, sketch: Sketch, game: Game, head: FactionHead, choices: Mapping[str, str]
    ) -> None:
        self._sketch, self._game, self._head = sketch, game, head
        self._draft = Draft(blank_army(sketch, game, head.key), game)
        self._tree = self._draft.tree
        self.ledger = Ledger(sketch, self._draft, choices)
        # Detachments that were found by id, and so say all that they hold.
        self._settled: set[Node] = set()
        # Where a text that only lists its lines has got to.
        self._current: Node | None = None
        self._begun = False
        self._unknown_lines = 0
        self._preamble: list[SketchPick] = []
        self._faction_named = bool(sketch.faction)
        # A detachment that was opened before the text named it.
        self._implied: Node | None = None

    def build(self) -> Army:
        sketch, tree = self._sketch, self._tree
        for force in sketch.forces:
            if force.name:
                self._force(tree.root, force, tree.book)
            else:
                self._preamble = take_preamble(sketch, force.units, self._game, self._is_known)
                self._lines(force.units)
        if not sketch.complete:
            for node in [node for node in tree.forces if node not in self._settled]:
                fill(self._draft, node)
                size_battle(self._draft, sketch.limit or sketch.points)
                if node.parent is tree.root:
                    reveal_units(self._draft, node)
        tree.settle_traits()
        army = replace(self._draft.army(), name=sketch.title[:LONGEST_NAME])
        if sketch.limit:
            army = editing.set_limit(army, tree.points_type, sketch.limit)
        return editing.with_relations(army, self._relations())

    def _relations(self) -> Iterator[Relation]:
        for said, node in self.ledger.nodes.items():
            ties = [(JOINS, said.joins), (CARRIED_BY, said.carried_by), *said.ties]
            for kind, target in ties:
                if target:
                    yield Relation(kind=kind, source=node.ref, target=target)

    def _book(self, faction: str, usual: Book) -> Book:
        head = max(self._game.heads.values(), key=lambda head: naming(faction, head))
        return self._game.book(head.key) if faction and naming(faction, head) else usual

    def _force(self, parent: Node, said: SketchForce, usual: Book) -> None:
        book, ledger = self._book(said.faction, usual), self.ledger
        offers = self._tree.detachments_for(parent, book)
        key = ledger.choice(said) or said.key
        by_id = find_detachment(offers, key) if key else None
        offer = by_id or max(
            offers, key=lambda o: (likeness(said.name, o.name), not o.hidden), default=None
        )
        score = EXACT if by_id else likeness(said.name, offer.name) if offer else 0
        if not score:
            offer = self._usual(parent, book) if said.units and not ledger.complete else None
        near = sorted(offers, key=lambda o: -resemblance(said.name, o.name))[:6]
        if offer is None or ledger.is_refused(said):
            offer = None
            ledger.missed(said, map(_as_candidate, near))
        else:
            ledger.found(said, _as_candidate(offer), score, map(_as_candidate, near))
        node = self._add_force(parent, offer, book, said)
        self._settled |= {node} if by_id and said.key else set()
        for unit in said.units:
            if not self._unit(node, unit):
                self._unknown(node, unit)
        for child in said.forces:
            self._force(node, child, book)

    def _add_force(
        self, parent: Node, offer: DetachmentOffer | None, book: Book, said: SketchForce
    ) -> Node:
        ref = self.ledger.free_ref(said) or self._draft.new_ref("d")
        node = self._tree.add_force(parent, offer or UnknownOffer(book, said.name, True), ref)
        traits = {fold(book.trait_name(t)): t for t in book.faction.detachment_traits}
        slots = {fold(slot.name): key for key, slot in offer.slots.items()} if offer else {}
        node.part = Force(
            ref=ref,
            key=offer.path if offer else "",
            name=node.offer.name,
            faction=book.faction.key,
            trait=traits.get(fold(said.trait), said.trait),
            label=said.label,
            notes=said.notes,
            captions={slots.get(fold(slot), slot): c for slot, c in said.captions.items()},
        )
        self.ledger.nodes[said] = node
        return node

    def _usual(self, parent: Node, book: Book) -> DetachmentOffer | None:
        """The detachment that the text mentions, else the first that is a frame for units."""
        offers = [o for o in self._tree.detachments_for(parent, book) if not o.squads]
        shown = [o for o in offers if not fields.is_hidden(self._tree.absent(parent, o))]
        texts = [self._sketch.title, *(remark.name for remark in self._sketch.remarks[:8])]
        texts += (u.text for f in self._sketch.forces for u in f.units[:8] if is_bare(u))
        texts += (said.text for said in self._preamble)
        mentioned = [o for o in shown if any(mentions(text, o.name) for text in texts)]
        return max(mentioned, key=lambda o: len(o.name), default=next(iter(shown), None))

    def _frame(self) -> Node:
        if self._current is None:
            root, book = self._tree.root, self._tree.book
            said = SketchForce(name="Detachment")
            self._implied = self._add_force(root, self._usual(root, book), book, said)
            self._current = self._implied
        return self._current

    def _lines(self, lines: list[SketchPick]) -> None:
        """Lines that may each be a unit, a detachment, a setting, a heading or the title."""
        for said in lines:
            self.ledger.lines[said].kind, self.ledger.lines[said].depth = "unit", 0
            below = lines_below(said)
            if self.ledger.is_refused(said):
                self._unknown(self._frame(), said)
            elif said.in_header:
                is_setting = any(offers_setting(o) for _, o in self._offers(self._tree.book, said))
                if not (is_setting and self._unit(self._frame(), said)):
                    self._pass_over(said)
            elif said in self._preamble and not self.ledger.choice(said):
                self._pass_over(said)
                self._lines([as_unit(option) for option in below])
            elif self._is_faction_line(said):
                self.ledger.understood(said)
                self._faction_named = True
                # Some data has a setting that brings the faction's own rules.
                offers = self._offers(self._tree.book, said)
                if offers and all(offers_setting(offer) for _, offer in offers):
                    self._unit(self._frame(), said)
                self._lines([as_unit(option) for option in below])
            elif said.options and naming(said.name, self._head) >= 0.9 and self._setting(said):
                self._faction_named = True
            elif self._offers(self._tree.book, said) and self._unit(self._frame(), said):
                self._begun = True
            elif self._detachment(said) or self._heading(said):
                self._lines([as_unit(option) for option in below])
            elif not self._setting(said):
                self._unknown(self._frame(), said)
                self._begun = True

    def _is_known(self, said: SketchPick) -> bool:
        book = self._tree.book
        inner = [child for offer in book.detachments for child in offer.detachments]
        names = {offer.name for offer in (*book.detachments, *inner)}
        if any(detachment_likeness(said.name, name) for name in names):
            return True
        return bool(self._offers(book, said) or self._setting_route(said) or self._is_slot(said))

    def _is_faction_line(self, said: SketchPick) -> bool:
        """A faction can share its name with one of its units."""
        if self._begun or self._faction_named or self.ledger.choice(said) or not is_bare(said):
            return False
        inline = any(option.line == said.line for option in said.options)
        return not inline and naming(said.name, self._head) >= 0.9

    def _offers(self, book: Book, said: SketchPick) -> list[tuple[int, EntryOffer]]:
        key = self.ledger.choice(said) or said.key
        if key and (offer := book.units.find(key)) and " > " not in key:
            return [(EXACT, offer)]
        leaves = book.units.leaves
        if not self.ledger.complete:
            rejoin_unit(said, [offer.name for offer in leaves])
        scored = ((likeness(said.name, offer.name), offer) for offer in leaves)
        return [pair for pair in scored if pair[0]]

    def _unit(self, force: Node, said: SketchPick) -> bool:
        ledger = self.ledger
        found = [] if ledger.is_refused(said) else self._offers(force.offer.book, said)
        if not found:
            return False
        homes = [force]
        if force is self._current:
            homes += [node for node in force.ancestors() if node is not self._tree.root]

        def rank(place: tuple[int, EntryOffer, Node]) -> tuple[object, ...]:
            score, offer, home = place
            node = self._tree.absent(home, offer)
            away = not is_offered(home, node.primary), not is_shown(home, offer)
            exactly = score if ledger.complete else min(score, EXACT)
            return (-exactly, bool(said.group) and not in_group(offer, said.group), *away)

        places = sorted(((s, o, home) for s, o in found for home in homes), key=rank)
        score, offer, home = places[0]
        rivals = {p[1].name for p in places if rank(p) == rank(places[0])}
        near = [candidate((other,)) for _, other, _ in places]
        if score < EXACT:
            near += nearest_routes(said.name, ((o,) for o in home.menu.leaves))
        ledger.found(
            said, candidate((offer,)), min(score, BARE) if len(rivals) > 1 else score, near
        )
        if force is self._current and offers_setting(offer):
            home = homes[-1]
        unhoused = force is self._current and home is homes[-1] and not ledger.complete

        def housed() -> Node:
            return home_for(home, offer, partial(self._open_child, home)) if unhoused else home

        node = ledger.add(housed(), offer, said.count or 1, said)
        node, ledger.copies[said] = outfit_unit(ledger, node, said)
        for _ in range(ledger.copies[said] - 1):
            self._copy(node, housed())
        return True

    def _open_child(self, parent: Node, offer: DetachmentOffer) -> Node:
        return self._add_force(parent, offer, parent.offer.book, SketchForce(name=offer.name))

    def _copy(self, node: Node, parent: Node) -> None:
        twin = self._draft.add(parent, node.offer, node.number)
        for child in node.children:
            self._copy(child, twin)

    def _unknown(self, force: Node, said: SketchPick) -> None:
        self._unknown_lines += 1
        if self._unknown_lines > MOST_UNKNOWN_LINES:
            raise InputError(
                f"More than {MOST_UNKNOWN_LINES} lines match nothing in {self._head.name}. "
                "Check the game and the faction, and paste one list at a time."
            )
        routes: list[Route] = [(offer,) for offer in force.menu.leaves]
        routes += setting_routes(force.offer.book)
        near = nearest_routes(said.name, routes)
        self.ledger.offer_all(said, force.offer, lambda: routes)
        self.ledger.keep_all_unknown(self.ledger.keep_unknown(force, said, near), said.options)

    def _detachment(self, said: SketchPick) -> bool:
        tree, book = self._tree, self._tree.book
        usual = self._usual(tree.root, book)
        top = [n for n in (self._current, *(self._current or tree.root).ancestors()) if n]
        frame = top[-2].offer if self._current else usual
        inner = frame.detachments if isinstance(frame, DetachmentOffer) else []
        scored = [(detachment_likeness(said.name, o.name), o) for o in (*inner, *book.detachments)]
        score, offer = max(scored, key=lambda pair: pair[0], default=(0, None))
        if not score or offer is None:
            return False
        parent = tree.root
        if offer in inner:
            parent = top[-2] if self._current else self._frame()
        for _ in range(min(said.size or 1, MOST_COPIES)):
            force = SketchForce(name=said.name, points=said.points)
            if self._implied and self._implied.offer is offer:
                self._current, self._implied = self._implied, None
            else:
                self._current = self._add_force(parent, offer, book, force)
        self.ledger.lines[said].kind = "detachment"
        self.ledger.found(said, _as_candidate(offer), score)
        self._begun = True
        self._lines([as_unit(o) for o in said.options if o.line == said.line and o.name])
        return True

    def _is_slot(self, said: SketchPick) -> bool:
        book = self._tree.book
        slots = map(book.trait_name, sorted(book.slot_traits))
        inline = any(option.line == said.line for option in said.options)
        return said.size is None and not inline and best_likeness(said.name, slots) >= PLURAL

    def _heading(self, said: SketchPick) -> bool:
        if self.ledger.choice(said):
            return False
        if self._is_slot(said):
            self._begun = True
        elif not is_bare(said) or not any(naming(said.text, h) for h in self._game.factions):
            return False
        elif not any(naming(said.text, head) >= 0.9 for head in self._game.factions):
            # It says more than a faction's name, and the rest is a setting or the title.
            if self._begun or self._sketch.title or self._setting_route(said):
                return False
            self._sketch.title = said.text
        self._pass_over(said)
        return True

    def _pass_over(self, said: SketchPick) -> None:
        inline = [option for option in said.options if option.line == said.line]
        for part in (said, *walk_picks(inline)):
            self.ledger.understood(part)

    def _setting_route(self, said: SketchPick) -> tuple[SketchPick, EntryOffer, EntryOffer] | None:
        """The setting that a line gives the value of, alone or after a label of its own."""
        routes = setting_routes(self._tree.book)
        for value in (said, *said.options[:1]):
            for route in routes:
                if candidate(route).key == self.ledger.choice(said):
                    return value, route[0], route[1]
            best = max(routes, key=lambda route: likeness(value.name, route[1].name), default=None)
            if best and likeness(value.name, best[1].name) >= MISSPELT and said.size is None:
                return value, best[0], best[1]
        return None

    def _setting(self, said: SketchPick) -> bool:
        if not (found := self._setting_route(said)):
            return False
        value, setting, option = found
        frame = self._frame()
        force = [frame, *frame.ancestors()][-2]
        score = likeness(value.name, option.name)
        options = [copy(value, name=option.name, points=None)]
        options += [other for other in said.options if other is not value and value is not said]
        holder = SketchPick(name=setting.name, options=options)
        Outfitter(self.ledger, self._draft.add(force, setting, 1), holder).outfit()
        for part in (said, value):
            self.ledger.found(part, candidate((setting, option)), score)
        if said.points and mentions(option.name, str(said.points)):
            self._sketch.limit = said.points
        self._begun = True
        return True
