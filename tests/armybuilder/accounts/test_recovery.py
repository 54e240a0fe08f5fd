from copy import deepcopy

import pytest

from armybuilder.lists.models import Browser, Player
from tests.armybuilder.accounts.conftest import Visitor
from tests.armybuilder.events.test_events import hand_in, table

MINE = {"mine": "on"}


def test_a_link_brings_the_lists_only_once_confirmed(laptop, phone):
    assert "Get a recovery link" in laptop.get("/lists/").text
    link = laptop.make_link()
    assert link.split("/")[2] not in str(Player.objects.values().get())
    assert "Laptop" in phone.get(f"{link}).?utm_source=x").text
    assert (phone.names, Browser.objects.count()) == (set(), 1)
    phone.post(link)
    phone.start("Later")
    assert laptop.names == phone.names == {"Laptop", "Later"}
    assert "cut off" in phone.get(link[:-3]).text


def test_lists_already_there_are_kept_but_not_handed_over_unawares(laptop, phone):
    link = laptop.make_link()
    phone.start("Phone")
    assert phone.post(link).status_code == 400
    assert laptop.names == {"Laptop"}
    phone.post(link, MINE)
    assert laptop.names == phone.names == {"Laptop", "Phone"}
    phone.post("/account/leave/")
    assert (laptop.names, phone.names) == ({"Laptop"}, {"Phone"})


def test_replacing_and_revoking_end_the_link_but_not_its_browsers(laptop, phone):
    first = laptop.make_link(key="a")
    assert laptop.make_link(key="a") == first
    second = laptop.make_link(key="b")
    assert [phone.post(link).status_code for link in (first, second)] == [404, 302]
    laptop.post("/account/link/revoke/")
    assert Visitor().post(second).status_code == 404
    assert phone.names == {"Laptop"}


def test_a_disconnected_browser_keeps_only_what_it_came_with(laptop, phone):
    link, third = laptop.make_link(), Visitor()
    phone.start("Phone")
    phone.post(link, MINE)
    third.post(link)
    laptop.post("/account/disconnect/")
    assert (laptop.names, phone.names, third.names) == ({"Laptop", "Phone"}, {"Phone"}, set())
    assert third.post(link).status_code == 404


def test_the_last_way_to_the_lists_cannot_leave(laptop, phone):
    phone.post(laptop.make_link())
    phone.post("/account/disconnect/")
    assert phone.post("/account/leave/").status_code == 400
    assert phone.names == {"Laptop"}


def test_a_link_never_leads_into_an_account(laptop, phone):
    link = laptop.make_link()
    phone.post(link)
    phone.sign_up()
    assert (laptop.names, phone.names) == (set(), {"Laptop"})
    assert laptop.post(link).status_code == 404
    assert phone.post("/account/link/").status_code == 400

    laptop.start("Second")
    phone.post(laptop.make_link(), MINE)
    assert (laptop.names, phone.names) == (set(), {"Laptop", "Second"})


@pytest.mark.parametrize("is_thrown_out", [False, True])
def test_a_browser_keeps_the_events_that_it_came_with(laptop, phone, is_thrown_out):
    def events(visitor):
        own = visitor.get("/events/").context["events"]
        return {event.name: len(table(visitor, event.get_absolute_url())) for event in own}

    hand_in(laptop, text="Bloodletters", name="Theirs")
    hand_in(phone, text="Bloodletters", name="Mine")
    link = laptop.make_link()
    assert phone.post(link).status_code == 400
    phone.post(link, MINE)
    laptop.post("/account/disconnect/") if is_thrown_out else phone.post("/account/leave/")
    assert events(phone) == {"Mine": 1}
    assert events(laptop) == {"Theirs": 1} | ({"Mine": 1} if is_thrown_out else {})


def test_leaving_loses_nothing_if_its_answer_never_arrives(laptop, phone):
    phone.start("Phone")
    phone.post(laptop.make_link(), MINE)
    before = deepcopy(phone.cookies)
    phone.post("/account/leave/")
    phone.cookies = before
    assert "left already" in phone.post("/account/leave/").text
    assert (laptop.names, phone.names) == ({"Laptop"}, {"Phone"})
