import re
from html import unescape

import pytest
from django.test import Client

from armybuilder.lists import store
from armybuilder.lists.models import ArmyList

HTMX = {"HX-Request": "true"}


class Tab:
    """A browser tab with the builder open. It posts what the page's forms would."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.show(client.get(url))

    def show(self, response):
        self.response, self.html = response, response.content.decode()
        form = re.search(r'<form id="act".*?</form>', self.html, re.DOTALL)[0]
        self.stamp = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
        self.notice = {k: unescape(v) for k, v in re.findall(r'data-(\w+)="([^"]*)"', form)}
        return self

    def post(self, action, **fields):
        return self.client.post(f"{self.url}edit/{action}/", self.stamp | fields, headers=HTMX)

    def edit(self, action, **fields):
        return self.show(self.post(action, **fields))

    def add(self, name, parent=None):
        detachment = self.report.tree.by_ref[parent] if parent else self.report.detachments[0]
        key = next(offer.key for offer in detachment.menu.leaves if offer.name == name)
        return self.edit("add-unit", parent=detachment.ref, entry=key).notice["new"]

    def add_detachment(self, name, faction):
        book = self.saved.game.book(faction)
        key = next(offer.path for offer in book.detachments if offer.name == name)
        return self.edit("add-detachment", faction=faction, entry=key).notice["new"]

    def choose(self, ref, name, count=1):
        key = next(o.key for o in self.report.tree.by_ref[ref].menu.leaves if o.name == name)
        return self.edit("option", ref=ref, entry=key, count=count)

    def pane(self, name, **query):
        return unescape(self.client.get(f"{self.url}{name}/", query, headers=HTMX).content.decode())

    def part(self, element, **view):
        """One element of the builder, by its id."""
        page = self.client.get(self.url, view).text
        return unescape(re.search(rf'(?s)<section[^>]* id="{element}".*?</section>', page)[0])

    def share(self):
        page = self.client.post(f"{self.url}share/", headers=HTMX).content.decode()
        return re.search(r'id="share-url" readonly value="([^"]+)"', page)[1]

    @property
    def saved(self):
        return store.newest(ArmyList.objects.get(pk=self.url.split("/")[2]))

    @property
    def report(self):
        return self.saved.report

    @property
    def units(self):
        return [unit.title for unit in self.report.units]

    @property
    def codes(self):
        return {problem.code for problem in self.report.problems}


@pytest.fixture
def start(starters, client):
    def start(game="chaos", faction="chaos-space-marines", limit=1500, name="Test", browser=client):
        fields = {"faction": faction, "limit": limit, "name": name}
        return Tab(browser, browser.post(f"/games/{game}/new/", fields).url)

    return start


@pytest.fixture
def tab(start):
    return start()


@pytest.fixture
def stranger():
    return Client()
