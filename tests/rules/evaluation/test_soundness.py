import pytest
from msgspec.structs import replace

from armybuilder.games.starters import read_starter, starter_slugs
from rules.catalogue.data import Entry
from rules.evaluation.soundness import check_data
from tests.rules.yaml_games import game_data

JOINING = "{kind: joining, name: J, character: Hero, solitary: Solitary, attached: Attached}"
CHOICE = "traits: Solitary, options: [{group: G, min: 1, options: [%s]}]"
NEVER = "a unit that can never be legal"
BOTH = "a model that is always both Solitary and Attached"


def limits(*bounds):
    each = (
        f"{{id: l{n}, type: {k}, value: {v}, scope: {s}, deep: true}}"
        for n, (k, v, s) in enumerate(bounds)
    )
    return f"limits: [{', '.join(each)}]"


@pytest.mark.parametrize("slug", starter_slugs())
def test_the_built_in_games_are_sound(slug):
    assert check_data(read_starter(slug)) == []


@pytest.mark.parametrize(
    ("unit", "kinds"),
    [
        ("slot: Core", []),
        ("slot: Rare", [NEVER]),
        (limits(("max", 0, "roster")), [NEVER]),
        (limits(("min", 2, "force"), ("max", 1, "roster")), ["a minimum above its maximum", NEVER]),
        (limits(("min", 2, "force"), ("max", 1, "parent")), ["a minimum above its maximum", NEVER]),
        (limits(("min", 2, "roster"), ("max", 1, "force")), []),
        ("options: [{group: G, min: 3, options: [{name: A, max: 1}, {name: B, max: 1}]}]", [NEVER]),
        ("options: [{group: G, min: 3, options: [{name: A, max: 1}, B]}]", []),
        ("options: [{group: G, max: 1, options: [{name: A, min: 1}, {name: B, min: 1}]}]", [NEVER]),
        ("traits: [Solitary, Attached]", [BOTH]),
        ("traits: Solitary, options: [{name: A, min: 1, traits: Attached}]", [BOTH]),
        ("traits: Solitary, options: [{name: A, traits: Attached}]", []),
        (
            CHOICE % "{name: A, traits: Attached}",
            [BOTH],
        ),
        (
            CHOICE % "{name: A, traits: Attached}, B",
            [],
        ),
    ],
)
def test_what_can_never_be_met_is_found_and_nothing_else(unit, kinds):
    findings = check_data(game_data(f"{{name: Mob, {unit}}}", JOINING))
    assert [finding.kind for finding in findings] == kinds
    assert all("Mob in Orcs" in finding.where for finding in findings)


def test_dangling_references_and_rules_that_nothing_meets():
    data = game_data("Mob", "{kind: leader, name: Chief, trait: Hero, title: Chief}")
    orcs = replace(data.factions[0], units=(Entry(id="l", kind="link", target="gone"),))
    system = replace(data.system, traits=data.system.traits[:2])
    assert {f.kind for f in check_data(replace(data, factions=(orcs,), system=system))} == {
        "a link to something that does not exist",
        "an army rule for a trait or option that does not exist",
        "a leader rule that no unit can meet",
    }


@pytest.mark.parametrize("home", ["library", "system"])
def test_units_that_factions_only_draw_on_are_checked_too(home):
    data = game_data("{name: Mob, traits: [Solitary, Attached]}", JOINING)
    orcs = data.factions[0]
    if home == "library":
        data = replace(data, factions=(replace(orcs, library=True),))
    else:
        data = replace(data, factions=(), system=replace(data.system, units=orcs.units))
    assert [finding.kind for finding in check_data(data)] == [BOTH]
