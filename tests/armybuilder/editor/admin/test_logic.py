import json

import lxml.html
import pytest

from armybuilder.editor.admin.logic.paths import walk
from armybuilder.games.importing import import_data
from armybuilder.games.models import Detachment, DraftEdit, Entry, Slot, Trait
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from rules.catalogue.data import Named
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list
from rules.tree.profiles import readings
from tests.armybuilder.editor.admin.logic_page import LogicPage
from tests.factories import (
    DetachmentFactory,
    FactionFactory,
    OptionFactory,
    SlotFactory,
    TraitFactory,
    UnitFactory,
    UserFactory,
)


class Orcs:
    def __init__(self, client):
        self.client = client
        self.faction = faction = FactionFactory(name="Orcs")
        self.band = DetachmentFactory(faction=faction, name="Band")
        self.core = TraitFactory(faction=faction, name="Core")
        self.slot = SlotFactory(detachment=self.band, trait=self.core)
        self.boss = UnitFactory(faction=faction, name="Boss", points=50)
        self.troll = UnitFactory(faction=faction, name="Troll", points=30, slot=self.core)
        self.mob = UnitFactory(faction=faction, name="Mob", points=0, slot=self.core)
        OptionFactory(parent=self.mob, name="Orc", kind="model", points=1)
        self.banner = OptionFactory(parent=self.mob, name="Banner", points=0)

    def page(self, row):
        return LogicPage(self.client, row)

    def check(self, *units):
        game = self.faction.game
        publish(game)
        units = [{"name": unit} if isinstance(unit, str) else unit for unit in units]
        army = {"format": 1, "game": game.slug, "faction": "Orcs", "limit": 200}
        text = json.dumps(army | {"detachments": [{"name": "Band", "units": units}]})
        loaded = read_list(text.encode(), find_game)
        return evaluate(loaded.army, loaded.game)

    def codes(self, *units):
        return [problem.code for problem in self.check(*units).problems]


def mob(orcs, banners):
    options = [{"name": "Orc", "count": orcs}, {"name": "Banner", "count": banners}]
    return {"name": "Mob", "options": options}


@pytest.fixture
def orcs(admin_client):
    return Orcs(admin_client)


def test_a_price_changes_on_either_of_two_conditions(orcs):
    page = orcs.page(orcs.boss)
    page.add("modifier", field="Its price", type="Goes down by", value="7.50")
    page.add("conditions", "modifiers.0")
    page.add("condition", "modifiers.0.conditions.0", of="Troll", value="2")
    page.add("condition", "modifiers.0.conditions.0", of="Mob › Banner")
    assert page.sentences == [
        "Its price goes down by 7.5 if the army has at least 2 × Troll or the army has Banner."
    ]
    assert orcs.check("Boss", "Troll").points == 80
    assert orcs.check("Boss", "Troll", "Troll").points == 102.5
    assert orcs.check("Boss", mob(1, 1)).points == 43.5
    assert page.submit("edit=modifiers.0.conditions.0", type="All of these") == []
    assert orcs.check("Boss", mob(1, 1)).points == 51


def test_a_limit_rises_for_every_five_models(orcs):
    page = orcs.page(orcs.banner)
    page.add("limit", value="0")
    page.add("modifier", field="At most 0 in its parent", value="1")
    page.add("repeat", "modifiers.0", of="Any model", value="5")
    assert page.sentences[1] == (
        "Its maximum in its parent goes up by 1 for every 5 models in its unit."
    )
    assert orcs.codes(mob(10, 2)) == []
    assert orcs.codes(mob(9, 2)) == ["too-many"]


def test_an_options_limit_moved_to_the_army_counts_inside_units(orcs):
    page = orcs.page(orcs.banner)
    page.add("limit")
    assert orcs.codes(mob(1, 1), mob(1, 1)) == []
    assert page.submit("edit=limits.0", scope="The army") == []
    assert orcs.codes(mob(1, 1), mob(1, 1)) == ["too-many"]


@pytest.mark.parametrize("owner", ["slot", "core"])
def test_a_slot_or_a_trait_is_limited_to_a_share(orcs, owner):
    page = orcs.page(getattr(orcs, owner))
    page.add("limit", value="25", percent="on", field="Points limit", scope="The army")
    assert page.sentences == ["At most 25% of the points limit in the army."]
    assert orcs.codes("Troll", "Boss") == []
    assert orcs.codes("Troll", "Troll") == ["too-many"]


def test_a_group_hides_a_unit_and_speaks_in_one_detachment(orcs):
    page = orcs.page(orcs.troll)
    page.add("modifiers")
    page.add("condition", "modifiers.0", of="Band")
    page.add("condition", "modifiers.0", of="Boss", type="Has less than")
    page.add("modifier", "modifiers.0", field="Whether it is hidden")
    page.add("modifier", "modifiers.0", field="A warning", value="<b>Needs a boss</b>")
    assert "unavailable" in orcs.codes("Troll")
    assert any("Needs a boss" in problem.message for problem in orcs.check("Troll").problems)
    assert orcs.codes("Troll", "Boss") == []
    assert "<b>Needs a boss</b>" in page.sentences[0]
    assert page.submit("edit=modifiers.0.conditions.0", of="Mob") == []
    assert orcs.codes("Troll") == []
    assert "unavailable" in orcs.codes("Troll", "Mob")


def test_an_option_changes_its_units_stat_and_trait(orcs):
    orcs.mob.info = [{"id": "p", "kind": "profile", "stats": [{"name": "Ld", "value": "7"}]}]
    orcs.mob.save()
    brave = TraitFactory(faction=orcs.faction, name="Brave")
    page = orcs.page(orcs.banner)
    page.add("modifier", field="Ld", value="2", scope="Its unit")
    gain = {"field": "Its traits or its slot", "type": "Gains the trait", "trait": "Brave"}
    page.add("modifier", scope="Its unit", **gain)
    unit = orcs.check(mob(1, 1)).tree.by_ref["u1"]
    assert readings(unit)[0].stats[0].value == "9"
    assert brave.data_id in unit.keys


def test_order_decides_between_two_changes(orcs):
    page = orcs.page(orcs.band)
    for price in ("10", "20"):
        page.add("modifier", field="Its price", type="Becomes", value=price)
    assert orcs.check().points == 20
    page.move(up="modifiers.1")
    assert orcs.check().points == 10
    page.move(up="modifiers.0")
    assert DraftEdit.objects.filter(kind="detachment", row=orcs.band.pk).count() == 3


def test_removing_a_limit_names_and_removes_its_modifiers(orcs):
    page = orcs.page(orcs.boss)
    page.add("limit")
    page.add("modifier", field="At most 1 in the army", value="1")
    page.add("modifier", field="Its price", value="5")
    question = page.open("remove=limits.0").get_element_by_id("open").text_content()
    assert "Its maximum in the army goes up by 1." in question
    assert len(page.sentences) == 3
    assert page.submit("remove=limits.0") == []
    assert page.sentences == ["Its price goes up by 5."]


def test_a_link_changes_the_limit_of_its_target(orcs):
    cap = {"id": "cap", "type": "max", "value": 1}
    axe = OptionFactory(parent=None, faction=orcs.faction, shared=True, name="Axe", limits=[cap])
    link = OptionFactory(parent=orcs.boss, name="", kind="link", target=axe.data_id)
    boss = {"name": "Boss", "options": [{"name": "Axe", "count": 2}]}
    assert orcs.codes(boss) == ["too-many"]
    orcs.page(link).add("modifier", field="At most 1 in its parent", value="1")
    assert orcs.codes(boss) == []
    assert "Axe in Boss" in orcs.page(axe).open("remove=limits.0").text_content()


def test_a_second_editor_is_told_and_keeps_their_input(orcs):
    page = orcs.page(orcs.boss)
    page.add("limit")
    late = page.fill("edit=limits.0", value="5")
    page.submit("edit=limits.0", value="2")
    response = page.post("edit=limits.0", late)
    assert response.status_code == 409
    assert "Someone else changed" in response.content.decode()
    assert page.sentences == ["At most 2 in the army."]
    form = lxml.html.fromstring(response.content.decode()).get_element_by_id("open")
    page.post("edit=limits.0", dict(form.form_values()))
    assert page.sentences == ["At most 5 in the army."]


def test_only_the_games_editors_get_in(orcs, client):
    user = UserFactory(is_staff=True)
    client.force_login(user)
    page = LogicPage(client, orcs.boss)
    assert client.get(page.url).status_code == client.post(page.url).status_code == 403
    orcs.faction.game.editors.add(user)
    page.add("limit")
    assert DraftEdit.objects.get().editor == user.username


@pytest.mark.parametrize(
    ("query", "values", "message"),
    [
        ("add=limit", {"value": "many"}, "Enter a number"),
        ("add=limit", {"value": ""}, "required"),
        ("add=limit", {"value": "-4"}, "-1 for no limit"),
        ("add=limit", {"value": "120", "percent": "on"}, "above 100"),
        ("add=modifier", {"value": "1"}, "required"),
        ("add=modifier", {"field": "Its price", "value": "1e99"}, "Enter a number"),
        ("add=modifier", {"field": "Its price", "type": "Ends in"}, "does not fit"),
        ("add=modifier", {"field": "Its price", "type": "Is divided by", "value": "0"}, "by 0"),
        ("add=modifier", {"field": "A note"}, "Enter the text"),
        ("add=condition&to=modifiers.0", {}, "required"),
        ("add=condition&to=modifiers.0", {"type": "Is", "of": "Troll"}, "Has at least"),
        ("add=repeat&to=modifiers.0", {"value": "0", "of": "Troll"}, "above 0"),
    ],
)
def test_a_bad_value_is_named(orcs, query, values, message):
    page = orcs.page(orcs.boss)
    page.add("modifiers")
    before = orcs.boss.record()
    (error,) = page.submit(query, **values)
    assert message in error
    assert orcs.boss.record() == before


@pytest.mark.parametrize(
    "query", ["edit=limits.9", "edit=", "remove=x", "add=repeat", "add=x&to=y"]
)
def test_a_part_that_is_not_there_opens_no_form(orcs, query):
    assert not orcs.page(orcs.boss).open(query).find_class("logic-form")


def test_what_has_no_field_survives_an_edit(orcs):
    condition = {"type": "atLeast", "of": "gone", "scope": "unit-self", "extra": {"id": "c"}}
    modifier = {"type": "append", "field": "name", "value": " X ", "join": ",\xa0"}
    modifier |= {"affects": "entries.forces.gone.profiles.A.b", "extra": {"<comment>": "Hi"}}
    orcs.boss.modifiers = [modifier | {"conditions": [condition]}]
    orcs.boss.save()
    page = orcs.page(orcs.boss)
    assert page.submit("edit=modifiers.0.conditions.0", value="3") == []
    assert page.submit("edit=modifiers.0", scope="Its unit") == []
    changes = {"scope": "root-entry", "conditions": [condition | {"value": 3}]}
    assert orcs.boss.modifiers == [modifier | changes]


@pytest.mark.parametrize("affects", ["group.recursive", "self.associations.entries"])
def test_what_counts_across_an_attached_unit_survives_an_edit(orcs, affects):
    tied = {"field": "associations", "attached": True, "of": orcs.troll.data_id, "value": 1}
    limit = {"id": "cap", "type": "max", **tied}
    condition = {"type": "atLeast", "from_owner": True, **tied}
    modifier = {"type": "append", "field": "name", "value": "X", "affects": affects}
    modifier |= {"every_position": True, "skip_if_present": "X"}
    orcs.boss.limits = [limit]
    orcs.boss.modifiers = [modifier | {"conditions": [condition], "repeats": [tied]}]
    orcs.boss.save()
    page = orcs.page(orcs.boss)
    for path in ("limits.0", "modifiers.0.conditions.0", "modifiers.0.repeats.0"):
        assert page.submit(f"edit={path}", value="2") == []
    assert page.submit("edit=modifiers.0.conditions.0", type="Has at most") == []
    assert page.submit("edit=modifiers.0", value="Y", only="Any model") == []
    two = {"value": 2}
    assert orcs.boss.limits == [limit | two]
    changes = {"value": "Y", "affects": f"{affects}.model", "repeats": [tied | two]}
    changes |= {"conditions": [condition | two | {"type": "atMost"}]}
    assert orcs.boss.modifiers == [modifier | changes]
    assert page.submit("edit=modifiers.0", position="2") == []
    assert not orcs.boss.record().modifiers[0].every_position


def save_each_shape_untouched(client):
    """One part for each set of fields that the data uses. Gives how many that is."""
    seen = set()
    for model in (Entry, Detachment, Slot, Trait):
        for row in model.objects.order_by("pk"):
            before = row.record()
            for path, part in walk(before):
                kind = getattr(part, "type", "")
                rare = ("affects", "arg", "join", "position", "extra", "percent", "where")
                shape = (type(part), kind, *(bool(getattr(part, name, "")) for name in rare))
                if not isinstance(part, Named) and shape not in seen:
                    seen.add(shape)
                    assert LogicPage(client, row).submit(f"edit={path}") == []
                    assert row.record() == before
    assert not DraftEdit.objects.exists()
    return len(seen)


def test_untouched_forms_change_nothing(starters, admin_client):
    assert save_each_shape_untouched(admin_client) > 8


def test_untouched_forms_change_nothing_in_community_data(shared, admin_client):
    import_data(shared / "corpus" / "games" / "t9a.zip")
    assert save_each_shape_untouched(admin_client) > 15


def test_a_save_waits_for_the_game_and_keeps_what_was_saved_meanwhile(orcs, monkeypatch):
    def wait_while_another_saves(game):
        Entry.objects.filter(faction__game=game, pk=orcs.boss.pk).update(name="Chief")

    monkeypatch.setattr("armybuilder.editor.admin.logic.views.lock_games", wait_while_another_saves)
    orcs.page(orcs.boss).add("modifier", field="Its price", type="Goes down by", value="5")
    assert (orcs.boss.name, len(orcs.boss.modifiers)) == ("Chief", 1)
