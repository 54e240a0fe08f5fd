import json
from decimal import Decimal

import pytest
from msgspec.structs import replace

from rules.editing import picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export
from tests.rules.formats.rosters import read, roster, selection, warband
from tests.rules.xml_games import Tag, between, cost, entry, game, group, said, unit

GAME = game(unit("Boss", entry("Axe", *between(1, 3), pts=5), pts=50), unit("Mob", pts=30))
BOSS = selection("Boss", selection("Axe"))


def edition(slug, *contents, **system):
    rules = game(*contents)
    rules.info, rules.system = replace(rules.info, slug=slug), replace(rules.system, **system)
    return rules


def test_nothing_is_added():
    report = read(roster(warband(selection("Boss"))), GAME)
    assert (report.points, report.legal, report.units[0].children) == (50, False, [])


def test_refs_go_by_position():
    report = read(roster(warband(BOSS, selection("Mob")), warband(BOSS)), GAME)
    assert [item.ref for item in report.items] == ["d1", "u1", "u2", "d2", "u3"]


def test_a_selection_of_none_is_left_out():
    assert read(roster(warband(BOSS, selection("Mob", number=0))), GAME).points == 55


def test_the_group_tells_namesakes_apart():
    hands = [group(hand, entry("Axe", pts=pts)) for hand, pts in (("Left", 1), ("Right", 2))]
    rules = game(unit("Boss", *hands))
    for hand, points in (("Left", 1), ("Right", 2)):
        for axe in ("Axe", "an-old-id"):
            boss = selection("Boss", selection("Axe", entryId=axe, entryGroupId=hand))
            report = read(roster(warband(boss)), rules)
            assert report.points == read(export(report, "ros"), rules).points == points


def test_names_stand_in_for_ids_that_changed():
    boss = selection("BOSS", selection("axe", entryId="b"), entryId="a")
    detachment = warband(boss, entryId="c", catalogueId="d", catalogueName="orcs")
    report = read(roster(detachment, gameSystemId="e", gameSystemName="Skirmish"), GAME)
    assert (report.points, report.problems) == (55, [])


def test_what_the_data_lacks_is_kept():
    report = read(roster(warband(selection("Bos", selection("Axe")), BOSS)), GAME)
    assert said(report)[0][:2] == ("unknown-name", ["u1"])
    assert (report.points, report.army.detachments[0].picks[0].picks[0].name) == (55, "Axe")


def test_among_editions_the_best_fit_wins_and_then_name_and_revision():
    old = edition("old", unit("Mob"), name="First", revision=1)
    new = edition("new", unit("Mob"), unit("Boss"), name="Second", revision=2)
    newer = edition("newer", unit("Mob"), name="Second", revision=3)

    def taken(name, chosen="", **system):
        content = roster(warband(selection(name)), **system)
        return read(content, old, new, newer, game=chosen).game

    assert taken("Boss", gameSystemName="First") is new
    assert taken("Mob", gameSystemName="First") is old
    assert taken("Mob", gameSystemName="Second", gameSystemRevision=2) is new
    assert taken("Mob") is newer
    assert taken("Boss", "old") is old


def test_a_missing_game_or_catalogue_is_named_with_the_way_to_import_it():
    detachment = warband(catalogueId="x", catalogueName="Elves", catalogueRevision=4)
    content = roster(detachment, gameSystemId="y", gameSystemName="Saga", gameSystemRevision=9)
    with pytest.raises(InputError, match=r"Saga” \(revision 9\).*Elves” \(revision 4.*import-data"):
        read(content, GAME)
    with pytest.raises(InputError, match="needs the game “Saga”"):
        read(roster(detachment, gameSystemName="Saga"), GAME)
    with pytest.raises(InputError, match=r"catalogue “Elves”.*import-data"):
        read(roster(detachment), GAME)


@pytest.mark.parametrize(("value", "limit"), [(0, None), (-1, None), ("40.5", Decimal("40.5"))])
def test_cost_limits(value, limit):
    stated = Tag("costLimit", typeId="pts", value=value)
    assert read(roster(stated, warband(BOSS)), GAME).limit == limit


def test_new_recruits_json():
    boss = {"name": "Boss", "entryId": "Boss", "customName": "Grok", "customNotes": "Big"}
    boss["selections"] = [{"name": "Axe", "entryId": "Axe", "number": 2}]
    detachment = {"entryId": "Band", "catalogueId": "orcs", "selections": [boss]}
    content = json.dumps({"roster": {"gameSystemId": "system", "forces": [detachment]}}).encode()
    report = read(content, GAME)
    assert (report.points, report.units[0].title, report.units[0].part.notes) == (60, "Grok", "Big")


def priced(axe, total):
    boss = selection("Boss", selection("Axe", cost(axe)), cost(50))
    return read(roster(cost(total), warband(boss, selection("Mob", cost(30)))), GAME)


def test_other_prices_are_shown_beside_the_datas():
    report = priced(axe=8, total=88)
    [(code, refs, message)] = said(report)
    assert (code, refs, report.legal, report.points) == ("price-differs", ["u1"], True, 85)
    assert "Boss costs 58 points at the file's prices and 55 at the data's" in message
    assert "88 points at the file's prices and 85 at the data's" in message
    assert read(export(report, "json"), GAME).army == report.army


def test_a_unit_is_told_only_of_its_own_prices():
    report = read(roster(warband(selection("Boss", cost(55)), selection("Mob", cost(35)))), GAME)
    findings = [f for f in report.findings if f.code == "price-differs" and f.refs]
    assert [(finding.refs, finding.message) for finding in findings] == [
        (["u1"], "Boss costs 55 points at the file's prices and 50 at the data's."),
        (["u2"], "Mob costs 35 points at the file's prices and 30 at the data's."),
    ]
    assert [refs for _, refs, _ in said(report, "price-differs")] == [["u1", "u2"]]


def test_a_stated_price_goes_when_its_pick_changes():
    report = priced(axe=8, total=88)
    elsewhere = picking.add_pick(report.army, GAME, "d1", "Mob").army
    assert said(evaluate(elsewhere, GAME), "price-differs")
    assert not said(evaluate(picking.set_count(report.army, GAME, "o1", 2), GAME))


def test_a_total_that_differs_alone_is_shown():
    assert "90 points at the file's prices and 85" in said(priced(axe=5, total=90))[0][2]
    assert not said(priced(axe="5.0000000001", total=85))
