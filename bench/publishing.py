"""Timing a review and a publish, as an admin does them."""

import time
from typing import NamedTuple

from django.http import HttpRequest

from armybuilder.editor.releasing.impact import measure_impact
from armybuilder.editor.releasing.review import make_review
from armybuilder.editor.releasing.work import PUBLISH, act_on_review
from armybuilder.games.models import Blob, Entry, Game
from armybuilder.games.releases import open_release
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter
from armybuilder.lists import access, store
from bench.armies import seeded_army

_DISTINCT_LISTS = 20


class Publishing(NamedTuple):
    seconds: float
    factions_stored: int
    impact_seconds: float


def publish_one_price(slug: str, faction: str, lists: int) -> Publishing:
    """Reprices a unit of a faction. Every saved list is of that faction, so none is skipped."""
    game, report = Game.objects.get(slug=slug), Reporter(Job.objects.create())
    old = open_release(str(game.current_release_id))
    key, points = old.faction(faction).key, old.points_type.id
    units = Entry.objects.filter(faction__game=game, faction__key=key, parent=None, kind="unit")
    unit = next(unit for unit in units if unit.costs.get(points))
    unit.costs[points] += 5
    unit.save()

    blobs, start = Blob.objects.count(), time.perf_counter()
    review = make_review(report, game.pk)
    act_on_review(report, game.pk, 0, PUBLISH, review["release"], review["current"], "")
    seconds, stored = time.perf_counter() - start, Blob.objects.count() - blobs

    player = access.player_for(HttpRequest())
    armies = [seeded_army(old, faction, 15, 2000, seed) for seed in range(_DISTINCT_LISTS)]
    for number in range(lists):
        store.create(player, armies[number % _DISTINCT_LISTS], old, "Started the list")
    start = time.perf_counter()
    impact = measure_impact(game.releases.get(pk=review["release"]), report)
    assert impact.lists >= lists
    return Publishing(seconds, stored, time.perf_counter() - start)
