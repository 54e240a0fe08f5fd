import pytest

from tests.starter.lists import check, codes, own_codes, pick


@pytest.fixture
def army(starter_games):
    def build(*units):
        chart = {"name": "Standard Chart", "units": units}
        return check(starter_games["chaos"], "Chaos Space Marines", chart, limit=1500)

    return build


@pytest.mark.parametrize(
    ("unit", "slot", "points"),
    [
        (pick("Chaos Lord"), "hq", 60),
        (pick("Chaos Lord", "Mighty Champion"), "hq", 45),
        (pick("Daemon Prince"), "hq", 75),
        (pick("Chaos Sorcerer"), "hq", 30),
        (pick("Bloodthirster"), "hq", 140),
        (pick("Great Unclean One"), "hq", 80),
        (pick("Keeper of Secrets"), "hq", 105),
        (pick("Lord of Change"), "hq", 115),
        (pick("Dreadnought"), "heavy-support", 75 + 30),
        (pick("Predator"), "heavy-support", 85 + 15),
        (pick("Land Raider"), "heavy-support", 250),
        (pick("Chaos Space Marines", "Krak Grenades", "Chaos Rhino", size=7), "troops", 179),
    ],
)
def test_prices(army, unit, slot, points):
    (node,) = army(unit).units
    assert (node.primary, node.points) == (slot, points)


@pytest.mark.parametrize(
    ("name", "slot", "fewest", "most", "each", "champion", "god"),
    [
        ("Chaos Space Marines", "troops", 5, 10, 15, 30, None),
        ("Cultists", "troops", 10, 50, 3, 7, None),
        ("Bloodletters", "troops", 5, 10, 15, None, "khorne"),
        ("Plaguebearers", "troops", 5, 10, 15, None, "nurgle"),
        ("Daemonettes", "troops", 5, 10, 15, None, "slaanesh"),
        ("Horrors", "troops", 5, 10, 15, None, "tzeentch"),
        ("Nurglings", "troops", 3, 10, 9, None, "nurgle"),
        ("Terminators", "elites", 5, 10, 36, 51, None),
        ("Veterans", "elites", 5, 10, 18, 33, None),
        ("Plague Marines", "elites", 5, 10, 20, 40, None),
        ("Thousand Sons", "elites", 5, 10, 20, None, None),
        ("Possessed", "elites", 5, 10, 20, None, None),
        ("Berzerkers", "elites", 5, 20, 20, 38, None),
        ("Bikers", "fast-attack", 3, 10, 40, 52, None),
        ("Raptors", "fast-attack", 5, 10, 35, 50, None),
        ("Flesh Hounds", "fast-attack", 5, 10, 15, None, "khorne"),
        ("Fiends", "fast-attack", 5, 10, 15, None, "slaanesh"),
        ("Flamers", "fast-attack", 5, 10, 15, None, "tzeentch"),
        ("Steeds", "fast-attack", 3, 10, 20, None, "slaanesh"),
        ("Beasts", "fast-attack", 3, 10, 20, None, "nurgle"),
        ("Discs", "fast-attack", 3, 10, 20, None, "tzeentch"),
        ("Juggernauts", "fast-attack", 1, 5, 45, None, "khorne"),
        ("Havocs", "heavy-support", 5, 10, 15, 30, None),
        ("Noise Marines", "heavy-support", 5, 10, 30, 45, None),
        ("Obliterators", "heavy-support", 3, 6, 60, None, None),
    ],
)
def test_squads(army, name, slot, fewest, most, each, champion, god):
    (node,) = army(pick(name)).units
    assert node.points == fewest * each
    assert set(node.traits) - {"invulnerable-save"} == ({slot, "summoned", god} if god else {slot})
    for size, expected in [(fewest - 1, ["too-few"]), (most, []), (most + 1, ["too-many"])]:
        if size:
            report = army(pick(name, size=size))
            assert (report.points, own_codes(report, report.units[0])) == (size * each, expected)
    hosts = [option.name for option in node.menu.leaves if "host" in option.traits]
    assert len(hosts) == (1 if champion else 0)
    for host in hosts:
        assert army(pick(name, host)).points == (fewest - 1) * each + champion


TROOPS = [pick("Cultists")] * 2


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ([pick("Chaos Lord"), pick("Bloodthirster")], []),
        ([pick("Chaos Sorcerer")], ["leader-missing"]),
        ([pick("Chaos Lord"), pick("Daemon Prince")], ["leader-conflict"]),
        ([pick("Daemon Prince"), pick("Bloodthirster")], ["no-host"]),
        ([pick("Daemon Prince"), pick("Bloodthirster"), pick("Cultists", "Demagogue")], []),
        ([pick("Chaos Lord"), *[pick("Chaos Sorcerer")] * 2], ["too-many"]),
        ([pick("Chaos Lord"), *[pick("Cultists")] * 5], ["too-many"]),
        ([pick("Chaos Lord"), *[pick("Raptors")] * 2], ["too-many"]),
        ([pick("Chaos Lord"), *[pick("Obliterators")] * 2], ["too-many"]),
        ([pick("Chaos Lord", "Axe of Khorne")], ["unavailable"]),
        ([pick("Chaos Lord", "Doom Bolt")], ["unavailable"]),
        ([pick("Chaos Lord", "Sorcerer Lord", "Doom Bolt")], []),
        ([pick("Chaos Lord"), pick("Chaos Sorcerer", "Doom Bolt")], []),
        ([pick("Chaos Lord"), pick("Chaos Sorcerer", "Mark of Khorne")], ["unavailable"]),
        (
            [
                pick(
                    "Chaos Lord",
                    *("Mark of Khorne", "Juggernaut of Khorne", "Collar of Khorne"),
                    *("Axe of Khorne", "Spiky Bits"),
                )
            ],
            ["too-many"],
        ),
    ],
)
def test_army_rules(army, units, expected):
    assert codes(army(*units, *TROOPS)) == expected
