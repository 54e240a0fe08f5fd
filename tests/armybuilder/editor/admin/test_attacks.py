from fractions import Fraction

from armybuilder.games.importing import import_data
from armybuilder.games.models import ArmyRule, Game
from armybuilder.games.publishing import publish
from rules.odds.combat.question import exact_damage
from tests.armybuilder.conftest import Tab
from tests.battlescribe_files import system, zipped
from tests.rules.xml_games import Tag, model, profile


def test_an_admin_describes_another_games_attacks(editor, client, tmp_path):
    body = profile("Body", Grit=4, Plate="5+", Life=3)
    bow = profile("Bow", kind="Arms", Reach=12, Shots=2, Aim="4+", Might=5, Hurt=2, Notes="Keen 1")
    orcs = Tag(
        "catalogue", model("Archer", body, bow, pts=10), id="orcs", name="Orcs", gameSystemId="sys"
    )
    archive = tmp_path / "data.zip"
    archive.write_bytes(zipped({"a.gst": system(), "b.cat": str(orcs).encode()}))
    import_data(archive)
    game = Game.objects.get()
    columns = {"range_stat": "Reach", "attacks_stat": "Shots", "hit_stats": "Aim"}
    columns |= {"strength_stat": "Might", "damage_stat": "Hurt", "keywords_stat": "Notes"}
    columns |= {"toughness_stat": "Grit", "save_stat": "Plate", "health_stat": "Life"}
    keyword = {"keywords-name": "Keen {X}", "keywords-effect": "extra-hits"}
    query = f"game={game.pk}&kind=attacks"
    editor.add(ArmyRule, query, name="Attacks", wounding="difference", **columns, **keyword)
    publish(game)

    tab = Tab(
        client, client.post(f"/games/{game.slug}/new/", {"faction": "orcs", "limit": 500}).url
    )
    ref = tab.add("Archer")
    # A hit is lost or saved with 5/9, and a 6 makes two.
    fails = Fraction(5, 9)
    none = Fraction(1, 2) + Fraction(1, 3) * fails + Fraction(1, 6) * fails**2
    assert exact_damage(tab.report, ref, tab.report, ref).wounds[:2] == (none**2, 0)
    assert "of its 3 wounds on average" in client.get(f"{tab.url}plan/").text
