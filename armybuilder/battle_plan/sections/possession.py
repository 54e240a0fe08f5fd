"""The order in which hosts roll, each one's risk, and what one more would buy."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms
from msgspec.structs import replace

from armybuilder.battle_plan.sections.arrivals import KEY_TURN
from armybuilder.battle_plan.sections.base import USUAL_TURNS, Section
from rules.army.model import Army
from rules.catalogue.army_rules import PossessionRule
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.odds import Odds, arrival_odds, find_reserves
from rules.odds.forecast import Arrival
from rules.odds.starts import find_starts
from rules.odds.what_if import cheapest_extra_host, hosts_of
from rules.tree.report import Report
from rules.validators.possession import find_hosts, find_possessors
from rules.words import listing

_CHEAPEST = "cheapest"


@dataclass(frozen=True)
class Outlook:
    # That every unit that possesses is there by the key turn.
    there: Fraction
    # The points of the hosts lost by the last turn.
    lost: Fraction


def _rules(report: Report) -> list[PossessionRule]:
    rules = (rule for rule in report.rules if isinstance(rule, PossessionRule))
    return [rule for rule in rules if find_possessors(rule, report)]


def _possessors(odds: Odds) -> list[Arrival]:
    return [arrival for arrival in odds.arrivals if isinstance(arrival.rule, PossessionRule)]


def _held_hosts(report: Report) -> list[str]:
    starts = find_starts(report)
    hosts = dict.fromkeys(host for rule in _rules(report) for host in find_hosts(rule, report))
    return [host.tree.distinct_title(host) for host in hosts if starts.is_held(host)]


def _outlook(odds: Odds) -> Outlook:
    there = odds.chance_of({arrival.id for arrival in _possessors(odds)}, KEY_TURN)
    return Outlook(there, odds.mean_lost(odds.turns))


class Possession(Section):
    slug = "possession"
    template = "battle_plan/possession.html"
    title = "Possession"

    # The order that the page shows, since a reader's is kept nowhere else.
    order = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    shown = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    # The button pressed: "earlier ID", "later ID", a place to swap with the next, or "cheapest".
    swap = forms.CharField(required=False)

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(_rules(report))

    def prepare(self) -> None:
        try:
            shown = [host.id for host in hosts_of(find_reserves(self.report))]
        except InputError:
            shown = []
        self.initial = {"order": self.report.army.battle_plan.host_order, "shown": shown}
        self.is_bound = self.is_bound and self.add_prefix("shown") in self.data

    def apply(self, army: Army) -> Army:
        order, shown, swap = (self.cleaned_data[name] for name in ("order", "shown", "swap"))
        way, _, moved = swap.partition(" ")
        if moved:
            if moved not in shown:
                raise InputError("That character can no longer be possessed.")
            swap = str(shown.index(moved) - (way == "earlier"))
        if swap == _CHEAPEST:
            order = []
        elif swap in map(str, range(len(shown) - 1)):
            order, place = list(shown), int(swap)
            order[place : place + 2] = order[place + 1], order[place]
        refs = {host.ref for rule in _rules(self.report) for host in find_hosts(rule, self.report)}
        known = (key for key in order if key in refs or key.rpartition("#")[0] in refs)
        return replace(
            army, battle_plan=replace(army.battle_plan, host_order=tuple(dict.fromkeys(known)))
        )

    def figures(self) -> dict[str, Any]:
        report = self.report
        odds = self.odds(USUAL_TURNS)
        if not (units := _possessors(odds)):
            return {"idle": True}
        figures: dict[str, Any] = {
            "who": listing(unit.title for unit in units),
            "caveats": list(dict.fromkeys(unit.caveat for unit in units if unit.caveat)),
            "hosts": [(h, h.lost_by_turn[KEY_TURN - 1], h.lost_by_turn[-1]) for h in odds.hosts],
            "held": listing(_held_hosts(report)),
            "turn": KEY_TURN,
            "last_turn": odds.turns,
            "now": _outlook(odds),
            "rules": list(dict.fromkeys(unit.rule for unit in units)),
        }
        prices = [host.points for host in odds.hosts]
        if prices != sorted(prices):
            plan = replace(report.army.battle_plan, host_order=())
            cheapest = evaluate(replace(report.army, battle_plan=plan), report.game)
            figures["cheapest"] = _outlook(arrival_odds(cheapest))
        try:
            if extra := cheapest_extra_host(report):
                figures |= {"extra": extra, "then": _outlook(arrival_odds(extra.report))}
        except InputError as error:
            figures["no_extra"] = str(error)
        return figures
