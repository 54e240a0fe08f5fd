import json

import pytest
from msgspec.structs import replace

from rules.army.model import OwnLine
from rules.catalogue.game import Game
from rules.editing import arranging
from rules.editing.applying import with_house_rules
from rules.editing.replacing import replace_part
from rules.editing.suggesting import gaps, key_of, suggestion_for
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export, read_any
from rules.formats.text import move_list
from rules.formats.text.write import STYLES
from rules.tree.sizes import size
from rules.upgrade import carry_over, upgrade
from tests.data_changes import changed, edited, with_new_points_id, without, without_faction
from tests.rules.upgrade.examples import example

DATA, REPORT = example("chaos")


def unit(report, name):
    return next(node for node in report.units if node.name == name)


def loaded(content, game):
    return evaluate(read_any(content, lambda *_: game, lambda: [game]).army, game)


def test_the_same_data_changes_nothing():
    outcome = upgrade(REPORT, REPORT.game)
    assert outcome.army == REPORT.army
    assert {fate.kind for fate in outcome.fates} == {"kept"}


def test_a_new_id_is_found_by_name_and_a_new_name_by_id():
    data = edited(edited(DATA, "Havocs", id="new"), "Cultists", name="Zealots")
    outcome = upgrade(REPORT, Game.from_data(data))
    assert [(f.new.name, f.kind) for f in outcome.fates if f.kind != "kept"] == [
        ("Zealots", "renamed")
    ]
    assert outcome.after.points == REPORT.points


def test_a_limit_follows_its_cost_type():
    game = Game.from_data(with_new_points_id(DATA))
    assert upgrade(REPORT, game).after.limit == 1500
    assert evaluate(carry_over(REPORT.army, game), game).limit == 1500


def test_a_replacement_keeps_what_is_the_players():
    havocs = unit(REPORT, "Havocs")
    army = arranging.annotate(arranging.rename(REPORT.army, havocs.ref, "Guns"), havocs.ref, "Hill")
    data = without(edited(DATA, "Havocs", id="new", name="Devastators"), "Lascannon")
    outcome = upgrade(evaluate(army, REPORT.game), game := Game.from_data(data))
    (gap,) = gaps(outcome.after.tree)
    assert (gap.title, gap.points, suggestion_for(gap).name) == ("Guns", 0, "Devastators")
    army, left_out = replace_part(outcome.army, game, gap.ref, key_of(suggestion_for(gap)))
    new = evaluate(army, game).tree.by_ref[havocs.ref]
    assert (new.title, new.part.notes, size(new), left_out) == ("Guns", "Hill", 5, ["Lascannon"])
    assert {child.name: child.number for child in new.children}["Autocannon"] == 2


def test_a_suggestion_is_from_the_same_slot_and_keeps_the_size():
    outcome = upgrade(REPORT, game := Game.from_data(without(DATA, "Bloodletters")))
    (gap,) = gaps(outcome.after.tree)
    army = replace_part(outcome.army, game, gap.ref, key_of(suggestion_for(gap))).army
    new = evaluate(army, game).tree.by_ref[gap.ref]
    assert (new.primary, size(new)) == (unit(REPORT, "Bloodletters").primary, 8)


def test_a_name_that_never_matched_is_judged_by_likeness():
    chart = {"name": "Standard Chart", "units": ["Havoks", "Zzz"]}
    file = json.dumps({"game": "chaos", "detachments": [chart]}).encode()
    near, far = gaps(loaded(file, REPORT.game).tree)
    assert (suggestion_for(near).name, suggestion_for(far)) == ("Havocs", None)


@pytest.mark.parametrize("ending", ["json", "ros"])
def test_a_faction_that_has_gone_keeps_its_name(ending):
    game = Game.from_data(without_faction(DATA, REPORT.army.faction))
    after = loaded(export(upgrade(REPORT, game).after, ending), game)
    assert (after.tree.book.faction.name, len(after.units)) == ("Chaos Space Marines", 11)
    assert "“Chaos Space Marines” is no longer in the game" in after.problems[0].message


@pytest.fixture(scope="module")
def agreed():
    """A list with two own lines, and with one problem, which is waived."""
    army = arranging.duplicate(REPORT.army, unit(REPORT, "Bloodthirster").ref).army
    army = replace(army, limits={}, notes="Mine.\n\nWaived: not really")
    lines = [OwnLine(name="Relic (old) -- <b>", points=25), OwnLine(name="Errata", points=-5)]
    report = evaluate(army, REPORT.game)
    waivers = [report.waiver_for(problem, "Sam agreed") for problem in report.open_errors]
    return evaluate(with_house_rules(army, REPORT.game, lines, waivers), REPORT.game)


def test_check_still_reports_what_is_waived(agreed):
    verdict = agreed.as_json()
    assert verdict["points"] == REPORT.points + unit(REPORT, "Bloodthirster").points + 20
    assert not verdict["legal"]
    assert {(p["severity"], p.get("waived")) for p in verdict["problems"]} == {
        ("error", True),
        ("warning", None),
    }


@pytest.mark.parametrize(
    ("ending", "style"), [("json", ""), ("ros", ""), ("rosz", ""), *(("txt", s) for s in STYLES)]
)
def test_every_export_shows_house_rules_and_loads_them_back(agreed, ending, style):
    content = export(agreed, ending, style)
    assert ending == "rosz" or all(word in content for word in (b"Errata", b"Sam agreed"))
    back = loaded(content, agreed.game)
    assert back.army.own_lines == agreed.army.own_lines
    assert back.army.waivers == agreed.army.waivers
    assert len(back.waived) == len(agreed.waived)
    assert style not in ("", "full") or back.army.notes == agreed.army.notes


def test_a_roster_that_lost_our_comment_keeps_its_house_rules(agreed):
    back = loaded(export(agreed, "ros").replace(b"<!--armybuilder", b"<!--"), agreed.game)
    assert (back.points, back.open_errors) == (agreed.points, [])


def test_a_waiver_follows_its_problem_to_new_ids_and_names(agreed):
    data = changed(DATA, lambda r: replace(r, id="new") if r.name == "Bloodthirster" else r)
    game = Game.from_data(edited(data, "Standard Chart", name="Warband"))
    assert upgrade(agreed, game).after.open_errors == []
    moved = evaluate(move_list(agreed.army, agreed.game, game).army, game)
    assert (moved.points, moved.open_errors) == (agreed.points, [])


def test_a_waiver_does_not_cover_a_further_offender(agreed):
    army = arranging.duplicate(agreed.army, unit(agreed, "Bloodthirster").ref).army
    assert evaluate(army, agreed.game).open_errors


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"name": " ", "points": 1}', "needs a name"),
        ('{"name": "X", "points": "NaN"}', "price of “X” must be"),
        ('{"name": "X", "points": 1e9}', "price of “X” must be"),
        ('{"name": "X", "point": 1}', "Did you mean “points”"),
        ('{"name": "X"}', "no “points” in “X”"),
    ],
)
def test_a_bad_line_in_a_file_is_named(line, cause):
    with pytest.raises(InputError, match=cause):
        loaded(f'{{"game": "chaos", "own_lines": [{line}]}}'.encode(), REPORT.game)
