"""The odds pane."""

from collections.abc import Mapping

from armybuilder.common.view_data import ViewData
from armybuilder.presenters.chart import Chart, chart
from rules.catalogue.army_rules import PossessionRule, ReserveRule
from rules.errors import InputError
from rules.odds import find_reserves, percent
from rules.odds.arrival import Triggers
from rules.odds.forecast import ArrivalRule, Reserve, forecast
from rules.odds.reserves import read_triggers
from rules.odds.starts import posted_rules
from rules.tree.report import Report

_TURNS = 6
_HEADLINE_TURN = 3


class Switch(ViewData, frozen=True, kw_only=True):
    name: str
    text: str
    on: bool
    # Set when a file gave it chances that a switch cannot show.
    partial: str


class Forecast(ViewData, frozen=True, kw_only=True):
    rules: list[ArrivalRule]
    chart: Chart | None = None
    headline: str = ""
    switches: list[Switch] = []
    refusal: str = ""


class OddsInputs(ViewData, frozen=True, kw_only=True):
    """All that decides the odds. A page that shows these already need not work them out."""

    rules: list[ArrivalRule]
    reserves: list[Reserve] = []
    triggers: Triggers = {}
    refusal: str = ""

    def forecast(self) -> Forecast:
        if not self.reserves:
            return Forecast(rules=self.rules, refusal=self.refusal)
        try:
            odds = forecast(self.reserves, _TURNS, self.triggers)
        except InputError as error:
            return Forecast(rules=self.rules, refusal=str(error))
        chance = percent(odds.all_by_turn[_HEADLINE_TURN - 1])
        return Forecast(
            rules=list(odds.rules),
            chart=chart(odds),
            headline=f"{chance} chance that everything is there by turn {_HEADLINE_TURN}",
            switches=[
                Switch(
                    name=trigger.name,
                    text=trigger.text,
                    on=set(trigger.chances) == {1},
                    partial=""
                    if set(trigger.chances) in ({0}, {1})
                    else ", ".join(map(percent, trigger.chances)),
                )
                for trigger in odds.triggers
            ],
        )


def arrival_rules(report: Report) -> list[ArrivalRule]:
    """The game's arrival rules for this list, and the tables that its player has chosen."""
    given = [rule for rule in report.rules if isinstance(rule, ReserveRule | PossessionRule)]
    return given + list(dict.fromkeys(filter(None, posted_rules(report).values())))


def odds_inputs(report: Report, triggers: Mapping[str, str] | None = None) -> OddsInputs | None:
    """None where nothing could roll to arrive."""
    if not (rules := arrival_rules(report)):
        return None
    try:
        chances = read_triggers(report, triggers or {})
        return OddsInputs(rules=rules, reserves=find_reserves(report), triggers=chances)
    except InputError as error:
        return OddsInputs(rules=rules, refusal=str(error))
