"""Where the marker of an arriving unit lands."""

from typing import Any

from msgspec.structs import replace

from armybuilder.battle_plan.sections.base import Section
from armybuilder.battle_plan.sections.measures import measure_name, whole_number
from rules.army.battle_plan import PlacementPlan
from rules.army.model import Army
from rules.catalogue.army_rules import PlacementRule
from rules.odds.allies import find_placements, length
from rules.odds.scatter import drift, ends_within
from rules.tree.nodes import Node
from rules.tree.report import Report
from rules.words import listing

# The farthest that the map shows, from its centre, in the units of its SVG.
_RADIUS = 150


def _placed(report: Report) -> dict[PlacementRule, list[Node]]:
    placed: dict[PlacementRule, list[Node]] = {}
    for node, rule in find_placements(report).items():
        placed.setdefault(rule, []).append(node)
    return placed


class Placement(Section):
    slug = "placement"
    template = "battle_plan/placement.html"
    title = "Placement"

    @classmethod
    def applies(cls, report: Report) -> bool:
        return bool(_placed(report))

    def prepare(self) -> None:
        measure = next(iter(_placed(self.report))).measure
        label = f"Drift that you can afford, in {measure_name(measure)}"
        self.fields["within"] = whole_number(PlacementPlan, "within", label)
        self.initial["within"] = self.report.army.battle_plan.placement.within

    def apply(self, army: Army) -> Army:
        return replace(
            army,
            battle_plan=replace(army.battle_plan, placement=PlacementPlan(**self.cleaned_data)),
        )

    def figures(self) -> dict[str, Any]:
        within = self.report.army.battle_plan.placement.within
        markers = [_marker(rule, nodes, within) for rule, nodes in _placed(self.report).items()]
        return {"markers": markers}


def _marker(rule: PlacementRule, nodes: list[Node], within: int) -> dict[str, Any]:
    chances = drift(rule)
    farthest = max(chances)
    scale = _RADIUS / (max(farthest, rule.marker) + 0.5)
    likeliest = max((chance for far, chance in chances.items() if far), default=1)
    rows = [
        {
            "distance": length(far, rule.measure),
            "drifts": far > 0,
            "chance": chance,
            "within": ends_within(rule, far),
            "inside": far <= within,
            "radius": f"{far * scale:.1f}",
            # A ring is as thick as its distance is likely.
            "width": f"{max(0.86 * scale * chance / likeliest, 0.6):.1f}",
            "labelled": far > 0 and far % max(rule.dice, 2) == 0,
        }
        for far, chance in chances.items()
    ]
    return {
        "rule": rule,
        "units": listing(dict.fromkeys(node.title for node in nodes)),
        "rows": rows,
        "stays": chances.get(0),
        "chance": ends_within(rule, within),
        "farthest": length(farthest, rule.measure),
        "within": length(within, rule.measure),
        "size": length(rule.marker, rule.measure),
        "limit": f"{(within + 0.5) * scale:.1f}" if within < farthest else "",
        "marker": f"{rule.marker * scale / 2:.1f}",
        "marker_at": f"{rule.marker * scale / 2 - _RADIUS - 8:.1f}",
    }
