"""What a player would sooner add: a spread of slots, few copies, and units of a middling price."""

import math
import random
from collections import Counter
from collections.abc import Iterable

from rules.catalogue.offers import EntryOffer, Offer
from rules.editing.edits import SetSize
from rules.numbers import Number
from rules.planner.candidates import Candidate
from rules.planner.moves import Addition
from rules.planner.search import State
from rules.tree.nodes import DETACHMENT, Node
from rules.words import slug


class Preferences:
    def __init__(self, seed: int, limit: Number | None) -> None:
        self.dice = random.Random(seed)
        self._limit = float(limit or 0)
        self._rows: dict[Offer, float] = {}

    def shuffled(self, state: State, candidates: Iterable[Candidate]) -> list[Candidate]:
        """In a random order, in which the more appealing tend to come first."""
        weighed = self.weighed(state, candidates)
        draws = [self.dice.expovariate(weight) for _, weight in weighed]
        return [weighed[place][0] for place in sorted(range(len(draws)), key=draws.__getitem__)]

    def weighed(
        self, state: State, candidates: Iterable[Candidate]
    ) -> list[tuple[Candidate, float]]:
        candidates = list(candidates)
        rows = [row for row in state.report.items if row.points]
        copies, filled = Counter(row.offer.id for row in rows), Counter(map(_section, rows))
        sections = Counter(
            _section(candidate.node)
            for candidate in candidates
            if isinstance(candidate.moves[0], Addition)
        )

        def weight(candidate: Candidate) -> float:
            node = candidate.node
            appeal = 1e-6 if candidate.doubtful else 1.0
            if not isinstance(candidate.moves[0], Addition):
                return appeal * self._as_option(candidate)
            section = _section(node)
            appeal /= (1 + copies[node.offer.id]) ** 3 * math.sqrt(sections[section])
            appeal /= (1 + filled[section] / 2) * len(candidate.moves)
            if node.offer not in self._rows:
                self._rows[node.offer] = _as_a_row(node)
            return appeal * self._at_its_price(candidate) * self._rows[node.offer]

        return [(candidate, weight(candidate)) for candidate in candidates]

    def _at_its_price(self, candidate: Candidate) -> float:
        share = float(candidate.points) / self._limit if self._limit else 0.1
        return 0.2 if share < 0.025 else 1 if share < 0.2 else 0.3 if share < 0.35 else 0.005

    def _as_option(self, candidate: Candidate) -> float:
        return 1 if isinstance(candidate.moves[0], SetSize) else 0.3 if candidate.points > 0 else 2


def _section(node: Node) -> tuple[bool, str]:
    return node.offer.kind == "detachment", node.primary


def _as_a_row(node: Node) -> float:
    """An army is mostly of its own faction, and of the slots that it must have several of."""
    book, parent = node.offer.book, node.parent
    if node.offer.kind == "detachment":
        return 4 if book is node.tree.book else 0.5
    slots = getattr(parent.offer, "slots", {}) if parent and parent.role is DETACHMENT else {}
    backbone = node.primary in slots and any(m.value > 1 for m in slots[node.primary].minimums)
    # Data caps what allies may cost through a trait of theirs.
    limits = (
        x for t in node.traits if t in book.traits and t not in slots for x in book.traits[t].limits
    )
    capped = any(limit.field == book.points_type.id for limit in limits)
    return _kinship(node.entry) * (2 if backbone else 1) * (0.1 if capped else 1)


def _kinship(offer: EntryOffer) -> float:
    """A faction draws its units from files of the same name, and its allies from others."""
    book = offer.book
    source = next((f for f in book.unit_files if any(offer.chain[0] is e for e in f.units)), None)
    ours, theirs = (
        set(slug(file.name).split("-")) for file in (book.faction, source or book.faction)
    )
    return max(len(ours & theirs) / len(ours | theirs), 0.1) ** 2
