"""Each test opens a page, lets another editor save, and then sends the stale page."""

from armybuilder.games.models import Option, Unit
from tests.factories import LeaderRuleFactory, OptionFactory, SlotFactory, UnitFactory


def fresh(row):
    row.refresh_from_db()
    return row


def test_changes_to_different_fields_are_both_kept(editor):
    unit = UnitFactory()
    editor.change(unit, new_stats="WS 4, BS 4")
    mine = editor.page(unit)
    editor.change(unit, points="12", most="2", hidden="on", stats_0="5", new_rule="Fear")
    assert mine.send(name="Mob", stats_1="3") == []
    record = fresh(unit).record()
    assert (record.name, record.costs, record.hidden) == ("Mob", {"pts": 12}, True)
    assert [limit.value for limit in record.limits] == [2]
    assert [stat.value for stat in record.info[0].stats] == ["5", "3"]
    assert record.info[1].name == "Fear"


def test_a_field_that_both_changed_is_refused_once(editor):
    unit = UnitFactory()
    mine = editor.page(unit)
    editor.change(unit, points="12", most="2")
    (error,) = mine.send(points="15", name="Mob")
    assert "changed this to 12" in error
    assert fresh(unit).costs == {"pts": 12}
    assert mine.send() == []
    assert (fresh(unit).name, unit.costs, unit.limits[0]["value"]) == ("Mob", {"pts": 15}, 2)


def test_games_army_rules_and_slots_are_guarded_too(editor):
    rule, slot = LeaderRuleFactory(), SlotFactory()
    for row, field in ((rule, "name"), (rule.game, "edition"), (slot.detachment, "slots-0-most")):
        mine = editor.page(row)
        assert editor.change(row, **{field: "7"}) == []
        assert "changed this to 7" in mine.send(**{field: "8"})[0]


def test_a_row_that_was_deleted_meanwhile(editor):
    first = OptionFactory(name="Axe")
    second = OptionFactory(parent=first.parent)
    untouched, touched = editor.page(first.parent), editor.page(first.parent)
    first.delete()
    assert untouched.send(**{"children-1-fewest": "1"}) == []
    (error,) = touched.send(**{"children-0-points": "1", "children-1-points": "9"})
    assert "deleted “Axe”" in error
    assert touched.send() == []
    assert (fresh(second).costs, len(second.limits)) == ({"pts": 9}, 1)


def test_a_page_whose_row_was_deleted(editor):
    unit = UnitFactory()
    mine = editor.page(unit)
    unit.delete()
    mine.send(points="1")
    assert "has been deleted" in editor.open("/admin/").text_content()
    assert not Unit.objects.exists()


def test_what_was_changed_meanwhile_is_not_deleted_unawares(editor):
    option = OptionFactory(parent=OptionFactory(kind="group"))
    unit = Unit.objects.get()
    inline, question = editor.page(unit), editor.load(f"/admin/games/unit/{unit.pk}/delete/")
    editor.change(option, points="6")
    assert "delete it anyway" in inline.send(**{"children-0-DELETE": "on"})[0]
    question.send()
    assert "Points: 5 → 6" in editor.open(question.url).text_content()
    ticked = {"action": "delete_selected", "_selected_action": unit.pk, "post": "yes", "since": 0}
    editor.client.post("/admin/games/unit/", ticked)
    assert Option.objects.count() == 2
    assert inline.send(**{"children-1-points": "7"}) == []
    assert not Option.objects.exists()


def test_prices_in_the_table(editor):
    one = UnitFactory()
    other = UnitFactory(faction=one.faction)
    mine = editor.load("/admin/games/unit/")
    editor.change(one, points="12")
    (error,) = mine.send(_save="1", **{f"points-{one.pk}": "15", f"points-{other.pk}": "1"})
    assert "changed this to 12" in error
    assert (fresh(one).costs, fresh(other).costs) == ({"pts": 12}, {"pts": 100})
    assert mine.send(_save="1") == []
    assert (fresh(one).costs, fresh(other).costs) == ({"pts": 15}, {"pts": 1})
