import re
from html import unescape

from armybuilder.lists.models import ArmyList
from tests.armybuilder.conftest import Tab


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def link(page, address):
    return unescape(re.search(rf'href="({address}[^"]*)"', page)[1])


def test_a_copy_compares_with_its_original_in_one_tap(tab, client):
    havocs, letters = tab.add("Havocs"), tab.add("Bloodletters")
    copy = Tab(client, client.post(f"{tab.url}duplicate/").url)
    copy.edit("remove", ref=letters)
    copy.add("Nurglings")
    copy.choose(havocs, "Lascannon")
    page = words(client.get(link(client.get(copy.url).text, r"/compare/\?a=")))
    change = f"{copy.report.points - tab.report.points:+}".replace("-", "−")
    assert f"− Bloodletters, + Nurglings, Havocs changed, {change}" in page
    assert "+ Lascannon" in page
    assert "Wounds dealt" in page
    assert "Points expected on the table" in page


def test_a_version_can_be_named_and_compared(tab, client):
    list_id = tab.url.split("/")[2]
    tab.add("Havocs")
    client.post(f"{tab.url}history/1/", {"name": " Club  <night> "})
    assert ArmyList.objects.get().versions.get(number=1).name == "Club <night>"
    assert "Club &lt;night&gt;" in client.get(f"{tab.url}history/").text
    page = words(client.get("/compare/", {"a": f"{list_id}@1", "b": list_id}))
    assert "Test, Club <night>" in page
    assert f"+ Havocs, +{tab.report.points}" in page


def test_only_ones_own_lists_and_links_can_be_compared(tab, stranger):
    asked = {"a": tab.url.split("/")[2], "b": "/games/chaos/example/"}
    assert "Test" not in words(stranger.get("/compare/", asked))
    assert "+ Chaos Lord" in words(stranger.get("/compare/", asked | {"a-link": tab.share()}))


def test_loadouts_are_compared_without_changing_the_list_and_one_can_be_taken(tab, client):
    havocs, url = tab.add("Havocs"), f"{tab.url}compare-units/"
    version, asked = tab.saved.version.number, {"unit1": havocs, "unit2": havocs}
    option = re.search(r'value="([^"]+)">With Lascannon', client.get(url, asked).text)[1]
    page = client.get(url, asked | {"option2": unescape(option)})
    assert "Havocs with Lascannon" in words(page)
    assert "Wounds dealt for 100 points" in words(page)
    assert "Attacks that it takes to kill" in words(page)
    assert tab.saved.version.number == version
    take = unescape(re.search(r'action="([^"]*/edit/option/[^"]*)"', page.text)[1])
    client.post(take, {"version": version, "key": "k"})
    assert "Lascannon" in [node.name for node in tab.report.units[0].descendants()]
