import json
import textwrap
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from django.core.management import CommandParser

from armybuilder.common.terminal import printable, verdict_words
from armybuilder.games.list_files import open_list
from armybuilder.management.base import SiteCommand
from armybuilder.presenters.chart import ChartRow, chart
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.numbers import pretty
from rules.odds import Odds, arrival_odds, exact
from rules.odds.forecast import MAX_TURNS
from rules.tree.report import Report
from rules.tree.verdict import Verdict

_WIDTH = 88
_MAX_NAME_WIDTH = 44


class Command(SiteCommand):
    help = "Shows the exact chance that each of a list's reserves has arrived by each turn."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a list, legal or not")
        parser.add_argument(
            "--turns", type=int, default=6, help=f"how many turns, 1 to {MAX_TURNS} (default: 6)"
        )
        parser.add_argument(
            "--trigger",
            action="append",
            default=[],
            metavar="NAME=CHANCE",
            help="the chance that a trigger holds in each turn: no, yes, 1/2, 0.5 or 50%%",
        )
        parser.add_argument("--json", action="store_true", help="print exact fractions as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self._show(options["file"], options["turns"], options["trigger"], options["json"])
        except InputError as error:
            if options["json"]:
                self.stdout.write(json.dumps({"file": options["file"], "error": str(error)}))
            raise

    def _show(self, file: str, turns: int, settings: list[str], as_json: bool) -> None:
        triggers = dict(map(_split_trigger, settings))
        loaded = open_list(file)
        report = evaluate(loaded.army, loaded.game)
        odds = arrival_odds(report, turns, triggers)
        for warning in loaded.warnings:
            self.stderr.write(printable(warning.message))
        if as_json:
            self.stdout.write(json.dumps(odds.as_json()))
        else:
            self.stdout.write("\n".join(map(printable, _describe(file, report, odds))))


def _split_trigger(setting: str) -> tuple[str, str]:
    name, _, chance = setting.rpartition("=")
    if not name.strip():
        raise InputError(
            f"--trigger takes NAME=CHANCE, with a chance such as 1/2, not “{setting}”."
        )
    return name, chance


def _describe(file: str, report: Report, odds: Odds) -> Iterator[str]:
    verdict = verdict_words(report.verdict, report.judgement.reason)
    if report.verdict is Verdict.ILLEGAL:
        verdict += " (`armybuilder check` says why)"
    yield f"{report.army.name or file}: {pretty(report.points)} points, {verdict}"
    yield ""
    if not odds.arrivals:
        yield "Nothing in this list starts in reserve."
        return
    figures = chart(odds)
    rows = (*figures.arrivals, figures.everything)
    width = min(max(20, *(len(_label(row)) for row in (*rows, *figures.hosts))), _MAX_NAME_WIDTH)
    yield from _table("Arrived by turn", rows, width)
    if figures.hosts:
        yield from _table("Host lost by turn", figures.hosts, width)
    for note in dict.fromkeys(_notes(odds)):
        yield from textwrap.wrap(note, _WIDTH, subsequent_indent="  ")


def _label(row: ChartRow) -> str:
    return f"{row.name} {row.detail}".strip()


def _table(heading: str, rows: Sequence[ChartRow], width: int) -> Iterator[str]:
    turns = "".join(f"{turn:>6}" for turn in range(1, len(rows[0].cells) + 1))
    yield f"{heading:<{width}} {'Points':>7}{turns}"
    for row in rows:
        first, *rest = textwrap.wrap(_label(row), width, subsequent_indent="  ") or [""]
        cells = "".join(f"{cell.percent:>6}" for cell in row.cells)
        yield f"{first:<{width}} {row.points:>7}{cells}"
        yield from rest
    yield ""


def _notes(odds: Odds) -> Iterator[str]:
    yield from (f"{arrival.title}: {arrival.caveat}" for arrival in odds.arrivals if arrival.caveat)
    if odds.triggers:
        settings = (f"{trigger.name} {_setting(trigger.chances)}" for trigger in odds.triggers)
        yield f"Triggers: {'; '.join(settings)}."
    for rule in odds.rules:
        yield from (f"{rule.name}, reading: {reading}" for reading in rule.readings)
        if rule.unverified:
            yield f"{rule.name}, unverified: {rule.unverified}"


def _setting(chances: Sequence[Fraction]) -> str:
    words = [{"0": "no", "1": "yes"}.get(text, text) for text in map(exact, chances)]
    return words[0] if len(set(words)) == 1 else f"by turn {', '.join(words)}"
