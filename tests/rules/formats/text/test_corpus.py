"""Real pasted lists against the community's data."""

from collections import Counter

import pytest

from bench.matching import event_lists, shares
from rules.catalogue.game import Game, GameData, GameInfo
from rules.evaluation.evaluator import evaluate
from rules.evaluation.sizes import size
from rules.formats.battlescribe.archive import read_archive, with_keys
from rules.formats.battlescribe.unpack import read_files
from rules.formats.text import read_text


def games_in(path, wanted=lambda name: True):
    files = {name: content for name, content in read_files(path).items() if wanted(name)}
    for read in read_archive(files):
        info = GameInfo(slug=read.system.id, name=read.system.name)
        factions = tuple(with_keys(read.factions))
        yield Game.from_data(GameData(info=info, system=read.system, factions=factions))


def text_of(shared, name):
    return (shared / "corpus/text" / name).read_text(encoding="utf-8")


def test_event_lists_find_their_units(shared):
    games = [g for g in games_in(shared / "corpus/games/t9a.zip") if "3rd" in g.info.name]
    found = shares(sorted(event_lists(text_of(shared, "t9a-events.txt")))[::3], games)
    assert found.units >= 95
    assert found.wrong_units == 0
    assert found.options >= 80


@pytest.fixture(scope="module")
def world_eaters(shared):
    def wanted(name):
        return name.endswith(".gst") or "World Eaters" in name

    return list(games_in(shared / "corpus/games/40k-10e.zip", wanted))


@pytest.mark.parametrize("style", ["gwapp", "nr-markdown", "nr-wtc"])
def test_40k_lists_break_no_rule_but_their_limit(shared, world_eaters, style):
    review = read_text(text_of(shared, f"40k10-{style}.txt"), world_eaters)
    report = evaluate(review.army, review.game)
    assert {p.code for p in report.problems if p.severity == "error"} <= {"over-limit"}
    squad = next(unit for unit in report.units if unit.name == "Khorne Berzerkers")
    wargear = Counter()
    for node in squad.descendants():
        wargear[node.name] += node.number
    assert (size(squad), wargear["Plasma pistol"], wargear["Khornate eviscerator"]) == (10, 3, 2)
