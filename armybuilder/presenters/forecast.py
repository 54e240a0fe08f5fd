"""The odds pane."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from armybuilder.presenters.chart import Chart, chart
from rules.catalogue.army_rules import PossessionRule, ReserveRule
from rules.errors import InputError
from rules.odds import arrival_odds, percent
from rules.odds.starts import posted_rules
from rules.tree.report import Report

_HEADLINE_TURN = 3


@dataclass(frozen=True, slots=True)
class Switch:
    name: str
    text: str
    on: bool
    # Set when a file gave it chances that a switch cannot show.
    partial: str


@dataclass(slots=True)
class Forecast:
    rules: list[ReserveRule | PossessionRule]
    chart: Chart | None = None
    headline: str = ""
    switches: list[Switch] = field(default_factory=list)
    refusal: str = ""


def arrival_rules(report: Report) -> list[ReserveRule | PossessionRule]:
    """The game's arrival rules for this list, and the tables that its player has chosen."""
    given = [rule for rule in report.rules if isinstance(rule, ReserveRule | PossessionRule)]
    return given + list(dict.fromkeys(filter(None, posted_rules(report).values())))


def forecast(report: Report, triggers: Mapping[str, str] | None = None) -> Forecast:
    try:
        odds = arrival_odds(report, triggers=triggers)
    except InputError as error:
        return Forecast(arrival_rules(report), refusal=str(error))
    if not odds.arrivals:
        return Forecast(arrival_rules(report))
    chance = percent(odds.all_by_turn[_HEADLINE_TURN - 1])
    return Forecast(
        rules=list(odds.rules),
        chart=chart(odds),
        headline=f"{chance} chance that everything is there by turn {_HEADLINE_TURN}",
        switches=[
            Switch(
                trigger.name,
                trigger.text,
                all(chance == 1 for chance in trigger.chances),
                ""
                if set(trigger.chances) in ({0}, {1})
                else ", ".join(map(percent, trigger.chances)),
            )
            for trigger in odds.triggers
        ],
    )
