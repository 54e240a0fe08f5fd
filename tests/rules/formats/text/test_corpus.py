"""Real pasted lists against the community's data."""

import csv
import os
import random
import re
from collections import Counter
from functools import cache

import pytest

from bench.matching import event_lists, shares
from rules.evaluation.evaluator import evaluate
from rules.formats.lists import read_any
from rules.formats.text.write import STYLES, write_text
from rules.tree.sizes import size, size_range
from rules.tree.terms import is_enhancement
from rules.tree.verdict import Verdict
from tests.rules.formats.text.test_reading import report_of

ARCHIVES = {
    "40k10-events-2026-06": "40k-10e",
    "aos4-events-2026-03": "aos-4e-2026-03",
    "40k11-events-2026": "40k-11e",
}
# `make sweep` writes every list in every style.
STEP = 1 if os.environ.get("ARMYBUILDER_SWEEP") == "all" else len(STYLES)


def table(file):
    return list(csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t"))


@cache
def _read_folder(folder, game):
    texts = {file.name: file.read_text("utf-8") for file in sorted(folder.glob("*.txt"))}
    return {name: (text, report_of(text, [game])) for name, text in texts.items()}


@pytest.fixture
def event(shared, community):
    """Gives each of a folder's files its text and its report."""
    return lambda name: _read_folder(shared / "corpus/text" / name, community(ARCHIVES[name]))


def outcome(report):
    return report.points, report.limit, report.verdict


def test_9th_age_lists_find_their_units(shared, corpus):
    games = [g for g in corpus.games("t9a") if "3rd" in g.info.name]
    text = (shared / "corpus/text/t9a-events.txt").read_text("utf-8")
    found = shares(sorted(event_lists(text))[::3], games)
    assert found.units >= 95
    assert found.wrong_units == 0
    assert found.options >= 85


@pytest.mark.parametrize("style", ["gwapp", "nr-markdown", "nr-wtc"])
def test_40k_lists_break_no_rule_but_their_limit(shared, community, style):
    text = (shared / f"corpus/text/40k10-{style}.txt").read_text("utf-8")
    report = report_of(text, [community("40k-10e")])
    assert {p.code for p in report.problems if p.severity == "error"} <= {"over-limit"}
    squad = next(unit for unit in report.units if unit.name == "Khorne Berzerkers")
    wargear = Counter()
    for node in squad.descendants():
        wargear[node.name] += node.number
    assert (size(squad), wargear["Plasma pistol"], wargear["Khornate eviscerator"]) == (10, 3, 2)


def test_each_case_has_its_verdict_and_total(shared, community, starter_games):
    rows, found = table(shared / "cases/expected.tsv"), {}
    for row in rows:
        games = [community(row["data"])] if row["data"] else list(starter_games.values())
        content = (shared / "cases" / row["file"]).read_bytes()
        loaded = read_any(content, lambda *_, games=games: games[0], lambda games=games: games)
        report = evaluate(loaded.army, loaded.game)
        doubts = {problem.code for problem in report.judgement.doubts} - {"price-differs"}
        found[row["file"]] = report.legal, report.points, doubts
    assert found == {r["file"]: (r["legal"] == "yes", int(r["points"]), set()) for r in rows}


def test_40k_event_lists_are_legal_and_have_their_own_total(shared, event):
    lists = event("40k10-events-2026-06")
    index = table(shared / "corpus/text/40k10-events-2026-06/index.tsv")
    assert sum(report.verdict is Verdict.LEGAL for _, report in lists.values()) >= 80
    assert [r["file"] for r in index if lists[r["file"]][1].points != int(r["points"])] == []


def test_age_of_sigmar_event_lists_are_legal_and_have_their_own_total(event):
    lists = event("aos4-events-2026-03").values()
    assert sum(report.verdict is Verdict.LEGAL for _, report in lists) >= 52
    assert sum(bool(re.search(rf"{r.points}/\d+ pt", text)) for text, r in lists) >= 53


def test_11th_edition_lists_keep_their_attached_units_and_differ_only_by_price(event):
    for name, (text, report) in event("40k11-events-2026").items():
        doubts = {problem.code for problem in report.judgement.doubts}
        assert (report.legal, doubts - {"price-differs"}) == (True, set()), name
        leaders = re.findall(r"(?m)^.+: (?:Leader|Meneur|Support|Appui)\b", text)
        assert len(report.related("joins")) == len(leaders), name


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("folder", ARCHIVES)
def test_every_style_reads_back(event, folder, style):
    """Each style takes other lists, so that every list is written in some style."""
    lists = list(event(folder).items())
    for name, (_, report) in lists[list(STYLES).index(style) % STEP :: STEP]:
        assert outcome(report_of(write_text(report, style), [report.game])) == outcome(report), name


def legal_40k_lists(event):
    """In the app's style, which has the totals that these tests change."""
    for name, (text, report) in event("40k10-events-2026-06").items():
        if report.verdict is Verdict.LEGAL and "Exported with" in text:
            yield name, text, report


def _unit_block(text, unit):
    """The lines of the first unit of that name."""
    return re.search(rf"(?m)^{re.escape(unit.name)} \({unit.points} [Pp]oints\)\n(?:.+\n)+", text)


def with_an_eleventh_model(text, report):
    for unit in report.units:
        block = _unit_block(text, unit) if size_range(unit)[1] == size(unit) == 10 else None
        if block and (ranks := re.search(r"• (9|10)x ", block[0])):
            more = block[0].replace(ranks[0], f"• {int(ranks[1]) + 1}x ", 1)
            return text.replace(block[0], more, 1)
    return None


def with_a_second_enhancement(text, report):
    lines = re.findall(r"(?m)^.*Enhancements?: .+\n", text)
    taken = [node for node in report.tree.picks if is_enhancement(node)]
    if len(taken) == len(set(lines)) > 1:
        return text.replace(lines[1], "").replace(lines[0], lines[0] + lines[1])
    return None


def with_a_weapon_too_many(text, report):
    """A model that stands alone gets four of a weapon of which it has one."""
    basic = report.game.text_terms.basic_gear
    for unit in (unit for unit in report.units if size(unit) == 1):
        block = _unit_block(text, unit)
        chosen = (n for n in unit.children if n.offer.groups and n.entry.written_range[1] == 1)
        for line in (f"1x {n.name}\n" for n in chosen if block and n.name not in basic):
            if block[0].count(line) == 1:
                return text.replace(block[0], block[0].replace(line, "4" + line[1:]), 1)
    return None


@pytest.mark.parametrize(
    "break_it", [with_an_eleventh_model, with_a_second_enhancement, with_a_weapon_too_many]
)
def test_a_real_list_that_is_made_to_break_a_rule_is_illegal(event, break_it):
    verdicts = {
        name: report_of(broken, [report.game]).verdict
        for name, text, report in legal_40k_lists(event)
        if (broken := break_it(text, report))
    }
    assert len(verdicts) >= 10
    assert [name for name in verdicts if verdicts[name] is not Verdict.ILLEGAL] == []


@pytest.mark.parametrize("folder", ARCHIVES)
def test_a_real_list_with_a_counted_or_priced_line_garbled_is_not_legal(event, folder):
    dice = random.Random(0)
    for name, (text, report) in list(event(folder).items())[::STEP]:
        lines = list(re.finditer(r"(?<=\dx )[^\n(\[,:]+|\w[^\n(:]+(?= [(\[]\d{2,3}[ )])", text))
        # The first may be the title.
        line = dice.choice(lines[1:])
        garbled = f"{text[: line.start()]}Zorblax{text[line.end() :]}"
        assert report_of(garbled, [report.game]).verdict is not Verdict.LEGAL, (name, line[0])


def test_a_battle_size_with_another_figure_has_that_limit(community):
    text = "Necrons\nIncursion (750 points)\nOverlord (85 points)"
    assert report_of(text, [community("40k-10e")]).limit == 750
