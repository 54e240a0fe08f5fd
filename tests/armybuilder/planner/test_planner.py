import re
from html import unescape

import pytest

from armybuilder.jobs.models import Job
from tests.armybuilder.conftest import HTMX, Tab

KINDS = ["models", "upgrades", "units"]


@pytest.fixture
def example(starters, client):
    return Tab(client, client.post("/games/chaos/example/copy/").url)


def ask(tab, tool, **fields):
    """As a browser without scripts would."""
    response = tab.client.post(f"{tab.url}planner/ask/", {"tool": tool} | fields, follow=True)
    return unescape(response.content.decode())


def tokens(page):
    return re.findall(r'name="proposal" value="([^"]+)"', page)


def test_a_fix_is_one_edit_and_one_undo(example):
    before = example.edit("limit", limit=1400).saved
    page = ask(example, "fix")
    assert "1,498 →" in page
    assert "Points expected on the table by turn 3" in page
    example.edit("apply", proposal=tokens(page)[0])
    assert example.report.legal
    assert example.saved.version.number == before.version.number + 1
    assert example.edit("undo").saved.army.detachments == before.army.detachments


def test_a_stale_damaged_or_foreign_proposal_is_refused(example, start):
    token = tokens(ask(example.edit("limit", limit=1490), "fix"))[0]
    assert "another list" in start().edit("apply", proposal=token).notice["error"]
    assert "damaged" in example.edit("apply", proposal=token[:-2]).notice["error"]
    example.edit("limit", limit=1300)
    assert "has changed since" in example.edit("apply", proposal=token).notice["error"]
    assert example.report.points == 1498
    assert "no longer holds" in example.pane("planner", job=Job.objects.get().pk)


def test_an_empty_list_is_started_and_another_differs(start):
    tab = start(limit=500)
    assert "Start me an army" in tab.html
    armies = []
    for seed in (0, 1):
        tab.edit("apply", proposal=tokens(ask(tab, "fill", kinds=KINDS, seed=seed))[0])
        assert tab.report.legal
        assert tab.report.points >= 490
        armies.append((tab.units, [unit.points for unit in tab.report.units]))
        tab.edit("undo")
    assert armies[0] != armies[1]


def test_what_is_not_owned_holds_for_the_players_other_lists(start, stranger):
    first, second, theirs = start(), start(), start(browser=stranger)
    first.add("Cultists")
    unit = first.report.units[0]
    mark = {"entry": unit.offer.id, "name": unit.name}
    first.client.post(f"{first.url}owned/", mark | {"owned": 0})
    assert "not owned" in second.part("catalogue")
    assert "not owned" not in theirs.part("catalogue")
    assert "0\xa0×\xa0Cultists" in second.pane("planner")
    assert "Add Cultists" not in ask(second.edit("limit", limit=400), "fill", kinds=KINDS)
    second.client.post(f"{second.url}planner/owned/", mark | {"owned": 1, "tool": "fill"})
    assert "not owned" not in first.part("catalogue")


def test_locks_are_shown_and_named_in_a_conflict(example):
    example.edit("lock", ref=example.report.detachments[0].ref, on=1).edit("limit", limit=1400)
    assert " locked</span>" in example.html
    page = ask(example, "fix")
    assert "cannot be met together" in page
    assert "Standard Chart is locked." in page
    assert not tokens(page)


def test_a_problem_has_its_own_fixes_which_only_a_post_finds(example):
    example.edit("limit", limit=1495)
    assert not tokens(example.html)
    for address in ("fixes", "ask"):
        assert example.client.get(f"{example.url}planner/{address}/?tool=fix").status_code == 405
    assert tokens(ask(example, "problem", problem=example.report.open_errors[0].key))
    page = example.client.post(f"{example.url}planner/fixes/", example.stamp, headers=HTMX)
    assert example.edit("apply", proposal=tokens(page.content.decode())[0]).report.legal


def test_why_not_unlocks_an_option(tab):
    lord = tab.add("Chaos Lord")
    axe = next(o for o in tab.report.tree.by_ref[lord].menu.leaves if o.name == "Axe of Khorne")
    page = ask(tab, "why", parent=lord, entry=axe.key)
    assert "Why not Axe of Khorne?" in page
    picks = tab.edit("apply", proposal=tokens(page)[0]).report.tree.by_ref[lord].children
    assert {"Axe of Khorne", "Mark of Khorne"} <= {pick.name for pick in picks}


def test_a_search_is_private_and_bad_questions_are_named(example, start, stranger):
    assert "Nothing to fix" in ask(example, "fix")
    job = {"job": Job.objects.get().pk}
    assert stranger.get(f"{example.url}planner/", job).status_code == 404
    assert stranger.get(f"{start(browser=stranger).url}planner/", job).status_code == 404
    assert "Tick what to spend" in ask(example, "fill")
    assert "That turn cannot be used" in ask(example, "aim", turn=999)
    assert "no unit with the ref" in ask(example, "aim", refs=["nobody"])
