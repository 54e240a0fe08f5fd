"""Lists on the site while their game's data changes, and house rules."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from armybuilder.games import models, publishing
from rules.army.model import Waiver
from rules.evaluation.evaluator import evaluate
from tests.armybuilder.conftest import Tab
from tests.data_changes import edited, without
from tests.factories import ListFactory
from tests.rules.upgrade.examples import example

DATA = example("chaos")[0]
PAGES = ["", "plan/", "play/", "print/", "move/", "export/"]
PAGES += [f"download/{ending}/" for ending in ("json", "txt", "ros", "rosz")]


def release(data, current=True):
    game = models.Game.objects.get(slug=data.info.slug)
    stored = publishing.store_release(game, data)
    return publishing.make_current(game, stored) if current else stored


def read(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return unescape(response.content.decode(errors="replace"))


def press(tab, words):
    """Presses the builder's button that says so."""
    url = re.search(rf'formaction="([^"]+)"[^>]*>? *{re.escape(words.lstrip(">"))}', tab.html)[1]
    return tab.show(tab.client.post(unescape(url), tab.stamp, headers={"HX-Request": "true"}))


@pytest.fixture
def tab(starters, client):
    return Tab(client, client.post("/games/chaos/example/copy/").url)


def test_an_upgrade_is_previewed_pinned_and_undone(tab, client):
    first = tab.saved.game.release
    assert client.get(f"{tab.url}upgrade/").url == tab.url
    second = release(edited(DATA, "Bloodthirster", costs={"pts": 240}, name="Rage Lord"))
    assert "There is a newer release" in read(client, tab.url)
    assert "Newer release" in read(client, "/lists/")
    page = read(client, f"{tab.url}upgrade/")
    assert all(words in page for words in ("+100", "Rage Lord", "over the 1,500 limit", second.pk))
    assert (tab.saved.version.number, tab.report.points) == (1, 1498)

    release(without(DATA, "Havocs"))
    tab.edit("upgrade", release=second.pk)
    assert (tab.saved.version.number, tab.report.points) == (2, 1598)
    assert tab.saved.army_list.release_id == second.pk
    tab.edit("undo")
    assert (tab.saved.army_list.release_id, tab.report.points) == (first, 1498)


def test_a_rollback_and_a_draft_are_told_apart(tab, client):
    tab.edit("upgrade", release=release(without(DATA, "Raptors")).pk)
    release(DATA)
    assert "gone back to release 1" in read(client, tab.url)
    draft = release(without(DATA, "Havocs"), current=False)
    vermin = models.Game.objects.get(slug="vermin").current_release_id
    for refused in (draft.pk, vermin, "nonsense"):
        assert "no such release" in tab.edit("upgrade", release=refused).notice["error"]
    tab.saved.army_list.versions.update(release=draft)
    assert "on a draft" in read(client, tab.url)


@pytest.mark.parametrize("gone", ["unit", "detachment", "faction"])
def test_every_page_works_without_it_and_offers_a_replacement(tab, client, gone):
    heirs = replace(DATA.factions[0], key="heirs", id="heirs", name="Heirs")
    data = {
        "unit": without(DATA, "Havocs"),
        "detachment": edited(DATA, "Standard Chart", id="new", name="Warband"),
        "faction": replace(DATA, factions=(heirs,)),
    }[gone]
    new = release(data)
    assert "Suggested:" in read(client, f"{tab.url}upgrade/")
    tab.edit("upgrade", release=new.pk)
    assert (len(tab.units), "unknown-name" in tab.codes) == (11, True)
    for page in PAGES:
        read(client, tab.url + page)
    assert client.post(f"{tab.url}move/", {"game": "vermin"}).status_code == 200
    for ref in ("d1", "u10"):
        read(client, f"{tab.url}?open={ref}")
    shared = read(client, tab.share())
    assert "removed from the data" in shared
    assert "Chaos Space Marines" in read(client, "/lists/")
    press(tab, ">Replace with")
    assert (len(tab.units), "unknown-name" in tab.codes) == (11, False)


def test_house_rules_show_wherever_the_list_does(tab, client, stranger):
    tab.edit("add-line", name="<Relic>", points="12.5")
    assert "<Relic>" not in tab.html
    tab.edit("waive", problem=tab.report.open_errors[0].key, note="Sam agreed")
    assert (tab.report.points, tab.report.legal) == (1510.5, False)
    link = tab.share()
    assert "1 problem is waived" in read(client, "/lists/")
    for url in (tab.url, link, f"{link}/print/", f"{link}/play/"):
        page = read(client, url)
        assert all(
            words in page
            for words in ("Needs review", "1 problem is waived", "<Relic>", "Sam agreed")
        ), url
    assert "points. Needs review: 1 problem is waived and 1 line has" in read(stranger, link)
    assert Tab(stranger, stranger.post(f"{link}/copy/").url).saved.army == tab.saved.army

    press(tab, 'aria-label="Withdraw')
    assert "1 problem" in tab.html
    press(tab, 'aria-label="Remove &lt;Relic')
    assert (tab.report.points, tab.report.problems) == (1498, [])


def test_a_waiver_lapses_as_its_problem_grows_and_can_be_given_anew(tab):
    tab.edit("limit", limit=1490)
    tab.edit("waive", problem=tab.report.open_errors[0].key)
    assert tab.edit("limit", limit=1495).report.open_errors == []
    assert "has grown or changed since it was waived" in tab.edit("limit", limit=1489).html
    assert tab.saved.army_list.verdict == "illegal"
    tab.edit("waive", problem=tab.report.open_errors[0].key)
    assert (tab.report.open_errors, len(tab.saved.army.waivers)) == ([], 1)


def test_a_waiver_stored_without_gaps_covers_no_copy_of_its_offender(tab, client):
    report = tab.report
    lost = replace(report.units[0].part, key="", name="Lost", picks=())
    (detachment,) = report.army.detachments
    army = replace(
        report.army, detachments=(replace(detachment, picks=(lost, *detachment.picks[1:])),)
    )
    problem = next(p for p in evaluate(army, report.game).problems if p.code == "unknown-name")
    army = replace(army, waivers=(Waiver(key=problem.key, message=problem.message),))
    stored = ListFactory(owner=tab.saved.army_list.owner, army=army, game=report.game)
    tab = Tab(client, stored.get_absolute_url())
    withdraw = re.search(r"withdraw/\?waiver=(\w+)", tab.html)[1]
    assert len(tab.report.waived) == 1
    assert tab.edit("duplicate", ref=lost.ref).report.waived == {}
    assert len(tab.edit("undo").report.waived) == 1
    assert tab.edit("redo").edit("withdraw", waiver=withdraw).saved.army.waivers == ()


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("add-line", {"name": "X", "points": "lots"}, "price cannot be used"),
        ("add-line", {"name": "X", "points": "0.0001"}, "decimal places"),
        ("remove-line", {"name": "X", "points": "1"}, "no longer in the list"),
        ("waive", {"problem": "x"}, "no longer has that problem"),
        ("replace", {"ref": "u1", "entry": "x"}, "needs no replacement"),
        ("replace-faction", {"gone": "x", "faction": "y"}, "no such faction"),
    ],
)
def test_a_bad_edit_is_refused(tab, action, fields, cause):
    assert cause in tab.edit(action, **fields).notice["error"]
    assert tab.saved.version.number == 1
