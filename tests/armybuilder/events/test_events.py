import csv
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from msgspec.structs import replace

from armybuilder.events import batches, room
from armybuilder.events.models import Entry, Event
from armybuilder.games.list_files import EXPORTS, export
from armybuilder.games.models import Release
from armybuilder.games.releases import find_game
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import perform
from armybuilder.lists import limits
from armybuilder.lists.models import Player
from armybuilder.lists.sources import example
from rules.army.model import OwnLine, Waiver
from rules.evaluation.evaluator import evaluate
from tests.armybuilder.conftest import Tab
from tests.armybuilder.editor.releasing.conftest import keeper, saved_list  # noqa: F401
from tests.battlescribe_files import zipped


def hand_in(client, url="/events/", text="", files=None, **terms):
    uploads = [SimpleUploadedFile(name, content) for name, content in (files or {}).items()]
    if url == "/events/":
        terms = {
            "release": terms.get("release") or find_game("chaos").release,
            "limit": 1500,
        } | terms
    return client.post(url, {"text": text, "files": uploads, "key": "k"} | terms)


def table(client, url, **query):
    content = client.get(f"{url}table.csv", query).content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def verdicts(client, **handed_in):
    return [(r["Verdict"], r["Reasons"]) for r in table(client, hand_in(client, **handed_in).url)]


def changed(report, **fields):
    return evaluate(replace(report.army, **fields), report.game)


def test_a_players_events_have_room_for_so_many_bytes(client, text, monkeypatch):
    hand_in(client, text=text)
    entry = Entry.objects.get()
    monkeypatch.setattr(limits, "MAX_EVENT_BYTES", len(entry.document + entry.text) + 1_000)
    second = hand_in(client, text=text, name="Second").url
    assert "The lists in your events can take at most" in client.get(second).text
    assert Entry.objects.count() == 1
    hand_in(Client(), text=text)
    assert Entry.objects.count() == 2


def test_every_format_comes_in_loose_zipped_and_pasted(client, report, text):
    files = {f"list.{ending}": export(report, ending) for ending in EXPORTS}
    url = hand_in(client, text=text * 2, files=files | {"all.zip": zipped(files)}).url
    rows = table(client, url)
    assert [row["From"] for row in rows[2:]] == [*files, *(f"all.zip/{name}" for name in files)]
    assert [(row["Verdict"], row["Points"]) for row in rows] == [("legal", "1498")] * 10
    assert all("Bloodthirster" in client.get(row["Page"]).text for row in rows)
    assert not Job.objects.get().payload


def test_the_events_limit_counts_and_not_the_lists(client, report):
    files = {"small.json": export(changed(report, limits={}), "json")}
    ((verdict, reasons),) = verdicts(client, files=files, limit=1490)
    assert verdict == "illegal"
    assert "1,490" in reasons


def test_what_needs_a_review_says_why(client, report, text):
    over = changed(report, limits=dict.fromkeys(report.army.limits, 1497))
    (problem,) = over.open_errors
    waived = changed(over, waivers=(Waiver(key=problem.key, message=problem.message),))
    own = changed(report, own_lines=(OwnLine(name="Discount", points=-50),))
    files = {"own": export(own, "json"), "waived": export(waived, "json")}
    pasted = text.replace("Bloodthirster", "Bloodthirstor") + text.replace("(140 ", "(135 ")
    found = verdicts(client, text=pasted) + verdicts(client, files=files, limit=1497)
    assert [verdict for verdict, _ in found] == ["needs review"] * 4
    for (_, reasons), word in zip(found, ("guessed", "135", "Discount", "Waived"), strict=True):
        assert word in reasons


def test_a_list_is_taken_to_the_events_release(keeper, saved_list):  # noqa: F811
    tab, old = saved_list("Boss"), find_game("skirmish").release
    handed_in = {"text": tab.share(), "files": {"a.json": export(tab.report, "json")}, "limit": 60}
    keeper.edit("boss", costs={"p": 55})
    keeper.publish()
    assert verdicts(Client(), release=old, **handed_in) == [("legal", "")] * 2
    for verdict, reasons in verdicts(Client(), release=find_game("skirmish").release, **handed_in):
        assert verdict == "needs review"
        assert "Boss costs 55 here and 50 there" in reasons


def test_a_draft_cannot_be_chosen(keeper, client):  # noqa: F811
    keeper.edit("boss", costs={"p": 55})
    keeper.review()
    draft = Release.objects.get(number=None).pk
    assert draft not in client.get("/events/").text
    assert hand_in(client, text="Orcs", release=draft).status_code == 400


def test_only_this_sites_share_links_are_opened(client, starters):
    tab = Tab(client, client.post("/games/chaos/example/copy/").url)
    link = tab.share()
    lines = [
        f"One: {link}?utm_source=chat).",
        link.replace("testserver", "lists.example"),
        f"http://testserver{tab.url}",
        link[:-3],
    ]
    organiser = Client()
    url = hand_in(organiser, text="\n".join(lines)).url
    tab.edit("remove", ref=tab.report.units[1].ref)
    good, *bad = table(organiser, url)
    assert (good["List"], good["Verdict"]) == ("One · The Red Tithe", "legal")
    assert "1,498" in organiser.get(good["Page"]).text
    for row, cause in zip(bad, ("another site", "not a share link", "cut off"), strict=True):
        assert row["Verdict"] == "unreadable"
        assert cause in row["Reasons"]


def test_what_is_unreadable_has_its_cause_and_spoils_nothing(client, report):
    good = export(report, "rosz")
    causes = {
        "cut off": good[:200],
        "empty": b" ",
        "not for Chaos": export(example("epic").report, "json"),
        "This is a list for": export(example("epic").report, "ros"),
        "No faction": b"Dear organiser,\nmy list follows.",
        "PDF": b"%PDF-1.7",
        "office": zipped({"[Content_Types].xml": b"<a/>", "word/document.xml": b"<b/>"}),
        "JSON": b'{"game": "chaos",',
    }
    archive = zipped({"good.rosz": good} | {f"{n}": c for n, c in enumerate(causes.values())})
    first, *others = verdicts(client, files={"all.zip": archive})
    assert first == ("legal", "")
    assert [verdict for verdict, _ in others] == ["unreadable"] * len(causes)
    assert all(any(cause in reasons for _, reasons in others) for cause in causes)
    assert all(client.get(e.get_absolute_url()).status_code == 200 for e in Entry.objects.all())


def test_names_stay_text(client, report):
    files = {"@a.json": export(changed(report, name="=1+1<i>"), "json")}
    url = hand_in(client, files=files, name='<i>"\u2603').url
    (row,) = table(client, url)
    assert (row["List"], row["From"]) == ("'=1+1<i>", "'@a.json")
    assert not any("<i>" in client.get(page).text for page in ("/events/", url, row["Page"]))


def test_lists_are_added_once_filtered_and_removed(client, text):
    url = hand_in(client, text=text).url
    assert hand_in(client, text=text).url == url
    for _ in range(2):
        hand_in(client, url, text.replace("Bloodthirster", "Teapot"))
    assert [row["Verdict"] for row in table(client, url)] == ["legal", "needs review"]
    assert len(table(client, url, verdict="review")) == len(table(client, url, q="teapot")) == 1
    assert "Teapot" not in client.get(url, {"verdict": "legal"}).text
    client.post(f"{url}remove/", {"entry": [Entry.objects.first().pk, "x"]})
    assert [row["Verdict"] for row in table(client, url)] == ["needs review"]
    client.post(f"{url}delete/")
    assert not Entry.objects.exists()


def test_an_event_is_its_organisers_alone(client, text):
    url, other = hand_in(client, text=text).url, Client()
    others_url, entry = hand_in(other, text=text).url, Entry.objects.first()
    for visitor in (Client(), other):
        pages = (url, f"{url}table.csv", entry.get_absolute_url(), f"{others_url}lists/{entry.pk}/")
        assert {visitor.get(page).status_code for page in pages} == {404}
        posts = (url, f"{url}remove/", f"{url}delete/")
        assert {visitor.post(page, {"entry": entry.pk}).status_code for page in posts} == {404}
    other.post(f"{others_url}remove/", {"entry": entry.pk})
    assert Entry.objects.count() == 2
    Player.objects.all().delete()
    assert not Event.objects.exists()


def test_a_refusal_names_its_cause_and_keeps_the_paste(client, text, monkeypatch):
    refused = hand_in(client, text=text, limit="many")
    assert refused.status_code == 400
    assert "Bloodthirster" in refused.text
    assert not Player.objects.exists()
    assert "Choose some files" in hand_in(client, hand_in(client).url).text
    monkeypatch.setattr(room, "MAX_ENTRIES", 1)
    assert "at most 1 lists" in client.get(hand_in(client, text=text * 2).url).text


def test_a_failed_batch_is_shown_until_it_is_sent_again_or_dismissed(client, text, monkeypatch):
    files = {name: (text * 2).encode() for name in ("a.txt", "b.txt", "c.txt")}
    with monkeypatch.context() as patch:
        patch.setattr(room, "MAX_ENTRIES", 1)
        url = hand_in(client, files={"a.txt": files["a.txt"]}).url
        for name in ("b.txt", "c.txt"):
            hand_in(client, url, files={name: files[name]})
        hand_in(client, url, text=text)

    def failed():
        return re.findall(r"No list was added from (\S+)\.<", client.get(url).text)

    assert client.get(url).text.count("at most 1 lists") == 3
    Job.objects.all().delete()
    assert failed() == ["c.txt", "b.txt", "a.txt"]
    assert hand_in(client, files={"a.txt": files["a.txt"]}).url == url
    hand_in(client, url, files={"b.txt": files["b.txt"]}, key="another form")
    assert (failed(), len(table(client, url))) == (["c.txt"], 5)
    dismiss = re.search(r'name="batch" value="(\d+)"', client.get(url).text)[1]
    client.post(f"{url}remove/", {"batch": dismiss})
    assert failed() == []


def test_a_retry_adds_nothing_after_another_batch_unless_its_lists_were_removed(client, text):
    url = hand_in(client, text=text).url
    for key in "aba":
        hand_in(client, url, text=text, key=key)
    assert Entry.objects.count() == 3
    client.post(f"{url}remove/", {"entry": Entry.objects.last().pk})
    hand_in(client, url, text=text, key="b")
    assert Entry.objects.count() == 3
    assert not Job.objects.filter(address="").exists()


def test_batches_that_wait_together_are_each_checked_once(client, text, settings, monkeypatch):
    settings.JOBS_RUN_AT_ONCE = False
    monkeypatch.setattr(room, "MAX_ENTRIES", 2)
    url = hand_in(client, text=text).url
    for _ in range(2):
        hand_in(client, url, text=text * 2)
    first, second = Job.objects.order_by("created")
    perform(first.pk)
    assert "<progress" in client.get(url).text
    perform(second.pk)
    assert "has room for 1 more" in client.get(url).text


def test_an_event_is_made_with_its_first_batch_or_not_at_all(client, text, monkeypatch):
    """Or a second click, coming between the two, would make another."""
    with monkeypatch.context() as patch:
        patch.setattr(batches, "start", None)
        with pytest.raises(TypeError):
            hand_in(client, text=text)
    assert not Event.objects.exists()


def test_a_name_that_was_not_understood_is_the_first_reason(starters, client):
    text = "Chaos Space Marines\n8 Bloodletters (208 pts)\nZzyzx Qwerty (100 pts)\n"
    ((verdict, reasons),) = verdicts(client, text=text)
    assert verdict == "needs review"
    assert "Zzyzx" in reasons.split(". ")[0]
    assert "| May be due to an unread name: " in reasons
