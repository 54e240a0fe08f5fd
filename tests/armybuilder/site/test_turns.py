"""The order in which requests are served. Each one here runs until the test lets it end."""

import queue
import threading

import pytest
from django.http import HttpResponse

from armybuilder.lists import access
from armybuilder.site import turns

LONG = 30


class Site:
    def __init__(self, rf, monkeypatch):
        self._rf, self._spent = rf, threading.local()
        self._middleware = turns.TakingTurns(self._view)
        self._started, self._orders, self._threads = queue.Queue(), {}, {}
        self.answers = {}
        monkeypatch.setattr(turns.time, "thread_time", lambda: getattr(self._spent, "seconds", 0))
        monkeypatch.setattr(turns, "_PATIENCE", LONG)
        monkeypatch.setattr(turns, "_LEASE", LONG)

    def _view(self, request):
        self._started.put(request.path[1:])
        while self._orders[request.path[1:]].get(timeout=LONG) == "slow":
            request.META[turns.STEP_ASIDE]()
        self._spent.seconds = float(request.GET["cost"])
        return HttpResponse()

    def ask(self, name, address, cost=0, cookie=""):
        request = self._rf.get(f"/{name}", {"cost": cost}, REMOTE_ADDR=address)
        request.COOKIES[access.COOKIE] = cookie
        self._orders[name] = queue.Queue()
        self._threads[name] = threading.Thread(
            target=lambda: self.answers.update({name: self._middleware(request)}), daemon=True
        )
        self._threads[name].start()

    def turn_out_slow(self, name):
        self._orders[name].put("slow")

    def end(self, name):
        self._orders[name].put("end")
        self._threads[name].join(LONG)

    def started(self):
        return self._started.get(timeout=LONG)

    def starts_no_more(self):
        with pytest.raises(queue.Empty):
            self._started.get(timeout=0.15)
        return True

    def keep_busy(self, address, cookie=""):
        self.ask("slow", address, 20, cookie)
        self.end(self.started())


@pytest.fixture
def site(rf, monkeypatch, settings):
    settings.RATE_FACTOR, settings.SERVER_THREADS = 1, 4
    return Site(rf, monkeypatch)


def test_busy_visitors_go_one_at_a_time_and_after_everyone_else(site):
    site.keep_busy("10.0.0.1")
    site.keep_busy("10.0.0.2")
    site.ask("first", "10.0.0.1")
    assert site.started() == "first"
    site.ask("second", "10.0.0.2")
    assert site.starts_no_more()
    site.ask("edit", "10.0.0.3")
    assert site.started() == "edit"
    site.end("first")
    assert site.starts_no_more()
    site.end("edit")
    assert site.started() == "second"
    site.end("second")


def test_a_busy_visitor_cannot_hold_every_thread(site):
    site.keep_busy("10.0.0.1")
    site.ask("running", "10.0.0.1")
    site.started()
    for name in "ab":
        site.ask(name, "10.0.0.1")
    assert site.starts_no_more()
    site.ask("c", "10.0.0.1")
    site.end("c")
    assert (site.answers["c"].status_code, site.answers["c"]["Retry-After"]) == (429, "5")
    site.end("running")
    for _ in "ab":
        site.end(site.started())
    assert {site.answers[name].status_code for name in "ab"} == {200}


@pytest.mark.django_db(transaction=True)
def test_a_player_does_not_wait_for_a_busy_neighbour_but_a_made_up_cookie_does(site, rf):
    access.player_for(player := rf.get("/"))
    site.keep_busy("10.0.0.1")
    site.ask("running", "10.0.0.1")
    site.started()
    site.ask("made-up", "10.0.0.1", cookie="x" * 43)
    site.ask("player", "10.0.0.1", cookie=player.COOKIES[access.COOKIE])
    assert site.started() == "player"
    assert site.starts_no_more()
    site.end("player")
    site.end("running")
    site.end(site.started())


def test_ordinary_requests_go_in_order_unless_one_is_slow(site, monkeypatch):
    monkeypatch.setattr(turns, "_QUICK", LONG)
    site.ask("first", "10.0.0.1")
    assert site.started() == "first"
    site.ask("second", "10.0.0.2")
    assert site.starts_no_more()
    site.ask("third", "10.0.0.3")
    site.end("first")
    assert site.started() == "second"
    assert site.starts_no_more()
    monkeypatch.setattr(turns, "_QUICK", 0)
    assert site.started() == "third"
    site.end("second")
    site.end("third")


def test_a_request_that_turns_out_slow_lets_the_next_one_go(site, monkeypatch):
    monkeypatch.setattr(turns, "_QUICK", LONG)
    site.ask("first", "10.0.0.1")
    site.started()
    site.ask("second", "10.0.0.2")
    assert site.starts_no_more()
    site.turn_out_slow("first")
    assert site.started() == "second"
    site.end("second")
    site.end("first")
