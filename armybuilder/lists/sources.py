"""One list as a visitor reaches it: as its owner, by a link, as an example, or from an event."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache

from armybuilder.games import models
from armybuilder.games.examples import example_in
from armybuilder.games.releases import find_game
from armybuilder.lists import access, store
from armybuilder.lists.addresses import Address
from armybuilder.lists.models import ListVersion
from rules.catalogue.game import Game
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.tree.report import Report


@dataclass(frozen=True)
class Source:
    report: Report
    address: Address
    # Set for the owner alone, who is the only one that may save.
    saved: store.Saved | None = None
    # The stored list, for owner and link holder alike. Never show it: it is the owner's address.
    list_id: str | None = None
    # When its link was frozen, if it was.
    frozen: datetime | None = None
    # The stored version that it shows. An example has none.
    version: ListVersion | None = None

    @property
    def url(self) -> str:
        return self.address.home

    @property
    def is_example(self) -> bool:
        return self.address.by == "slug"

    @property
    def release_number(self) -> int | None:
        return models.Release.objects.values_list("number", flat=True).get(
            pk=self.report.game.release
        )

    @property
    def title(self) -> str:
        return store.title(self.report)


def game_or_404(slug: str, release: str = "") -> Game:
    try:
        return find_game(slug, release)
    except InputError as error:
        raise Http404(str(error)) from None


def own(request: HttpRequest, list_id: str) -> Source:
    saved = store.newest(access.own_list(request, list_id))
    address = Address("list_id", list_id)
    return Source(saved.report, address, saved, list_id=list_id, version=saved.version)


def shared(token: str) -> Source:
    link = access.shared_list(token)
    army_list, version = link.army_list, link.version
    saved = store.Saved(army_list, version, version.army) if version else store.newest(army_list)
    address, frozen = Address("token", link.pk), link.created if version else None
    return Source(saved.report, address, list_id=army_list.pk, frozen=frozen, version=saved.version)


def example(slug: str) -> Source:
    game = game_or_404(slug)
    row = models.Game.objects.defer("snapshot").get(slug=game.info.slug)
    try:
        army = example_in(row, game.release)
    except InputError as error:
        raise Http404(str(error)) from None
    return Source(evaluate(army, game), Address("slug", row.slug))


def published(entry: str) -> Source:
    """Events build on lists, so the settings say where their lists are found."""
    found: Source = import_string(settings.PUBLISHED_LISTS)(entry)
    return found


def routes(page: str, name: str, view: Callable[..., HttpResponse]) -> list[URLPattern]:
    """Serves `view(request, source)` at `page` below each kind of address."""

    finders: dict[str, Callable[[str], Source]]
    finders = {"token": shared, "slug": example, "entry": published}

    @never_cache
    def opened(request: HttpRequest, **more: Any) -> HttpResponse:
        if "list_id" in more:
            source = own(request, more.pop("list_id"))
        else:
            by = next(name for name in finders if name in more)
            source = finders[by](more.pop(by))
        response = view(request, source, **more)
        response["X-Robots-Tag"] = "noindex"
        return response

    prefixes = ("lists/<str:list_id>/", "s/<str:token>/", "games/<str:slug>/example/")
    return [path(start + page, opened, name=name) for start in (*prefixes, "e/list/<str:entry>/")]
