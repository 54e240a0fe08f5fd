import csv
import io
from pathlib import Path

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from armybuilder.games.models import DraftEdit, Game, Unit
from armybuilder.games.publishing import publish, unpublished_changes
from tests.factories import DetachmentFactory, OptionFactory, UnitFactory, UserFactory

APPLY = "//form[.//button[starts-with(normalize-space(), 'Apply')]]/@action"
LARGE = {
    "type": "group",
    "conditions": [{"type": "atLeast", "value": 6, "of": "model", "scope": "self"}],
    "modifiers": [{"type": "set", "field": "pts", "value": "190"}],
}


class Sheets:
    def __init__(self, client, game):
        self.client, self.game = client, game

    def download(self, **query):
        url = reverse("game-price-sheet", args=[self.game.pk])
        return self.client.get(url, {"format": "csv"} | query).content

    def rows(self, **query):
        return list(csv.DictReader(io.StringIO(self.download(**query).decode("utf-8-sig"))))

    def post(self, url, **data):
        return lxml.html.fromstring(self.client.post(url, data, follow=True).content.decode())

    def preview(self, content):
        url = reverse("game-prices", args=[self.game.pk])
        return self.post(url, sheet=SimpleUploadedFile("prices.csv", content))

    def preview_points(self, *points):
        lines = (f"{new};{row['Id']}" for row, new in zip(self.rows(), points, strict=True))
        return self.preview("\n".join(["Points;Id", *lines]).encode())

    def apply(self, preview, *take):
        return self.post(preview.xpath(APPLY)[0], take=take).text_content()

    def points(self):
        return [row["Points"] for row in self.rows()]


@pytest.fixture
def unit(db):
    unit = UnitFactory(name="<b>Mob</b>", modifiers=[LARGE])
    OptionFactory(parent=unit, name="Axe")
    OptionFactory(parent=unit, name="Stick", points=0)
    DetachmentFactory(faction=unit.faction, name="Horde", costs={"pts": 20})
    publish(unit.faction.game)
    return unit


@pytest.fixture
def sheets(admin_client, unit):
    return Sheets(admin_client, unit.faction.game)


def test_a_row_for_each_thing_that_bears_a_price(sheets):
    assert [(r["Name"], r["Kind"], r["When"], r["Points"]) for r in sheets.rows()] == [
        ("Horde", "detachment", "", "20"),
        ("<b>Mob</b>", "unit", "", "100"),
        ("<b>Mob</b>", "modifier", "Becomes this if it has at least 6 models", "190"),
        ("Axe", "option", "", "5"),
    ]
    assert sheets.rows(free=1)[-1]["Name"] == "Stick"
    assert sheets.rows(faction=sheets.game.system.pk) == []


def test_ids_outlast_new_names_prices_and_neighbours(sheets, unit):
    before = [row["Id"] for row in sheets.rows()]
    unit.name, unit.costs = "Gang", {"pts": 1}
    unit.modifiers = [{"type": "increment", "field": "pts", "value": "2"}, LARGE]
    unit.save()
    after = [row["Id"] for row in sheets.rows()]
    assert after[:2] + after[3:] == before


def test_changes_are_previewed_and_then_applied_to_the_draft(sheets, unit):
    release = sheets.game.current_release
    preview = sheets.preview_points(25, 100, 200, "7,5")
    assert "3 changes" in preview.text_content()
    assert "<b>Mob</b>" in preview.text_content()
    assert sheets.points() == ["20", "100", "190", "5"]

    assert "Changed 3 prices" in sheets.apply(preview)
    assert sheets.points() == ["25", "100", "200", "7.5"]
    game = Game.objects.get()
    assert (game.current_release, unpublished_changes(game)) == (release, [unit.faction.name])
    edit = DraftEdit.objects.get(subject="Axe of <b>Mob</b>")
    assert (edit.editor, edit.summary) == ("admin", "Points: 5 → 7.5, by spreadsheet.")


def set_points(row, points):
    row.costs = {"pts": points}
    row.save()


@pytest.mark.parametrize(
    ("take", "points"),
    [
        ([], ["25", "110", "190", "7"]),
        (["clashes-0"], ["25", "110", "190", "6"]),
        (["outdated", "clashes-9"], ["25", "100", "190", "7"]),
    ],
)
def test_last_weeks_sheet_undoes_only_what_is_ticked(sheets, unit, take, points):
    sheet = sheets.download().replace(b",20,", b",25,").replace(b",5,", b",6,")
    set_points(unit, 110)
    set_points(unit.children.get(name="Axe"), 7)
    preview = sheets.preview(sheet)
    (clash,) = preview.xpath("//section[h2='1 clash']//tbody/tr")
    assert [cell.text_content().split()[0] for cell in clash] == ["Axe", "5", "7", "6"]
    assert preview.xpath("//input[@name='take']/@value") == ["clashes-0", "outdated-0"]
    sheets.apply(preview, *take)
    assert sheets.points() == points


def test_a_sheet_with_no_stamps_asks_before_it_puts_back_a_price_of_the_draft(sheets):
    sheets.apply(sheets.preview_points(21, 101, 191, 5))
    sheets.apply(sheets.preview_points(22, 102, 192, 5))
    preview = sheets.preview_points(21, 100, 191, 6)
    assert "3 prices would go back" in preview.text_content()
    sheets.apply(preview, "doubts-1")
    assert sheets.points() == ["22", "100", "192", "6"]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_sheet_of_the_first_release_loads_and_undoes_nothing(admin_client, starters, ending):
    sheets = Sheets(admin_client, Game.objects.get(slug="epic"))
    sheet = (Path(__file__).with_name("stored") / f"epic-prices.{ending}").read_bytes()
    assert "differs from the draft" in sheets.preview(sheet).text_content()
    set_points(Unit.objects.filter(name="Hunter").first(), 81)
    preview = sheets.preview(sheet)
    assert "1 price would go back" in preview.text_content()
    assert "Changed 0 prices" in sheets.apply(preview)


def test_a_bad_row_leaves_nothing_to_apply(sheets):
    page = sheets.preview_points(25, 100, "lots", 6)
    assert "Row 4: <b>Mob</b>, Points: “lots” is not a number." in page.text_content()
    assert not page.xpath(APPLY)


def test_a_price_that_changed_since_the_preview_stops_all(sheets, unit):
    preview = sheets.preview_points(25, 110, 190, 6)
    unit.costs = {"pts": 105}
    unit.save()
    assert "has gone from 100 to 105 since the preview" in sheets.apply(preview)
    unit.children.all().delete()
    assert "moved or removed" in sheets.apply(preview)
    assert sheets.points() == ["20", "105", "190"]


def test_a_preview_is_for_its_own_game(sheets, admin_client):
    (url,) = sheets.preview_points(25, 110, 190, 6).xpath(APPLY)
    other = url.replace(f"/{sheets.game.pk}/prices", f"/{UnitFactory().faction.game.pk}/prices")
    assert admin_client.post(other).status_code == 404


@pytest.mark.parametrize("name", ["game-prices", "game-price-sheet", "game-export"])
def test_only_the_games_editors_get_in(client, unit, name):
    user, game = UserFactory(is_staff=True), unit.faction.game
    client.force_login(user)
    assert client.get(reverse(name, args=[game.pk])).status_code == 403
    game.editors.add(user)
    assert client.get(reverse(name, args=[game.pk])).status_code == 200


def test_built_in_games_come_back_unchanged(admin_client, starters):
    for game in Game.objects.all():
        sheets = Sheets(admin_client, game)
        for ending in ("csv", "xlsx"):
            page = sheets.preview(sheets.download(format=ending, free=1))
            assert "differs from the draft" in page.text_content()
