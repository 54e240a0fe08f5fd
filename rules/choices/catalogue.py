"""The units and detachments on offer."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.army.model import ArmyDetachment
from rules.caching import cached_property
from rules.choices.availability import barred_by_a_rule, commonest
from rules.choices.homes import homes_inside
from rules.choices.on_offer import Item, item_for, units_on_offer
from rules.tree.checks import is_offered
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.tree.tree import Tree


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


def _with(
    parts: tuple[ArmyDetachment, ...], ref: str, more: list[ArmyDetachment]
) -> tuple[ArmyDetachment, ...]:
    return tuple(
        replace(p, detachments=(*_with(p.detachments, ref, more), *(more if p.ref == ref else ())))
        for p in parts
    )


def _in_homes(
    detachment: Node, search: str, show_hidden: bool
) -> Iterator[tuple[Node, list[tuple[str, Item]], int]]:
    """What an empty one of each frame inside it offers, that it does not take itself."""
    army, game, frames = detachment.tree.army, detachment.tree.game, homes_inside(detachment)
    if not frames:
        return
    refs = [f" {number}" for number, _ in enumerate(frames)]
    empty = [
        ArmyDetachment(ref=ref, key=offer.path, name=offer.name, faction=detachment.faction)
        for ref, offer in zip(refs, frames, strict=True)
    ]
    tree = Tree(replace(army, detachments=_with(army.detachments, detachment.ref, empty)), game)
    for frame in (tree.by_ref[ref] for ref in refs):
        items, hidden = units_on_offer(frame, search, show_hidden)
        yield frame, [pair for pair in items if not is_offered(detachment, pair[0])], hidden


def units(
    report: Report, detachment: Node, search: str = "", show_hidden: bool = False
) -> Catalogue:
    """What a detachment offers, slot by slot, with what would go in a detachment inside it."""
    own, hidden = units_on_offer(detachment, search, show_hidden)
    homes = [*_in_homes(detachment, search, show_hidden)]
    sections: dict[str, CatalogueSection] = {}
    best: dict[str, tuple[str, Item]] = {}
    for home, items, _ in (*homes, (detachment, own, 0)):
        for key, slot in getattr(home.offer, "slots", {}).items():
            sections.setdefault(key, CatalogueSection(key, home.group(slot).name))
        for slot, item in items:
            known = best.get(item.key)
            if not known or (
                (known[1].hidden or known[1].barred) and not (item.hidden or item.barred)
            ):
                best[item.key] = slot, item
    sections[""] = CatalogueSection("", "Other" if sections else "Units")
    taken = _taken(report)
    for slot, item in best.values():
        offer = detachment.menu.get(item.key)
        assert offer
        node = report.tree.absent(detachment, offer)
        sections.get(slot, sections[""]).items.append(_in_this_list(item, report, node, taken))
    hidden += min((count for *_, count in homes), default=0)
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
