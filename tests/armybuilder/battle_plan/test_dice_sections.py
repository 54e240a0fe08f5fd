"""The battle plan's sections on placement, allies and shooting."""

import re
from html import unescape

import pytest

from rules.army.battle_plan import Defence
from rules.formats.list_file import read_list, write_list
from tests.armybuilder.conftest import HTMX


class Page:
    """Posts one section's fields as a browser would, with some of them changed."""

    def __init__(self, client, url, slug):
        self.client, self.url, self.slug = client, url, slug
        self._show(client.get(url))

    def _show(self, response):
        assert response.status_code == 200
        sections = {s["form"].slug: s["form"] for s in response.context["sections"]}
        self.form, self.stamp = sections[self.slug], response.context["stamp"]
        html = re.search(rf'<section id="{self.slug}".*?</section>', response.text, re.DOTALL)
        self.html = unescape(html[0])
        return self

    def change(self, **changes):
        values = {field.name: field.value() for field in self.form} | {"on-page": 1} | changes
        data = {
            f"{self.slug}-{k}": v for k, v in values.items() if v is not None and v is not False
        }
        return self._show(self.client.post(self.url, self.stamp | data, headers=HTMX))


@pytest.fixture
def example(starters, client):
    return lambda game, slug: Page(client, f"/games/{game}/example/plan/", slug)


def choice(page, field, words):
    return next(key for key, label in page.form.fields[field].choices if words in label)


def test_placement_answers_for_the_distance_asked(example):
    page = example("chaos", "placement")
    assert re.search(r'(?s)within 6".*?data-exact="11/18"', page.html)
    assert re.search(r'(?s)within 2".*?data-exact="19/54"', page.change(within=2).html)


def test_allies_vanish_less_far_from_the_edge(example):
    page = example("epic", "allies")
    assert "Teleports" in page.html
    assert "Aboard Thunderhawk" in page.html
    assert 'data-exact="545/11664"' in page.html
    assert 'data-exact="35/23328"' in page.change(distance=20).html


def test_an_army_without_an_edge_enters_by_a_random_one(start, client):
    tab = start("epic", "space-marines", 3000)
    tab.add_detachment("Scout", "cursed-founding")
    page = Page(client, f"{tab.url}plan/", "allies")
    assert "From your table edge" in page.html
    assert "random edge, each 1 in 4" in page.change(own_edge=False).html
    assert not tab.saved.army.battle_plan.allies.own_edge


@pytest.mark.parametrize(
    ("game", "slug", "field", "value", "most"),
    [
        ("chaos", "placement", "within", "-1", 200),
        ("epic", "allies", "distance", "far", 200),
        ("vermin", "shooting", "distance", "49", 48),
        ("vermin", "shooting", "hits", "10", 9),
        ("vermin", "shooting", "target-resilience", "", 10),
    ],
)
def test_an_impossible_value_is_told_beside_its_field(example, game, slug, field, value, most):
    html = example(game, slug).change(**{field: value}).html
    assert re.search(rf'id="id_{slug}-{field}_error"[^>]*>Enter a whole .* to {most}\.', html)


def test_a_reader_can_try_a_whole_volley(example):
    page = example("vermin", "shooting").change(hits=8)
    page.change(weapon=choice(page, "weapon", "Mauss"))
    assert (page.form.errors, page.form["hits"].value()) == ({}, None)
    slaves = choice(page, "friends", "Slaves")
    page.change(hits=2).change(friends=[slaves]).change(**{f"own-{slaves}-armour": 5})
    assert page.form["hits"].value() == 2
    assert "Resilience 3, Armour 5" in page.html
    assert "cannot shoot in a turn" in page.change(moved=True).html


def test_too_many_friends_are_refused(example):
    page = example("vermin", "shooting")
    refs = [ref for ref, _ in page.form.fields["friends"].choices]
    assert "Tick at most 6 units." in page.change(friends=refs).html


def test_settings_are_saved_and_survive_a_list_file(start, client):
    tab = start("vermin", "vermin-swarm", 4000)
    tab.add("Vermin Artillery")
    slaves, rats = tab.add("Vermin Slaves"), tab.add("Giant Rats")
    page = Page(client, f"{tab.url}plan/", "shooting")
    page.change(friends=[slaves], scapegoat=rats, caution=25, cover="soft")
    page.change(**{f"own-{slaves}-special_save": 5, f"own-{rats}-resilience": 2})
    army, game = tab.saved.army, tab.saved.game
    plan = army.battle_plan.shooting
    assert (plan.caution, plan.cover, plan.scapegoat) == (25, "soft", rats)
    assert plan.friends == {slaves: Defence(special_save=5)}
    assert plan.scapegoat_defence == Defence(resilience=2)
    assert (
        read_list(write_list(army, game).encode(), lambda *_: game).army.battle_plan
        == army.battle_plan
    )


def test_one_impossible_value_leaves_the_others_of_its_section_in_force(example):
    page = example("vermin", "shooting")
    page.change(hard_target=2, height="tall")
    assert page.form.errors.keys() == {"height"}
    assert page.form.report.army.battle_plan.shooting.hard_target == 2
