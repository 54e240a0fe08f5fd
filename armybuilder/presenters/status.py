"""The verdict on a list: its points, its problems, and how full its slots are."""

import hashlib
from dataclasses import dataclass

from armybuilder.presenters.meters import Meter, meter
from armybuilder.presenters.outline import DOUBT_HEADINGS, dom_id
from armybuilder.presenters.view_state import is_frame
from rules.army.model import OwnLine, Waiver
from rules.choices.gauges import Gauge, army_gauges, slot_gauges
from rules.evaluation.unconfirmed import can_confirm
from rules.numbers import Number, pretty
from rules.tree.problems import Problem
from rules.tree.report import Report
from rules.tree.verdict import Verdict

_MAX_LINKS = 6


@dataclass(frozen=True, slots=True)
class Link:
    ref: str
    id: str
    title: str


@dataclass(frozen=True, slots=True)
class Notice:
    # Only a rule that is known to be broken is shown as an error.
    severity: str
    # What kind of doubt it is, if it is one.
    heading: str
    message: str
    links: tuple[Link, ...]
    # What to waive it by, for an error.
    key: str
    waiver: Waiver | None
    # The code to confirm it by, if reading the list left it open.
    confirms: str


@dataclass(frozen=True, slots=True)
class WaiverLine:
    id: str
    message: str
    # What the problem said when it was waived, if that was something else.
    was: str
    note: str
    applies: bool
    has_lapsed: bool


@dataclass(frozen=True, slots=True)
class Status:
    verdict: Verdict
    # "3 problems", "1 name was not read".
    reason: str
    # The verdict in full, for paper and link previews.
    summary: str
    own_lines: tuple[OwnLine, ...]
    waivers: list[WaiverLine]
    # "120 left", "15 over".
    margin: str
    points: str
    limit: str
    total: Meter
    problems: list[Notice]
    # Meters under a heading, which is empty when there is only one group of them.
    meters: list[tuple[str, list[Meter]]]

    @property
    def can_be_fixed(self) -> bool:
        return any(notice.key and not notice.waiver for notice in self.problems)

    @property
    def has_waived(self) -> bool:
        return any(waiver.applies for waiver in self.waivers)

    @property
    def house_rules(self) -> bool:
        return bool(self.own_lines or self.waivers)

    @property
    def own_points(self) -> Number:
        return sum(line.points for line in self.own_lines)


def waiver_id(waiver: Waiver) -> str:
    """Leaves out the gaps, which a waiver can gain while a page shows it."""
    identity = f"Waiver(key={waiver.key!a}, message={waiver.message!a}, note={waiver.note!a})"
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _waivers(report: Report) -> list[WaiverLine]:
    said = [(waiver, problem.plain_message, True) for problem, waiver in report.waived.items()]
    said += [(waiver, waiver.message, False) for waiver in report.idle_waivers]
    return [
        WaiverLine(
            waiver_id(w),
            now,
            "" if now == w.message else w.message,
            w.note,
            applies,
            report.has_lapsed(w),
        )
        for w, now, applies in said
    ]


def _notice(report: Report, problem: Problem) -> Notice:
    tree, doubt = report.tree, report.judgement.doubts.get(problem)
    return Notice(
        severity="warning" if doubt else problem.severity,
        heading=DOUBT_HEADINGS.get(doubt, "To review" if doubt else ""),
        message=problem.message,
        links=tuple(
            Link(ref, dom_id(ref), tree.distinct_title(tree.by_ref[ref]))
            for ref in problem.refs[:_MAX_LINKS]
        ),
        key=problem.key if problem.severity == "error" else "",
        waiver=report.waived.get(problem),
        confirms=problem.code if can_confirm(problem) else "",
    )


def byline(report: Report) -> str:
    """The list's faction and game, without saying anything twice."""
    faction, info = report.tree.book.faction.name, report.game.info
    names = [faction, "" if faction in info.name else info.name, info.edition]
    return " · ".join(filter(None, names))


def status(report: Report) -> Status:
    judgement, limit = report.judgement, report.limit
    problems = dict.fromkeys([*judgement.broken, *judgement.doubts, *report.problems])
    margin = "No limit"
    if limit is not None:
        left = limit - report.points
        margin = f"{pretty(left)} left" if left >= 0 else f"{pretty(-left)} over"
    slots = [
        (detachment.title, gauges)
        for detachment in filter(is_frame, report.detachments)
        if (gauges := slot_gauges(detachment))
    ]
    groups = [("", list(army_gauges(report))), *((t if slots[1:] else "", g) for t, g in slots)]
    return Status(
        verdict=judgement.verdict,
        reason=judgement.reason,
        summary=judgement.summary,
        own_lines=report.army.own_lines,
        waivers=_waivers(report),
        margin=margin,
        points=pretty(report.points),
        limit="" if limit is None else pretty(limit),
        total=meter(Gauge("Points", report.points, most=limit)),
        problems=[_notice(report, problem) for problem in problems],
        meters=[(heading, list(map(meter, gauges))) for heading, gauges in groups if gauges],
    )
