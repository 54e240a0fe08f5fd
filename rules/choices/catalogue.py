"""The units and detachments on offer."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from rules.catalogue.army_rules import LeaderRule
from rules.choices.availability import barred, commonest, hidden_reason
from rules.choices.prices import price
from rules.numbers import Number
from rules.tree import fields
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.words import fold


@dataclass(slots=True)
class Item:
    key: str
    name: str
    points: Number
    # How many of it the list has already.
    taken: int
    # Why the data hides it, and why a rule or a limit bars it. Either can still be taken.
    hidden: str
    barred: str
    unverified: str
    # The id of its entry, which is the same wherever it is offered.
    entry: str


@dataclass
class CatalogueSection:
    """The units of one slot, or the detachments of one faction."""

    key: str
    name: str
    # For detachments: the ref of the detachment that they would go inside.
    parent: str = ""
    items: list[Item] = field(default_factory=list)

    @cached_property
    def reason(self) -> str:
        return commonest(item.barred for item in self.items if not item.hidden)


@dataclass(slots=True)
class Catalogue:
    sections: list[CatalogueSection]
    # How many matching items the data hides.
    hidden: int = 0


def _matches(node: Node, search: str) -> bool:
    book = node.offer.book
    # A problem asks for a leader by the rule's title, which need not be any unit's name.
    titles = (r.title for r in book.rules if isinstance(r, LeaderRule) and r.trait in node.traits)
    titles = (title for title in titles if fold(node.name) not in fold(title))
    haystack = fold(" ".join([node.name, *map(book.trait_name, node.traits), *titles]))
    return all(fold(word) in haystack for word in search.split())


class _Items:
    """Makes a catalogue's items, and counts those that the data hides."""

    def __init__(self, report: Report, search: str, show_hidden: bool) -> None:
        self._report, self._search, self._show_hidden = report, search, show_hidden
        self._taken: Counter[tuple[str, str]] = Counter()
        for item in report.items:
            self._taken[item.faction, item.offer.path] += item.number
        self.hidden = 0

    def of(self, node: Node, key: str) -> list[Item]:
        """Empty if it is not shown."""
        if self._search and not _matches(node, self._search):
            return []
        is_hidden = fields.is_hidden(node)
        self.hidden += is_hidden
        if is_hidden and not self._show_hidden:
            return []
        points, offer = price(node), node.offer
        taken = self._taken[node.faction, offer.path]
        reasons = hidden_reason(node) if is_hidden else "", barred(self._report, node, points)
        return [Item(key, node.name, points, taken, *reasons, offer.unverified, offer.id)]


def units(
    report: Report, detachment: Node, search: str = "", show_hidden: bool = False
) -> Catalogue:
    """What a detachment offers, slot by slot."""
    slots = getattr(detachment.offer, "slots", {})
    sections = {
        key: CatalogueSection(key, detachment.group(slot).name) for key, slot in slots.items()
    }
    sections[""] = CatalogueSection("", "Other" if slots else "Units")
    items = _Items(report, search, show_hidden)
    for offer in detachment.menu.leaves:
        node = report.tree.absent(detachment, offer)
        if is_offered(detachment, node.primary):
            sections.get(node.primary, sections[""]).items += items.of(node, offer.key)
    for section in sections.values():
        section.items.sort(key=lambda item: (bool(item.hidden), item.name.casefold()))
    return Catalogue([section for section in sections.values() if section.items], items.hidden)


def detachments(
    report: Report, parent: Node, factions: list[str], search: str = "", show_hidden: bool = False
) -> Catalogue:
    """The detachments that can go under the list or under a detachment, faction by faction."""
    items, sections = _Items(report, search, show_hidden), []
    for key in factions:
        book = report.tree.book_of(key)
        inside = f"Inside {parent.title}" if parent.ref else ""
        section = CatalogueSection(key, inside or book.faction.name, parent.ref)
        for offer in report.tree.detachments_for(parent, book):
            section.items += items.of(report.tree.absent(parent, offer), offer.path)
        sections.append(section)
    return Catalogue([section for section in sections if section.items], items.hidden)
