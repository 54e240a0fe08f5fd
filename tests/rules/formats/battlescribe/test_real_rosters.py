"""Rosters that BattleScribe and New Recruit saved, each with the data that it was made from."""

import csv
import re
from decimal import Decimal

import pytest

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


def test_it_loads_as_it_is_and_loads_back(saved):
    path, game, _ = saved
    report = read(path.read_bytes(), game)
    assert [p.message for p in report.problems if p.code == "price-differs"] == []
    assert read(export(report, "json"), game).army == report.army
    assert shape(read(export(report, "rosz"), game).army) == shape(report.army)


def test_any_list_of_its_game_loads_back(saved):
    assert_every_format_loads_back(saved[1], seed=1, edits=30, every=30)
