import json
import zipfile

from armybuilder.games.importing import Importer
from armybuilder.games.models import Unit
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import read_list


def test_max_copies_edits_a_cap_that_community_data_keeps_on_a_trait(shared, editor):
    with zipfile.ZipFile(shared / "corpus" / "games" / "40k-10e.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith((".gst", "Necrons.cat"))]
        Importer().run({name: archive.read(name) for name in names}, "40k-10e.zip")
    unit = Unit.objects.get(name="Deathmarks")
    game = unit.faction.game

    def is_too_many(copies):
        detachment = {"name": "Army Roster", "units": ["Deathmarks"] * copies}
        army = {"format": 1, "game": game.slug, "limit": 2000, "detachments": [detachment]}
        loaded = read_list(json.dumps(army).encode(), find_game)
        return any(p.code == "too-many" for p in evaluate(loaded.army, loaded.game).problems)

    assert editor.page(unit).html.get_element_by_id("id_most").value == "3"
    assert (is_too_many(3), is_too_many(4)) == (False, True)
    assert editor.change(unit, most="4") == []
    publish(game)
    assert editor.page(unit).html.get_element_by_id("id_most").value == "4"
    assert (is_too_many(4), is_too_many(5)) == (False, True)
