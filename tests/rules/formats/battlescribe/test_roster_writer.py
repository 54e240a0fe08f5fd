import contextlib
import io
import random
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from rules.editing import arranging, picking
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import export
from tests.rules import xml_games as xml
from tests.rules.formats.rosters import read, shape
from tests.rules.formats.test_list_file_export import random_edit
from tests.rules.xml_games import Tag, band, category, entry, force, game, group, has, unit
from tests.starter.lists import pick

GAME = game(
    category("Hero"),
    force("Band", has("Hero")),
    unit(
        "Boss",
        Tag("profile", Tag("characteristic", name="M", typeId="m"), name="Boss", typeName="Unit"),
        Tag("rule", name="Fury"),
        Tag("rule", name="Secret", hidden=True),
        group("Arms", entry("Axe", pts=2.5)),
        has("Hero", primary=True),
        pts=50,
    ),
)


def assert_every_format_loads_back(rules, seed, edits, every):
    dice = random.Random(seed)
    army = picking.new_army(rules, dice.choice(rules.factions).key)
    for step in range(1, edits + 1):
        with contextlib.suppress(InputError):
            army = random_edit(dice, army, rules)
        if step % every:
            continue
        report = evaluate(army, rules)
        assert read(export(report, "json"), rules).army == army
        for ending in ("ros", "rosz"):
            back = read(export(report, ending), rules)
            assert shape(back.army) == shape(army)
            assert back.costs == report.costs
            assert [p.code for p in back.problems] == [p.code for p in report.problems]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("slug", ["chaos", "epic", "vermin"])
def test_any_list_loads_back(starter_games, slug, seed):
    assert_every_format_loads_back(starter_games[slug], seed, edits=60, every=10)


def test_it_holds_what_battlescribe_writes_in_the_schemas_order():
    army = band(GAME, pick("Boss", pick("Axe", count=2), notes="Big"), limit=100).army
    root = etree.fromstring(export(evaluate(army, GAME), "ros"))
    boss, axe = root.iter("{*}selection")

    def tags(element):
        return " ".join(etree.QName(child).localname for child in element.iterchildren("{*}*"))

    assert tags(root) == "costs costLimits forces"
    assert tags(boss) == "customNotes rules profiles selections costs categories"
    assert [rule.get("name") for rule in boss.iter("{*}rule")] == ["Fury"]
    assert [c.get("value") for c in root.iter("{*}cost")] == ["55", "0", "5", "50"]
    assert (axe.get("entryGroupId"), axe.get("number"), boss.get("type")) == ("Arms", "2", "unit")
    assert boss.find("{*}categories/{*}category").get("primary") == "true"
    ids = [e.get("id") for e in root.iter("{*}force", "{*}selection", "{*}category")]
    assert len(set(ids)) == len(ids)


def test_the_archive_holds_one_roster_under_a_safe_name():
    report = band(GAME, "Boss", name="../Da/Boyz")
    assert zipfile.ZipFile(io.BytesIO(export(report, "rosz"))).namelist() == ["DaBoyz.ros"]


@settings(max_examples=40)
@given(st.text(st.sampled_from("<>&\"'-!é😀 \t\r\na"), max_size=12))
def test_text_stays_text(text):
    army = band(GAME, pick("Boss", label=text, notes=text), triggers={f"--{text}": ["1"]}).army
    assert shape(read(export(evaluate(army, GAME), "ros"), GAME).army) == shape(army)


def test_a_character_that_xml_forbids_is_replaced():
    army = arranging.annotate(band(GAME, "Boss").army, "u1", "a\x07b")
    assert read(export(evaluate(army, GAME), "ros"), GAME).units[0].part.notes == "a\ufffdb"


def test_mistakes_are_kept(chaos_list):
    report = chaos_list("Havoks", pick("Havocs", size=99))
    back = read(export(report, "ros"), report.game)
    assert back.as_json()["problems"] == report.as_json()["problems"]


@pytest.mark.parametrize("has_association", [True, False])
def test_leaders_travel_as_new_recruit_writes_them(has_association):
    leads = Tag("association", id="leads", name="Leading", scope="force", action="group")
    holds = Tag("association", id="holds", name="Bearer", childId="Boy")
    rules = xml.game(
        xml.unit("Mob", xml.model("Boy"), xml.entry("Flag", holds)),
        xml.unit("Boss", *[leads] * has_association),
    )
    mob = pick("Mob", pick("Boy", ref="boy"), pick("Flag", assigned={"holds": ["boy"]}), ref="mob")
    report = xml.band(rules, mob, pick("Boss", joins="mob"))
    saved_elsewhere = re.sub(rb"<!--.*-->", b"", export(report, "ros"))
    assert saved_elsewhere.count(b'<association type="outgoing" to=') == 2
    assert saved_elsewhere.count(b'<incomingAssociation type="incoming" from=') == 2
    assert (b'associationId="leads" name="Leading"' in saved_elsewhere) is has_association
    assert shape(read(saved_elsewhere, rules).army) == shape(report.army)
