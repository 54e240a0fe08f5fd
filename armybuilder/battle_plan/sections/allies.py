"""How each ally enters, and how long it stays."""

from fractions import Fraction
from typing import Any

from django import forms
from msgspec.structs import replace

from armybuilder.battle_plan.sections.base import Section
from armybuilder.battle_plan.sections.measures import measure_name, whole_number
from rules.army.battle_plan import AlliesPlan
from rules.army.model import Army
from rules.odds.allies import Entry, find_entries, find_vanishers, length
from rules.odds.starts import Starts, find_starts
from rules.odds.vanishing import Vanishing, vanishing_odds
from rules.tree.nodes import Node
from rules.tree.report import Report

_TURNS = 6


class Allies(Section):
    slug = "allies"
    template = "battle_plan/allies.html"
    title = "Allies"

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(find_entries(report) or find_vanishers(report))

    def prepare(self) -> None:
        plan = self.report.army.battle_plan.allies
        if any(entry.way != "teleport" for entry in find_entries(self.report)):
            label = "Your army has a table edge of its own"
            self.fields["own_edge"] = forms.BooleanField(label=label, required=False)
        if vanishers := find_vanishers(self.report):
            label = f"Distance from the nearest edge, in {measure_name(vanishers[0].rule.measure)}"
            self.fields["distance"] = whole_number(AlliesPlan, "distance", label)
        self.initial.update(own_edge=plan.own_edge, distance=plan.distance)

    def apply(self, army: Army) -> Army:
        allies = replace(army.battle_plan.allies, **self.cleaned_data)
        return replace(army, battle_plan=replace(army.battle_plan, allies=allies))

    def figures(self) -> dict[str, Any]:
        entries, starts = find_entries(self.report), find_starts(self.report)
        odds = vanishing_odds(self.report, _TURNS)
        rules = [entry.rule for entry in entries] + [fate.ally.rule for fate in odds.fates]
        nodes = [entry.node for entry in entries] + [fate.ally.node for fate in odds.fates]
        titles = {node: node.tree.distinct_title(node) for node in nodes}
        figures: dict[str, Any] = {
            "entries": [(titles[entry.node], _way_in(entry, starts, titles)) for entry in entries],
            "rules": list(dict.fromkeys(rules)),
        }
        if not odds.fates:
            return figures
        distance = self.report.army.battle_plan.allies.distance
        return figures | {
            "fates": [(titles[fate.ally.node], fate) for fate in odds.fates],
            "distance": length(distance, odds.fates[0].ally.rule.measure),
            **_points(odds),
        }


def _way_in(entry: Entry, starts: Starts, titles: dict[Node, str]) -> str:
    if starts.leader(entry.node) is None and entry.node in starts.leaders:
        return "Deployed with the army"
    if entry.carrier:
        return f"Aboard {titles.get(entry.carrier, entry.carrier.title)}"
    return {
        "teleport": "Teleports",
        "own edge": "From your table edge",
        "random edge": f"From a random edge, each 1 in {entry.rule.edges}",
    }[entry.way]


def _points(odds: Vanishing) -> dict[str, Any]:
    """The allies' mean points in each turn, and the bar that shows them, in percent of all."""
    total = sum(Fraction(fate.ally.node.points) for fate in odds.fates)
    turns = []
    for n, (here, gone) in enumerate(zip(odds.points_in_play, odds.points_vanished, strict=True)):
        tall, lost = (float(100 * points / total) if total > 0 else 0 for points in (here, gone))
        turns.append(
            {
                "number": n + 1,
                "here": round(here),
                "gone": round(gone),
                "waiting": round(total - here - gone),
                "x": f"{(n + 0.2) * 100 / _TURNS:.2f}",
                "middle": f"{(n + 0.5) * 100 / _TURNS:.2f}",
                "here_y": f"{100 - tall:.2f}",
                "here_height": f"{max(tall, 0):.2f}",
                "gone_y": f"{100 - tall - lost:.2f}",
                "gone_height": f"{max(lost, 0):.2f}",
            }
        )
    return {
        "total": total,
        "turns": turns,
        "last": turns[-1],
        "peak": max(turns, key=lambda turn: odds.points_in_play[turns.index(turn)]),
        "bar_width": f"{60 / _TURNS:.2f}",
    }
