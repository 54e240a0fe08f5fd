import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from msgspec.structs import replace

from armybuilder.events.models import Event
from armybuilder.games.list_files import export
from rules.evaluation.evaluator import evaluate
from tests.armybuilder.conftest import Tab
from tests.armybuilder.events.conftest import Entrant, words
from tests.armybuilder.events.test_events import hand_in, table


@pytest.fixture
def published(event, ann, report, shorter, client):
    """Ann and Bo are approved, and Cy is sent back."""
    noted = export(evaluate(replace(report.army, notes="My secret plan"), report.game), "json")
    ann.hand_in(event, "Ann Lee", file=SimpleUploadedFile("a", noted))
    _, cy = (Entrant().hand_in(event, name, shorter) for name in ("Bo", "Cyrus"))
    client.post(cy.entry.get_absolute_url(), {"do": "send-back", "note": "Try again"})
    for step in ("approve", "publish"):
        client.post(f"{event.get_absolute_url()}{step}/")
    return f"/e/list/{ann.entry.token}/"


def test_readers_get_the_approved_lists_and_nothing_private(event, published, stranger):
    link = event.public_url
    pages = [link, published, f"{published}download/", f"{link}/lists.txt", f"{link}/booklet/"]
    for page in (stranger.get(url).text for url in pages):
        assert "Ann Lee" in page
        assert not any(word in page for word in ("Cyrus", "secret plan", "Try again"))
    shown = words(stranger.get(link))
    assert "Factions Lists Chaos Space Marines 2" in shown
    assert "Bloodthirster 2" in shown


@pytest.mark.parametrize(
    ("search", "found"),
    [("bo", ["Bo"]), ("nurgl", ["Ann Lee"]), ("chaos", ["Ann Lee", "Bo"]), ("orks", [])],
)
def test_search_by_player_faction_or_unit(event, published, stranger, search, found):
    page = stranger.get(event.public_url, {"q": search}).text
    assert [name for name in ("Ann Lee", "Bo") if f"<strong>{name}<" in page] == found


def test_the_text_of_all_lists_reads_back(event, published, stranger):
    url = hand_in(stranger, text=stranger.get(f"{event.public_url}/lists.txt").text).url
    rows = table(stranger, url)
    assert [(row["List"], row["Verdict"]) for row in rows] == [
        ("Ann Lee", "legal"),
        ("Bo", "legal"),
    ]


def test_a_list_is_taken_as_the_opponent_or_into_the_grid(published):
    reader = Client()
    own = Tab(reader, reader.post("/games/chaos/example/copy/").url).url.split("/")[2]
    form = {"list": own, "do": "opponent", "link": published}
    assert "Ann Lee 1,498 pts" in words(reader.post(published, form, follow=True))
    grid = words(reader.post(published, form | {"grid": 1}, follow=True))
    assert "Against Ann Lee" in grid
    assert "Threatens you most" in grid


def test_what_is_taken_back_or_replaced_is_gone(event, ann, published, shorter, client, stranger):
    link, url = event.public_url, f"{event.get_absolute_url()}publish/"
    client.post(url, {"withdraw": 1})
    assert "Ann Lee" not in stranger.get(link).text
    pages = (published, f"{published}print/", f"{link}/lists.txt", f"{link}/booklet/")
    assert {stranger.get(page).status_code for page in pages} == {404}
    client.post(url)
    assert stranger.get(published).status_code == 200
    ann.hand_in(event, "Ann Lee", shorter)
    assert stranger.get(published).status_code == 404


def test_an_export_brings_back_the_decisions_but_publishes_nothing(event, published, client):
    client.post(f"{event.get_absolute_url()}setup/", {"do": "rule", "max": 3})
    file = SimpleUploadedFile("a.zip", client.get("/lists/export-all/").getvalue())
    Client().post("/lists/import-all/", {"files": [file]})
    before, after = Event.objects.order_by("owner")
    assert (after.rules, after.published) == (before.rules, None)
    assert [(e.status, e.note, e.decisions.count()) for e in after.entries.all()] == [
        ("approved", "", 1),
        ("approved", "", 1),
        ("sent-back", "Try again", 1),
    ]
