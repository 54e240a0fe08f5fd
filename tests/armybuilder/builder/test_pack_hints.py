"""What a list's rows and panels show of its army rules."""

from armybuilder.builder.panel import panel
from armybuilder.builder.view_state import ViewState
from armybuilder.presenters.outline import outline
from rules.catalogue.army_rules import CapacityRule, LeaderRule
from tests.rules.xml_games import band, category, entry, game, group, has, model, profile, unit
from tests.starter.lists import pick


def test_a_transport_says_how_full_it_is():
    rules = game(
        category("Foot"),
        unit("Mob", has("Foot"), model("Boy")),
        model("Wagon", profile("Wagon", Capacity="It has room for 10 Foot models.")),
        rules=[CapacityRule(id="c", name="Transports", opening="room for")],
    )
    mob = pick("Mob", pick("Boy", count=7), carried_by="w")
    report = band(rules, pick("Wagon", ref="w"), mob, pick("Wagon", ref="e"))
    rows = {row.ref: row for row in outline(report, repr)[0].units}
    assert (rows["w"].tags, rows["e"].tags) == (["Carries Mob", "Passengers: 7 of 10"], [])


def test_the_group_with_the_missing_leader_starts_open():
    command = group("Command", entry("Chief", has("Boss")))
    rules = game(
        category("Boss"),
        unit("Hero", model("Rider", command, group("Gear", entry("Axe")))),
        rules=[LeaderRule(id="l", name="Boss", trait="Boss", title="Boss")],
    )

    def unfolded(*others):
        report = band(rules, pick("Hero", "Rider"), *others)
        controls = (
            panel(report, report.units[0], ViewState(), {}).part.controls[0].parts[0].controls
        )
        return [control.name for control in controls if not control.folded]

    assert unfolded() == ["Command"]
    assert unfolded(pick("Hero", pick("Rider", "Chief"))) == []
