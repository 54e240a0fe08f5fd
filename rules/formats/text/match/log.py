"""Keeps the review's lines while a list is built, and looks up the player's choices."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from rules.army.model import Pick, Unconfirmed
from rules.catalogue.offers import EntryOffer, Offer, UnknownOffer
from rules.editing.working_tree import WorkingTree
from rules.formats.text.match.names import SURE
from rules.formats.text.match.option_paths import Path, candidate
from rules.formats.text.parse.parsed_list import (
    ParsedList,
    Written,
    WrittenDetachment,
    WrittenPick,
    walk_picks,
)
from rules.formats.text.review import (
    GUESSED,
    LEAVE_UNMATCHED,
    MATCHED,
    NOT_FOUND,
    NOTE,
    UNDERSTOOD,
    Candidate,
    ReviewLine,
)
from rules.numbers import Number
from rules.tree.nodes import DETACHMENT, Node

_MAX_CANDIDATES = 6


class MatchLog:
    def __init__(
        self, parsed: ParsedList, working: WorkingTree, choices: Mapping[str, str]
    ) -> None:
        self.working = working
        self.lines: dict[Written, ReviewLine] = {}
        # The first pick or detachment that came of each name.
        self.nodes: dict[Written, Node] = {}
        # How many units came of a line such as "2 Tanks".
        self.copies: dict[Written, int] = {}
        # What was guessed about a unit as a whole.
        self.doubts: dict[Node, str] = {}
        self._choices = choices
        self._scores: dict[Written, int] = {}
        self._offered: dict[Offer, list[Candidate]] = {}
        self._on_line: Counter[int] = Counter()
        for remark in (*parsed.remarks, *parsed.asides):
            self._enter(remark, "other")
        for aside in parsed.asides:
            self.note(aside)
        for detachment in parsed.detachments:
            self._enter_detachment(detachment)

    def _enter(self, written: Written, kind: str, depth: int = 0) -> None:
        self._on_line[written.line] += 1
        self.lines[written] = ReviewLine(
            id=f"{written.line}.{self._on_line[written.line]}",
            number=written.line,
            text=written.text or written.name,
            kind=kind,
            depth=depth,
        )

    def _enter_detachment(self, detachment: WrittenDetachment) -> None:
        if detachment.name:
            self._enter(detachment, "detachment")
        for unit in detachment.units:
            self._enter_pick(unit, 0)
        for child in detachment.detachments:
            self._enter_detachment(child)

    def _enter_pick(self, pick: WrittenPick, depth: int) -> None:
        # "3 with" names nothing, so what follows it stands in its place.
        is_shown = bool(pick.name or not depth)
        if is_shown:
            self._enter(pick, "option" if depth else "unit", depth)
        for option in pick.options:
            self._enter_pick(option, depth + is_shown)

    def choice(self, written: Written) -> str:
        return self._choices.get(self.lines[written].id, "") if written in self.lines else ""

    def is_refused(self, written: Written) -> bool:
        return self.choice(written) == LEAVE_UNMATCHED

    def set_kind(self, written: Written, kind: str) -> None:
        if line := self.lines.get(written):
            line.kind, line.depth = kind, int(kind == "option")

    def found(
        self, written: Written, match: Candidate, score: int, others: Iterable[Candidate] = ()
    ) -> None:
        if line := self.lines.get(written):
            self._scores[written] = score
            sure = score >= SURE or bool(self.choice(written))
            line.status, line.match = MATCHED if sure else GUESSED, match
            line.candidates = list(dict.fromkeys([match, *others]))[:_MAX_CANDIDATES]

    def understood(self, written: Written) -> None:
        if line := self.lines.get(written):
            line.status, line.match = UNDERSTOOD, None
            line.kind = "other" if line.kind == "unit" else line.kind

    def note(self, written: Written) -> None:
        self.understood(written)
        if line := self.lines.get(written):
            line.status = NOTE

    def confirm(self, written: Written, least: int) -> None:
        """Its price bears out a guess, if the names were at least so alike."""
        if self._scores.get(written, 0) >= least:
            self.lines[written].status = MATCHED

    def guessed(self, written: Written) -> None:
        if line := self.lines.get(written):
            line.status = GUESSED

    def enter_below(self, written: Written, options: Iterable[WrittenPick]) -> None:
        for option in options:
            self._enter_pick(option, 1)

    def replace(self, written: WrittenPick, options: list[WrittenPick]) -> None:
        """A line that was taken for a unit is these options of the one above."""
        self.absorb([written, *walk_picks(written.inline)])
        self.enter_below(written, options)

    def absorb(self, parts: Iterable[Written]) -> None:
        """They turned out to be pieces of a longer name, and need no line of their own."""
        for part in parts:
            self.lines.pop(part, None)

    def missed(self, written: Written, candidates: Iterable[Candidate] = ()) -> None:
        if line := self.lines.get(written):
            line.status, line.match, line.candidates = NOT_FOUND, None, list(candidates)

    def offer_all(self, written: Written, place: Offer, paths: Callable[[], list[Path]]) -> None:
        if place not in self._offered:
            named = {found.name: found for found in map(candidate, reversed(paths()))}
            self._offered[place] = sorted(named.values(), key=lambda c: c.name.casefold())
        if line := self.lines.get(written):
            line.offered = self._offered[place]

    def add(self, parent: Node, offer: Offer, number: int, written: WrittenPick) -> Node:
        """A new pick, which keeps what the player wrote on it."""
        node = self.working.add(parent, offer, number, self.free_ref(written))
        key = offer.key if isinstance(offer, EntryOffer) else ""
        label, notes = written.label, written.notes
        node.part = Pick(ref=node.ref, key=key, name=offer.name, label=label, notes=notes)
        self.nodes.setdefault(written, node)
        return node

    def free_ref(self, written: Written) -> str:
        return "" if written.ref in self.working.tree.by_ref else written.ref

    def keep_unknown(
        self, parent: Node, written: WrittenPick, candidates: Iterable[Candidate] = ()
    ) -> Node:
        """Put a name on the list although the data lacks it."""
        self.missed(written, candidates)
        offer = UnknownOffer(parent.offer.book, written.name)
        node = self.add(parent, offer, written.count or 1, written)
        state_size(node, written.size)
        return node

    def keep_all_unknown(self, parent: Node, options: list[WrittenPick]) -> None:
        for option in options:
            holder = self.keep_unknown(parent, option) if option.name else parent
            self.keep_all_unknown(holder, option.options)

    def prices(self) -> Iterator[tuple[Node, int, Number]]:
        """Each unit that the text gives a price for, the copies that it is for, and the price."""
        for written, node in self.nodes.items():
            # A detachment's price may be given with its upgrades, or without.
            is_base = node.role is DETACHMENT and written.points == node.own_points
            if (
                written.points is not None
                and node.known
                and node.unit is node
                and not (node.detachments or is_base)
            ):
                yield node, self.copies.get(written, 1), written.points

    def unconfirmed(self) -> Iterator[Unconfirmed]:
        """What is left for the player to confirm: guesses, and prices that differ."""
        present, ref = self.working.tree.by_ref, ""
        for written, line in self.lines.items():
            node = self.nodes.get(written)
            # An option that made no pick of its own belongs to the unit above it.
            if node and node.unit.ref in present:
                ref = node.unit.ref
            elif line.kind != "option":
                ref = ""
            if line.status == GUESSED and line.match:
                doubt = self.doubts.get(node, "") if node else ""
                message = doubt or f"“{written.name}” was guessed to mean {line.match.name}."
                yield Unconfirmed(code="name-guessed", message=message, ref=ref)
        for node, copies, stated in self.prices():
            if node.points * copies != stated:
                yield Unconfirmed(code="price-differs", ref=node.ref, points=stated, copies=copies)


def state_size(node: Node, size: int | None) -> None:
    if isinstance(node.part, Pick):
        node.part = replace(node.part, stated_size=size)
