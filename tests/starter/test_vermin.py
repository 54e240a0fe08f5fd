import pytest

from tests.starter.lists import check, codes, own_codes, pick


@pytest.fixture
def army(starter_games):
    def build(*units, limit=4000):
        detachment = {"name": "Army", "units": units}
        return check(starter_games["vermin"], "Vermin Swarm", detachment, limit=limit)

    return build


@pytest.mark.parametrize(
    ("name", "points", "options"),
    [
        ("Ruinous Dictator", 500, {}),
        ("Vermin Senator", 90, {"Captain and Attached": 0, "General": 30, "Senatorial Litter": 30}),
        (
            "House Prefect",
            60,
            {"Captain and Attached": 0, "General": 25, "Praetorian Brute": 55, "Solitary": 0},
        ),
        (
            "Bloodfur Legate",
            150,
            {"General": 0, "Battle Standard Bearer": 50}
            | {"Praetorian Brute": 55, "Triumphal Platform": 260},
        ),
        ("Swarm Priest", 200, {"General": 0, "Wizard Master": 150, "Sacred Platform": 220}),
        ("Duskblade Assassin", 125, {}),
        ("Vermin Legionaries", 170, {"Musician": 10, "Standard Bearer": 10}),
        ("Blackfur Veterans", 200, {"Musician": 10, "Standard Bearer": 10}),
        ("Plague Cultists", 215, {"Musician": 10, "Standard Bearer": 10}),
        ("Vermin Slingers", 150, {"Musician": 10, "Standard Bearer": 10}),
        ("Vermin Slaves", 160, {"Musician": 10}),
        ("Vermin Artillery", 180, {"Skorchit Ordnance": 0, "Rakachit Mauss Rifle": 35}),
        ("Legionary Drill Team", 80, {"Innate Weapons": 0}),
        ("Doomspark Device", 230, {"Innate Weapons": 0}),
        ("Arena Beast", 280, {"Innate Weapons": 0, "Halberd": 0}),
        ("Stygian Earthbreaker", 260, {"Innate Weapons": 0}),
    ],
)
def test_prices(army, name, points, options):
    report = army(pick(name))
    assert report.points == points
    assert {option: army(pick(name, option)).points - points for option in options} == options
    sourced = {
        o.name for o in report.units[0].menu.leaves if o.kind != "model" and not o.unverified
    }
    assert sourced == options.keys() - {"Solitary"}


@pytest.mark.parametrize(
    ("name", "slot", "base", "fewest", "most", "each"),
    [
        ("Vermin Legionaries", "core", -5, 25, 60, 7),
        ("Blackfur Veterans", "core", 0, 20, 40, 10),
        ("Plague Cultists", "core", -25, 20, 40, 12),
        ("Vermin Slaves", "core", 70, 30, 60, 3),
        ("Vermin Slingers", "core", 50, 20, 30, 5),
        ("Vermin Brutes", "special", -90, 6, 12, 55),
        ("Giant Rats", "special", 50, 10, 30, 4),
        ("Rat Swarm", "special", 90, 3, 6, 20),
        ("Shadowfur Stalkers", "special", 80, 10, 15, 7),
        ("Ignifier Grenadiers", "special", 80, 5, 10, 10),
        ("Dreadmill Chariots", "bread-and-games", 20, 1, 3, 80),
    ],
)
def test_sized_units(army, name, slot, base, fewest, most, each):
    (node,) = army(pick(name)).units
    assert (node.primary, node.points) == (slot, base + fewest * each)
    for size, expected in [(fewest - 1, ["too-few"]), (most, []), (most + 1, ["too-many"])]:
        if size:
            report = army(pick(name, size=size))
            assert report.points == base + size * each
            assert own_codes(report, report.units[0]) == expected


@pytest.mark.parametrize(
    ("unit", "cap"),
    [
        (pick("Ruinous Dictator"), 1),
        (pick("Vermin Artillery"), 3),
        (pick("Legionary Drill Team"), 2),
        (pick("Dreadmill Chariots"), 2),
        (pick("Stygian Earthbreaker"), 2),
        (pick("Bloodfur Legate", "Battle Standard Bearer"), 1),
    ],
)
def test_caps(army, unit, cap):
    assert "too-many" not in codes(army(*[unit] * cap))
    assert "too-many" in codes(army(*[unit] * (cap + 1)))


@pytest.mark.parametrize(
    ("units", "code", "last_legal", "first_illegal"),
    [
        ([pick("Swarm Priest")], "too-many", 500, 499),
        ([pick("Blackfur Veterans")], "too-few", 800, 801),
        ([pick("Arena Beast")], "too-many", 1120, 1119),
    ],
)
def test_shares(army, units, code, last_legal, first_illegal):
    assert code not in codes(army(*units, limit=last_legal))
    assert code in codes(army(*units, limit=first_illegal))


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ([pick("Duskblade Assassin", joins="core")], []),
        ([pick("Ruinous Dictator")], ["leader-conflict"]),
        ([pick("House Prefect", "Solitary", joins="core")], ["solitary-joined"]),
        ([pick("House Prefect", "Solitary", "Captain and Attached")], ["solitary-attached"]),
        ([pick("Giant Rats", pick("Innate Weapons", count=0))], ["innate-weapons"]),
        (
            [pick("Swarm Priest", pick("Sacred Platform", pick("Innate Weapons", count=0)))],
            ["innate-weapons"],
        ),
        ([pick("House Prefect", "Death Cheater", "Troll Tonic")], ["too-many"]),
        ([pick("Bloodfur Legate", "Aether Icon")], ["unavailable"]),
        ([pick("Bloodfur Legate", "Aether Icon", "Battle Standard Bearer")], []),
    ],
)
def test_army_rules(army, units, expected):
    core = [pick("Blackfur Veterans", size=40, ref="core"), pick("Vermin Legionaries", size=60)]
    assert codes(army(pick("Vermin Senator", "General"), *core, *units, limit=3000)) == expected
