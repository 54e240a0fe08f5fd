"""The verdict on a list: its points, its problems, and how full its slots are."""

import hashlib
from dataclasses import dataclass

from armybuilder.lists.pages.bars import Bar, bar
from armybuilder.lists.pages.outline import dom_id
from armybuilder.lists.pages.view_state import is_frame
from rules.army.model import OwnLine, Waiver
from rules.choices.gauges import Gauge, army_gauges, slot_gauges
from rules.evaluation.report import Report
from rules.numbers import Number, pretty
from rules.words import counted

_MOST_LINKS = 6


@dataclass(frozen=True, slots=True)
class Link:
    ref: str
    id: str
    title: str


@dataclass(frozen=True, slots=True)
class Notice:
    severity: str
    message: str
    links: tuple[Link, ...]
    # What to waive it by, for an error.
    key: str
    waiver: Waiver | None


@dataclass(frozen=True, slots=True)
class WaiverLine:
    id: str
    message: str
    # What the problem said when it was waived, if that was something else.
    was: str
    note: str
    applies: bool


@dataclass(frozen=True, slots=True)
class Status:
    # "legal", "illegal", or "agreed" for a list that rests on house rules.
    standing: str
    # The verdict in full, for paper and link previews.
    summary: str
    own_lines: tuple[OwnLine, ...]
    waivers: list[WaiverLine]
    # "Legal", "3 problems", "1 waived"; and "120 points left", "15 over".
    verdict: str
    margin: str
    points: str
    limit: str
    total: Bar
    problems: list[Notice]
    # Bars under a heading, which is empty when there is only one group of them.
    bars: list[tuple[str, list[Bar]]]

    @property
    def house_rules(self) -> bool:
        return bool(self.own_lines or self.waivers)

    @property
    def own_points(self) -> Number:
        return sum(line.points for line in self.own_lines)


def waiver_id(waiver: Waiver) -> str:
    return hashlib.sha256(ascii(waiver).encode()).hexdigest()[:16]


def _waivers(report: Report) -> list[WaiverLine]:
    said = [(waiver, problem.plain_message, True) for problem, waiver in report.waived.items()]
    said += [(waiver, waiver.message, False) for waiver in report.idle_waivers]
    return [
        WaiverLine(waiver_id(w), now, "" if now == w.message else w.message, w.note, applies)
        for w, now, applies in said
    ]


def _verdict(report: Report) -> tuple[str, str, str]:
    """The standing, the verdict and the summary."""
    errors, own = len(report.open_errors), len(report.army.own_lines)
    waived = f"{len(report.waived)} waived" if report.waived else ""
    agreed = ", ".join(filter(None, [waived, counted(own, "own price") if own else ""]))
    if errors:
        problems = counted(errors, "problem")
        return "illegal", problems, f"Illegal: {problems}{agreed and '. House rules: '}{agreed}"
    if agreed:
        return "agreed", waived or "House rules", f"House rules: {agreed}"
    return "legal", "Legal", "Legal"


def byline(report: Report) -> str:
    """The list's faction and game, without saying anything twice."""
    faction, info = report.tree.book.faction.name, report.game.info
    names = [faction, "" if faction in info.name else info.name, info.edition]
    return " · ".join(filter(None, names))


def status(report: Report) -> Status:
    standing, verdict, summary = _verdict(report)
    limit, nodes = report.limit, report.tree.by_ref
    margin = "No limit"
    if limit is not None:
        left = limit - report.points
        margin = f"{pretty(left)} left" if left >= 0 else f"{pretty(-left)} over"
    slots = [
        (force.title, gauges)
        for force in filter(is_frame, report.forces)
        if (gauges := slot_gauges(force))
    ]
    groups = [("", list(army_gauges(report))), *((t if slots[1:] else "", g) for t, g in slots)]
    return Status(
        standing=standing,
        summary=summary,
        own_lines=report.army.own_lines,
        waivers=_waivers(report),
        verdict=verdict,
        margin=margin,
        points=pretty(report.points),
        limit="" if limit is None else pretty(limit),
        total=bar(Gauge("Points", report.points, most=limit)),
        problems=[
            Notice(
                "warning" if problem in report.waived else problem.severity,
                problem.message,
                tuple(
                    Link(ref, dom_id(ref), report.tree.distinct_title(nodes[ref]))
                    for ref in problem.refs[:_MOST_LINKS]
                ),
                problem.key if problem.severity == "error" else "",
                report.waived.get(problem),
            )
            for problem in sorted(report.problems, key=lambda problem: problem in report.waived)
        ],
        bars=[(heading, list(map(bar, gauges))) for heading, gauges in groups if gauges],
    )
