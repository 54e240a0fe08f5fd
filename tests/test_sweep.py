"""Community data from its files to the builder. A sample, unless ARMYBUILDER_SWEEP is "all"."""

import os
import random

import pytest
from django_htmx.middleware import HtmxDetails

from armybuilder.builder.view_state import ViewState
from armybuilder.builder.views.page import render_builder
from armybuilder.games.importing import import_data
from armybuilder.games.releases import open_release
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.lists.store import Saved
from rules.editing import picking
from rules.evaluation.evaluator import evaluate
from rules.formats.battlescribe.archive import read_archive, with_keys
from rules.formats.battlescribe.unpack import read_files

EVERYTHING = os.environ.get("ARMYBUILDER_SWEEP") == "all"
# Importing them takes minutes.
LARGE_GAMES = [
    ("40k-10e", [46]),
    ("40k-11e", [41]),
    ("40k-11e-leaders", [41]),
    ("aos-4e", [132]),
    ("aos-4e-2026-03", [119]),
    ("old-world", [46]),
]


def sample(items, size):
    return items if EVERYTHING else random.Random(1).sample(items, min(size, len(items)))


def homes(game, faction):
    """Lists with each detachment that a unit could go in, and that detachment."""
    empty = picking.new_army(game, faction, limit=2000)
    top = [(empty, detachment.ref) for detachment in empty.detachments]
    book = game.book(faction)
    top += [picking.add_detachment(empty, game, faction, offer.path) for offer in book.detachments]
    for army, ref in top:
        detachment = evaluate(army, game).tree.by_ref[ref]
        yield army, detachment
        for offer in detachment.offer.detachments[:4]:
            inner, inner_ref = picking.add_detachment(army, game, faction, offer.path, ref)
            yield inner, evaluate(inner, game).tree.by_ref[inner_ref]


def sweep(request, game, faction):
    def show(army, view):
        version = ListVersion(number=1, release_id=game.release)
        response = render_builder(request, Saved(ArmyList(), version, army), view)
        assert response.status_code == 200
        return response.content.decode()

    places = list(homes(game, faction))
    units = sample(game.book(faction).units.leaves, 8)
    for offer in units:
        army, detachment = next((p for p in places if p[1].offer.offers(offer.primary)), places[0])
        army, ref = picking.add_pick(army, game, detachment.ref, offer.key)
        problems = evaluate(army, game).as_json()["problems"]
        assert "unknown-name" not in [problem["code"] for problem in problems], offer.name
        assert f'id="r-{ref}-panel"' in show(army, ViewState(open=ref)), offer.name
    return len(units)


@pytest.mark.parametrize(
    ("name", "factions"),
    [("40k-3e", [62]), ("t9a", [26, 16]), ("epic", [2]), *(LARGE_GAMES if EVERYTHING else ())],
)
def test_a_release_equals_its_files_and_every_unit_opens(db, rf, shared, name, factions):
    path = shared / "corpus" / "games" / f"{name}.zip"
    imported = import_data(path).games
    assert [len(game.incoming.factions) for game in imported] == factions
    request = rf.get("/", headers={"HX-Request": "true"})
    request.htmx = HtmxDetails(request)
    for stored, files in zip(imported, read_archive(read_files(path)), strict=True):
        game = open_release(stored.game.current_release)
        released = [game.load(key) for key in game.heads]
        same = (game.system, released) == (files.system, list(with_keys(files.factions)))
        assert same
        swept = [sweep(request, game, head.key) for head in sample(game.factions, 4)]
        print(f"\n{game.info.name}: {sum(swept)} units in {len(swept)} factions")
