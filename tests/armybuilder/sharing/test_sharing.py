import re
from html import unescape

import pytest

from tests.armybuilder.conftest import HTMX, Tab


def test_a_link_is_short_stays_the_same_and_follows_the_list(tab, stranger):
    link = tab.share()
    assert re.fullmatch(r"http://testserver/s/[A-Za-z0-9]{12}", link)
    tab.add("Bloodletters")
    assert tab.share() == link
    page = stranger.get(link).content.decode()
    assert "Bloodletters" in page
    assert "3 problems" in page
    assert 'title="35/36"' in page


def test_a_link_has_a_preview(starters, client):
    tab = Tab(client, client.post("/games/chaos/example/copy/").url)
    tags = dict(
        re.findall(r'property="og:(\w+)"[^>]*content="([^"]*)"', client.get(tab.share()).text)
    )
    assert tab.saved.army.name in tags["title"]
    assert "of 1,500 points. Legal." in tags["description"]
    assert "Bloodthirster" in tags["description"]
    assert tags["image"] == "http://testserver/static/presenters/preview.png"


def test_holding_a_link_never_lets_anyone_edit(tab, start, stranger):
    link = tab.share()
    list_id, token = tab.url.split("/")[2], link.rsplit("/", 1)[1]
    assert list_id not in stranger.get(link).content.decode()
    start(browser=stranger)
    for some_id in (list_id, token):
        for path in ("edit/rename/", "share/", "delete/"):
            fields = tab.stamp | {"name": "Stolen"}
            assert stranger.post(f"/lists/{some_id}/{path}", fields).status_code == 404
        for path in ("", "download/"):
            assert stranger.get(f"/lists/{some_id}/{path}").status_code == 404
    assert tab.saved.version.number == 1


def test_a_copy_is_the_readers_own(tab, stranger):
    tab.add("Horrors")
    copy = Tab(stranger, stranger.post(f"{tab.share()}/copy/").url)
    copy.add("Havocs")
    assert (tab.units, copy.units) == (["Horrors"], ["Horrors", "Havocs"])


def test_a_reader_can_try_the_triggers_without_changing_the_list(tab, stranger):
    tab.add("Bloodletters")
    page = stranger.get(tab.share(), {"triggers": 1, "on": "Khorne"}, headers=HTMX)
    assert 'title="17/18"' in page.content.decode()
    assert tab.saved.army.triggers == {}


def test_a_damaged_link_names_the_cause(tab, client):
    link = tab.share()
    assert client.get(f"{link}).").status_code == 200
    for damaged, cause in (
        (link[:-4], "cut off"),
        (link[:-12] + "A" * 12, "No list has this link"),
    ):
        response = client.get(damaged)
        assert response.status_code == 404
        assert cause in response.content.decode()
    client.post(f"{tab.url}delete/")
    assert "has deleted it" in client.get(link).content.decode()


@pytest.mark.parametrize(
    ("address", "warning"),
    [
        ("http://127.0.0.1:8000", "this computer only"),
        ("http://localhost", "this computer only"),
        ("http://192.168.1.20:8000", "local network only"),
        ("https://lists.example.org", None),
    ],
)
def test_share_uses_the_public_address_and_says_how_far_it_reaches(tab, settings, address, warning):
    settings.PUBLIC_URL = address
    page = unescape(tab.client.post(f"{tab.url}share/").content.decode())
    assert f'value="{address}/s/' in page
    assert re.findall("this computer only|local network only", page) == (
        [warning] if warning else []
    )


def freeze(tab, **fields):
    fields = {"freeze": 1, "version": tab.saved.version.number} | fields
    page = tab.client.post(f"{tab.url}share/", fields, follow=True).text
    return re.search(r'id="frozen-\w+" readonly value="([^"]+)"', page)[1]


def test_a_frozen_link_outlives_edits_on_all_its_pages(tab, stranger):
    tab.add("Bloodletters")
    link = freeze(tab)
    tab.add("Flesh Hounds")
    assert re.search(r"Frozen on .* version \d of the list and release 1 ", stranger.get(link).text)
    for page in ("", "plan/", "play/", "print/", "export/", "download/"):
        text = stranger.get(f"{link}/{page}").text
        assert "Bloodletters" in text
        assert "Flesh Hounds" not in text
    assert Tab(stranger, stranger.post(f"{link}/copy/").url).units == ["Bloodletters"]


def test_freezing_acts_once_for_each_form(tab):
    assert len({freeze(tab, csrfmiddlewaretoken=token) for token in "aab"}) == 2


def test_a_revoked_link_says_so_and_only_a_post_makes_another(tab, client, stranger):
    link, frozen = tab.share(), freeze(tab)
    client.post(f"{tab.url}share/", {"revoke": link[-12:]})
    for page in ("", "/print/", "/download/"):
        response = stranger.get(link + page)
        assert (response.status_code, "has revoked" in response.text) == (404, True)
    assert "segno" not in client.get(f"{tab.url}print/").text
    assert "share-url" not in client.get(f"{tab.url}share/?follow=1").text
    for _ in range(2):
        client.post(f"{tab.url}share/", {"follow": 1})
    assert tab.saved.army_list.links.count() == 3
    assert [stranger.get(url).status_code for url in (link, tab.share(), frozen)] == [404, 200, 200]


def test_every_page_of_a_link_survives_what_chat_adds(tab, stranger):
    link = tab.share()
    for page in ("", "/", "/print", "/plan/", "/download/txt/", "/download/txt"):
        clean = stranger.get(link + page, follow=True)
        for tail in (").", "%29%2C", "%E2%80%9D", "%2529", "?utm_source=x", "&fbclid=a/b", "%0A"):
            response = stranger.get(link + page + tail, follow=True)
            assert response.status_code == 200, page + tail
            assert len(response.content) == len(clean.content)


def test_a_kept_page_is_not_shown_for_another_list_of_the_same_version_number(tab, stranger):
    """A restore, which happens in another process, lets a number be used again."""
    tab.add("Havocs")
    link = tab.share()
    assert "Havocs" in stranger.get(link).text
    tab.saved.version.delete()
    Tab(tab.client, tab.url).add("Horrors")
    page = stranger.get(link).text
    assert "Horrors" in page
    assert "Havocs" not in page
