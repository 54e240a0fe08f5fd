from decimal import Decimal

import pytest

from armybuilder.games.drafts import read_faction
from armybuilder.games.models import Detachment, Entry, Unit
from tests.factories import FactionFactory, OptionFactory, SlotFactory, TraitFactory, UnitFactory


@pytest.fixture
def link(db):
    """A unit that leads to a shared entry with a group of models, as community data has it."""
    slot = SlotFactory(trait__name="Core")
    faction = slot.detachment.faction
    traits = [{"target": slot.target, "primary": True}]
    boyz = OptionFactory(
        parent=None, faction=faction, shared=True, name="Boyz", kind="unit", traits=traits
    )
    OptionFactory(parent=OptionFactory(parent=boyz, name="Mob", kind="group"), name="Boy")
    return UnitFactory(faction=faction, name="", kind="link", target=boyz.data_id, costs={})


def named(name):
    return Entry.objects.get(name=name)


def table(editor, query):
    return [cell.text_content() for cell in editor.open(query).xpath("//tbody//th")]


def history(editor, path):
    rows = editor.open(f"/admin/games/{path}/history/").xpath("//tbody/tr")
    return [tuple(cell.text_content() for cell in row[1:]) for row in rows]


def test_a_price_is_read_as_people_write_it_and_never_guessed(link, editor):
    assert "Write 1125 or 1.1250" in editor.change(link, points="1.125")[0]
    assert editor.change(link, points="1,1250") == []
    assert editor.change(link, **{"children-1-fewest": "10"}) == []
    assert Decimal(named("Boyz").costs["pts"]) == Decimal("1.125")
    game = link.faction.game
    assert "Enter a whole number" in editor.change(game, usual_limit="1500-")[0]
    assert editor.change(game, usual_limit="2.000") == []
    game.refresh_from_db()
    assert game.usual_limit == 2000


def test_a_links_page_edits_what_it_leads_to(link, editor):
    assert editor.change(link, points="85", **{"children-1-fewest": "10"}) == []
    assert (link.costs, named("Boyz").costs) == ({}, {"pts": 85})
    assert (named("Boy").limits[0]["value"], named("Boy").parent) == (10, named("Mob"))
    assert history(editor, f"unit/{link.pk}") == [
        ("admin", "Boyz › Mob › Boy", "Min: (none) → 10"),
        ("admin", "Boyz", "Points: 5 → 85"),
    ]
    assert editor.submit(f"/admin/games/unit/{link.pk}/link/", points="90") == []
    assert "its own price for it: 90" in editor.page(link).html.text_content()
    assert len(history(editor, f"game/{link.faction.game_id}")) == 3


def test_a_models_stat_line_is_edited_on_its_units_page(link, editor):
    profile = {"id": "p", "kind": "profile", "name": "Boy", "stats": [{"name": "T", "value": "4"}]}
    Entry.objects.filter(name="Boy").update(kind="model", info=[profile])
    assert editor.change(link, **{"children-1-stats_0": "5"}) == []
    assert named("Boy").record().info[0].stats[0].value == "5"


def test_an_option_is_added_inside_a_group(link, editor):
    new = {"children-2-name": "Nob", "children-2-sort": "model", "children-TOTAL_FORMS": 3}
    assert editor.change(link, **new, **{"children-2-inside": named("Mob").pk}) == []
    assert named("Nob").parent == named("Mob")


def test_the_table_finds_a_link_by_what_it_leads_to(link, editor):
    UnitFactory(faction=link.faction, name="Grots", hidden=True)
    units = f"/admin/games/unit/?game={link.faction.game_id}"
    slot = named("Boyz").traits[0]["target"]
    for query in ("q=boy", f"slot={slot}", "is_hidden=no"):
        assert table(editor, f"{units}&{query}") == ["Boyz"]
    assert table(editor, f"{units}&is_hidden=yes") == ["Grots hidden"]


def test_the_table_edits_whichever_bears_the_price(link, editor):
    dear = UnitFactory(faction=link.faction, kind="link", target=link.target, points=20)
    prices = {f"points-{link.pk}": "7.5", f"points-{dear.pk}": "lots"}
    page = editor.load("/admin/games/unit/")
    assert "Enter a number" in page.send(_save="1", **prices)[0]
    assert named("Boyz").costs == {"pts": 5}
    assert page.send(_save="1", **{f"points-{dear.pk}": "21"}) == []
    assert named("Boyz").record().costs == {"pts": Decimal("7.5")}
    assert [unit.costs for unit in Unit.objects.all()] == [{}, {"pts": 21}]


def test_a_duplicate_stands_alone(link, editor):
    boy, mob = named("Boy"), named("Mob")
    mob.details = {"default": boy.data_id}
    mob.limits = [{"id": "cap", "type": "max", "value": 1}]
    conditions = [{"type": "atLeast", "of": boy.data_id, "scope": link.target}]
    mob.modifiers = [{"type": "set", "field": "cap", "value": "2", "conditions": conditions}]
    mob.save()
    before = read_faction(link.faction)
    assert editor.client.get(f"/admin/games/unit/{link.pk}/duplicate/").status_code == 405
    editor.client.post(f"/admin/games/unit/{link.pk}/duplicate/")
    after = read_faction(link.faction)
    assert (after.units[:1], after.shared[:1]) == (before.units, before.shared)
    copy = after.shared[1]
    (group,) = copy.entries
    (modifier,) = group.modifiers
    assert (copy.name, after.units[1].target) == ("Boyz (copy)", copy.id)
    assert copy.traits == before.shared[0].traits
    assert group.default == modifier.conditions[0].of == group.entries[0].id != boy.data_id
    assert modifier.conditions[0].scope == copy.id != link.target
    assert modifier.field == group.limits[0].id != "cap"


def test_a_detachment_is_duplicated_with_its_slots(editor):
    slot = SlotFactory()
    ticked = {"action": "duplicate_selected", "_selected_action": slot.detachment_id}
    editor.client.post("/admin/games/detachment/", ticked)
    assert [each.slots.get().target for each in Detachment.objects.all()] == [slot.target] * 2


def test_rule_texts_are_added_edited_and_removed(editor):
    unit = UnitFactory()
    assert "title" in editor.change(unit, new_text="Scary.")[0]
    assert editor.change(unit, new_rule="Fear", new_text="Scary.") == []
    assert editor.change(unit, texts_1="Very scary.") == []
    assert [(rule.name, rule.text) for rule in unit.record().info] == [("Fear", "Very scary.")]
    assert history(editor, f"unit/{unit.pk}")[0][2] == "Fear, Wording: Scary. → Very scary."
    assert editor.change(unit, texts_0="", texts_1="") == []
    assert unit.info == []


def test_a_faction_chooses_its_links_and_detachment_traits(editor):
    trait = TraitFactory()
    faction, library = trait.faction, FactionFactory(game=trait.game, library=True)
    assert editor.change(faction, offers=[library.data_id], detachment_traits=[trait.data_id]) == []
    assert faction.links == [{"target": library.data_id, "name": library.name, "units": True}]
    assert faction.record().detachment_traits == (trait.data_id,)
    assert editor.change(faction, offers=[], draws_on=[library.data_id]) == []
    assert not faction.record().links[0].units
