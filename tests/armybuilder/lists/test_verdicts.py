"""One verdict, with its reason, wherever a list is shown."""

import json
import re
from html import unescape

import pytest
from django.core.management import call_command

from armybuilder.lists import store
from armybuilder.lists.models import ArmyList, ListVersion
from tests.armybuilder.conftest import Tab
from tests.armybuilder.events.test_events import verdicts

TEXT = "Chaos Space Marines\nChaos Lord\nHorrors\nHorrors\n"
CASES = [
    (TEXT, "Legal", ""),
    (TEXT + "11 Bloodletters\nTeapot", "Illegal", "1 problem"),
    (TEXT.replace("Chaos Lord", "Teapot"), "Needs review", "1 name was not read"),
    (TEXT + "Bloodleters", "Needs review", "1 name was guessed"),
    (TEXT.replace("Lord", "Lord (55 pts)"), "Needs review", "1 price differs from the data"),
]


@pytest.fixture
def paste(starters, client):
    def paste(text, **more):
        fields = {"text": text, "game": "chaos", "save": "1"} | more
        return Tab(client, client.post("/import/", fields).url)

    return paste


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def badge(html):
    return words(re.search(r'(?s)<span class="verdict \w+".*?</span>', html)[0]).split(":")[0]


@pytest.mark.parametrize(("text", "label", "reason"), CASES)
def test_every_surface_agrees(paste, client, tmp_path, capsys, text, label, reason):
    tab = paste(text)
    link, own = tab.share(), ("", "history/", "history/1/", "play/", "plan/", "planner/")
    pages = [client.get(url) for url in ("/", "/lists/", link, *(tab.url + page for page in own))]
    pages.append(client.post("/import/", {"text": text, "game": "chaos"}))
    for page in pages:
        assert (badge(page.text), reason in words(page.text)) == (label, True), page.request
    summary = ": ".join(filter(None, (label, reason)))
    assert f"points. {summary}." in client.get(link).text
    assert f"pts · {summary}" in words(client.get(f"{tab.url}print/").text)

    (tmp_path / "list.txt").write_text(text)
    try:
        call_command("check_lists", tmp_path / "list.txt", "--json", "--game", "chaos")
    except SystemExit as stop:
        assert (stop.code, tab.report.legal) == (1, False)  # noqa: PT017
    answers = [
        json.loads(capsys.readouterr().out),
        client.post("/api/v1/check?game=chaos", text, "text/plain").json(),
        client.get(f"/api/v1/shared/{link.rpartition('/')[2]}").json()["check"],
    ]
    assert [answer["verdict"] for answer in answers] == [label.lower()] * 3
    assert [verdict for verdict, _ in verdicts(client, text=f"{link}\n{text}")] == [
        label.lower()
    ] * 2


def test_a_guess_is_kept_until_it_is_confirmed_and_undo_brings_it_back(paste, client):
    tab = paste(TEXT + "Bloodleters")
    guessed = tab.report.units[-1].ref
    assert badge(tab.edit("rename", name="Raid").html) == "Needs review"
    assert f"edit/confirm/?ref={guessed}" in tab.html
    assert "edit/confirm/" not in client.get(tab.share()).text
    assert badge(tab.edit("confirm", ref=guessed).html) == "Legal"
    assert badge(client.get("/lists/").text) == "Legal"
    assert badge(tab.edit("undo").html) == "Needs review"
    assert badge(tab.edit("size", ref=guessed, step=1).html) == "Legal"
    assert "no longer in the list" in tab.edit("confirm", ref="gone").notice["error"]


def test_the_review_of_a_text_can_confirm_it_all(paste):
    assert badge(paste(TEXT + "Bloodleters (1 pts)", confirmed="on").html) == "Legal"


def test_a_proposal_keeps_the_doubts_of_its_list(starters, tmp_path, capsys):
    (tmp_path / "list.txt").write_text("Chaos Space Marines\nChaos Lord\nBloodleters")
    call_command("plan", tmp_path / "list.txt", "--fix", "--out", tmp_path / "out.json")
    assert ": needs review (1 name was guessed), " in capsys.readouterr().out


@pytest.mark.parametrize("page", ["/", "/lists/", "{url}history/"])
def test_what_another_engine_stored_is_judged_again_once(paste, client, monkeypatch, page):
    tab = paste(TEXT)
    url, edited = page.format(url=tab.url), tab.saved.army_list.updated
    for model in (ArmyList, ListVersion):
        model.objects.update(engine="older", verdict="illegal", reason="1 problem", points=987)
    html = client.get(url).text
    assert (badge(html), ">987" in html) == ("Legal", False)
    assert tab.saved.army_list.updated == edited
    monkeypatch.setattr(store, "evaluate", lambda *_: pytest.fail("It was evaluated again"))
    assert badge(client.get(url).text) == "Legal"


def test_a_list_that_cannot_be_opened_does_not_hide_the_others(paste, client):
    paste(TEXT)
    ListVersion.objects.update(format=99)
    ArmyList.objects.update(engine="", verdict="")
    paste(TEXT + "Teapot")
    assert badge(client.get("/lists/").text) == "Needs review"
