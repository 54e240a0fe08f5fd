"""What a limit on a trait counts."""

import pytest
from msgspec.structs import replace

from armybuilder.games.starters import read_starter
from rules.catalogue.game import Game
from rules.catalogue.logic import Limit
from rules.choices import catalogue
from rules.planner import fix
from tests.rules.xml_games import band, category, entry, game, has, limit, model, said, unit
from tests.starter.lists import check, codes, pick

DEEP = {"includeChildSelections": True}


def epic(trait, kind, value, *names):
    data = read_starter("epic")
    cap = Limit(id="cap", type=kind, value=value, scope="roster", deep=True, child_forces=True)
    traits = [replace(t, limits=(cap,)) if t.name == trait else t for t in data.system.traits]
    data = replace(data, system=replace(data.system, traits=tuple(traits)))
    return check(Game.from_data(data), "Space Marines", *names, limit=3000)


def test_a_cap_counts_detachments():
    flyers = [pick("Thunderhawk"), pick("Landing Craft")]
    full = epic("Flyer", "max", 2, pick("Tactical"), *flyers)
    assert full.legal
    (section,) = catalogue.detachments(full, full.tree.root, [full.army.faction]).sections
    assert {item.name for item in section.items if item.barred} == {"Thunderhawk", "Landing Craft"}
    assert said(epic("Flyer", "max", 2, *flyers, *flyers)) == [
        (
            "too-many",
            ["d1", "d2", "d3", "d4"],
            "The list has 4 Flyer choices (2 × Thunderhawk and 2 × Landing Craft), "
            "2 more than the 2 allowed. Remove 2.",
        )
    ]


def test_a_cap_counts_a_detachments_squads_beside_its_units():
    army = (pick("Predator"), pick("Tactical", units=[pick("Hunter")]))
    assert epic("Vehicle", "max", 5, *army).legal
    assert codes(epic("Vehicle", "max", 4, *army)) == ["too-many"]
    assert codes(epic("Vehicle", "max", 3, army[0])) == ["too-many"]


@pytest.mark.parametrize(("kind", "name"), [("max", "Thunderhawk"), ("min", "Tactical")])
def test_the_planner_repairs_it_with_detachments(kind, name):
    report = epic("Flyer", kind, 1, pick(name), pick(name))
    assert not report.legal
    assert fix(report).proposals[0].report.legal


@pytest.mark.parametrize(
    ("options", "counted"), [(["Priest"], 1), (["Priest", "Priest"], 1), (["Priest", "Relic"], 2)]
)
def test_a_unit_and_its_models_count_once(options, counted):
    def legal(most):
        rules = game(
            category("Holy", limit("max", most, "roster", **DEEP)),
            unit("Choir", has("Holy"), model("Priest", has("Holy")), entry("Relic", has("Holy"))),
        )
        return band(rules, pick("Choir", *options)).legal

    assert (legal(counted), legal(counted - 1)) == (True, False)


def test_models_count_each_where_their_unit_lacks_the_trait():
    rules = game(
        category("Holy", limit("max", 1, "roster", **DEEP)),
        unit("Mob", model("Priest", has("Holy"))),
    )
    assert band(rules, pick("Mob", "Priest")).legal
    assert codes(band(rules, pick("Mob", pick("Priest", count=2)))) == ["too-many"]


def test_a_minimum_in_each_detachment_holds_with_none_there():
    rules = game(category("Holy", limit("min", 1, "force", **DEEP)), unit("Choir", has("Holy")))
    assert band(rules, "Choir").legal
    assert codes(band(rules)) == ["too-few"]
