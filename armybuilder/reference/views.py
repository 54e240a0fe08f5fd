"""Public pages about a game: its factions' units and rules, and what each release changed."""

import msgspec
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.common.views import HtmxRequest
from armybuilder.games.models import Release
from armybuilder.lists.sources import game_or_404
from armybuilder.presenters.handbook import Handbook
from rules.errors import InputError
from rules.upgrade.changes import Section


@require_safe
def factions(request: HtmxRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    if len(game.factions) == 1:
        return faction(request, slug, game.factions[0].key)
    return render(request, "reference/factions.html", {"game": game})


@require_safe
def faction(request: HtmxRequest, slug: str, key: str) -> HttpResponse:
    game = game_or_404(slug)
    try:
        handbook = Handbook(game, game.faction(key).key)
    except InputError as error:
        raise Http404(str(error)) from None
    context = {"game": game, "handbook": handbook, "faction": handbook.book.faction}
    if "unit" in request.GET:
        sheet = handbook.sheet(request.GET["unit"])
        if sheet is None:
            raise Http404(f"{handbook.book.faction.name} has no such unit in this release.")
        template = f"reference/unit.html{'#sheet' if request.htmx else ''}"
        return render(request, template, context | {"sheet": sheet})
    search = request.GET.get("q", "")[:100].strip()
    context |= {"search": search, "sections": handbook.sections(search)}
    template = f"reference/faction.html{'#units' if request.htmx else ''}"
    return render(request, template, context)


def _published(slug: str) -> QuerySet[Release]:
    rows = Release.objects.filter(game__slug=slug).exclude(number=None)
    return rows.defer("manifest", "basis").order_by("-number")


@require_safe
def releases(request: HtmxRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    context = {"game": game, "releases": _published(game.info.slug).defer("changes")}
    return render(request, "reference/releases.html", context)


@require_safe
def changes(request: HtmxRequest, slug: str, number: int) -> HttpResponse:
    game = game_or_404(slug)
    release = _published(game.info.slug).filter(number=number).first()
    if release is None:
        raise Http404(f"{game.info.name} has no release {number}.")
    sections = msgspec.convert(release.changes, list[Section])
    context = {"game": game, "release": release, "sections": sections}
    return render(request, "reference/changes.html", context)
