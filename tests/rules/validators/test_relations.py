import pytest

from tests.rules.xml_games import Tag, band, game, model, said, unit
from tests.starter.lists import codes, pick


def test_a_ref_that_matches_nothing_suggests_the_nearest(epic_list):
    report = epic_list(pick("Thunderhawk", ref="hawk"), pick("Scout", carried_by="hwak"))
    message = "Scout is carried by “hwak”, but nothing has that ref. Did you mean hawk?"
    assert said(report) == [("unknown-name", ["d2"], message)]


def test_a_pairing_that_the_data_is_silent_on_is_unchecked(chaos_list):
    report = chaos_list(pick("Chaos Lord", joins="u2"), "Cultists", "Cultists")
    assert [found[:2] for found in said(report)] == [("unchecked-rule", ["u1", "u2"])]
    assert report.legal


def test_detachments_do_not_join(epic_list):
    [(code, refs, _)] = said(epic_list("Tactical", pick("Scout", joins="d1")))
    assert (code, refs) == ("unavailable", ["d2", "d1"])


@pytest.mark.parametrize(
    ("others", "targets", "expected"),
    [
        (["Crew"], ["u2"], []),
        (["Crew"], [], []),
        (["Boss"], [], ["too-few"]),
        (["Boss", "Crew"], ["u2"], ["unavailable"]),
        (["Crew", "Crew"], ["u2", "u3"], ["too-many"]),
    ],
)
def test_associations(others, targets, expected):
    crewed = Tag("association", id="crewed", scope="force", childId="Crew", min=1, max=1)
    rules = game(unit("Gun", crewed), model("Crew"), model("Boss"))
    assert codes(band(rules, pick("Gun", assigned={"crewed": targets}), *others)) == expected


def test_pairings_that_no_game_allows_are_errors(chaos_list):
    def paired(source, target, kind):
        report = chaos_list(pick(target, ref="t"), pick(source, **{kind: "t"}))
        return [p.code for p in report.problems if "t" in p.refs and len(p.refs) == 2]

    assert paired("Land Raider", "Chaos Lord", "joins") == ["unavailable"]
    assert paired("Daemonettes", "Bloodletters", "carried_by") == ["transport-invalid"]
    assert paired("Chaos Lord", "Havocs", "joins") == ["unchecked-rule"]
    assert paired("Havocs", "Land Raider", "carried_by") == ["unchecked-rule"]
