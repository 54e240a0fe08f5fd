from typing import get_args

import pytest

from armybuilder.games.models import ArmyRule, DraftEdit
from rules.catalogue.army_rules import AnyRule, Hold, OtherName, Trigger
from rules.formats.text.write import STYLES
from tests.factories import FactionFactory, OptionFactory, TraitFactory, UnitFactory

KINDS = [kind.__struct_config__.tag for kind in get_args(AnyRule)]


@pytest.fixture
def trait(db):
    return TraitFactory(name="Late", faction__name="Orcs")


def add(editor, trait, kind, /, **values):
    return editor.add(ArmyRule, f"game={trait.game_id}&kind={kind}", name="Rule", **values)


def summaries(editor, game_id):
    page = editor.open(f"/admin/games/armyrule/?game={game_id}")
    return [cell.text_content() for cell in page.find_class("field-summary")]


def test_the_chooser_explains_every_kind_and_each_form_has_every_field(editor, trait):
    url = f"/admin/games/armyrule/add/?game={trait.game_id}"
    chooser = editor.open(url)
    for record, kind in zip(get_args(AnyRule), KINDS, strict=True):
        assert chooser.get_element_by_id(f"purpose-{kind}").text
        page = editor.open(f"{url}&kind={kind}")
        lacks = [n for n in record.__struct_fields__[1:] if not page.find_class(f"field-{n}")]
        assert lacks == (["factions"] if kind in ("terms", "text") else [])
        assert "JSON" not in page.text_content()


def test_an_arrival_table_shows_its_chances(editor, trait):
    rule = add(editor, trait, "reserve", trait=trait.data_id, first_turn=2, rolls=[4, "", 1, ""])
    assert rule.record().rolls == (4, 4, 1)
    (table,) = editor.open(f"/admin/games/armyrule/{rule.pk}/change/").find_class("arrival-table")
    rows = [(row[0].text, row[3].text) for row in table.find("tbody")]
    assert rows[:3] == [("2", "50%"), ("3", "75%"), ("4", "100%")]
    assert summaries(editor, trait.game_id) == [
        "Units with Late arrive from turn 2 on 4+, then 4+, then 1+."
    ]


def test_a_reserve_needs_someone_to_arrive(editor, trait):
    rule = add(editor, trait, "reserve", trait=trait.data_id, rolls=[4])
    assert "Choose a trait or an allied faction" in editor.change(rule, trait="")[0]


def test_triggers_are_added_and_removed(editor, trait):
    def triggers(*names):
        traits = [trait.data_id if name else "" for name in names]
        cells = {"name": names, "trait": traits, "bonus": [2, 1], "text": ["", ""]}
        return {f"triggers-{key}": list(column) for key, column in cells.items()}

    rule = add(editor, trait, "reserve", trait=trait.data_id, rolls=[4], **triggers("Horn", "Drum"))
    assert [(t.name, t.bonus) for t in rule.record().triggers] == [("Horn", 2), ("Drum", 1)]
    assert editor.change(rule, **triggers("", "Drum")) == []
    assert rule.record().triggers == (Trigger(name="Drum", trait=trait.data_id),)
    assert "Horn, Late, 2" in DraftEdit.objects.latest("pk").summary


def test_a_transport_has_holds(editor, trait):
    key = trait.data_id
    hold = {"holds-name": "infantry", "holds-capacity": key, "holds-load": key}
    rule = add(editor, trait, "transport", carrier=key, **hold)
    assert rule.record().holds == (Hold(name="infantry", capacity=key, load=key),)
    assert "required" in editor.change(rule, **dict.fromkeys(hold, ""))[0]
    trait.delete()
    assert editor.change(rule, text="Still editable") == []


def test_a_share_may_be_a_percentage(editor, trait):
    goblins = FactionFactory(game=trait.game, name="Goblins")
    add(editor, trait, "allies", hosts=[trait.faction.key], allies=[goblins.key], share="25%")
    assert summaries(editor, trait.game_id) == [
        "Goblins may join a list of Orcs, for at most 1/4 of the points limit."
    ]


def test_every_built_in_rule_is_summed_up(starters, editor):
    for game_id in set(ArmyRule.objects.values_list("game", flat=True)):
        sentences = summaries(editor, game_id)
        assert len(sentences) == ArmyRule.objects.filter(game=game_id).count()
        assert all(text.endswith(".") and "does not exist" not in text for text in sentences)


@pytest.fixture
def setting(trait):
    unit = UnitFactory(faction=trait.faction, name="Size")
    for name in ("Raid", "War"):
        OptionFactory(parent=unit, name=name)
    return unit


def test_battle_sizes_are_rows(editor, trait, setting):
    sizes = {"sizes-name": ["Raid", "War"], "sizes-points": [500, 1500]}
    rule = add(editor, trait, "battle-size", setting="Size", **sizes)
    assert [(size.name, size.points) for size in rule.record().sizes] == [
        ("Raid", 500),
        ("War", 1500),
    ]
    assert summaries(editor, trait.game_id) == ["Size sets the limit to 500 or 1,500."]


def test_a_battle_size_is_held_to_the_names_in_the_data(editor, trait, setting):
    def sizes(names, points):
        return {"sizes-name": names, "sizes-points": points}

    rule = add(editor, trait, "battle-size", setting="size", **sizes(["Raid", "War"], [5, 9]))
    assert editor.change(rule, setting="Sise") == [
        "This game has no unit or option “Sise”. Did you mean “Size”?"
    ]
    assert "“Own”" in editor.change(rule, own_limit="Own")[0]
    assert "“Siege”" in editor.change(rule, **sizes(["Raid", "Siege"], [5, 9]))[0]
    assert "only one limit" in editor.change(rule, **sizes(["Raid", "raid"], [5, 9]))[0]
    assert "have the limit 5" in editor.change(rule, **sizes(["Raid", "War"], [5, 5]))[0]
    setting.delete()
    assert editor.change(rule, **sizes(["Raid", "War"], [6, 9])) == []


@pytest.mark.parametrize(
    ("kind", "field", "right", "wrong"),
    [
        ("optional", "settings", "Size", "Sizes"),
        ("leading", "abilities", "Boss", "Bos"),
        ("leading", "abilities", "Driver", "Size"),
        ("capacity", "opening", "Room for", "seats for"),
    ],
)
def test_words_that_the_data_lacks_are_refused(editor, trait, setting, kind, field, right, wrong):
    def ability(name, text):
        stats = [{"name": "Text", "value": text}]
        return [{"id": name, "kind": "profile", "name": name, "stats": stats}]

    setting.info = ability("Boss", "It leads.")
    driver = ability("Driver", "It has room for 2.")
    trait.faction.shared_info = [{"id": "g", "kind": "group", "info": driver}]
    setting.save()
    trait.faction.save()
    rule = add(editor, trait, kind, **{field: right})
    assert f"“{wrong}”" in editor.change(rule, **{field: wrong})[0]


def test_a_long_list_of_factions_is_folded_until_one_is_ticked(editor, trait):
    keys = [faction.key for faction in FactionFactory.create_batch(12, game=trait.game)]
    rule = add(editor, trait, "leader", trait=trait.data_id, title="Boss")

    def is_open():
        page = editor.open(f"/admin/games/armyrule/{rule.pk}/change/")
        return "open" in page.find_class("field-factions")[0].find(".//details").attrib

    assert not is_open()
    assert editor.change(rule, factions=keys[:1]) == []
    assert is_open()


def test_a_shooting_rule_starts_with_the_usual_columns_and_may_drop_one(editor, trait):
    rule = add(editor, trait, "shooting", area_stat="")
    assert (rule.record().aim_stat, rule.record().area_stat) == ("Aim", "")


def test_a_text_rule_ranks_only_the_styles_that_exist(editor, trait):
    rule = add(editor, trait, "text", styles=["wtc", "", "chat", "wtc"])
    assert rule.record().styles == ("wtc", "chat")
    selects = editor.page(rule).html.xpath("//select[@name='styles']")
    assert [select.value for select in selects] == ["wtc", "chat", ""]
    assert selects[0].value_options == ["", *STYLES]
    assert editor.change(rule, styles=["chat", "wtc"]) == []
    assert "WTC, Chat → Chat, WTC" in DraftEdit.objects.latest("pk").summary
    assert "wct is not one of the available choices" in editor.change(rule, styles=["wct"])[0]
    assert editor.change(rule, text="Another field") == []
    assert rule.record().styles == ("chat", "wtc")
    assert editor.change(rule, styles=[""]) == []
    assert rule.record().styles == ()


def test_a_text_rule_has_its_headings_and_words_edited(editor, trait):
    rule = add(editor, trait, "text")
    words = {"alternatives": "Stance", "basic_gear": "Fists\r\nKnife", "hired_headings": "Hired"}
    headings = {"unit_headings-name": ["Bosses", "Others"], "unit_headings-means": ["Late", ""]}
    assert editor.change(rule, **words, **headings) == []
    record = rule.record()
    assert (record.alternatives, record.hired_headings) == (("Stance",), ("Hired",))
    assert record.basic_gear == ("Fists", "Knife")
    assert record.unit_headings == (
        OtherName(name="Bosses", means="Late"),
        OtherName(name="Others"),
    )
