from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from armybuilder.editor import resent_forms
from armybuilder.games.models import Detachment, SentForm, Unit
from armybuilder.jobs.models import Job
from tests.factories import UnitFactory

TOKEN = {"csrfmiddlewaretoken": "of one page"}


@pytest.fixture
def unit(db):
    return UnitFactory(name="Mob")


@pytest.fixture
def duplicate(admin_client, unit):
    url = reverse("admin:games_unit_duplicate", args=[unit.pk])
    return lambda: admin_client.post(url, TOKEN)


def add_page(editor, unit, model="unit"):
    query = f"game={unit.faction.game_id}&faction={unit.faction_id}"
    return editor.load(f"{reverse(f'admin:games_{model}_add')}?{query}")


@pytest.mark.parametrize("model", [Unit, Detachment])
def test_one_page_adds_one_row_and_a_new_page_another(editor, unit, model):
    for count in (1, 2):
        page = add_page(editor, unit, model._meta.model_name)
        fields = {"name": "Boss", "faction": unit.faction_id}
        assert page.send(**fields) == page.send(**fields) == []
        assert model.objects.filter(name="Boss").count() == count


def test_a_form_with_other_values_is_another_form(editor, unit):
    page = add_page(editor, unit)
    for name in ("Boss", "Troll"):
        page.send(name=name, faction=unit.faction_id)
    assert Unit.objects.count() == 3


@pytest.mark.parametrize("first_arrived", [False, True])
def test_a_repeat_gets_the_first_answer_and_its_message(admin_client, duplicate, first_arrived):
    first = duplicate()
    if not first_arrived:
        del admin_client.cookies["messages"]
    assert duplicate().url == first.url
    assert len(admin_client.get(first.url).context["messages"]) == 1
    assert Unit.objects.count() == 2


def test_a_repeat_waits_for_the_first(duplicate, monkeypatch):
    url = duplicate().url
    SentForm.objects.update(location="")
    monkeypatch.setattr(resent_forms.time, "sleep", lambda _: SentForm.objects.update(location=url))
    assert duplicate().url == url
    assert Unit.objects.count() == 2


def test_a_repeat_of_a_form_that_was_cut_off_says_so(duplicate):
    duplicate()
    SentForm.objects.update(location="", sent=timezone.now() - timedelta(minutes=1))
    assert "Look whether it was saved" in duplicate().text
    assert Unit.objects.count() == 2


def test_a_refused_form_is_refused_again(admin_client, unit):
    url = reverse("game-prices", args=[unit.faction.game_id])
    assert admin_client.post(url, TOKEN).status_code == admin_client.post(url, TOKEN).status_code
    assert not SentForm.objects.exists()


def test_an_upload_is_told_by_its_content(admin_client, unit):
    url = reverse("game-prices", args=[unit.faction.game_id])
    sheets = [b"Name,Points\nMob,%d" % points for points in (5, 5, 6)]
    for sheet in sheets:
        admin_client.post(url, TOKEN | {"sheet": SimpleUploadedFile("a.csv", sheet)})
    assert sorted(bytes(job.payload) for job in Job.objects.all()) == sheets[1:]
