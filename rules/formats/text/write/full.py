"""Our full text, which has a line for every pick and so loads back. `styles/own.py` reads it."""

import json
import re
from collections.abc import Iterator

from rules.army.model import ArmyDetachment, Pick, walk
from rules.catalogue.lookup import named
from rules.catalogue.offers import EntryOffer
from rules.formats.text.write.parts import TIE_LABELS, one_line
from rules.numbers import plain
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report

FULL_TITLE = "Army Builder list"
_INDENT = "  "
# Past so many in a list, each note is quoted on one line, or the text could not be read back.
_MAX_NOTE_LINES = 5_000


def lines(report: Report) -> Iterator[str]:
    army, tree, info = report.army, report.tree, report.game.info
    yield f"{FULL_TITLE}: {one_line(army.name)}" if army.name.strip() else FULL_TITLE
    yield f"Game: {one_line(info.name)} {{{info.slug}}}"
    yield f"Faction: {_faction(report, army.faction)}"
    limit = "" if report.limit is None else f" of {plain(report.limit)}"
    yield f"Points: {plain(report.points)}{limit}"
    for key, most in army.limits.items():
        if key != tree.points_type and key in tree.cost_types:
            yield f"Limit: {plain(most)} {one_line(tree.cost_types[key].name)}"
    writer = _Writer(report)
    yield from writer.notes(army.notes)
    for detachment in tree.root.detachments:
        yield from writer.detachment(detachment, 1, army.faction)


def _faction(report: Report, key: str) -> str:
    head = report.game.heads.get(key)
    name = one_line(report.tree.book_of(key).faction.name)
    is_plain = head and report.game.faction(name) is head and not name.endswith("}")
    return name if is_plain else f"{name} {{{key}}}"


def _pin(node: Node) -> str:
    """The shortest id that finds it, if its name alone could find something else."""
    parent, offer = node.parent, node.offer
    assert parent is not None
    if not node.known:
        return ""
    if not isinstance(offer, EntryOffer):
        offers = node.tree.detachments_for(parent, offer.book)
        return "" if len(named(offers, offer.name)) == 1 else offer.path
    if named(parent.menu.leaves, offer.name) == [offer]:
        return ""
    keys = (offer.id, f"{offer.own_key}::{offer.id}")
    return next((key for key in keys if parent.menu.find(key) is offer), offer.key)


class _Writer:
    def __init__(self, report: Report) -> None:
        self._report = report
        nodes = report.tree.by_ref
        notes = (report.army.notes, *(part.notes for part in walk(report.army)))
        self._quotes_notes = sum(len(text.splitlines()) for text in notes) > _MAX_NOTE_LINES
        # A number for each part that another is tied to.
        self._marks: dict[Node, int] = {}
        self._ties: dict[Node, list[str]] = {}
        relations = [r for r in report.army.relations if r.source in nodes and r.target in nodes]
        for target in sorted({nodes[r.target] for r in relations}, key=lambda node: node.order):
            self._marks[target] = len(self._marks) + 1
        for relation in relations:
            target = nodes[relation.target]
            word = TIE_LABELS.get(relation.kind, "Assigned to")
            kind = "" if relation.kind in TIE_LABELS else f" {{{relation.kind}}}"
            line = f"{word}: {one_line(target.title)}{kind} #{self._marks[target]}"
            self._ties.setdefault(nodes[relation.source], []).append(line)

    def notes(self, notes: str) -> list[str]:
        """Every line says what it is, so that nothing a player writes can pass for a unit."""
        written = notes.strip().splitlines()
        if self._quotes_notes and len(written) > 1:
            return ["Notes: " + json.dumps("\n".join(written), ensure_ascii=False)]
        return [f"Note: {line}" for line in written]

    def detachment(self, detachment: Node, depth: int, parent_faction: str) -> Iterator[str]:
        part, book = detachment.part, detachment.offer.book
        assert isinstance(part, ArmyDetachment)
        yield ""
        yield f"{'=' * (depth + 1)} {self._heading(detachment)}"
        if detachment.faction != parent_faction:
            yield f"Faction: {_faction(self._report, detachment.faction)}"
        if part.trait:
            is_known = part.trait in book.faction.detachment_traits
            yield f"Trait: {one_line(book.trait_name(part.trait) if is_known else part.trait)}"
        yield from self._details(detachment)
        slot = ""
        for unit in detachment.children:
            if unit.primary != slot:
                slot = unit.primary
                yield ""
                yield f"[{one_line(book.trait_name(slot)) or 'Other'}]"
            yield from self._pick(unit)
        for child in detachment.detachments:
            yield from self.detachment(child, depth + 1, detachment.faction)

    def _pick(self, node: Node) -> Iterator[str]:
        yield f"- {self._heading(node)}"
        options = (line for child in node.children for line in self._pick(child))
        for line in (*self._details(node), *options):
            yield _INDENT + line

    def _heading(self, node: Node) -> str:
        """The count and the points are also written where the name could be mistaken for them."""
        name = one_line(node.offer.name) or "?"
        counted = node.number != 1 or re.match(r"\d+\s*[x×]", name, re.IGNORECASE)
        is_option = node.role is not DETACHMENT and node.unit is not node
        priced = node.points or not is_option or re.search(r"(pts\)|\}|#\d+)$", name, re.IGNORECASE)
        pin = _pin(node)
        words = [
            f"{node.number}x" if counted else "",
            name,
            f"({plain(node.points)} pts)" if priced else "",
            f"{{{pin}}}" if pin else "",
            f"#{self._marks[node]}" if node in self._marks else "",
        ]
        return " ".join(filter(None, words))

    def _details(self, node: Node) -> Iterator[str]:
        assert isinstance(node.part, ArmyDetachment | Pick)
        if label := one_line(node.part.label):
            yield f"Name: {label}"
        yield from self._ties.get(node, ())
        yield from self.notes(node.part.notes)
