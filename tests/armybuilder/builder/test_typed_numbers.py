from decimal import Decimal
from pathlib import Path

import pytest

from armybuilder.events.models import Event
from armybuilder.lists.models import ListVersion


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        *((text, 1500) for text in ("1.500", "1,500", "1 500", "1’500", "１５００", "1500 pts")),
        *((text, Decimal("7.5")) for text in ("7.5", "7,5", " 7.50 ")),
        ("1.500,5", Decimal("1500.5")),
        ("0.125", Decimal("0.125")),
        ("7.1250", Decimal("7.125")),
        ("", None),
        ("0", None),
    ],
)
def test_a_limit_is_read_as_people_write_it(start, typed, limit):
    assert start(limit=typed).report.limit == limit
    assert start(limit=20).edit("limit", limit=typed).report.limit == limit


@pytest.mark.parametrize(
    ("action", "field", "typed", "cause"),
    [
        *(("limit", "limit", text, "a number from 0") for text in ("1500-", "15OO", "1.5.0", "1²")),
        ("limit", "limit", "7.125", "Write 7125 or 7.1250"),
        ("limit", "limit", "7.0001", "3 decimal places"),
        ("add-line", "points", "1.500", "Write 1500 or 1.5."),
        ("add-line", "points", "15-", "Enter a number"),
        ("size", "size", "1,5", "whole number"),
        ("size", "size", "1_0", "whole number"),
    ],
)
def test_what_cannot_be_read_changes_nothing(tab, action, field, typed, cause):
    ref = tab.add("Chaos Lord")
    assert cause in tab.edit(action, ref=ref, name="Relic", **{field: typed}).notice["error"]
    assert ListVersion.objects.count() == 2


def test_fractions_read_back_from_the_page_that_shows_them(tab):
    assert 'value="7.1250"' in tab.edit("limit", limit="7,1250").html
    assert tab.edit("add-line", name="Relic", points="-1,1250").report.points == Decimal("-1.125")
    assert tab.edit("remove-line", name="Relic", points="-1.125").report.points == 0


def test_an_events_limit_is_read_like_a_lists(tab, client):
    fields = {"release": tab.saved.game.release, "text": "Chaos Lord"}
    assert "Enter a whole number" in client.post("/events/", fields | {"limit": "1500-"}).text
    client.post("/events/", fields | {"limit": "2.000"})
    assert Event.objects.get().limit == 2000


def test_no_page_leaves_a_number_to_the_browser(tab, client):
    templates = Path(__file__).parents[3] / "templates"
    pages = [path.read_text() for path in templates.rglob("*.html")]
    urls = ("/events/", "/games/chaos/example/plan/", "/games/vermin/example/plan/")
    shown = [client.get(url).text for url in urls]
    assert all("inputmode" in page for page in shown)
    assert not any('type="number"' in page for page in pages + shown)
