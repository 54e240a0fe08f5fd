"""Opens the detachments that a text names or implies."""

from rules.army.model import ArmyDetachment
from rules.catalogue.book import Book
from rules.catalogue.offers import DetachmentOffer, EntryOffer, UnknownOffer, find_detachment
from rules.formats.text.match.child_detachments import has_room, home_for
from rules.formats.text.match.factions import naming
from rules.formats.text.match.log import MatchLog
from rules.formats.text.match.names import (
    EXACT,
    detachment_likeness,
    likeness,
    mentions,
    resemblance,
)
from rules.formats.text.parse.parsed_list import WrittenDetachment, WrittenPick
from rules.formats.text.review import Candidate
from rules.tree import fields
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.settings import offers_setting
from rules.words import fold

_MAX_COPIES = 50


def _as_candidate(offer: DetachmentOffer) -> Candidate:
    return Candidate(offer.path, offer.name)


class Detachments:
    def __init__(self, log: MatchLog, top_lines: list[str]) -> None:
        self._log, self._tree = log, log.working.tree
        self._top_lines = top_lines
        # Where a text that only lists its lines has got to.
        self._current: Node | None = None
        # One that was opened before the text named it.
        self._implied: Node | None = None
        # Whether the text says outright where each unit is.
        self._has_sections = False
        # Child detachments that the text does not name.
        self._unnamed: list[Node] = []
        # Those that were found by id, and so say all that they hold.
        self.settled: set[Node] = set()

    def open(
        self, parent: Node, offer: DetachmentOffer | None, book: Book, written: WrittenDetachment
    ) -> Node:
        ref = self._log.free_ref(written) or self._log.working.new_ref("d")
        node = self._tree.add_detachment(
            parent, offer or UnknownOffer(book, written.name, True), ref
        )
        traits = {fold(book.trait_name(t)): t for t in book.faction.detachment_traits}
        slots = {fold(slot.name): key for key, slot in offer.slots.items()} if offer else {}
        node.part = ArmyDetachment(
            ref=ref,
            key=offer.path if offer else "",
            name=node.offer.name,
            faction=book.faction.key,
            trait=traits.get(fold(written.trait), written.trait),
            label=written.label,
            notes=written.notes,
            captions={slots.get(fold(slot), slot): c for slot, c in written.captions.items()},
        )
        self._log.nodes[written] = node
        return node

    def open_written(
        self, parent: Node, written: WrittenDetachment, book: Book, strict: bool
    ) -> Node:
        """One from our own text or a stored list. Unless `strict`, any will do for a lost one."""
        log, offers = self._log, self._tree.detachments_for(parent, book)
        key = log.choice(written) or written.key
        by_id = find_detachment(offers, key) if key else None
        offer = by_id or max(
            offers, key=lambda o: (likeness(written.name, o.name), not o.hidden), default=None
        )
        score = EXACT if by_id else likeness(written.name, offer.name) if offer else 0
        if not score:
            offer = self._usual(parent, book) if written.units and not strict else None
        near = sorted(offers, key=lambda o: -resemblance(written.name, o.name))[:6]
        if offer is None or log.is_refused(written):
            offer = None
            log.missed(written, map(_as_candidate, near))
        else:
            log.found(written, _as_candidate(offer), score, map(_as_candidate, near))
        node = self.open(parent, offer, book, written)
        self.settled |= {node} if by_id and written.key else set()
        return node

    def _usual(self, parent: Node, book: Book) -> DetachmentOffer | None:
        """The one that the text mentions, else the first that is a frame for units."""
        offers = [o for o in self._tree.detachments_for(parent, book) if not o.squads]
        mentioned = [o for o in offers if any(mentions(text, o.name) for text in self._top_lines)]
        mentioned.sort(key=lambda offer: -len(offer.name))
        return next((o for o in (*mentioned, *offers) if self._is_shown(parent, o)), None)

    def _is_shown(self, parent: Node, offer: DetachmentOffer) -> bool:
        return not fields.is_hidden(self._tree.absent(parent, offer))

    @property
    def current(self) -> Node:
        if self._current is None:
            root, book = self._tree.root, self._tree.book
            usual = self._usual(root, book)
            self._current = self._implied = self.open(
                root, usual, book, WrittenDetachment(name="Detachment")
            )
        return self._current

    @property
    def top(self) -> Node:
        return [self.current, *self.current.ancestors()][-2]

    @property
    def is_bought_whole(self) -> bool:
        detachment = self._current
        return bool(
            detachment
            and detachment is not self.top
            and detachment.offer.costs.get(self._tree.points_type)
        )

    def shows(self, unit: EntryOffer) -> bool:
        return not fields.is_hidden(self._tree.absent(self.top, unit))

    def leave_child(self) -> None:
        self._current = self._current and self.top

    def find(self, name: str) -> tuple[int, DetachmentOffer | None]:
        book = self._tree.book
        frame = self.top.offer if self._current else self._usual(self._tree.root, book)
        inner = frame.detachments if isinstance(frame, DetachmentOffer) else []
        scored = [(detachment_likeness(name, o.name), o) for o in (*inner, *book.detachments)]
        score, offer = max(
            scored, key=lambda pair: (pair[0], not pair[1].hidden), default=(0, None)
        )
        return score, offer if score else None

    def take(self, written: WrittenPick, name: str) -> bool:
        """Opens the detachment that a line names, if it names one."""
        tree, (score, offer) = self._tree, self.find(name)
        if offer is None:
            return False
        parent = tree.root if offer in tree.book.detachments else self.top
        for _ in range(min(written.size or 1, _MAX_COPIES)):
            if self._implied and self._implied.offer is offer:
                self._current, self._implied = self._implied, None
            else:
                is_whole = offer.costs.get(tree.points_type) and not (offer.slots and written.size)
                points = written.points if is_whole and not written.size else None
                detachment = WrittenDetachment(name=written.name, points=points)
                self._current = self.open(parent, offer, tree.book, detachment)
        self._log.set_kind(written, "detachment")
        self._log.found(written, _as_candidate(offer), score)
        return True

    def take_section(self, written: WrittenPick) -> bool:
        """Opens the detachment under one of our own headings, if the game has it."""
        tree, above = (
            self._tree,
            [self._current, *self._current.ancestors()] if self._current else [],
        )
        parent = next((n for n in above if len(list(n.ancestors())) == written.depth), tree.root)
        detachment = WrittenDetachment(name=written.name, points=written.points)
        for fact in written.facts:
            if fact.casefold().startswith("from "):
                detachment.faction = fact[len("from ") :]
            else:
                detachment.trait = fact
        book = self.book_for(detachment, parent.offer.book)
        offers = tree.detachments_for(parent, book)
        offer = max(
            offers, key=lambda o: (likeness(detachment.name, o.name), not o.hidden), default=None
        )
        if offer is None or not (score := likeness(detachment.name, offer.name)):
            return False
        if self._implied and self._implied.offer is offer:
            self._current, self._implied = self._implied, None
        else:
            self._current = self.open(parent, offer, book, detachment)
        self._has_sections = True
        self._log.set_kind(written, "detachment")
        self._log.found(written, _as_candidate(offer), score)
        return True

    def book_for(self, written: WrittenDetachment, usual: Book) -> Book:
        game = self._tree.game
        head = max(game.heads.values(), key=lambda head: naming(written.faction, head))
        return game.book(head.key) if written.faction and naming(written.faction, head) else usual

    @property
    def book(self) -> Book:
        return (self._current or self._tree.root).offer.book

    def homes(self) -> list[Node]:
        """Where a unit could go, nearest first."""
        if self._has_sections:
            return [self.current]
        return [self.current, *(n for n in self.current.ancestors() if n is not self._tree.root)]

    def beside(self, unit: Node) -> Node:
        """Where another of a unit goes."""
        assert unit.parent is not None
        is_free = unit.parent in self._unnamed
        stays = not is_free or (
            has_room(unit.parent, "selections") and unit is not unit.parent.children[0]
        )
        return unit.parent if stays else self.home(self.top, unit.entry)

    def home(self, near: Node, offer: EntryOffer) -> Node:
        """Where the data keeps units in child detachments and the text names none, one opens."""
        top = self.top
        if self._has_sections:
            return near
        if offers_setting(offer) and is_offered(top, offer.primary):
            return top
        if near is not top:
            return near

        def open_child(kind: DetachmentOffer) -> Node:
            self._unnamed.append(
                self.open(top, kind, top.offer.book, WrittenDetachment(name=kind.name))
            )
            return self._unnamed[-1]

        return home_for(top, offer, open_child)
