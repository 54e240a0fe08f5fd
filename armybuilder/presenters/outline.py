"""The list as rows: detachments, their slots, and units with a line about each."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from armybuilder.presenters.gaps import Gap
from armybuilder.presenters.meters import Meter, meter
from armybuilder.presenters.view_state import takes_units
from rules.army.model import CARRIED_BY, JOINS
from rules.catalogue.army_rules import AllyRule
from rules.choices.gauges import load_gauges, slot_gauge
from rules.choices.pairings import Pairing
from rules.datasheets.card import Card
from rules.evaluation.unconfirmed import can_confirm
from rules.numbers import pretty
from rules.tree import fields
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.sizes import size, size_holder
from rules.tree.verdict import Doubt
from rules.validators.allies import chosen_trait

_MAX_FRAMES = 3
# For the errors whose own message does not say why they are only doubts.
DOUBT_HEADINGS: dict[Doubt | None, str] = {
    Doubt.WAIVER: "Waived",
    Doubt.HANGS_ON_NAME: "May be due to an unread name",
}
_TIES = {JOINS: ("Joins", "Joined by"), CARRIED_BY: ("In", "Carries")}


def dom_id(ref: str) -> str:
    """A file can use any text as a ref."""
    return f"r-{ref}" if re.fullmatch(r"[A-Za-z0-9]+", ref) else f"x-{ref.encode().hex()}"


@dataclass(frozen=True, slots=True)
class TraitPicker:
    title: str
    current: str
    choices: list[tuple[str, str]]


def frames_inside(detachment: Node) -> list[tuple[str, str]]:
    """The first few detachments, such as regiments, that are added to this one empty and free."""
    tree = detachment.tree
    inside = tree.detachments_for(detachment, detachment.offer.book)
    free = (
        tree.absent(detachment, offer) for offer in inside if not offer.costs.get(tree.points_type)
    )
    shown = (node for node in free if not fields.is_hidden(node))
    return [(node.offer.path, node.name) for node in islice(shown, _MAX_FRAMES)]


def trait_picker(report: Report, detachment: Node) -> TraitPicker | None:
    book, current = detachment.offer.book, chosen_trait(detachment)
    traits = dict.fromkeys(filter(None, [*book.faction.detachment_traits, current]))
    titles = (rule.trait_title for rule in report.game.rules.rules if isinstance(rule, AllyRule))
    choices = [(trait, book.trait_name(trait)) for trait in traits]
    return TraitPicker(next(filter(None, titles), "Trait"), current, choices) if choices else None


@dataclass(slots=True)
class OutlineRow:
    """A unit or a detachment."""

    node: Node
    ref: str
    id: str
    title: str
    # The data's name, when the player has given it another.
    name: str
    points: str
    # Its costs in the game's other currencies.
    other_costs: str
    summary: str
    notes: str
    tags: list[str]
    unverified: str
    problems: list[Problem]
    # The number of its models, when it has more than the one.
    size: int = 0
    # The refs of the neighbours that it can move past.
    above: str = ""
    below: str = ""
    # For a detachment.
    takes_units: bool = False
    slots: list["Slot"] = field(default_factory=list)
    detachments: list["OutlineRow"] = field(default_factory=list)
    loads: list[Meter] = field(default_factory=list)
    # Filled in by the pages that show them.
    trait_picker: TraitPicker | None = None
    pairings: list[Pairing] = field(default_factory=list)
    card: Card | None = None
    gaps: list[Gap] = field(default_factory=list)
    # The free detachments that can go inside it, as (key, name).
    frames: list[tuple[str, str]] = field(default_factory=list)

    @property
    def absence(self) -> str:
        return _absence(self.node)

    @property
    def can_confirm(self) -> bool:
        return any(map(can_confirm, self.problems))

    @property
    def faulty(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)


@dataclass(slots=True)
class Slot:
    key: str
    name: str
    meter: Meter | None
    units: list[OutlineRow]


class Outline:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._problems: defaultdict[str, dict[str, Problem]] = defaultdict(dict)
        doubts = {
            (finding.message, *finding.refs): doubt
            for problem, doubt in report.judgement.doubts.items()
            for finding in problem.findings
        }
        for finding in report.findings:
            if doubt := doubts.get((finding.message, *finding.refs)):
                message = ": ".join(filter(None, (DOUBT_HEADINGS.get(doubt), finding.message)))
                finding = replace(finding, message=message, severity="warning")
            for ref in finding.refs:
                self._problems[ref].setdefault(finding.message, finding)
        self._ties: defaultdict[Node, list[str]] = defaultdict(list)
        for kind, (forward, backward) in _TIES.items():
            for source, target in report.related(kind):
                self._ties[source].append(f"{forward} {report.tree.distinct_title(target)}")
                self._ties[target].append(f"{backward} {report.tree.distinct_title(source)}")
        self._currencies = [
            cost_type
            for key, cost_type in report.tree.cost_types.items()
            if report.costs[key] and key != report.tree.points_type and report.tree.shows_cost(key)
        ]
        self.rows: dict[str, OutlineRow] = {}
        self.detachments = self._rows(report.tree.root.detachments)

    def _rows(self, nodes: list[Node]) -> list[OutlineRow]:
        rows = [self._row(node) for node in nodes]
        for upper, lower in pairwise(rows):
            upper.below, lower.above = lower.ref, upper.ref
        return rows

    def _row(self, node: Node) -> OutlineRow:
        part = node.part
        assert part is not None
        name = node.name
        row = self.rows[node.ref] = OutlineRow(
            node=node,
            ref=node.ref,
            id=dom_id(node.ref),
            title=node.tree.distinct_title(node),
            name=name if part.label else "",
            points=pretty(node.points),
            other_costs=self._other_costs(node),
            summary="",
            notes=part.notes,
            tags=list(self._ties.get(node, ())),
            unverified=node.offer.unverified,
            problems=list(self._problems[node.ref].values()),
        )
        if node.role is DETACHMENT:
            self._describe_detachment(row, node)
        else:
            row.summary = _summary(node)
            loads = map(meter, load_gauges(self._report, node)) if row.tags else ()
            row.tags += (f"{load.name}: {load.used} {load.bounds}" for load in loads)
            row.size = size(node) if size_holder(node) or node.number > 1 else 0
        return row

    def _other_costs(self, node: Node) -> str:
        totals = ((kind.name, node.tree.prices.total(node, kind.id)) for kind in self._currencies)
        return ", ".join(f"{pretty(total)} {name}" for name, total in totals if total)

    def _describe_detachment(self, row: OutlineRow, detachment: Node) -> None:
        book = detachment.offer.book
        squads = getattr(detachment.offer, "squads", ())
        row.summary = ", ".join(f"{squad.count} × {squad.name}" for squad in squads)
        row.unverified = row.unverified or book.faction.unverified
        if trait := chosen_trait(detachment):
            row.tags.insert(0, book.trait_name(trait))
        if detachment.faction != self._report.army.faction:
            row.tags.insert(0, book.faction.name)
        row.takes_units = takes_units(detachment)
        row.loads = [meter(gauge) for gauge in load_gauges(self._report, detachment)]
        row.detachments = self._rows(detachment.detachments)
        offers = getattr(detachment.offer, "slots", {})
        by_slot: dict[str, list[Node]] = {key: [] for key in offers}
        for unit in detachment.children:
            by_slot.setdefault(unit.primary, []).append(unit)
        for key, units in by_slot.items():
            limited = key in offers and (offers[key].minimums or (units and offers[key].limits))
            gauge = slot_gauge(detachment, offers[key]) if limited else None
            if units or (gauge and gauge.used < gauge.fewest):
                name = detachment.group(offers[key]).name if key in offers else book.trait_name(key)
                row.slots.append(
                    Slot(key, name or "Other", meter(gauge) if gauge else None, self._rows(units))
                )


def _absence(node: Node) -> str:
    """The mark on a part that the data lacks."""
    if node.known:
        return ""
    is_removed = (node.part and node.part.instead) or node.faction not in node.tree.game.heads
    return "removed from the data" if is_removed else "not in the data"


def _summary(unit: Node) -> str:
    """Its options in one line. Plain models and fixed wargear go without saying."""
    models = unit.menu.models
    plain = max(
        (c for c in unit.children if c.offer in models), key=lambda c: c.number, default=None
    )
    counts: Counter[str] = Counter()
    for node in unit.descendants():
        is_plain = plain is not None and node.offer is plain.offer and size(unit) > 1
        goes_without_saying = is_plain or (node.known and node.entry.fixed)
        if not (goes_without_saying or (node.offer.hidden and fields.is_hidden(node))):
            is_gap = not node.known and node.parent is not None and node.parent.known
            counts[f"{node.title} ({_absence(node)})" if is_gap else node.title] += node.number
    return ", ".join(name if n == 1 else f"{n}\xa0×\xa0{name}" for name, n in counts.items())
