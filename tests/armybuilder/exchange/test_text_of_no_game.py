import io

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.games import releases
from armybuilder.games.models import Game, Unit
from armybuilder.games.publishing import publish
from rules.catalogue.release import read_manifest

STRAY = "Town Council\n\nHarbour Pilots (100 points)\n• 5x Ladder\n\nLamplighters (90 points)\n"
VERMIN = "Vermin Swarm\n235 - Vermin Senator, General\n"


@pytest.fixture(params=["import", "api", "check"])
def submit(request, starters, client, tmp_path):
    def check(text):
        file, out = tmp_path / "list.txt", io.StringIO()
        file.write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit):
            call_command("check_lists", str(file), stdout=out, stderr=out)
        return out.getvalue()

    return {
        "import": lambda text: client.post("/import/", {"text": text}).text,
        "api": lambda text: client.post("/api/v1/check", text, "text/plain").text,
        "check": check,
    }[request.param]


def answer_and_games_read(submit, text):
    """As in a fresh process. A game counts if one of its factions was fetched."""
    releases._open.cache_clear()
    releases._faction.cache_clear()
    with CaptureQueriesContext(connection) as queries:
        answer = submit(text)
    sql = " ".join(query["sql"] for query in queries)
    manifests = {g.slug: read_manifest(g.current_release.manifest) for g in Game.objects.all()}
    return answer, [s for s, m in manifests.items() if any(f.blob in sql for f in m.factions)]


def test_text_opens_only_a_faction_that_it_fits(submit):
    unit = Unit.objects.filter(faction__game__slug="chaos", name="Havocs").first()
    unit.name = "Havoc Squad"
    unit.save()
    publish(Game.objects.get(slug="chaos"))

    answer, read = answer_and_games_read(submit, STRAY)
    assert "No installed game has the units of this list" in answer
    assert read == []
    assert answer_and_games_read(submit, VERMIN)[1] == ["vermin"]
