from rules.tracker.tracks import tracks_of
from tests.starter.lists import pick


def counted(item, apart=()):
    return {track.name: (track.models, track.wounds) for track in tracks_of(item, apart)}


def test_wounds_come_from_the_stat_line(chaos_list):
    report = chaos_list(pick("Bloodthirster"), pick("Nurglings", size=4))
    assert [counted(unit) for unit in report.units] == [
        {"Bloodthirster": (1, 4)},
        {"Nurgling Base": (4, 3)},
    ]


def test_a_host_and_a_transport_are_counted_apart_from_their_squad(chaos):
    tracks = chaos.setup.units[chaos.ref("Chaos Space Marines")].tracks
    assert {track.name: (track.models, track.wounds) for track in tracks} == {
        "Aspiring Champion": (1, 1),
        "Chaos Space Marine": (4, 1),
        "Chaos Rhino": (1, None),
    }


def test_the_wounds_that_a_weapon_deals_are_not_its_bearers(vermin_list):
    report = vermin_list(pick("Vermin Artillery", "Rakachit Mauss Rifle"))
    assert counted(report.units[0]) == {"Vermin Artillery": (1, 5)}


def test_a_detachment_counts_its_squads(epic_list):
    assert counted(epic_list(pick("Tactical")).detachments[0]) == {"Tactical Squad": (6, None)}
