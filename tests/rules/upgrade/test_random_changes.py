"""Whatever happens to the data, an old list is as it was, and an upgrade accounts for all of it."""

from random import Random

import pytest

from armybuilder.builder.differences import differences
from armybuilder.games import models, publishing, releases
from armybuilder.lists import store
from rules.army.model import walk
from rules.catalogue.game import Game
from rules.editing.replacing import replace_faction, replace_part
from rules.editing.suggesting import faction_for, gaps, key_of, on_offer, suggestion_for
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list, write_list
from rules.formats.lists import EXPORTS, export
from rules.upgrade import carry_over, upgrade
from tests.data_changes import random_change
from tests.factories import PlayerFactory
from tests.rules.upgrade.examples import example

GAMES = ["chaos", "epic", "vermin"]


def randomly_changed(data, army, random):
    used = {part.name for part in walk(army)}
    for _ in range(random.randint(1, 8)):
        data = random_change(data, random, used)
    return data


def shape(army):
    """What is the player's own, and so must not change."""
    parts = [(p.ref, getattr(p, "count", 1), p.label, p.notes, len(p.picks)) for p in walk(army)]
    return parts, army.relations, list(army.limits.values()), army.name, army.battle_plan


def check_account(outcome):
    before, after, shown = outcome.before, outcome.after, differences(outcome)
    assert shape(outcome.army) == shape(before.army)
    assert [fate.new.ref for fate in outcome.fates] == [part.ref for part in walk(before.army)]
    assert sum(price.after - price.before for price in shown.prices) == after.points - before.points
    flagged = {n for p in after.problems if p.code == "unknown-name" for n in p.nodes}
    for fate in outcome.fates:
        if fate.kind == "removed":
            with_it = [fate.new, *fate.new.ancestors()]
            assert flagged.intersection(with_it)
            assert {line.name for line in shown.removed} & set(
                map(after.tree.distinct_title, with_it[:-1])
            )
        elif fate.kind == "renamed":
            assert (fate.old.offer.name, fate.new.offer.name) in {
                (line.name, line.other) for line in shown.renamed
            }
    assert len(before.problems) - len(outcome.solved_problems) == len(after.problems) - len(
        outcome.new_problems
    )


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("slug", GAMES)
def test_an_upgrade_accounts_for_every_pick(slug, seed):
    data, before = example(slug)
    verdict = before.as_json()
    game = Game.from_data(randomly_changed(data, before.army, Random(seed)))
    outcome = upgrade(before, game)
    check_account(outcome)
    assert evaluate(before.army, before.game).as_json() == verdict
    assert shape(carry_over(before.army, game)) == shape(before.army)

    army = outcome.army
    assert all(export(outcome.after, ending) for ending in EXPORTS)
    assert read_list(write_list(army, game).encode(), lambda *_: game).army == army

    for gap in gaps(outcome.after.tree):
        assert gap.unit is not gap or suggestion_for(gap) or not on_offer(gap)

    # Every suggestion can be taken.
    for key in army.gone_factions if game.factions else ():
        army = replace_faction(army, game, key, faction_for(outcome.after.tree, key).key)
    while gap := next(filter(suggestion_for, gaps(evaluate(army, game).tree)), None):
        army = replace_part(army, game, gap.ref, key_of(suggestion_for(gap))).army
        assert evaluate(army, game).tree.by_ref[gap.ref].known
    assert {unit.ref for unit in before.units} <= {part.ref for part in walk(army)}


def test_old_lists_evaluate_as_before_through_real_releases(starters):
    random, player = Random(5), PlayerFactory()
    for slug in GAMES:
        (data, report), row = example(slug), models.Game.objects.get(slug=slug)
        army, kept = report.army, []
        for _ in range(2):
            army_list = store.create(player, army, releases.find_game(slug), "Made")
            kept.append((army_list, store.newest(army_list).report.as_json()))
            data = randomly_changed(data, army, random)
            publishing.reset_draft(row, publishing.store_release(row, data))
            current = publishing.publish(row)
            releases._open.cache_clear()
            releases._faction.cache_clear()
            for army_list, verdict in kept:
                saved = store.newest(army_list)
                assert saved.game.release != current.pk
                assert saved.report.as_json() == verdict
            outcome = upgrade(saved.report, releases.find_game(slug))
            check_account(outcome)
            army = outcome.army
