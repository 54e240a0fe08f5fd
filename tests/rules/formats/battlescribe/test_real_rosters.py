"""Rosters that BattleScribe and New Recruit saved, each with the data that it was made from."""

import csv
import re
from decimal import Decimal

import pytest
from lxml import etree

from fuzz.targets import as_json_roster
from rules.catalogue.game import Game, GameData, GameInfo
from rules.formats.battlescribe.archive import read_archive, with_keys
from rules.formats.battlescribe.unpack import read_files
from rules.formats.list_file.schema import parse_json
from rules.formats.lists import export
from tests.rules.formats.battlescribe.test_roster_writer import assert_every_format_loads_back
from tests.rules.formats.rosters import read, shape

ROSTERS = 14


@pytest.fixture(scope="module", params=range(ROSTERS))
def saved(shared, request):
    folder = shared / "corpus" / "rosters"
    rows = list(csv.DictReader((folder / "index.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == ROSTERS
    row = rows[request.param]
    [found] = read_archive(read_files(folder / f"{row['file']}.data.zip"))
    info = GameInfo(slug="real", name=found.system.name)
    data = GameData(info=info, system=found.system, factions=tuple(with_keys(found.factions)))
    return folder / row["file"], Game.from_data(data), Decimal(row["points"])


def selections(parent):
    for child in parent.get("selections") or ():
        yield child
        yield from selections(child)
    for child in parent.get("forces") or ():
        yield from selections(child)


def test_without_its_prices_it_costs_what_it_states(saved):
    path, game, points = saved
    [content] = read_files(path).values()
    stripped = re.sub(rb'<cost [^>]*/>|(?<="costs":\[)[^\]]*', b"", content)
    assert len(stripped) < len(content)
    report = read(stripped, game)
    assert report.points == points

    errors = [problem.message for problem in report.problems if problem.severity == "error"]
    if "kruleboyz" in path.name:
        assert len(errors) == 2
        assert all(lack in " ".join(errors) for lack in ("General", "Battle Tactic Cards"))
    else:
        assert errors == []

    stated = parse_json(content if path.suffix == ".json" else as_json_roster(content))["roster"]
    for written, node in zip(selections(stated), report.tree.picks, strict=True):
        costs = {cost["typeId"]: cost["value"] for cost in written.get("costs") or ()}
        for kind in {*costs, *report.tree.cost_types}:
            assert report.tree.prices.own(node, kind) == costs.get(kind, 0), node
        categories = [c for c in written.get("categories") or () if c["entryId"] != "(No Category)"]
        assert {c["entryId"] for c in categories} == node.traits.keys(), node
        primary = {c["entryId"] for c in categories if c["primary"] in (True, "true")}
        assert primary == {node.primary} - {""}, node


def details(element):
    """Each force's and selection's name, with its group, its rules and its profiles."""

    def words(text):
        return " ".join(str(text or "").split())

    for item in element.iter("{*}force", "{*}selection"):
        found = set()
        for info in (*item.iterfind("{*}rules/*"), *item.iterfind("{*}profiles/*")):
            # BattleScribe adds to the name, in brackets, the options that have changed a line.
            name = words(info.get("name")).split(" (")[0]
            cells = info.iter("{*}description", "{*}characteristic")
            if info.get("hidden") != "true":
                found.add((name, *(words(cell.text) for cell in cells if words(cell.text))))
        yield item.get("name"), (item.get("from"), item.get("group")), found


# Where BattleScribe left a modifier of the data unapplied, or wrote a number in another way.
_DISAGREEMENTS = {
    "40k9-necrons.ros": {"Technomancer"},
    "hh2-dark-angels-2638.ros": {"2", "Outflank", "Scout"},
    "mesbg-mordor.rosz": {"20.50 is halfway.", "20.5 is halfway."},
}


def test_it_keeps_its_own_rules_profiles_and_groups(saved):
    path, game, _ = saved
    [content] = read_files(path).values()
    # New Recruit saved this list in both forms.
    [stated] = read_files(path.with_suffix(".rosz") if path.suffix == ".json" else path).values()
    ours = details(etree.fromstring(export(read(content, game), "ros")))
    differing = set()
    for theirs, (_, group, found) in zip(details(etree.fromstring(stated)), ours, strict=True):
        assert theirs[1] in (group, (None, None)), theirs[0]
        differing |= {name for name, *_ in found ^ theirs[2]}
    assert differing == _DISAGREEMENTS.get(path.name, set())


def test_it_loads_as_it_is_and_loads_back(saved):
    path, game, _ = saved
    report = read(path.read_bytes(), game)
    assert [p.message for p in report.problems if p.code == "price-differs"] == []
    assert read(export(report, "json"), game).army == report.army
    assert shape(read(export(report, "rosz"), game).army) == shape(report.army)


def test_any_list_of_its_game_loads_back(saved):
    assert_every_format_loads_back(saved[1], seed=1, edits=30, every=30)
