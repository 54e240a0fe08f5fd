import re
from html import unescape

import pytest
from django.test import Client

from armybuilder.events.models import Entry
from armybuilder.games.list_files import export
from armybuilder.lists.sources import example
from rules.editing.applying import apply
from rules.editing.edits import Remove
from rules.evaluation.evaluator import evaluate
from tests.factories import EventFactory, PlayerFactory


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


class Entrant(Client):
    def hand_in(self, event, name, text="", **fields):
        self.answer = self.post(event.public_url, {"name": name, "text": text} | fields)
        if self.answer.status_code == 302:
            self.receipt = self.answer.url
        return self

    @property
    def entry(self):
        return Entry.objects.get(receipt=self.receipt.split("/")[-2])

    @property
    def sees(self):
        return words(self.get(self.receipt))


@pytest.fixture
def report(starters):
    return example("chaos").report


@pytest.fixture
def text(report):
    return export(report, "txt", "full").decode()


@pytest.fixture
def shorter(report):
    """The same list without its Nurglings."""
    ref = next(unit.ref for unit in report.units if unit.name == "Nurglings")
    army = apply(report.army, report.game, Remove(ref)).army
    return export(evaluate(army, report.game), "txt").decode()


@pytest.fixture
def event(starters, client):
    """`client` is its organiser."""
    return EventFactory(owner=PlayerFactory(client=client), name="Spring Clash")


@pytest.fixture
def ann(event, text):
    return Entrant().hand_in(event, "Ann Lee", text)
