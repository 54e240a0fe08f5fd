"""Changes to the battle plan that are posted one by one, having waited for a signal."""

import secrets

import lxml.html
import pytest

from rules.army.battle_plan import Deployment
from tests.armybuilder.battle_plan.test_arrivals import PlanPage
from tests.armybuilder.conftest import HTMX, Tab


class Queue:
    """Posts as the outbox does for a page that has had no answer since it was opened."""

    def __init__(self, tab):
        self.tab, self.version = tab, tab.saved.version.number

    def post(self, name, *values, key="", **more):
        stamp = {"version": self.version, "key": key or secrets.token_hex(8), "tab": "phone"}
        data = {"changed": name, name: values} | stamp | more
        response = self.tab.client.post(f"{self.tab.url}plan/", data, headers=HTMX)
        self.page = lxml.html.fromstring(response.text)
        refusal = self.page.get_element_by_id("plan-stamp").get("data-error")
        assert response["Edit-Outcome"] == ("refused" if refusal else "saved")
        return refusal


@pytest.fixture
def refs(tab):
    names = ("Chaos Lord", "Chaos Lord", "Chaos Lord", "Bloodthirster", "Bloodletters")
    return list(map(tab.add, names))


@pytest.fixture(params=["alone", "edited elsewhere"])
def queue(request, tab, refs):
    queue = Queue(tab)
    if request.param == "edited elsewhere":
        tab.add("Cultists")
    return queue


def test_each_change_counts_and_undoes_none_before_it(queue, tab, refs):
    first, second, third, big, pack = refs
    changes = [
        ("triggers-every", "0 yes"),
        ("triggers-0-3", "1/2"),
        ("placement-within", "4"),
        ("placement-within", "6"),
        ("question-refs", big, pack),
        ("question-turn", "5"),
        ("possession-swap", f"earlier {third}"),
        ("possession-swap", f"earlier {third}"),
        ("possession-swap", f"later {first}"),
        (f"postings-at-{big}", "deployed"),
    ]
    assert [queue.post(*change) for change in changes] == [""] * len(changes)
    army = tab.saved.army
    assert [list(map(str, row)) for row in army.triggers.values()] == [["1", "1", "1/2", "1"]]
    assert army.battle_plan.placement.within == 6
    assert (army.battle_plan.question.refs, army.battle_plan.question.turn) == ((big, pack), 5)
    assert army.battle_plan.host_order == (third, second, first)
    assert army.battle_plan.deployments == {big: Deployment()}

    assert queue.post("question-refs") == queue.post("postings-reset", "on") == ""
    assert (tab.saved.army.battle_plan.question.refs, tab.saved.army.battle_plan.deployments) == (
        (),
        {},
    )


def test_a_retry_from_another_page_acts_once(queue, tab, refs):
    for token in ("one", "another"):
        queue.post("possession-swap", f"earlier {refs[2]}", key="k", csrfmiddlewaretoken=token)
    assert tab.saved.army.battle_plan.host_order == (refs[0], refs[2], refs[1])


def test_an_impossible_value_is_refused_and_stays_beside_the_next_change(queue, tab):
    assert queue.post("question-turn", "99") == "Enter a turn from 1 to 20."
    assert queue.post("placement-within", "2", **{"question-turn": "99"}) == ""
    assert queue.page.xpath("//*[@aria-invalid]/@value") == ["99"]
    assert (
        tab.saved.army.battle_plan.question.turn,
        tab.saved.army.battle_plan.placement.within,
    ) == (3, 2)


@pytest.mark.parametrize(
    "change", [("postings-at-u99", "deployed"), ("", ""), ("possession-swap", "later u99")]
)
def test_a_change_to_what_is_gone_is_refused(queue, change):
    assert "no longer" in queue.post(*change)


def test_what_another_tab_set_is_kept(tab, refs, client):
    queue = Queue(tab)
    new = tab.add("Flesh Hounds")
    PlanPage(client, tab.url).change({"placement-within": "4", f"postings-at-{new}": "deployed"})
    assert "another tab" in queue.post("placement-within", "2")
    assert queue.post(f"postings-at-{refs[3]}", "deployed") == ""
    plan = tab.saved.army.battle_plan
    assert (plan.placement.within, set(plan.deployments)) == (4, {new, refs[3]})


@pytest.mark.parametrize("game", ["chaos", "epic", "vermin"])
def test_a_change_alone_does_what_the_whole_form_does(starters, client, game):
    whole, alone = (Tab(client, copy(client, game)) for _ in range(2))
    form, queue = PlanPage(client, whole.url), Queue(alone)
    changes = {
        "chaos": {"question-mode": "any", "triggers-0-2": "70%"},
        "epic": {"allies-distance": "20", "question-turn": "4"},
        "vermin": {"shooting-moved": "on", "shooting-target-resilience": "7"},
    }
    for name, value in changes[game].items():
        form.change({name: value})
        assert queue.post(name, value) == ""
    assert alone.saved.version.number == 3
    assert alone.saved.army == whole.saved.army


def copy(client, game):
    token = {"csrfmiddlewaretoken": secrets.token_hex(8), "key": secrets.token_hex(8)}
    return client.post(f"/games/{game}/example/copy/", token)["Location"]
