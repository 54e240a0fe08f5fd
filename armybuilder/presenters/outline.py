"""The list as rows: detachments, their slots, and units with a line about each."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from armybuilder.common.view_data import ViewData
from armybuilder.presenters.meters import Meter, meter
from rules.army.model import CARRIED_BY, JOINS
from rules.choices.gauges import load_gauges, slot_gauge
from rules.evaluation.unconfirmed import can_confirm
from rules.numbers import pretty
from rules.tree import fields
from rules.tree.nodes import DETACHMENT, Node
from rules.tree.report import Report
from rules.tree.settings import is_army_setting
from rules.tree.sizes import size
from rules.tree.verdict import Doubt
from rules.validators.allies import chosen_trait
from rules.words import stems

# For the errors whose own message does not say why they are only doubts.
DOUBT_HEADINGS: dict[Doubt | None, str] = {
    Doubt.WAIVER: "Waived",
    Doubt.HANGS_ON_NAME: "May be due to an unread name",
}
_TIES = {JOINS: ("Joins", "Joined by"), CARRIED_BY: ("In", "Carries")}

Detail = TypeVar("Detail")


def dom_id(ref: str) -> str:
    """A file can use any text as a ref."""
    return f"r-{ref}" if re.fullmatch(r"[A-Za-z0-9]+", ref) else f"x-{ref.encode().hex()}"


class RowProblem(ViewData, frozen=True, kw_only=True):
    severity: str
    message: str
    can_confirm: bool


class Slot(ViewData, Generic[Detail], frozen=True, kw_only=True):
    key: str
    name: str
    meter: Meter | None
    units: list["OutlineRow[Detail]"]


class OutlineRow(ViewData, Generic[Detail], frozen=True, kw_only=True):
    """A unit or a detachment."""

    ref: str
    id: str
    title: str
    # The data's name, and whether the player has given it another.
    name: str
    is_renamed: bool
    points: str
    # Its costs in the game's other currencies.
    other_costs: str
    summary: str
    notes: str
    tags: list[str]
    unverified: str
    # The mark on a part that the data lacks.
    absence: str
    problems: list[RowProblem]
    # The number of its models, when it has more than the one.
    size: int
    is_setting: bool
    # On a unit: those that have joined it.
    joiners: list["OutlineRow[Detail]"]
    settings: list["OutlineRow[Detail]"]
    slots: list[Slot[Detail]]
    detachments: list["OutlineRow[Detail]"]
    loads: list[Meter]
    # What one page adds, such as a card or the builder's controls.
    detail: Detail

    @property
    def can_confirm(self) -> bool:
        return any(problem.can_confirm for problem in self.problems)

    @property
    def faulty(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    @property
    def units(self) -> list["OutlineRow[Detail]"]:
        """A detachment's settings, and then each unit with its joiners."""
        units = (unit for slot in self.slots for unit in slot.units)
        return [*self.settings, *(row for unit in units for row in (unit, *unit.joiners))]


def outline(report: Report, detail: Callable[[Node], Detail]) -> list[OutlineRow[Detail]]:
    """The rows of the top detachments, with all others inside them."""
    return list(map(_Rows(report, detail).row, report.tree.root.detachments))


def every_detachment(rows: Iterable[OutlineRow[Detail]]) -> Iterator[OutlineRow[Detail]]:
    for row in rows:
        yield row
        yield from every_detachment(row.detachments)


def _problems_by_ref(report: Report) -> defaultdict[str, dict[str, RowProblem]]:
    doubts = {
        finding: doubt
        for problem, doubt in report.judgement.doubts.items()
        for finding in problem.all_findings
    }
    found: defaultdict[str, dict[str, RowProblem]] = defaultdict(dict)
    for finding in report.findings:
        doubt = doubts.get(finding)
        shown = RowProblem(
            severity="warning" if doubt else finding.severity,
            message=": ".join(filter(None, (DOUBT_HEADINGS.get(doubt), finding.message))),
            can_confirm=can_confirm(finding),
        )
        for ref in finding.refs:
            found[ref].setdefault(shown.message, shown)
    return found


def _nested(report: Report, settings: set[Node]) -> dict[Node, Node]:
    """The unit that each leader is shown under. One that joins a joiner stays in its slot."""
    joins = {a: b for a, b in report.tree.ties.joins if a.detachment is b.detachment}
    units = set(report.units) - settings
    return {a: b for a, b in joins.items() if a in units and b in units and b not in joins}


class _Rows(Generic[Detail]):
    def __init__(self, report: Report, detail: Callable[[Node], Detail]) -> None:
        self._report, self._detail = report, detail
        self._problems = _problems_by_ref(report)
        self._ties: defaultdict[Node, list[str]] = defaultdict(list)
        self._settings = {unit for unit in report.units if is_army_setting(unit)}
        self._hosts = _nested(report, self._settings)
        for kind, (forward, backward) in _TIES.items():
            for source, target in report.related(kind):
                if kind == JOINS and self._hosts.get(source) is target:
                    continue
                self._ties[source].append(f"{forward} {report.tree.distinct_title(target)}")
                self._ties[target].append(f"{backward} {report.tree.distinct_title(source)}")
        self._currencies = [
            cost_type
            for key, cost_type in report.tree.cost_types.items()
            if report.costs[key] and key != report.tree.points_type and report.tree.shows_cost(key)
        ]

    def row(self, node: Node) -> OutlineRow[Detail]:
        part, is_unit = node.part, node.role is not DETACHMENT
        assert part is not None
        faction, is_setting = node.offer.book.faction, node in self._settings
        models = size(node) if is_unit and not is_setting else 0
        return OutlineRow(
            ref=node.ref,
            id=dom_id(node.ref),
            title=node.tree.distinct_title(node),
            name=node.name,
            is_renamed=bool(part.label),
            points=pretty(node.points),
            other_costs=self._other_costs(node),
            summary=_summary(node, is_setting) if is_unit else squads_of(node.offer),
            notes=part.notes,
            tags=self._unit_tags(node) if is_unit else self._detachment_tags(node),
            unverified=node.offer.unverified or ("" if is_unit else faction.unverified),
            absence=_absence(node),
            problems=list(self._problems[node.ref].values()),
            size=models if models > 1 else 0,
            is_setting=is_setting,
            joiners=[self.row(joiner) for joiner, host in self._hosts.items() if host is node],
            settings=[] if is_unit else [self.row(u) for u in node.children if u in self._settings],
            slots=[] if is_unit else list(self._slots(node)),
            detachments=list(map(self.row, node.detachments)),
            loads=[] if is_unit else list(map(meter, load_gauges(self._report, node))),
            detail=self._detail(node),
        )

    def _other_costs(self, node: Node) -> str:
        totals = ((kind.name, node.tree.prices.total(node, kind.id)) for kind in self._currencies)
        return ", ".join(f"{pretty(total)} {name}" for name, total in totals if total)

    def _unit_tags(self, unit: Node) -> list[str]:
        ties = self._ties[unit]
        loads = map(meter, load_gauges(self._report, unit)) if ties else ()
        return [*ties, *(f"{load.name}: {load.used} {load.bounds}" for load in loads)]

    def _detachment_tags(self, detachment: Node) -> list[str]:
        book, trait = detachment.offer.book, chosen_trait(detachment)
        ally = book.faction.name if detachment.faction != self._report.army.faction else ""
        return [*filter(None, [ally, trait and book.trait_name(trait)]), *self._ties[detachment]]

    def _slots(self, detachment: Node) -> Iterator[Slot[Detail]]:
        book, offers = detachment.offer.book, getattr(detachment.offer, "slots", {})
        by_slot: dict[str, list[Node]] = {key: [] for key in offers}
        for unit in detachment.children:
            if unit not in self._settings:
                by_slot.setdefault(unit.primary, []).append(unit)
        for key, units in by_slot.items():
            limited = key in offers and (offers[key].minimums or (units and offers[key].limits))
            gauge = slot_gauge(detachment, offers[key]) if limited else None
            units = [unit for unit in units if unit not in self._hosts]
            if units or (gauge and gauge.used < gauge.fewest):
                name = detachment.group(offers[key]).name if key in offers else book.trait_name(key)
                yield Slot(
                    key=key,
                    name=name or "Other",
                    meter=meter(gauge) if gauge else None,
                    units=list(map(self.row, units)),
                )


def squads_of(offer: object) -> str:
    """What a detachment that is bought whole consists of."""
    return ", ".join(f"{squad.count} × {squad.name}" for squad in getattr(offer, "squads", ()))


def _absence(node: Node) -> str:
    if node.known:
        return ""
    is_removed = (node.part and node.part.instead) or node.faction not in node.tree.game.heads
    return "removed from the data" if is_removed else "not in the data"


@lru_cache(4096)
def _words(name: str) -> frozenset[str]:
    return frozenset(stems(name))


def _is_named_above(node: Node, listed: dict[Node, frozenset[str]]) -> bool:
    """As the gun is by "Warrior with gun"."""
    return any(listed[node] <= listed[above] for above in node.ancestors() if above in listed)


def _summary(unit: Node, is_setting: bool) -> str:
    """Its options in one line. Plain models and fixed wargear go without saying."""
    listed: dict[Node, frozenset[str]] = {}
    models = unit.menu.models
    plain = max(
        (c for c in unit.children if c.offer in models), key=lambda c: c.number, default=None
    )
    counts: Counter[str] = Counter()
    for node in unit.children if is_setting else unit.descendants():
        is_plain = (
            plain is not None
            and node.offer is plain.offer
            and (size(unit) > 1 or _words(node.name) <= _words(unit.name))
        )
        goes_without_saying = is_plain or (node.known and node.entry.fixed)
        if not (goes_without_saying or (node.offer.hidden and fields.is_hidden(node))):
            listed[node] = _words(node.title)
            if node.known and _is_named_above(node, listed):
                continue
            is_gap = not node.known and node.parent is not None and node.parent.known
            counts[f"{node.title} ({_absence(node)})" if is_gap else node.title] += node.number
    return ", ".join(name if n == 1 else f"{n}\xa0×\xa0{name}" for name, n in counts.items())
