"""The network is cut at a relay in front of the site, so the service worker loses it too."""

import contextlib
import json
import re
import socket
import socketserver
import threading
from urllib.parse import urlsplit

import msgspec
import pytest
from playwright.sync_api import expect

from armybuilder.lists import sources
from armybuilder.lists.models import Battle
from rules.tracker import lookup
from rules.tracker.agenda import due
from rules.tracker.counters import CounterStep, nudged
from rules.tracker.events import Event, read_log
from rules.tracker.play import apply
from rules.tracker.setup import Setup
from rules.tracker.state import State
from tests.browser.steps import PHONE, add, copy_example, scrolls_sideways
from tests.rules.tracker.conftest import ally
from tests.starter.lists import check, pick


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # Whether requests get to the site, and whether its answers get back.
    up = down = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), None)
        self.site = urlsplit(site).hostname, urlsplit(site).port
        self.url = f"http://localhost:{self.server_address[1]}"

    def finish_request(self, browser, _):
        with socket.create_connection(self.site) as site:
            threading.Thread(target=self.pipe, args=(site, browser, "down"), daemon=True).start()
            self.pipe(browser, site, "up")

    def pipe(self, source, sink, way):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and getattr(self, way):
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay(site):
    with Relay(site) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def phone(new_page, relay, console_errors):
    yield new_page(**PHONE, base_url=relay.url, service_workers="allow")
    console_errors[:] = [e for e in console_errors if not re.search("Failed to load|htmx:", e)]


def wait_until_kept(page, url, text=""):
    """With `text` None, until it is no longer kept."""
    read = "async (url) => (await (await caches.match(url))?.text()) ?? null"
    for _ in range(150):
        copy = page.evaluate(read, f"{url}offline/")
        if copy is None if text is None else copy and text in copy:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"The copy of {url} is not as expected.")


def test_an_opened_list_is_readable_offline_until_it_is_deleted(phone, relay, serious_violations):
    copy_example(phone, "chaos")
    url = phone.url.split("?")[0]
    phone.set_viewport_size({"width": 1440, "height": 900})
    add(phone, "Flesh Hounds")
    points = phone.locator("#points b").inner_text()
    wait_until_kept(phone, url, f"({points} pts)")
    phone.set_viewport_size(PHONE["viewport"])

    relay.up = False
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.get_by_label("Points limit").fill("1777")
    phone.keyboard.press("Enter")
    expect(phone.locator("#unsaved")).to_be_visible()
    phone.reload()
    expect(phone.locator("#unsaved")).to_contain_text("1 edit is not saved yet, and not on this")
    expect(phone.locator("#offline-note")).to_contain_text("saved less than a minute ago")
    expect(phone.locator(".shared-facts")).to_contain_text(points)
    expect(phone.locator("#odds .chart tbody").first).to_contain_text("Flesh Hounds")
    unit = phone.locator(".unit", has_text="Flesh Hounds").last
    unit.locator("summary").first.click()
    expect(unit.locator(".panel")).to_be_visible()
    assert not scrolls_sideways(phone)
    phone.goto("/admin/")
    expect(phone.locator("#kept li")).to_contain_text(["Your list"])
    expect(phone.locator("#kept li")).to_contain_text(["1 unsaved edit"])
    assert serious_violations(phone) == []

    phone.goto(url)
    expect(phone.locator("#offline-note")).to_be_visible()
    relay.up = True
    expect(phone.locator("#points")).to_contain_text("/ 1,777", timeout=15_000)
    phone.goto("/lists/")
    phone.get_by_role("button", name="Delete The Red Tithe").click()
    expect(phone.locator(".undo-note")).to_contain_text("is in the bin")
    wait_until_kept(phone, url, None)


def test_a_game_goes_on_without_signal_and_syncs_once(phone, relay, serious_violations):
    def button(name):
        return phone.get_by_role("button", name=name, exact=True)

    def log():
        return [type(event).__name__ for event in read_log(Battle.objects.get().log)]

    copy_example(phone, "chaos")
    url = phone.url.split("?")[0]
    wait_until_kept(phone, url)
    phone.goto(f"{url}play/")
    button("Begin turn 2").click()
    expect(phone.locator("#turn-title")).to_have_text("Turn 2")

    relay.down = False  # This tap arrives, and its answer does not.
    phone.get_by_role("switch", name="Khorne").click()
    expect(phone.locator("#unsynced")).to_have_text("1 step unsynced")
    relay.up = False
    pack = phone.locator(".roll", has_text="Bloodletters").first
    expect(pack).to_contain_text("Needs 3+")
    pack.get_by_label("Rolled 3").click()
    expect(pack).to_contain_text("Arrives.")
    phone.get_by_label("Distance").fill("34")
    phone.get_by_label("O'clock").fill("11")
    button("Drift").click()
    expect(phone.locator(".follows")).to_contain_text('drifts 7" toward 11 o')
    button("Undo").click()
    button("Hit").click()
    expect(phone.locator(".follows")).to_contain_text("The marker stays")
    for _ in range(2):
        button("Roll earlier for Chaos Lord").press("Enter")
    expect(button("Roll earlier for Chaos Lord")).to_be_focused()
    button("Undo").click()
    assert serious_violations(phone) == []
    phone.get_by_label("Your dice").fill("1116")
    button("Enter").click()
    expect(phone.locator(".play-last")).to_contain_text("in place of Chaos Lord")
    button("Roll the rest for me").click()
    button("Begin turn 3").click()
    expect(phone.locator("#outlook").get_by_text("Stale")).to_be_visible()
    assert serious_violations(phone) == []
    phone.get_by_role("link", name="Units").click()
    card = phone.locator("#units .piece", has_text="Bloodletters").first
    card.locator("summary").first.click()
    for _ in range(3):
        card.get_by_label("One fewer").click()
    button("Undo").click()

    phone.reload()
    expect(phone.locator("#unsynced")).to_have_text("9 steps unsynced")
    expect(card).to_contain_text("6/8 models")
    shown = phone.locator("#units .piece > summary").all_inner_texts()
    assert log() == ["TurnBegan", "Ticked"]

    phone.context.clear_cookies(name="csrftoken")
    relay.up = relay.down = True
    expect(phone.locator("#unsynced")).to_be_hidden(timeout=15_000)
    rolls = ["Rolled", "Rolled", "Ordered", "Rolled", "Rolled"]
    assert log() == ["TurnBegan", "Ticked", *rolls, "TurnBegan", "Counted", "Counted"]
    assert phone.locator("#units .piece > summary").all_inner_texts() == shown
    expect(phone.locator("#sync-notes")).to_be_hidden()

    # Meanwhile another device begins a new game, in which this roll is not due.
    relay.up = False
    phone.get_by_role("link", name="Turn", exact=True).click()
    phone.locator("#roll-all, #next-turn").first.click()
    expect(phone.locator("#unsynced")).to_have_text("1 step unsynced")
    Battle.objects.update(log='{"format": 1, "events": []}', revision=99)
    relay.up = True
    phone.reload()
    expect(phone.locator("#sync-notes")).to_contain_text("changed elsewhere")
    expect(phone.locator("#sync-notes")).to_contain_text("Not saved")


_PLAY_AT_RANDOM = """([tables, standing, seed]) => {
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const any = (items) => items[below(items.length)];
  crypto.getRandomValues = () => [below(6000)];
  const game = new Game(tables, standing);
  return Array.from({ length: 60 }, () => {
    const due = game.due();
    const nudge = { counter: any(["models", "wounds"]), of: any(Object.keys(tables.tracks)), by: any([-1, -1, 1]) };
    const event = (fields) => ({ event: JSON.stringify({ turn: game.turn, ...fields }) });
    const choices = Array(5).fill(due.length ? { check: any(due).key, roll: "1", distance: "20" } : event({ is: "turn", turn: game.turn + 1 }));
    choices.push(event({ is: "killed", turn: undefined, ref: any(Object.keys(tables.units)), killed: below(3) > 0 }));
    if (game.nudged(nudge) !== null && !game.isRemoved(tables.tracks[nudge.of].owner)) choices.push({ nudge: JSON.stringify(nudge) });
    if (tables.triggers.length && !Object.keys(game.made).length) choices.push(event({ is: "trigger", name: any(tables.triggers).name, holds: true }));
    const hosts = due.flatMap((roll) => game.rollers(roll)).map(({ host }) => host).filter(Boolean);
    const [host, before] = hosts.length ? [any(hosts), any(hosts)] : [];
    if (host !== before) choices.push(...Array(2).fill(event({ is: "order", host, before })));
    for (const { key } of due.filter((roll) => roll.placing?.dice)) choices.push(any([{ check: key, hit: "1" }, { check: key, drift: "25", hour: any(["", "12"]) }]));
    if (game.turn === tables.lastTurn) return null;
    const step = JSON.stringify(game.take(any(choices)).event);
    const told = Object.entries(game.made).filter(([key]) => /^(scatter|edge|possess)/.test(key)).map(([key, { text }]) => [key, text]);
    return [step, game.due().map((roll) => roll.key), { ...game.left }, told];
  }).filter(Boolean);
}"""  # noqa: E501


def test_the_device_and_the_tracker_agree_on_random_games(page, starter_games):
    page.goto("/games/chaos/example/play/")
    reports = {slug: sources.example(slug).report for slug in ("chaos", "epic", "vermin")}
    army = (starter_games["epic"], "Space Marines", pick("Tactical"), ally("Bike"))
    reports["no edge"] = check(*army, plan={"allies": {"own_edge": False}})
    for slug, report in reports.items():
        setup = Setup(report)
        start = msgspec.json.encode([lookup.tables(setup), lookup.standing(State(setup))])
        for seed in range(1, 9):
            state = State(setup)
            for step, keys, left, told in page.evaluate(
                _PLAY_AT_RANDOM, [*json.loads(start), seed * 7919]
            ):
                is_nudge = "counter" in json.loads(step)
                action = msgspec.json.decode(step, type=CounterStep if is_nudge else Event)
                apply(state, nudged(state, action) if is_nudge else action)
                assert keys == [roll.key for roll in due(state)], (slug, seed, step)
                assert left == lookup.standing(state)["left"]
                assert told == [[key, state.made[key].outcome.text] for key, _ in told]


def test_the_score_goes_on_without_signal_to_the_end_of_the_game(phone, relay, serious_violations):
    def tap(name, within=None):
        (within or phone).get_by_role("button", name=name, exact=True).click()

    copy_example(phone, "vermin")
    phone.goto(f"{phone.url.split('?')[0]}play/#opponent")
    phone.get_by_label("Their share link").fill("/games/chaos/example/")
    tap("Show")
    cultists = phone.locator("#opponent .piece", has_text="Cultists").first
    cultists.locator("summary").first.click()
    relay.up = False
    cultists.get_by_label("One fewer").first.click()
    expect(cultists).to_contain_text("19/20 models")

    phone.get_by_role("link", name="Turn", exact=True).click()
    own, their = (phone.get_by_role("group", name=f"Score: {who}") for who in ("You", "They"))
    tap("Their turn")
    for step in ("+5", "+5", "−1"):
        tap(step, own)
    tap("Begin turn 2")
    expect(phone.get_by_role("button", name="Your turn")).to_have_attribute("aria-pressed", "true")
    tap("+1", their)
    tap("+5", their)
    tap("Undo")
    turns = phone.locator("#turns tbody td")
    expect(turns).to_have_text(["9–0", "0–1"])
    phone.get_by_text("End the game").click()
    phone.get_by_label("Opponent’s name").fill("Bo")
    assert serious_violations(phone) == []
    assert not scrolls_sideways(phone)
    tap("End and keep it")
    expect(phone.locator("#outcome")).to_contain_text("You won")

    relay.up = True
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.locator("#games")).to_have_text("Record: Won 1")
    expect(turns).to_have_text(["9–0", "0–1"])
    expect(cultists).to_contain_text("19/20 models")
    assert Battle.objects.get().summary["opponent"] == "Bo"
