"""A tap is answered with the fragments that changed, and with a stub for each of the others."""

import re
from unittest.mock import patch

import pytest
from django.template import Context, Template

from armybuilder.lists import store
from armybuilder.presenters import forecast
from tests.armybuilder.conftest import HTMX, Tab


@pytest.fixture
def example(starters, client):
    return Tab(client, client.post("/games/chaos/example/copy/").url)


def hashes(html):
    return set(re.findall(r'data-hash="(.*?)"', html))


def tap(tab, action, **fields):
    """As a browser does that shows the list with the edited unit open."""
    tab.show(tab.client.get(tab.url, {"open": fields.get("ref", "")}))
    headers = HTMX | {"Have-Fragments": " ".join(hashes(tab.html))}
    return lambda: tab.client.post(f"{tab.url}edit/{action}/", tab.stamp | fields, headers=headers)


def test_only_what_changed_comes_back(example):
    answer = tap(example, "option", ref="u1", entry="mighty-champion", count=1)().text
    assert len(answer) < 15_000
    assert all(text in answer for text in ("1,483", "Mighty Champion"))
    assert not any(text in answer for text in ("Plaguebearers", "Add Cultists", "Power Fist"))
    assert set(re.findall(r'data-same="(.*?)"', answer)) <= hashes(example.html)
    assert not hashes(answer) & hashes(example.html)


def test_the_catalogue_and_the_odds_come_with_the_edit_that_changes_them(example):
    answer = tap(example, "add-unit", parent="d1", entry="daemonettes")().text
    rows = re.findall(r'class="item-name">([^<]+?) *<', answer)
    assert "Daemonettes" in rows
    assert "Predator" not in rows
    assert "chance that everything is there" in answer


def test_a_tap_checks_the_list_once_and_leaves_odds_alone_that_it_cannot_change(example):
    send = tap(example, "rename", name="Another")
    with (
        patch.object(store, "evaluate", wraps=store.evaluate) as evaluate,
        patch.object(forecast, "forecast", wraps=forecast.forecast) as odds,
    ):
        assert "Another" in send().text
    assert (evaluate.call_count, odds.call_count) == (1, 0)


def test_a_fragment_refuses_a_node_of_the_engine(example):
    template = Template('{% load fragments %}{% fragment "presenters/_rule.html" rule=node %}')
    with pytest.raises(NotImplementedError, match="Node is not view data"):
        template.render(Context({"node": example.report.units[0]}))


def test_every_link_of_the_builder_opens(example):
    links = set(re.findall(r'<a [^>]*href="(/[^"#?]*)"', example.html))
    assert f"{example.url}export/" in links
    assert {example.client.get(link).status_code for link in links} == {200}
