from decimal import Decimal

import pytest

from armybuilder.games.drafts import read_draft
from armybuilder.games.models import ArmyRule, Detachment, Faction, Game, Option, Trait, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from armybuilder.games.releases import find_game
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from tests.factories import FactionFactory, OptionFactory, SlotFactory, TraitFactory, UnitFactory


def test_a_game_made_in_the_admin_alone_can_be_played(editor):
    game = editor.add(Game, name="Skirmish", slug="skirmish")
    faction = editor.add(Faction, f"game={game.pk}", name="Orcs")
    here = f"faction={faction.pk}"
    core, leader = (editor.add(Trait, here, name=name).data_id for name in ("Core", "Leader"))
    slot = {"trait": core, "most": "1", "most_share": "50", "share_of": "limit"}
    editor.add(Detachment, here, name="Band", **editor.rows("slots", slot))
    models = {"name": "Orc", "sort": "model", "points": "7.5", "fewest": "4", "most": "8"}
    editor.add(Unit, here, name="Mob", points="10", slot=core, **editor.rows("children", models))
    editor.add(Unit, here, name="Boss", points="30", trait_ids=[leader], most="1")
    rule = {"trait": leader, "title": "Boss"}
    editor.add(ArmyRule, f"game={game.pk}&kind=leader", name="Leadership", **rule)
    publish(game)

    def check(limit, *names):
        units = ", ".join(f'{{"name": "{name}"}}' for name in names)
        text = f"""{{"format": 1, "game": "skirmish", "faction": "Orcs", "limit": {limit},
            "detachments": [{{"name": "Band", "units": [{units}]}}]}}"""
        loaded = read_list(text.encode(), find_game)
        report = evaluate(loaded.army, loaded.game)
        return report.points, sorted(problem.code for problem in report.problems)

    assert check(80, "Boss", "Mob") == (70, [])
    assert check(79, "Boss", "Mob") == (70, ["too-many"])
    assert check(500, "Mob", "Mob") == (80, ["leader-missing", "too-many"])
    assert check(500, "Boss", "Boss") == (60, ["leader-conflict", "too-many"])


def test_saving_untouched_pages_changes_nothing(starters, editor):
    before = [read_draft(game) for game in Game.objects.all()]
    steps = {Game: 1, Faction: 2, ArmyRule: 1, Detachment: 12, Trait: 20, Unit: 14, Option: 90}
    for model, step in steps.items():
        for row in model.objects.order_by("pk")[::step]:
            assert editor.change(row) == []
    assert [read_draft(game) for game in Game.objects.all()] == before


def test_a_price_and_a_size_are_edited_inline(editor):
    exactly = {"id": "size", "type": "exactly", "value": 5}
    option = OptionFactory(limits=[exactly], details={"collective": True})
    unit = Unit.objects.get()
    assert editor.change(unit, **{"children-0-points": "2.5", "children-0-most": "10"}) == []
    option.refresh_from_db()
    record = option.record()
    assert (record.costs, record.collective) == ({"pts": Decimal("2.5")}, True)
    assert [(limit.type, limit.value) for limit in record.limits] == [("min", 5), ("max", 10)]


def test_an_option_links_to_a_shared_one_by_name(editor):
    unit = UnitFactory()
    sword = editor.add(Option, f"faction={unit.faction_id}", name="Sword", points="3")
    (error,) = editor.change(unit, **editor.rows("children", {"name": "Sord", "sort": "link"}))
    assert "Did you mean Sword?" in error
    assert editor.change(unit, **editor.rows("children", {"name": "sword", "sort": "link"})) == []
    assert unit.children.get().target == sword.data_id


def test_traits_take_values(editor):
    unit = UnitFactory()
    trait = TraitFactory(faction=unit.faction.game.system, name="Hard Target")
    assert editor.change(unit, trait_ids=[trait.data_id], trait_values="hard target (2)") == []
    assert unit.traits == [{"target": trait.data_id, "value": "2"}]
    assert editor.change(unit, trait_ids=[]) == []
    assert unit.traits == []


def test_a_stat_line_is_added_and_edited(editor):
    unit = UnitFactory()
    assert editor.change(unit, new_stats="WS 4, Armour save 3+") == []
    assert editor.change(unit, stats_0="5") == []
    (profile,) = unit.record().info
    assert [(s.name, s.value) for s in profile.stats] == [("WS", "5"), ("Armour save", "3+")]


def test_editing_a_shared_stat_line_leaves_other_units_alone(editor):
    shared = {"id": "p", "kind": "profile", "stats": [{"name": "WS", "value": "4"}]}
    faction = FactionFactory(shared_info=[shared])
    unit = UnitFactory(faction=faction, info=[{"id": "l", "kind": "link", "target": "p"}])
    assert editor.change(unit, stats_0="5") == []
    faction.refresh_from_db()
    assert unit.record().info[0].stats[0].value == "5"
    assert faction.shared_info == [shared]


def test_the_base_of_a_share_can_be_switched(editor):
    share = {"id": "s", "type": "max", "value": 25, "percent": True, "field": "limit::pts"}
    slot = SlotFactory(limits=[share])
    assert editor.change(slot.detachment, **{"slots-0-share_of": "total"}) == []
    slot.refresh_from_db()
    assert slot.limits == [share | {"field": "pts"}]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"points": "NaN"}, "Enter a number"),
        ({"fewest": "-1"}, "0 or more"),
        ({"fewest": "3", "most": "2"}, "less than the minimum"),
        ({"name": ""}, "required"),
        ({"slot": "nothing"}, "valid choice"),
        ({"new_stats": "fast"}, "a name and a value"),
        ({"trait_values": "Flying (2)"}, "not a chosen trait"),
        ({"limits": "[{"}, "not JSON"),
        ({"limits": "[" * 100_000}, "too deep"),
        ({"limits": '[{"id": "a"}]'}, "missing required field type"),
        ({"limits": '[{"id": "a", "type": "max", "valeu": 1}]'}, "Did you mean value"),
        ({"limits": '[{"id": "a", "type": "max", "value": "1e999999"}]'}, "not a usable number"),
        ({"limits": '[{"id": "a", "type": "mxa"}]'}, "does not understand"),
        ({"info": '[{"id": "\\ud800", "kind": "rule"}]'}, "broken value"),
        ({"details": '{"entries": []}'}, "cannot be set here"),
        ({"details": "[1]"}, "Expected an object"),
    ],
)
def test_a_bad_value_is_a_field_error(editor, changes, message):
    unit = UnitFactory()
    before = unit.record()
    (error,) = editor.change(unit, **changes)
    assert message in error
    assert unit.record() == before


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        ("allies", {"share": "3/2"}, "a fraction from 0 to 1"),
        ("reserve", {"rolls": [4, 30]}, "from 1 to 12"),
        ("reserve", {"rolls": ["", 4]}, "first roll"),
        ("reserve", {"triggers-name": "x", "triggers-trait": ""}, "Trigger 1, “For units with”"),
        ("leader", {"min": "3"}, "less than the minimum"),
    ],
)
def test_a_bad_army_rule_is_a_field_error(starters, editor, kind, changes, message):
    (error,) = editor.change(ArmyRule.objects.filter(kind=kind).first(), **changes)
    assert message in error


def test_an_arrival_table_is_edited(starters, editor):
    rule = ArmyRule.objects.get(kind="reserve", game__slug="epic")
    assert editor.change(rule, rolls=[6, 5]) == []
    assert rule.record().rolls == (6, 5)
    assert unpublished_changes(rule.game) == ["the army rules"]


def test_fields_that_limit_each_other_are_checked_together(starters, editor):
    rule = ArmyRule.objects.get(kind="shooting")
    assert "more than 6" in editor.change(rule, astray_faces="5")[0]
    assert editor.change(rule, astray_faces="5", backfire_faces="1") == []
    assert (rule.record().astray_faces, rule.record().backfire_faces) == (5, 1)
