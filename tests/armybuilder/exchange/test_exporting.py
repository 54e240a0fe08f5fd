import re
from html import unescape

import pytest

from armybuilder.games.list_files import read_content
from rules.evaluation.evaluator import evaluate
from rules.formats.text.write import STYLES, write_text


@pytest.mark.parametrize("ending", ["json", "ros", "rosz", "txt"])
def test_a_link_holder_gets_a_file_that_loads_back(tab, stranger, ending):
    tab.add("Havocs")
    response = stranger.get(f"{tab.share()}/download/{ending}/")
    assert response["Content-Disposition"] == f'attachment; filename="test.{ending}"'
    loaded = read_content(response.content)
    assert evaluate(loaded.army, loaded.game).points == tab.report.points > 0
    assert tab.saved.army_list.pk.encode() not in response.content


def test_the_page_holds_the_text_of_every_style(tab):
    tab.add("Havocs")
    page = tab.pane("export")
    assert all(write_text(tab.report, style) in page for style in STYLES)


@pytest.mark.parametrize(
    ("game", "faction", "first"),
    [("vermin", "vermin-swarm", "9th-age"), ("chaos", "chaos-space-marines", "chat")],
)
def test_a_games_own_style_is_offered_first(start, game, faction, first):
    offered = re.findall(r'data-copy-text="text-([^"]+)"', start(game, faction).pane("export"))
    assert offered[0] == first
    assert sorted(offered) == ["40k-app", "9th-age", "aos-app", "chat", "full", "wtc"]


def test_a_link_holder_learns_no_list_id(tab, stranger):
    link = tab.share()
    for url in (link, f"{link}/export/"):
        page = stranger.get(url).content.decode()
        assert "Export this list" in page
        assert tab.saved.army_list.pk not in page
    for path in ("export/", "download/txt/", "move/"):
        assert stranger.get(tab.url + path).status_code == 404


@pytest.mark.parametrize("name", ['a"; b\r\nSet-Cookie: c', "../..", "Орда", "</textarea><b>"])
def test_any_name_is_safe(start, client, name):
    tab = start(name=name)
    header = client.get(f"{tab.url}download/txt/")["Content-Disposition"]
    assert header.isascii()
    assert header.rstrip('"').endswith(".txt")
    assert not set(header.partition("=")[2].strip('"')) & set('"\r\n/; ')
    page = client.get(f"{tab.url}export/").content.decode()
    assert page.count("</textarea>") == len(STYLES)
    assert " ".join(name.split()) in unescape(page)


def test_an_unknown_ending_names_the_known_ones(tab, client):
    response = client.get(f"{tab.url}download/pdf/")
    assert response.status_code == 404
    assert "json, txt, rosz or ros" in response.content.decode()
