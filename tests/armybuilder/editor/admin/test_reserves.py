from fractions import Fraction

from armybuilder.games.importing import import_data
from armybuilder.games.models import ArmyRule, Game, Trait
from armybuilder.games.publishing import publish
from armybuilder.games.releases import find_game
from rules.odds import arrival_odds
from tests.armybuilder.conftest import Tab
from tests.battlescribe_files import catalogue, system, zipped


def test_an_imported_game_is_given_ordinary_reserves(editor, client, tmp_path):
    archive = tmp_path / "data.zip"
    archive.write_bytes(zipped({"a.gst": system(), "b.cat": catalogue(boss=50, troll=90)}))
    import_data(archive)
    game = Game.objects.get()
    orcs = game.factions.get(key="orcs")
    trait = editor.add(Trait, f"faction={orcs.pk}", name="Straggler").data_id
    add_rule = f"game={game.pk}&kind="
    editor.add(ArmyRule, f"{add_rule}tag", name="Slow", traits=[trait], units="Troll")
    editor.add(
        ArmyRule,
        f"{add_rule}reserve",
        name="Late",
        trait=trait,
        first_turn=1,
        rolls=[6, 5, 4],
        noun="stragglers",
        **{"triggers-name": "Horn", "triggers-trait": trait, "triggers-bonus": 2},
    )
    publish(game)
    assert len(find_game(game.slug).rules.rules) == 2

    tab = Tab(
        client, client.post(f"/games/{game.slug}/new/", {"faction": "orcs", "limit": 500}).url
    )
    tab.add("Boss")
    tab.add("Troll")
    (troll,) = arrival_odds(tab.report, 3).arrivals
    assert troll.by_turn == (Fraction(1, 6), Fraction(4, 9), Fraction(13, 18))
    assert arrival_odds(tab.report, 1, {"Horn": "yes"}).all_by_turn == (Fraction(1, 2),)
    page = client.get(f"{tab.url}plan/").content.decode()
    assert "By turn 3 you have all your stragglers in 7 games of 10." in page
    assert "Horn in turn 1" in page
