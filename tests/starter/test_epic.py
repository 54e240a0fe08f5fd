import pytest

from tests.starter.lists import check, codes, pick

MARINES = {
    "Tactical": (6, 275),
    "Assault": (4, 175),
    "Devastator": (4, 250),
    "Scout": (4, 150),
    "Terminator": (4, 350),
    "Bike": (5, 150),
    "Land Speeder": (5, 200),
    "Predator": (4, 250),
    "Vindicator": (4, 200),
    "Whirlwind": (4, 275),
    "Land Raider": (4, 325),
    "Thunderhawk": (1, 200),
    "Landing Craft": (1, 350),
}
FACTIONS = {
    "Space Marines": MARINES,
    "Cursed Founding": MARINES | {"Cursed Knights": (4, 350), "Abominations": (4, 225)},
    "Steel Legion": {
        "Infantry Company": (13, 250),
        "Mechanized Infantry Company": (20, 400),
        "Tank Company": (10, 650),
        "Super-heavy Tank Company": (3, 500),
        "Artillery Company": (9, 550),
    },
}


@pytest.fixture
def epic(starter_games):
    return starter_games["epic"]


def force(name, *units, **more):
    return {"name": name, "units": [pick(unit) for unit in units], **more}


def ally(name, trait="Apparitions"):
    return force(name, faction="Cursed Founding", trait=trait)


@pytest.mark.parametrize("faction", FACTIONS)
def test_detachments(epic, faction):
    report = check(epic, faction, *map(force, FACTIONS[faction]))
    found = {f.name: (sum(s.count for s in f.offer.squads), f.points) for f in report.detachments}
    assert found == FACTIONS[faction]
    assert report.problems == []
    assert {bool(f.offer.unverified) for f in report.detachments} == {faction == "Cursed Founding"}


def test_upgrades(epic):
    full = force("Tactical", "Commander", "Hunter", *["Dreadnought"] * 2, *["Razorback"] * 3)
    report = check(epic, "Space Marines", full, full, force("Scout", "Supreme Commander"))
    assert [f.points for f in report.detachments] == [575, 575, 250]
    assert report.problems == []


@pytest.mark.parametrize(
    ("detachments", "expected"),
    [
        ([force("Tactical", "Commander", "Supreme Commander")], ["too-many"]),
        ([force("Tactical", "Supreme Commander")] * 2, ["too-many"]),
        ([force("Tactical", *["Dreadnought"] * 3)], ["too-many"]),
        ([force("Tactical", *["Hunter"] * 2)], ["too-many"]),
        ([force("Tactical", *["Razorback"] * 4)], ["too-many"]),
        ([force("Thunderhawk", "Commander")], ["unavailable"]),
        ([ally("Tactical")], []),
        ([ally("Terminator")], ["ally-share"]),
        ([ally("Abominations")], ["ally-barred"]),
        ([ally("Scout"), ally("Bike", "Berserkers")], ["ally-trait-mixed"]),
        ([force("Scout", faction="Cursed Founding")], ["ally-trait-missing"]),
    ],
)
def test_army_rules(epic, detachments, expected):
    assert codes(check(epic, "Space Marines", *detachments, limit=1000)) == expected


def test_the_steel_legion_has_no_allies(epic):
    report = check(epic, "Steel Legion", force("Tank Company"), ally("Scout"))
    assert codes(report) == ["ally-host"]


def test_the_steel_legion_has_no_upgrades(epic):
    assert codes(check(epic, "Steel Legion", force("Tank Company", "Hunter"))) == ["unavailable"]


@pytest.mark.parametrize(
    ("flyer", "load", "fits"),
    [
        ("Thunderhawk", [force("Assault", "Commander"), force("Scout")], True),
        ("Thunderhawk", [force("Terminator")], True),
        ("Thunderhawk", [force("Tactical", "Dreadnought")], True),
        ("Thunderhawk", [force("Bike"), force("Scout")], False),
        ("Thunderhawk", [force("Terminator", "Dreadnought")], False),
        ("Thunderhawk", [force("Scout", "Razorback")], False),
        ("Landing Craft", [force("Land Raider"), force("Tactical"), force("Tactical")], True),
        ("Landing Craft", [force("Land Raider", "Hunter")], False),
    ],
)
def test_transport(epic, flyer, load, fits):
    aboard = [passenger | {"carried_by": "flyer"} for passenger in load]
    report = check(epic, "Space Marines", force(flyer, ref="flyer"), *aboard)
    assert codes(report) == ([] if fits else ["transport-full"])
