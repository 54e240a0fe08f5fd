import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.armybuilder.conftest import Tab


def test_an_edit_answers_with_the_new_points_and_problems(tab):
    tab.add("Chaos Lord")
    tab.add("Daemon Prince")
    assert "<b>135</b>" in tab.html
    assert "may have only 1 Chaos Lord or Daemon Prince" in tab.html
    assert "<html" not in tab.html


def test_a_champion_takes_the_place_of_one_of_the_squad(tab):
    squad = tab.add("Chaos Space Marines")
    assert tab.choose(squad, "Aspiring Champion").report.points == 90
    assert tab.edit("size", ref=squad, size=8).report.points == 135
    assert tab.edit("size", ref=squad, step=-1).report.points == 120


def test_units_are_duplicated_renamed_moved_and_removed(tab):
    first = tab.add("Bloodletters")
    second = tab.edit("duplicate", ref=first).notice["new"]
    tab.edit("rename", ref=second, name="  The  Second ")
    assert tab.edit("move", ref=second, past=first).units == ["The Second", "Bloodletters"]
    assert tab.edit("remove", ref=first).units == ["The Second"]


def test_a_unit_moves_to_another_detachment(tab):
    unit = tab.add("Horrors")
    other = tab.add_detachment("Standard Chart", "chaos-space-marines")
    tab.edit("transfer", ref=unit, to=other)
    assert [len(detachment.children) for detachment in tab.report.detachments] == [0, 1]


def test_an_ally_takes_a_trait_and_a_transport(start):
    tab = start("epic", "space-marines", 3000)
    hawk = tab.add_detachment("Thunderhawk", "cursed-founding")
    assert tab.codes == {"ally-trait-missing"}
    tab.edit("trait", ref=hawk, trait="apparitions")
    assault = tab.add_detachment("Assault", "cursed-founding")
    tab.edit("pair", ref=assault, kind="carried_by", to=hawk)
    assert tab.codes == set()
    assert "with Assault" in tab.part("odds")
    assert tab.edit("remove", ref=hawk).saved.army.relations == ()


def test_a_barred_join_can_be_made_and_is_reported(start):
    tab = start("vermin", "vermin-swarm", 4000)
    senator, rats = tab.add("Vermin Senator"), tab.add("Giant Rats")
    assert "solitary-joined" in tab.edit("pair", ref=senator, kind="joins", to=rats).codes
    assert "solitary-joined" not in tab.edit("pair", ref=senator, kind="joins", to="").codes


def test_innate_weapons_cannot_be_removed(start):
    tab = start("vermin", "vermin-swarm", 4000)
    tab.choose(tab.add("Giant Rats"), "Innate Weapons", 0)
    assert "cannot be removed" in tab.notice["error"]
    assert "innate-weapons" not in tab.codes


def test_undo_and_redo_walk_the_whole_history(tab):
    for name in ("Chaos Lord", "Horrors", "Havocs"):
        tab.add(name)
    assert [len(tab.edit("undo").units) for _ in range(3)] == [2, 1, 0]
    assert "nothing to undo" in tab.edit("undo").notice["error"]
    assert [len(tab.edit("redo").units) for _ in range(3)] == [1, 2, 3]
    assert "nothing to redo" in tab.edit("redo").notice["error"]
    assert tab.edit("undo").notice["message"] == "Undone: Added Havocs"


def test_a_new_edit_ends_the_redo_and_never_reuses_a_ref(tab):
    undone = tab.add("Horrors")
    tab.edit("undo")
    assert tab.add("Havocs") != undone
    assert "nothing to redo" in tab.edit("redo").notice["error"]


def test_a_retried_request_acts_once(tab):
    unit = tab.add("Horrors")
    assert [tab.post("duplicate", ref=unit).status_code for _ in range(2)] == [200, 200]
    assert tab.units == ["Horrors", "Horrors"]


def test_an_edit_from_a_stale_tab_keeps_the_newer_one(tab, client):
    stale = Tab(client, tab.url)
    tab.add("Horrors")
    stale.add("Havocs")
    assert stale.units == ["Horrors", "Havocs"]
    assert "another tab" in stale.notice["message"]
    assert "another tab" in tab.edit("undo").notice["error"]
    assert tab.units == ["Horrors", "Havocs"]


def test_an_edit_that_changes_nothing_makes_no_version(tab):
    assert tab.edit("limit", limit="1500").saved.version.number == 1


def test_without_scripts_an_edit_redirects_to_the_builder(tab, client):
    response = client.post(f"{tab.url}edit/rename/", tab.stamp | {"name": "Plain", "open": "d1"})
    assert response.url == f"{tab.url}?open=d1"
    assert tab.saved.army.name == "Plain"


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("size", {"size": "-1"}, "from 0 to 9,999"),
        ("size", {"size": "9" * 30}, "from 0 to 9,999"),
        ("size", {"size": "many"}, "whole number"),
        ("size", {"size": ""}, "whole number"),
        ("size", {"step": "9999"}, "from 0 to 9,999"),
        ("size", {"ref": "d1", "size": "3"}, "is a detachment"),
        ("size", {"ref": "gone", "size": "3"}, "no longer in the list"),
        ("option", {"entry": "laser", "count": "1"}, "no such unit or option"),
        ("option", {"count": "1"}, "did not say which option"),
        ("add-unit", {"parent": "d1", "entry": "squig"}, "no such unit"),
        ("add-detachment", {"faction": "orks", "entry": "mob"}, "no faction called “orks”"),
        (
            "add-detachment",
            {"faction": "chaos-space-marines", "entry": "mob"},
            "no such detachment",
        ),
        ("move", {"past": "d1"}, "cannot move there"),
        ("transfer", {"ref": "d1", "to": "d1"}, "is not a unit"),
        ("rename", {"name": "a\0b"}, "Null characters"),
        ("notes", {"notes": "x" * 10_001}, "at most 10,000"),
        ("trait", {"ref": "d1", "trait": "hq"}, "cannot take the trait"),
        ("pair", {"kind": "marries", "to": "d1"}, "cannot be paired"),
        ("limit", {"limit": "-1"}, "from 0 to 10,000,000"),
        ("limit", {"cost": "gold", "limit": "5"}, "no cost called “gold”"),
        ("trigger", {"name": "Malal", "on": "1"}, "no trigger called “Malal”"),
        ("remove", {"version": "99"}, "version 99"),
        ("remove", {"version": "x"}, "version cannot be used"),
        ("explode", {}, "no edit called “explode”"),
    ],
)
def test_an_altered_form_names_the_cause_and_changes_nothing(tab, action, fields, cause):
    unit = tab.add("Horrors")
    before = tab.saved.version
    tab.edit(action, **{"ref": unit} | fields)
    assert tab.response.status_code == 400
    assert cause in tab.notice["error"]
    assert tab.saved.version == before


def test_an_edit_needs_its_csrf_token(tab, client):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = client.cookies
    response = strict.post(f"{tab.url}edit/rename/", {"version": 1, "key": "k", "name": "Forged"})
    assert response.status_code == 403
    assert "security token" in response.content.decode()
    assert tab.saved.army.name == "Test"


def test_queries_per_request_do_not_grow_with_the_list(tab, client, stranger):
    unit = tab.add("Chaos Space Marines")
    link = tab.share()
    requests = [
        lambda: tab.edit("size", ref=unit, step=1, open=unit),
        lambda: client.get(tab.url),
        lambda: tab.part("catalogue"),
        lambda: tab.part("odds"),
        lambda: stranger.get(link),
        lambda: client.get("/lists/"),
    ]

    def queries():
        counts = []
        for request in requests:
            with CaptureQueriesContext(connection) as captured:
                request()
            counts.append(len(captured))
        return counts

    small = queries()
    for name in ("Bloodletters", "Bloodthirster", "Chaos Lord", "Havocs") * 10:
        tab.add(name)
    assert len(tab.units) == 41
    assert queries() == small


def test_a_stale_tab_does_not_overwrite_newer_words_unawares(tab, client):
    stale = Tab(client, tab.url)
    tab.edit("notes", notes="First")
    assert "changed to “First”" in stale.edit("notes", notes="Second").notice["error"]
    assert tab.saved.army.notes == "First"
    assert stale.edit("notes", notes="Second").saved.army.notes == "Second"


def test_a_tab_is_never_out_of_date_for_its_own_edits(tab):
    assert [tab.post("notes", notes=text).status_code for text in ("One", "One two")] == [200, 200]
    assert tab.saved.army.notes == "One two"


def test_a_stored_document_of_format_1_opens(tab):
    document = (
        '{"game":"chaos","faction":"chaos-space-marines","limits":{"pts":"99.5"},"forces":[{"ref":'
        '"d1","key":"standard-chart","name":"Standard Chart","faction":"chaos-space-marines",'
        '"picks":[{"ref":"u2","key":"bloodthirster","name":"Bloodthirster","label":"Big"}]}],"serial":3}'
    )
    tab.saved.army_list.versions.update(document=document, format=1)
    assert (tab.units, tab.report.points, str(tab.report.limit)) == (["Big"], 140, "99.5")


def test_a_champion_leaves_an_oversized_squad_its_size(tab):
    squad = tab.add("Chaos Space Marines")
    tab.edit("size", ref=squad, size=12)
    assert tab.choose(squad, "Aspiring Champion").report.points == 11 * 15 + 30
