import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.players import erase, merge
from armybuilder.common.views import ARRIVAL
from armybuilder.events.models import Attempt, Entry, Event
from armybuilder.games.list_files import export
from armybuilder.games.releases import find_game
from armybuilder.lists.sources import example
from armybuilder.throttle.limits import HAND_IN
from tests.armybuilder.conftest import Tab
from tests.armybuilder.editor.releasing.conftest import keeper  # noqa: F401
from tests.armybuilder.events.conftest import Entrant, words
from tests.factories import EventFactory, PlayerFactory

HOUR = timedelta(hours=1)


def test_an_event_starts_empty_with_a_link_that_gives_its_terms(starters, client, stranger):
    terms = {"release": find_game("chaos").release, "limit": 750, "notes": "Bring dice."}
    terms |= {"deadline": "2031-07-01T18:00", "zone": "Europe/Berlin", "key": "k"}
    page = client.post("/events/", terms, follow=True)
    client.post("/events/", terms)
    event = Event.objects.get()
    assert event.deadline == datetime(2031, 7, 1, 16, tzinfo=UTC)
    assert f'value="http://testserver/e/{event.code}"' in page.text
    assert "QR code" in page.text
    theirs = stranger.get(f"/e/{event.code}).")
    assert 'datetime="2031-07-01T16:00:00+00:00"' in theirs.text
    assert all(part in words(theirs) for part in ("release 1", "750 points", "Bring dice."))
    assert event.pk not in theirs.text


def test_a_new_list_starts_on_the_events_release_and_limit(keeper, client):  # noqa: F811
    event = EventFactory(release_id=find_game("skirmish").release, limit=60)
    keeper.edit("boss", costs={"p": 55})
    keeper.publish()
    url = unescape(re.search(r'href="([^"]*/new/[^"]*)"', client.get(event.public_url).text)[1])
    assert 'value="60"' in client.get(url).text
    tab = Tab(client, client.post(url, {"faction": "orcs", "limit": 60}).url)
    assert tab.saved.game.release == event.release_id != find_game("skirmish").release


@pytest.mark.parametrize("way", ["text", "link", "list", "file"])
def test_any_way_in_gives_the_verdict_at_once_and_is_frozen(event, report, text, way):
    ann = Entrant()
    tab = Tab(ann, ann.post("/games/chaos/example/copy/").url)
    fields = {
        "text": {"text": text},
        "link": {"text": tab.share()},
        "list": {"list": tab.url.split("/")[2]},
        "file": {"file": SimpleUploadedFile("a.rosz", export(report, "rosz"))},
    }[way]
    ann.hand_in(event, "Ann", **fields)
    tab.edit("remove", ref=tab.report.units[1].ref)
    assert "Ann Legal 1,498 / 1,500 pts Not judged yet" in ann.sees


def test_a_list_is_replaced_from_any_browser_with_the_receipt_and_each_is_kept(
    event, ann, text, shorter
):
    ann.hand_in(event, "ann  LEE", shorter)
    assert (Entry.objects.count(), ann.entry.points < 1498) == (1, True)
    assert "− Nurglings" in ann.sees
    other = Client()
    other.post(ann.receipt, {"text": text})
    assert [a.points for a in ann.entry.attempts.all()][::2] == [1498, 1498]
    assert "Nurglings" not in words(other.get(ann.receipt, {"attempt": 2})).partition("Below is")[2]
    assert "Spring Clash" in other.get("/lists/").text


def test_the_same_name_gives_no_way_to_anothers_list(event, ann, shorter, client):
    twin = Entrant().hand_in(event, "Ann Lee", shorter)
    assert twin.receipt != ann.receipt
    assert ann.entry.points == 1498
    assert "Nurglings" not in twin.sees + words(twin.get(event.public_url))
    assert client.get(event.get_absolute_url()).text.count("Same name as another") == 2
    assert ann.entry.receipt not in client.get(ann.entry.get_absolute_url()).text
    theirs = Tab(ann, ann.post("/games/chaos/example/copy/").url).url.split("/")[2]
    assert twin.hand_in(event, "Ann Lee", list=theirs).answer.status_code == 400


def test_one_browser_can_hand_in_for_two_players(event, ann, shorter):
    ann.hand_in(event, "Ann's son", shorter)
    assert [entry.name for entry in Entry.objects.all()] == ["Ann Lee", "Ann's son"]


def test_a_retry_whose_first_answer_was_lost_doubles_nothing(event, text, shorter):
    lost, retry = (Entrant().hand_in(event, "Bo", text, csrfmiddlewaretoken="t") for _ in range(2))
    assert lost.receipt == retry.receipt
    retry.hand_in(event, "Bo", text).hand_in(event, "Bo", shorter)
    assert (Entry.objects.count(), Attempt.objects.count()) == (1, 2)
    assert retry.hand_in(event, "Bo", text, csrfmiddlewaretoken="t").entry.points == 1498
    Event.objects.update(deadline=timezone.now())
    late = Entrant().hand_in(event, "Bo", text, csrfmiddlewaretoken="t")
    assert (late.receipt, Attempt.objects.count()) == (retry.receipt, 3)


def test_the_deadline_holds_until_it_is_extended_for_one_player(event, ann, shorter, client):
    Event.objects.update(deadline=timezone.now() - HOUR)
    for late in (ann, Entrant()):
        refused = late.hand_in(event, "Ann Lee", shorter).answer
        assert refused.status_code == 400
        assert "The deadline passed" in refused.text
        assert "Bloodthirster" in refused.text
    assert ann.post(ann.receipt, {"do": "settle", "guesses": "on"}).status_code == 400
    later = {"do": "extend", "until": (timezone.now() + HOUR).isoformat()}
    client.post(ann.entry.get_absolute_url(), later)
    assert ann.hand_in(event, "Ann Lee", shorter).entry.points < 1498
    assert ann.hand_in(event, "Another", shorter).answer.status_code == 400

    row = client.post(f"{event.get_absolute_url()}lists/", {"name": "Cy"}).url
    link = re.search(
        r'id="receipt" readonly value="([^"]+)"', client.post(row, later, follow=True).text
    )
    assert "Cy Legal" in words(Client().post(link[1], {"text": shorter}, follow=True))


def test_a_list_that_came_in_time_counts_however_long_it_waited(event, text):
    Event.objects.update(deadline=timezone.now() - HOUR)
    came = {ARRIVAL: timezone.now() - 2 * HOUR}
    assert Client().post(event.public_url, {"name": "Ann", "text": text}, **came).status_code == 302


def choices(page):
    """Each open line's field, with the value of each of its options by name."""
    selects = re.findall(r'(?s)<select id="line-\d+" name="([^"]+)">(.*?)</select>', page.text)
    options = r'<option value="([^"]+)"[^>]*>([^<]+)<'
    return [(f, {n: unescape(v) for v, n in re.findall(options, body)}) for f, body in selects]


def test_a_player_settles_a_guessed_name(event, text):
    ann = Entrant().hand_in(event, "Ann", text.replace("Bloodthirster", "Bloodthirstor"))
    assert "Needs review" in ann.sees
    ((field, options),) = choices(ann.get(ann.receipt))
    ann.post(ann.receipt, {"do": "settle", field: options["Bloodthirster"]})
    assert "Ann Legal 1,498" in ann.sees


@pytest.mark.parametrize("way", ["text", "file"])
def test_a_judge_settles_an_unknown_name(event, report, client, way):
    ending = {"text": "txt", "file": "json"}[way]
    content = export(report, ending).replace(b"Bloodthirster", b"Teapot")
    content = re.sub(rb'"id": "[^"]*thirster[^"]*",', b"", content)
    ann = Entrant().hand_in(event, "Ann", file=SimpleUploadedFile("a", content))
    assert ann.entry.verdict == "review"
    url = ann.entry.get_absolute_url()
    ((field, options),) = choices(client.get(url))
    client.post(url, {"do": "settle", field: options["Bloodthirster"]})
    assert "Ann Legal 1,498" in ann.sees
    assert "Teapot" in ann.entry.decisions.get().summary


def test_what_cannot_be_handed_in_is_named_and_spoils_nothing(event, ann, text):
    epic = export(example("epic").report, "json")
    cases = {
        "Give a name": {"name": " ", "text": text},
        "Choose one of your lists": {},
        "at most 50,000 characters": {"text": text * 50},
        "not for Chaos": {"file": SimpleUploadedFile("a", epic)},
        "PDF": {"file": SimpleUploadedFile("a", b"%PDF-1.7")},
        "another site": {"text": "https://lists.example/s/abcdefghijkl"},
        "before stays": {"text": "Dear organiser,\nmy list follows."},
    }
    for cause, fields in cases.items():
        assert cause in words(ann.post(event.public_url, {"name": "Ann Lee"} | fields))
    big = SimpleUploadedFile("a", b" " * (6 * 10**6))
    assert ann.post(event.public_url, {"name": "Ann Lee", "file": big}).status_code == 413
    assert Attempt.objects.get().points == 1498


def test_a_text_that_cannot_be_read_is_kept_for_the_judges(event, client):
    bo = Entrant().hand_in(event, "Bo", "Dear organiser,\nmy list follows.")
    assert "Unreadable" in bo.sees
    assert "my list follows" in client.get(bo.entry.get_absolute_url()).text


def test_hand_ins_have_a_rate(event, text, settings):
    settings.RATE_FACTOR = 1.5 / HAND_IN.most
    assert 429 in [Entrant().hand_in(event, "A", text).answer.status_code for _ in range(5)]


def test_a_player_who_signs_in_keeps_their_row_and_loses_it_with_their_data(event, ann, text):
    Entrant().hand_in(event, "Bo", text)
    copy, account = event.copy_for(PlayerFactory()), PlayerFactory()
    merge(ann.entry.attempts.get().player, account)
    assert Entry.objects.count() == 4
    erase(account)
    assert [entry.name for each in (event, copy) for entry in each.entries.all()] == ["Bo", "Bo"]
    assert ann.get(ann.receipt).status_code == 404


def test_a_guest_with_nothing_but_a_hand_in_can_delete_it(ann):
    assert "/account/delete/" in ann.get("/account/").text
    ann.post("/account/delete/", {"sure": "on"})
    assert not Entry.objects.exists()
