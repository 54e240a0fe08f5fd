"""The units and detachments on offer."""

from dataclasses import dataclass, field
from functools import cached_property

from rules.catalogue.army_rules import LeaderRule
from rules.catalogue.offers import Offer
from rules.choices.availability import barred, commonest, hidden_reason, over_limit, price
from rules.numbers import Number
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
    # How far over its limit it would leave the list.
    over: Number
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


def _add_item(
    catalogue: Catalogue,
    section: CatalogueSection,
    report: Report,
    node: Node,
    key: str,
    show_hidden: bool,
) -> None:
    hidden = hidden_reason(node)
    catalogue.hidden += bool(hidden)
    if hidden and not show_hidden:
        return
    points, offer = price(node), node.offer
    taken = sum(item.number for item in report.items if _same(item.offer, offer))
    reason, over = barred(report, node, points), over_limit(report, points)
    section.items.append(
        Item(key, node.name, points, taken, hidden, reason, over, offer.unverified, offer.id)
    )


def _same(one: Offer, other: Offer) -> bool:
    return one.path == other.path and one.book.faction.key == other.book.faction.key


def units(
    report: Report, detachment: Node, search: str = "", show_hidden: bool = False
) -> Catalogue:
    """What a detachment offers, slot by slot."""
    slots = getattr(detachment.offer, "slots", {})
    sections = {
        key: CatalogueSection(key, detachment.group(slot).name) for key, slot in slots.items()
    }
    sections[""] = CatalogueSection("", "Other" if slots else "Units")
    catalogue = Catalogue([])
    for offer in detachment.menu.leaves:
        node = report.tree.absent(detachment, offer)
        if is_offered(detachment, node.primary) and (not search or _matches(node, search)):
            section = sections.get(node.primary, sections[""])
            _add_item(catalogue, section, report, node, offer.key, show_hidden)
    catalogue.sections = [section for section in sections.values() if section.items]
    for section in catalogue.sections:
        section.items.sort(key=lambda item: (bool(item.hidden), item.name.casefold()))
    return catalogue


def detachments(
    report: Report, parent: Node, factions: list[str], search: str = "", show_hidden: bool = False
) -> Catalogue:
    """The detachments that can go under the list or under a detachment, faction by faction."""
    catalogue = Catalogue([])
    for key in factions:
        book = report.tree.book_of(key)
        inside = f"Inside {parent.title}" if parent.ref else ""
        section = CatalogueSection(key, inside or book.faction.name, parent.ref)
        for offer in report.tree.detachments_for(parent, book):
            node = report.tree.absent(parent, offer)
            if not search or _matches(node, search):
                _add_item(catalogue, section, report, node, offer.path, show_hidden)
        if section.items:
            catalogue.sections.append(section)
    return catalogue
