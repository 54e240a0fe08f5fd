"""Keeps the review's lines while a list is built, and looks up the player's choices."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from rules.army.draft import Draft
from rules.army.model import Pick
from rules.catalogue.offers import EntryOffer, Offer, UnknownOffer
from rules.evaluation.nodes import Node
from rules.formats.text.match.names import SURE, resemblance
from rules.formats.text.parse.parsed_list import Said, Sketch, SketchForce, SketchPick
from rules.formats.text.review import (
    GUESSED,
    LEAVE_UNMATCHED,
    MATCHED,
    NOT_FOUND,
    UNDERSTOOD,
    Candidate,
    Line,
)

_MOST_CANDIDATES = 6
_LEAST_RESEMBLANCE = 55

# An option, after the options that lead to it.
Route = tuple[EntryOffer, ...]


def candidate(route: Route) -> Candidate:
    return Candidate(" > ".join(o.key for o in route), " › ".join(o.name for o in route))


def nearest_routes(name: str, routes: Iterable[Route]) -> list[Candidate]:
    scored = ((resemblance(name, route[-1].name) - len(route), route) for route in routes)
    ranked = sorted((pair for pair in scored if pair[0] >= _LEAST_RESEMBLANCE), key=lambda p: -p[0])
    return [candidate(route) for _, route in ranked[:_MOST_CANDIDATES]]


class Ledger:
    def __init__(self, sketch: Sketch, draft: Draft, choices: Mapping[str, str]) -> None:
        self.draft = draft
        self.complete = sketch.complete
        self.lines: dict[Said, Line] = {}
        # The first pick or detachment that came of each name.
        self.nodes: dict[Said, Node] = {}
        # How many units came of a line such as "2 Tanks".
        self.copies: dict[Said, int] = {}
        self._choices = choices
        self._offered: dict[Offer, list[Candidate]] = {}
        self._on_line: Counter[int] = Counter()
        for remark in sketch.remarks:
            self._enter(remark, "other")
        for force in sketch.forces:
            self._enter_force(force)

    def _enter(self, said: Said, kind: str, depth: int = 0) -> None:
        self._on_line[said.line] += 1
        self.lines[said] = Line(
            id=f"{said.line}.{self._on_line[said.line]}",
            number=said.line,
            text=said.text or said.name,
            kind=kind,
            depth=depth,
        )

    def _enter_force(self, force: SketchForce) -> None:
        if force.name:
            self._enter(force, "detachment")
        for unit in force.units:
            self._enter_pick(unit, 0)
        for child in force.forces:
            self._enter_force(child)

    def _enter_pick(self, pick: SketchPick, depth: int) -> None:
        # "3 with" names nothing, so what follows it stands in its place.
        if pick.name:
            self._enter(pick, "option" if depth else "unit", depth)
        for option in pick.options:
            self._enter_pick(option, depth + bool(pick.name))

    def choice(self, said: Said) -> str:
        return self._choices.get(self.lines[said].id, "") if said in self.lines else ""

    def is_refused(self, said: Said) -> bool:
        return self.choice(said) == LEAVE_UNMATCHED

    def found(
        self, said: Said, match: Candidate, score: int, others: Iterable[Candidate] = ()
    ) -> None:
        if line := self.lines.get(said):
            sure = score >= SURE or self.choice(said) == match.key
            line.status, line.match = MATCHED if sure else GUESSED, match
            line.candidates = list(dict.fromkeys([match, *others]))[:_MOST_CANDIDATES]

    def understood(self, said: Said, candidates: Iterable[Candidate] = ()) -> None:
        if line := self.lines.get(said):
            line.status, line.candidates = UNDERSTOOD, list(candidates)
            line.kind = "other" if line.kind == "unit" else line.kind

    def missed(self, said: Said, candidates: Iterable[Candidate] = ()) -> None:
        if line := self.lines.get(said):
            line.status, line.match, line.candidates = NOT_FOUND, None, list(candidates)

    def offer_all(self, said: Said, place: Offer, routes: Callable[[], list[Route]]) -> None:
        if place not in self._offered:
            named = {found.name: found for found in map(candidate, reversed(routes()))}
            self._offered[place] = sorted(named.values(), key=lambda c: c.name.casefold())
        if line := self.lines.get(said):
            line.offered = self._offered[place]

    def add(self, parent: Node, offer: Offer, number: int, said: SketchPick) -> Node:
        """A new pick, which keeps what the player wrote on it."""
        node = self.draft.add(parent, offer, number, self.free_ref(said))
        key = offer.key if isinstance(offer, EntryOffer) else ""
        node.part = Pick(ref=node.ref, key=key, name=offer.name, label=said.label, notes=said.notes)
        self.nodes.setdefault(said, node)
        return node

    def free_ref(self, said: Said) -> str:
        return "" if said.ref in self.draft.tree.by_ref else said.ref

    def keep_unknown(
        self, parent: Node, said: SketchPick, candidates: Iterable[Candidate] = ()
    ) -> Node:
        """Put a name on the list although the data lacks it."""
        self.missed(said, candidates)
        offer = UnknownOffer(parent.offer.book, said.name)
        node = self.add(parent, offer, said.count or 1, said)
        state_size(node, said.size)
        return node

    def keep_all_unknown(self, parent: Node, options: list[SketchPick]) -> None:
        for option in options:
            holder = self.keep_unknown(parent, option) if option.name else parent
            self.keep_all_unknown(holder, option.options)


def state_size(node: Node, size: int | None) -> None:
    if isinstance(node.part, Pick):
        node.part = replace(node.part, stated_size=size)
