"""The verdict on a list: its points, its problems, and how full its slots are."""

import hashlib
from collections import Counter

from armybuilder.common.view_data import ViewData
from armybuilder.presenters.meters import Meter, meter
from armybuilder.presenters.outline import DOUBT_HEADINGS, dom_id
from rules.army.model import OwnLine, Waiver
from rules.choices.gauges import Gauge, army_gauges, slot_gauges
from rules.datasheets.totals import totals
from rules.evaluation.unconfirmed import can_confirm
from rules.numbers import Number, pretty
from rules.tree.problems import Problem, is_avoidable
from rules.tree.report import Report
from rules.tree.verdict import Verdict

_MAX_LINKS = 6


class Link(ViewData, frozen=True, kw_only=True):
    ref: str
    id: str
    title: str


class Notice(ViewData, frozen=True, kw_only=True):
    id: str
    # Only a rule that is known to be broken is shown as an error.
    severity: str
    # What kind of doubt it is, if it is one.
    heading: str
    message: str
    links: tuple[Link, ...]
    # What to waive it by, for an error, and what to ask for its fixes by, if it may have any.
    key: str
    handle: str
    waiver: Waiver | None
    # The code to confirm it by, if reading the list left it open.
    confirms: str


class WaiverLine(ViewData, frozen=True, kw_only=True):
    id: str
    message: str
    # What the problem said when it was waived, if that was something else.
    was: str
    note: str
    applies: bool
    has_lapsed: bool


class HouseRules(ViewData, frozen=True, kw_only=True):
    lines: tuple[OwnLine, ...]
    waivers: list[WaiverLine]

    def __bool__(self) -> bool:
        return bool(self.lines or self.waivers)

    @property
    def has_waived(self) -> bool:
        return any(waiver.applies for waiver in self.waivers)

    @property
    def points(self) -> Number:
        return sum(line.points for line in self.lines)


class Status(ViewData, frozen=True, kw_only=True):
    verdict: Verdict
    # "3 problems", "1 name was not read".
    reason: str
    # The verdict in full, for paper and link previews.
    summary: str
    house_rules: HouseRules
    # "120 left", "15 over".
    margin: str
    points: str
    limit: str
    total: Meter
    # Models, wounds and the like, each as (name, number).
    totals: list[tuple[str, str]]
    problems: list[Notice]
    # Meters under a heading, which is empty when there is only one group of them.
    meters: list[tuple[str, list[Meter]]]

    @property
    def can_be_fixed(self) -> bool:
        return any(notice.handle and not notice.waiver for notice in self.problems)

    @property
    def score(self) -> dict[str, str]:
        """What the builder's top bar shows."""
        return {name: getattr(self, name) for name in ("points", "limit", "verdict", "reason")}


def waiver_id(waiver: Waiver) -> str:
    """Leaves out the gaps, which a waiver can gain while a page shows it."""
    identity = f"Waiver(key={waiver.key!a}, message={waiver.message!a}, note={waiver.note!a})"
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _waivers(report: Report) -> list[WaiverLine]:
    said = [(waiver, problem.plain_message, True) for problem, waiver in report.waived.items()]
    said += [(waiver, waiver.message, False) for waiver in report.idle_waivers]
    return [
        WaiverLine(
            id=waiver_id(w),
            message=now,
            was="" if now == w.message else w.message,
            note=w.note,
            applies=applies,
            has_lapsed=report.has_lapsed(w),
        )
        for w, now, applies in said
    ]


def _notice(report: Report, problem: Problem, seen: Counter[str]) -> Notice:
    tree, doubt = report.tree, report.judgement.doubts.get(problem)
    key = problem.key
    seen[key] += 1
    return Notice(
        id=f"problem-{key}-{seen[key]}",
        severity="warning" if doubt else problem.severity,
        heading=DOUBT_HEADINGS.get(doubt, "To review" if doubt else ""),
        message=problem.message,
        links=tuple(
            Link(ref=ref, id=dom_id(ref), title=tree.distinct_title(tree.by_ref[ref]))
            for ref in problem.refs[:_MAX_LINKS]
        ),
        key=key if problem.severity == "error" else "",
        handle=problem.handle if problem.severity == "error" or is_avoidable(problem) else "",
        waiver=report.waived.get(problem),
        confirms=problem.code if can_confirm(problem) else "",
    )


def status(report: Report) -> Status:
    judgement, limit = report.judgement, report.limit
    problems = dict.fromkeys([*judgement.broken, *judgement.doubts, *report.problems])
    seen: Counter[str] = Counter()
    margin = "No limit"
    if limit is not None:
        left = limit - report.points
        margin = f"{pretty(left)} left" if left >= 0 else f"{pretty(-left)} over"
    slots = [
        (detachment.title, gauges)
        for detachment in report.detachments
        if detachment.is_frame and (gauges := slot_gauges(detachment))
        # A regiment that has its one leader has nothing to report.
        if detachment.parent is report.tree.root or any(g.used != 1 or g.most != 1 for g in gauges)
    ]
    groups = [("", list(army_gauges(report))), *((t if slots[1:] else "", g) for t, g in slots)]
    return Status(
        verdict=judgement.verdict,
        reason=judgement.reason,
        summary=judgement.summary,
        house_rules=HouseRules(lines=report.army.own_lines, waivers=_waivers(report)),
        margin=margin,
        points=pretty(report.points),
        limit="" if limit is None else pretty(limit),
        total=meter(Gauge("Points", report.points, most=limit)),
        totals=[(name, pretty(number)) for name, number in totals(report).items()],
        problems=[_notice(report, problem, seen) for problem in problems],
        meters=[(heading, list(map(meter, gauges))) for heading, gauges in groups if gauges],
    )
