"""The battle plan's sections on arrivals, through the forms that its page shows."""

import json
from fractions import Fraction

import lxml.html
import pytest

from armybuilder.games.list_files import read_content
from rules.army.battle_plan import Deployment, Question
from rules.odds import arrival_odds


class PlanPage:
    def __init__(self, client, home):
        self.client, self.url = client, f"{home.rstrip('/')}/plan/"
        self.show(client.get(self.url))

    def show(self, response):
        assert response.status_code == 200
        self.page = lxml.html.fromstring(response.content.decode())
        return self

    def change(self, fields):
        data = {}
        for name, value in self.page.get_element_by_id("plan").form_values():
            data.setdefault(name, []).append(value)
        return self.show(self.client.post(self.url, data | fields))

    def text(self, element):
        return " ".join(self.page.get_element_by_id(element).text_content().split())


@pytest.fixture
def refs(tab):
    names = ("Chaos Lord", "Bloodthirster", "Chaos Space Marines", "Bloodletters", "Cultists")
    lord, big, squad, pack, mob = map(tab.add, names)
    tab.choose(squad, "Aspiring Champion")
    return {"lord": lord, "big": big, "squad": squad, "pack": pack, "mob": mob}


@pytest.fixture
def plan(tab, refs, client):
    return PlanPage(client, tab.url)


def set_everything(plan, refs):
    plan.change({"triggers-0-2": "50%", "triggers-0-3": "Yes"})
    plan.change({"possession-swap": "0"})
    plan.change({f"postings-at-{refs['mob']}": "free"})
    plan.change({f"postings-rolls-{refs['mob']}": "6+, 2+", f"postings-from-{refs['mob']}": "1"})
    plan.change({"question-refs": [refs["pack"], refs["mob"]], "question-turn": "2"})
    assert plan.text("answer").startswith("50% By turn 2 you have Bloodletters and Cultists in 5")
    assert "1. Chaos Lord" in plan.text("possession")


def test_the_page_opens_with_sentences(plan):
    assert "By turn 3 you have all your daemons in 4 games of 10." in plan.text("arrivals")
    assert "Worth 8 pts by turn 3 if it always holds" in plan.text("triggers")
    assert "The cheapest that you can add is Demagogue in Cultists" in plan.text("possession")


def test_the_owner_s_settings_are_saved_and_load_back_from_a_file(plan, tab, refs, client):
    set_everything(plan, refs)
    army = tab.saved.army
    assert army.triggers == {"Khorne": ("1/2", "1/2", "1", "0")}
    assert army.battle_plan.deployments == {refs["mob"]: Deployment(first_turn=1, rolls=(6, 2))}
    assert army.battle_plan.question == Question(refs=(refs["pack"], refs["mob"]), turn=2)
    assert army.battle_plan.host_order[0] == refs["lord"]
    exported = client.get(f"{tab.url}download/json/").content
    assert "plan" in json.loads(exported)
    loaded = read_content(exported).army
    assert (loaded.battle_plan, loaded.triggers) == (army.battle_plan, army.triggers)


def test_a_link_holder_tries_settings_and_changes_nothing(tab, refs, stranger):
    before = tab.saved
    set_everything(PlanPage(stranger, tab.share()), refs)
    assert (tab.saved.army, tab.saved.version) == (before.army, before.version)


def test_buttons_set_a_whole_trigger_and_put_things_back(plan, tab, refs):
    set_everything(plan, refs)
    plan.change({"triggers-every": "0 yes"}).change({"possession-swap": "cheapest"})
    plan.change({"postings-reset": "on", f"postings-rolls-{refs['mob']}": "nonsense"})
    army = tab.saved.army
    assert (army.triggers, army.battle_plan.host_order, army.battle_plan.deployments) == (
        {"Khorne": ("1",)},
        (),
        {},
    )


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("triggers-0-3", "7/3", "“7/3” is not a chance from 0 to 1"),
        ("triggers-0-3", "0." + "123456789" * 3, "too long"),
        ("question-turn", "0", "from 1 to 20"),
        ("postings-from-{mob}", "soon", "from 1 to 20"),
        ("postings-rolls-{mob}", "4, 7", "from 1 to 6"),
        ("postings-rolls-{mob}", "", "from 1 to 6"),
        ("postings-at-{mob}", "elsewhere", "valid choice"),
    ],
)
def test_an_impossible_value_gets_a_message_at_its_field(plan, tab, refs, field, value, message):
    plan.change({f"postings-at-{refs['mob']}": "free"})
    before, name = tab.saved.army, field.format(**refs)
    plan.change({name: value})
    described_by = plan.page.get_element_by_id(f"id_{name}").get("aria-describedby")
    assert message in plan.text(described_by)
    assert tab.saved.army == before


def test_a_game_without_arrival_rules_gets_odds_from_deployments(start, client, stranger):
    tab = start("vermin", "vermin-swarm", 4000)
    ref = tab.add("Vermin Legionaries")
    reader = PlanPage(stranger, tab.share())
    assert "points start on the table" in reader.text("arrivals")
    reader.change({f"postings-at-{ref}": "standard"}).change({"question-refs": ref})
    assert "By turn 3 you have Vermin Legionaries in 8 games of 10." in reader.text("answer")

    assert 'id="odds' not in client.get(tab.url).content.decode()
    PlanPage(client, tab.url).change({f"postings-at-{ref}": "standard"})
    assert arrival_odds(tab.report).all_by_turn[2] == Fraction(5, 6)
    assert 'id="odds' in client.get(tab.url).content.decode()
    assert "83% chance" in tab.part("odds")
