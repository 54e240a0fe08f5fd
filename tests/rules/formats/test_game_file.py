"""What a game's files mean."""

import json
import re
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest
import yaml

from armybuilder.games.starters import read_starter, starter_slugs
from rules.catalogue.audit import audit
from rules.catalogue.data import walk_entries
from rules.catalogue.game import Game, GameData, GameInfo
from rules.evaluation.evaluator import evaluate
from rules.formats.battlescribe.archive import read_archive
from rules.formats.battlescribe.unpack import read_files
from rules.formats.game_file import read_attached_rules, read_game
from rules.formats.list_file import read_list

MANUAL = (Path(__file__).parents[3] / "docs/admins/data-format.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
GAME, REIVERS, BANNER = BLOCKS
EXAMPLE = {"game.yaml": GAME.encode(), "reivers.yaml": REIVERS.encode()}


def with_units(units, more=""):
    return read_game(EXAMPLE | {"reivers.yaml": f"name: Reivers\nunits: {units}\n{more}".encode()})


def first_unit(text):
    return with_units(f"[{text}]").factions[0].units[0]


def check(data, *detachments, limit=500):
    content = {
        "game": data.info.slug,
        "faction": "Reivers",
        "format": 1,
        "limit": limit,
        "detachments": [{"name": "Raiding Party", "units": units} for units in detachments],
    }
    game = Game.from_data(data)
    return evaluate(read_list(json.dumps(content).encode(), lambda *_: game).army, game)


def unit(name, *options, **more):
    return {"name": name, "options": [{"name": option} for option in options], **more}


def codes(report, name):
    return [p.code for p in report.problems if name in p.message]


def test_the_manuals_game_makes_a_legal_list():
    data = read_game(EXAMPLE)
    headman = unit("Headman", "Horse", "Lance")
    report = check(data, [headman, unit("Outriders", "Tracker", "Bows", "Horn", size=6)])
    assert data.info == GameInfo(slug="border-raids", name="Border Raids", usual_limit=500)
    assert audit(data) == []
    assert report.problems == []
    assert [u.points for u in report.units] == [Decimal("82.5"), 5 * 12 + 20 + 6 * 2 + 5]


@pytest.mark.parametrize(
    ("units", "limit", "expected"),
    [
        ([unit("Headman", "Lance"), unit("Outriders")], 500, ["unavailable"]),
        ([unit("Headman"), unit("Outriders", size=11)], 500, ["too-many"]),
        ([unit("Headman"), unit("Outriders", size=4)], 500, ["too-few"]),
        ([unit("Headman"), *[unit("Outriders")] * 3], 500, ["too-many"]),
        ([unit("Headman")], 500, ["too-few"]),
        ([unit("Headman"), unit("Outriders")], 150, []),
        ([unit("Headman"), unit("Outriders")], 149, ["too-many"]),
        ([unit("Outriders")], 500, ["leader-missing"]),
    ],
)
def test_the_manuals_game_holds_its_limits(units, limit, expected):
    assert [p.code for p in check(read_game(EXAMPLE), units, limit=limit).problems] == expected


def test_the_manuals_long_form_works():
    banner = json.dumps(yaml.safe_load(BANNER))
    data = with_units(f"[{{name: Band, slot: Warbands, options: [{banner}]}}]")
    two = [unit("Band", "Banner")] * 2
    assert codes(check(data, two), "Banner") == ["too-many"]
    assert codes(check(data, [*two, unit("Band")]), "Banner") == []


def test_a_cap_per_detachment_starts_again_in_the_next():
    data = with_units("[{name: Band, slot: Warbands, options: {name: Flag, per_detachment: 1}}]")
    band = unit("Band", "Flag")
    assert codes(check(data, [band], [band]), "Flag") == []
    assert codes(check(data, [band, band]), "Flag") == ["too-many"]


@pytest.mark.parametrize(("size", "expected"), [(9, ["too-many"]), (10, [])])
def test_one_per_so_many_models(size, expected):
    data = with_units(
        "[{name: Band, slot: Warbands, size: 1-20, models: Man, options: {name: Gun, one_per: 5}}]"
    )
    band = {"name": "Band", "size": size, "options": [{"name": "Gun", "count": 2}]}
    assert codes(check(data, [band]), "Gun") == expected


@pytest.mark.parametrize(
    ("gate", "options", "expected"),
    [
        ("only_with: [Axe, Bow]", ["Bow"], []),
        ("only_with: [Axe, Bow]", [], ["unavailable"]),
        ("not_with: [Axe, Bow]", ["Bow"], ["unavailable"]),
        ("not_with: [Axe, Bow]", [], []),
        ("only_for: [Chief, Ambush]", [], []),
        ("only_for: Chief", [], ["unavailable"]),
        ("not_for: [Chief, Band]", [], ["unavailable"]),
        ("not_for: Chief", [], []),
    ],
)
def test_conditions_on_an_option(gate, options, expected):
    data = with_units(
        "[{name: Band, slot: Warbands, traits: Ambush,"
        f" options: [Axe, Bow, {{name: Net, {gate}}}]}}]"
    )
    assert codes(check(data, [unit("Band", "Net", *options)]), "Net") == expected


def test_a_unit_may_depend_on_an_option_elsewhere_in_the_army():
    data = with_units(
        "[{name: Band, slot: Warbands, options: Whistle},"
        " {name: Hounds, slot: Warbands, only_with: Whistle, only_for: Raiding Party}]"
    )
    assert codes(check(data, [unit("Band", "Whistle")], [unit("Hounds")]), "Hounds") == []
    assert codes(check(data, [unit("Band")], [unit("Hounds")]), "Hounds") == ["unavailable"]


def test_a_group_named_like_a_kind_of_entry_counts_only_its_members():
    data = with_units(
        "[{name: Band, slot: Warbands, options: [Axe, {group: Upgrade, max: 1, options: Bow}]}]"
    )
    assert codes(check(data, [unit("Band", "Axe", "Bow")]), "Band") == []


def test_ids_do_not_depend_on_order():
    def ids(options):
        entries = walk_entries((first_unit(f"{{name: Band, options: [{options}]}}"),))
        return {(e.id, *(limit.id for limit in e.limits)) for e in entries}

    assert ids("{name: Long Bow, max: 1}, Axe") == ids("Axe, {name: Long Bow, max: 1}")
    assert ("long-bow", "long-bow.max") in ids("{name: Long Bow, max: 1}")


@pytest.mark.parametrize("text", ["No", "on", "3+", "1:30", "010", "1e3", "1.10", "2026-04-01"])
def test_text_stays_as_written(text):
    entry = first_unit(f"{{name: {text}, stats: {{Fighter: {{Save: {text}}}}}}}")
    assert entry.name == text
    assert [(s.name, s.value) for s in entry.info[0].stats][1:] == [("Fight", ""), ("Save", text)]


@pytest.mark.parametrize(
    ("text", "number"), [("0.1", Decimal("0.1")), ("010", 10), ("-5", -5), ("'15.0'", 15)]
)
def test_numbers_are_exact(text, number):
    price = first_unit(f"{{name: Band, points: {text}}}").costs["pts"]
    assert (price, type(price)) == (number, type(number))


def test_traits_take_values_and_the_slot_is_primary():
    entry = first_unit("{name: Band, slot: warbands, traits: [Chief, {Ambush: 1.5}]}")
    assert [(t.target, t.value, t.primary) for t in entry.traits] == [
        ("warbands", "", True),
        ("chief", "", False),
        ("ambush", "1.5", False),
    ]


def test_aliases_and_each_give_defaults():
    entry = first_unit(
        "{name: Band, each: {points: 1}, options: [Net, &axe {name: Axe, points: 2},"
        " {<<: *axe, name: Bow}]}"
    )
    assert {e.name: e.costs["pts"] for e in entry.entries} == {"Net": 1, "Axe": 2, "Bow": 2}


def test_a_faction_uses_what_it_links_to():
    files = {
        "reivers.yaml": b"name: Reivers\nlinks: Armoury\n"
        b"units: {name: Band, slot: Warbands, options: {use: axe, points: 4}}",
        "more/armoury.yml": b"name: Armoury\nlibrary: yes\nshared: {name: Axe, points: 3}",
    }
    assert check(read_game(EXAMPLE | files), [unit("Band", "Axe")]).points == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(encoding):
    text = REIVERS.replace("Headman", "Chef d’armée")
    saved = text.replace("\n", "\r\n").encode(encoding)
    clean = read_game(EXAMPLE | {"reivers.yaml": text.encode()})
    assert read_game(EXAMPLE | {"reivers.yaml": saved}) == clean


def test_a_top_folder_and_leftovers_change_nothing():
    files = {f"Raids/{name.upper()}": content for name, content in EXAMPLE.items()}
    junk = ["Raids/notes.txt", "Raids/.github/ci.yml", "__MACOSX/Raids/._game.yaml", "other.yaml"]
    assert read_game(files | dict.fromkeys(junk, b"\0:")) == read_game(EXAMPLE)


def written_exactly(data):
    def dump(value):
        return yaml.dump({"exact": True} | value, Dumper=yaml.CSafeDumper).encode()

    plain = msgspec.to_builtins(data)
    rules = plain["rules"]
    top = {"format": 1, "system": plain["system"], **plain["info"]}
    top |= {"rules": rules.get("rules", []), "rule_traits": rules.get("traits", [])}
    files = {f"{n:03}.yaml": dump(faction) for n, faction in enumerate(plain["factions"])}
    return files | {"game.yaml": dump(top)}


@pytest.mark.parametrize("slug", starter_slugs())
def test_the_long_form_holds_a_built_in_game(slug):
    assert read_game(written_exactly(read_starter(slug))) == read_starter(slug)


def test_the_long_form_holds_community_data(shared):
    files = read_files(shared / "corpus" / "games" / "40k-3e.zip")
    wanted = {n: c for n, c in files.items() if n.endswith(".gst") or "Chaos Space" in n}
    (read,) = read_archive(wanted)
    info = GameInfo(slug="old", name="Old")
    data = GameData(info=info, system=read.system, factions=tuple(read.factions))
    assert read_game(written_exactly(data)) == data


def test_a_short_file_can_join_an_exact_game():
    files = written_exactly(read_game(EXAMPLE))
    files["wardens.yaml"] = (
        b"name: Wardens\nlinks: Reivers\n"
        b"units: {name: Warden, slot: Heroes, stats: {Fighter: [1, 2, 3]}, options: {use: Horn}}"
    )
    (warden,) = read_game(files).factions[1].units
    assert (warden.traits[0].target, warden.entries[0].target) == ("heroes", "horn")
    assert warden.info[0].stats[0].type_id == "fighter.move"


def test_attached_rules_bring_only_what_they_use():
    content = b"""
format: 1
factions: Wardens
traits: Deputy
rules:
  - {use: One chief, stand_in: Deputy, readings: A deputy will do.}
  - {kind: tag, name: Chiefs, traits: Chief, units: Sheriff}
"""
    attached = read_attached_rules(content, read_game(EXAMPLE))
    leader, tag = attached.rules
    assert [trait.id for trait in attached.traits] == ["chief", "deputy"]
    assert (leader.title, leader.stand_in) == ("Chief", "deputy")
    assert leader.readings == ("A deputy will do.",)
    assert leader.factions == tag.factions == ("Wardens",)
    assert (tag.traits, tag.units) == (("chief",), ("Sheriff",))
