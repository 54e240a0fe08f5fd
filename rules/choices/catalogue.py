"""The units and detachments on offer."""

from collections import Counter
from dataclasses import dataclass, field

from rules.caching import cached_property
from rules.choices.availability import barred_by_a_rule, commonest
from rules.choices.on_offer import Item, item_for, units_on_offer
from rules.tree.nodes import Node
from rules.tree.report import Report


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


def _taken(report: Report) -> Counter[tuple[str, str]]:
    taken: Counter[tuple[str, str]] = Counter()
    for item in report.items:
        taken[item.faction, item.offer.path] += item.number
    return taken


def _in_this_list(item: Item, report: Report, node: Node, taken: Counter[tuple[str, str]]) -> Item:
    reason = barred_by_a_rule(report, node, item.points)
    number = taken.get((node.faction, node.offer.path), 0)
    return item._replace(taken=number, barred=reason or item.barred) if number or reason else item


def units(
    report: Report, detachment: Node, search: str = "", show_hidden: bool = False
) -> Catalogue:
    """What a detachment offers, slot by slot."""
    slots, taken = getattr(detachment.offer, "slots", {}), _taken(report)
    sections = {
        key: CatalogueSection(key, detachment.group(slot).name) for key, slot in slots.items()
    }
    sections[""] = CatalogueSection("", "Other" if slots else "Units")
    items, hidden = units_on_offer(detachment, search, show_hidden)
    for slot, item in items:
        offer = detachment.menu.get(item.key)
        assert offer
        node = report.tree.absent(detachment, offer)
        sections.get(slot, sections[""]).items.append(_in_this_list(item, report, node, taken))
    return Catalogue([section for section in sections.values() if section.items], hidden)


def detachments(
    report: Report, parent: Node, factions: list[str], search: str = "", show_hidden: bool = False
) -> Catalogue:
    """The detachments that can go under the list or under a detachment, faction by faction."""
    catalogue, taken = Catalogue([]), _taken(report)
    for key in factions:
        book = report.tree.book_of(key)
        inside = f"Inside {parent.title}" if parent.ref else ""
        section = CatalogueSection(key, inside or book.faction.name, parent.ref)
        for offer in report.tree.detachments_for(parent, book):
            node = report.tree.absent(parent, offer)
            item, is_hidden = item_for(node, offer.path, search, show_hidden)
            catalogue.hidden += is_hidden
            section.items += [_in_this_list(item, report, node, taken)] if item else []
        catalogue.sections += [section] if section.items else []
    return catalogue
