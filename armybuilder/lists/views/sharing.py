"""Read-only pages: a shared list, and a game's example."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.lists import access, links, sources, store
from armybuilder.lists.pages.card import card
from armybuilder.lists.pages.forecast import arrival_rules, forecast
from armybuilder.lists.pages.outline import Outline
from armybuilder.lists.pages.release_note import release_note
from armybuilder.lists.pages.status import byline, status
from armybuilder.lists.views.builder import is_partial
from rules.evaluation.report import Report
from rules.words import listing


@require_POST
def share(request: HttpRequest, list_id: str) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    url = links.public_url(request, links.link_to(army_list).get_absolute_url())
    context = {"list": army_list, "url": url, "reach": links.reach(url), "qr": links.qr_code(url)}
    return render(request, f"lists/share.html{'#link' if is_partial(request) else ''}", context)


@require_safe
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    response = _read_only(request, sources.shared(token))
    response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _copy(request, sources.shared(token).report, "Copied from a shared list")


@require_safe
def example(request: HttpRequest, slug: str) -> HttpResponse:
    return _read_only(request, sources.example(slug))


@require_POST
def copy_example(request: HttpRequest, slug: str) -> HttpResponse:
    return _copy(request, sources.example(slug).report, "Copied from the example")


def _copy(request: HttpRequest, report: Report, summary: str) -> HttpResponse:
    army_list = store.create(access.player_for(request), report.army, report.game, summary)
    return access.remember(request, redirect(army_list))


def _read_only(request: HttpRequest, source: sources.Source) -> HttpResponse:
    report, path = source.report, source.url
    odds = forecast(report) if arrival_rules(report) else None
    if odds and "triggers" in request.GET:
        # A reader can try the switches. That changes nothing in the list.
        on = request.GET.getlist("on")
        odds = forecast(report, {s.name: "1" if s.name in on else "0" for s in odds.switches})
    if odds and is_partial(request):
        return render(request, "lists/_odds.html", {"forecast": odds, "path": path})
    outline, verdict = Outline(report), status(report)
    for row in outline.rows.values():
        row.card = card(row.node)
    priced = (
        item for item in report.items if (item.own_points if item.force is item else item.points)
    )
    contents = listing((item.title for item in priced), most=6)
    context = {
        "title": store.title(report),
        "army": report.army,
        "byline": byline(report),
        "faction": report.tree.book.faction,
        "outline": outline,
        "status": verdict,
        "release": release_note(report.game.release),
        "forecast": odds,
        "path": path,
        "source": source,
        "preview": {
            "url": links.public_url(request, path),
            "image": links.public_url(request, static("preview.png")),
            "contents": contents,
        },
    }
    return render(request, "lists/shared.html", context)
