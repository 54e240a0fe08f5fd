import pytest

from rules.catalogue.army_rules import CapRule
from tests.rules.xml_games import band, category, game, has, said, unit

UNITS = (unit("Mob", has("Core")), unit("Old Boss [Legends]"), unit("Troll"), category("Core"))


@pytest.mark.parametrize(
    ("fields", "offenders"),
    [
        ({"keywords": ("legends",)}, ["Old Boss [Legends]"]),
        ({"units": ("old boss", "Troll")}, ["Old Boss [Legends]", "Troll"]),
        ({"max": 2}, ["Mob", "Troll"]),
        ({"max": 2, "unless": ("Core",)}, ["Troll"]),
        ({"max": 3}, []),
    ],
)
def test_each_unit_that_is_meant_is_held_to_the_cap(fields, offenders):
    skirmish = game(*UNITS, rules=(CapRule(id="c", name="Cap", **fields),))
    report = band(skirmish, *["Mob"] * 3, "Old Boss [Legends]", *["Troll"] * 3)
    assert [report.tree.by_ref[refs[0]].name for _, refs, _ in said(report)] == offenders
