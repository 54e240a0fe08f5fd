"""Each unit of each corpus game, at default. A sample, unless ARMYBUILDER_SWEEP is "all"."""

import pytest

from armybuilder.presenters.outline import every_detachment, outline
from rules.datasheets.datasheet import datasheet, with_companions
from rules.datasheets.totals import totals
from rules.editing import picking
from rules.evaluation.evaluator import evaluate
from rules.tracker.tracks import tracks_of
from rules.tree.profiles import readings
from rules.tree.settings import is_army_setting
from rules.words import fold
from tests.test_sweep import EVERYTHING, sample

GAMES = ["40k-10e", "40k-11e-leaders", "aos-4e-2026-03", "old-world", "t9a", "40k-3e", "epic"]


def default_units(game, factions=3, each=15):
    """The report on each, alone in a list, and the unit."""
    seen = set()
    for head in sample(game.factions, factions):
        empty = picking.new_army(game, head.key, limit=2000)
        for offer in sample(game.book(head.key).units.leaves, each) if empty.detachments else ():
            if offer.id not in seen:
                seen.add(offer.id)
                army, ref = picking.add_pick(empty, game, empty.detachments[0].ref, offer.key)
                report = evaluate(army, game)
                yield report, report.tree.by_ref[ref]


def on_the_sheet(sheet):
    """Each named thing with the values that it shows."""
    for table in sheet.tables:
        for line in table.lines:
            values = {*line.values, *(remark.value for remark in line.remarks)}
            yield line.name, values | {v for each in values for v in each.split(" / ")}
    yield from ((a.name, {part.value for part in a.parts}) for a in sheet.abilities)


def faults(report, unit):
    sheets = list(with_companions(datasheet(unit)))
    shown = [pair for sheet in sheets for pair in on_the_sheet(sheet)]
    terms = report.game.terms
    saves = {save.name for save in terms.saves}
    for line in (line for node in (unit, *unit.descendants()) for line in readings(node)):
        values = {s.value.strip() for s in line.stats if s.name not in saves} - {"", "-", "–"}
        is_shown = any(
            n == line.name.lstrip("➤ ") or n == line.name for n, v in shown if values <= v
        )
        if line.kind == "profile" and not line.hidden and not is_shown:
            yield f"lacks {line.name}"
    if is_army_setting(unit):
        return
    keywords = fold(" ".join(sheets[0].keywords + sheets[0].faction_keywords))
    for trait in filter(None, map(unit.offer.book.traits.get, unit.traits)):
        name = trait.name.removeprefix("Faction:")
        if not (trait.hidden or trait.name in terms.not_keywords or fold(name) in keywords):
            yield f"lacks the keyword {trait.name}"
    rows = (row for each in every_detachment(outline(report, id)) for row in each.units)
    counts = {
        "card": sheets[0].models,
        "list": next(row.size for row in rows if row.ref == unit.ref) or min(sheets[0].models, 1),
        "play": sum(track.models for track in tracks_of(unit) if track.is_own),
    }
    if len([each for each in report.units if not is_army_setting(each)]) == 1:
        counts["status"] = totals(report).get("Models", 0)
    if len(set(counts.values())) > 1:
        yield f"has other counts: {counts}"


@pytest.mark.parametrize("name", GAMES + ["40k-11e", "aos-4e"] * EVERYTHING)
def test_each_unit_has_all_that_its_data_gives_it(corpus, name):
    units = [pair for game in corpus.games(name) for pair in default_units(game)]
    found = [f"{unit.name} {fault}" for report, unit in units for fault in faults(report, unit)]
    print(f"\n{name}: {len(units)} units, {len(found)} faults")
    assert units or name == "epic"  # whose units come in detachments
    assert not found, "\n".join(found[:25])
