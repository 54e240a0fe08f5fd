import pytest

from rules.datasheets.datasheet import datasheet
from tests.starter.lists import check, pick


@pytest.fixture
def notes(starter_games):
    def of_first(*units):
        report = check(starter_games["vermin"], "Vermin Swarm", pick("Army", units=units))
        return dict(datasheet(report.units[0]).notes)

    return of_first


@pytest.mark.parametrize(
    ("unit", "weapons"),
    [
        (pick("Giant Rats"), {"Giant Rats": "Innate Weapons"}),
        (pick("Arena Beast"), {"Arena Beast": "Halberd"}),
        (
            pick("Bloodfur Legate", "Spear", "Praetorian Brute"),
            {"Bloodfur Legate": "Spear", "Praetorian Brute": "Innate Weapons"},
        ),
        (
            pick("Vermin Senator", "Senatorial Litter"),
            {"Vermin Senator": "None listed", "Senatorial Litter": "Innate Weapons"},
        ),
        (pick("Vermin Slaves"), {}),
    ],
)
def test_each_model_part_has_its_weapon(notes, unit, weapons):
    assert notes(unit) == {f"{part} fights with": weapon for part, weapon in weapons.items()}


def test_emplacement_binds_a_unit_only_when_every_model_has_it(notes):
    gun = pick("Vermin Artillery", ref="gun")
    alone = notes(gun)["Limits of Emplacement"]
    joined = notes(gun, pick("House Prefect", joins="gun"))
    assert all(word in alone for word in ("charge", "march", "pursue", "Flee", "moved"))
    assert joined["Limits of Emplacement"] == "Cannot shoot in a turn in which it moved."
    assert "Limits of Emplacement" not in notes(pick("Giant Rats"))
