"""Timing the admin's heaviest pages."""

import time
from collections import Counter

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from armybuilder.games.models import Entry, Game, Option, Unit
from bench.site import Browser, server

_CANDIDATES = 8


def _weights(game: Game) -> Counter[int]:
    """How many rows are inside each entry, at any depth."""
    parents = dict(Entry.objects.filter(faction__game=game).values_list("pk", "parent"))
    weights: Counter[int] = Counter()
    for parent in parents.values():
        while parent:
            weights[parent] += 1
            parent = parents[parent]
    return weights


def _pages(game: Game) -> dict[str, list[str]]:
    weights = _weights(game)
    shared = dict(
        Entry.objects.filter(faction__game=game, shared=True).values_list("data_id", "pk")
    )
    units = Unit.objects.filter(faction__game=game).values_list("pk", "target")
    by_unit = Counter({pk: weights[shared.get(target, pk)] for pk, target in units})
    options = Option.objects.filter(faction__game=game).values_list("pk", flat=True)
    by_option = Counter({pk: weights[pk] for pk in options})
    return {
        f"slowest of the largest {model} pages": [
            f"/admin/games/{model}/{pk}/change/" for pk, _ in sizes.most_common(_CANDIDATES)
        ]
        for model, sizes in (("unit", by_unit), ("option", by_option))
    } | {
        "slower of the unit and option tables": [
            f"/admin/games/{model}/?game={game.pk}" for model in ("unit", "option")
        ]
    }


def page_times(slug: str) -> dict[str, float]:
    """Milliseconds over HTTP for the slowest page of each sort, each opened once."""
    pages = _pages(Game.objects.get(slug=slug))
    user, _ = User.objects.get_or_create(username="bench", is_staff=True, is_superuser=True)
    client, cookie = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(user)
    with server() as port:
        browser = Browser(port, {cookie: client.cookies[cookie].value})
        browser.request("/admin/")

        def timed(url: str) -> float:
            start = time.perf_counter()
            browser.request(url)
            return 1000 * (time.perf_counter() - start)

        return {name: max(map(timed, urls)) for name, urls in pages.items()}
