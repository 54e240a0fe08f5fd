"""The verdict on a list: its points, its problems, and how full its slots are."""

from dataclasses import dataclass

from armybuilder.lists.pages.bars import Bar, bar
from armybuilder.lists.pages.outline import dom_id
from armybuilder.lists.pages.view_state import is_frame
from rules.choices.gauges import Gauge, army_gauges, slot_gauges
from rules.evaluation.report import Report
from rules.numbers import pretty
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
    links: list[Link]


@dataclass(frozen=True, slots=True)
class Status:
    legal: bool
    # "Legal", "3 problems"; and "120 points left", "15 over".
    verdict: str
    margin: str
    points: str
    limit: str
    total: Bar
    problems: list[Notice]
    # Bars under a heading, which is empty when there is only one group of them.
    bars: list[tuple[str, list[Bar]]]


def byline(report: Report) -> str:
    """The list's faction and game, without saying anything twice."""
    faction, info = report.tree.book.faction.name, report.game.info
    names = [faction, "" if faction in info.name else info.name, info.edition]
    return " · ".join(filter(None, names))


def status(report: Report) -> Status:
    errors = sum(problem.severity == "error" for problem in report.problems)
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
        legal=not errors,
        verdict=counted(errors, "problem") if errors else "Legal",
        margin=margin,
        points=pretty(report.points),
        limit="" if limit is None else pretty(limit),
        total=bar(Gauge("Points", report.points, most=limit)),
        problems=[
            Notice(
                problem.severity,
                problem.message,
                [
                    Link(ref, dom_id(ref), report.tree.distinct_title(nodes[ref]))
                    for ref in problem.refs[:_MOST_LINKS]
                ],
            )
            for problem in report.problems
        ],
        bars=[(heading, list(map(bar, gauges))) for heading, gauges in groups if gauges],
    )
