from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from armybuilder.games.models import Game, Unit
from armybuilder.games.releases import find_game
from tests.armybuilder.conftest import Tab
from tests.battlescribe_files import catalogue, system, zipped


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


class Keeper:
    """An admin who keeps the game Skirmish through the releasing pages."""

    def __init__(self, client):
        self.client = client

    @property
    def game(self):
        return Game.objects.get(slug="skirmish")

    def url(self, page):
        return f"/admin/releasing/{self.game.pk}/{page}/"

    def post(self, url, **fields):
        self.page = self.client.post(url, fields, follow=True)
        self.here = self.page.request["PATH_INFO"]
        return words(self.page)

    def upload(self, *files, url=None, **fields):
        archive = SimpleUploadedFile(
            "data.zip", zipped({f"{n}.xml": f for n, f in enumerate(files)})
        )
        return self.post(url or self.url("update"), files=[archive], **fields)

    def review(self, **fields):
        return self.post(self.url("review"), **fields)

    def publish(self, **fields):
        self.review()
        return self.post(self.here, **fields)

    def edit(self, unit, **fields):
        row = Unit.objects.get(data_id=unit, faction__key="orcs")
        vars(row).update(fields)
        row.save()

    def prices(self):
        return {unit.id: unit.costs["p"] for unit in find_game("skirmish").load("orcs").units}

    def draft_prices(self):
        return {u.data_id: u.costs["p"] for u in Unit.objects.filter(faction__key="orcs")}


@pytest.fixture
def keeper(admin_client):
    keeper = Keeper(admin_client)
    files = system(), catalogue(boss=50, troll=90), catalogue("Elves")
    keeper.upload(*files, url="/admin/releasing/upload/")
    keeper.publish()
    return keeper


@pytest.fixture
def saved_list(keeper, client):
    def save(*units, limit=100, faction="orcs"):
        fields = {"faction": faction, "limit": limit}
        tab = Tab(client, client.post("/games/skirmish/new/", fields).url)
        for unit in units:
            tab.add(unit)
        return tab

    return save
