"""A list as a page that cannot change it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.templatetags.static import static

from armybuilder.common.views import HtmxRequest
from armybuilder.lists import links, sources, store
from armybuilder.presenters.forecast import arrival_rules, forecast
from armybuilder.presenters.outline import Outline
from armybuilder.presenters.release_note import release_note
from armybuilder.presenters.status import byline, status
from rules.datasheets.card import card
from rules.words import listing


def read_only(
    request: HtmxRequest,
    source: sources.Source,
    template: str = "presenters/read_only.html",
    **more: Any,
) -> HttpResponse:
    report, path = source.report, source.url
    odds = forecast(report) if arrival_rules(report) else None
    if odds and "triggers" in request.GET:
        # A reader can try the switches. That changes nothing in the list.
        on = request.GET.getlist("on")
        odds = forecast(report, {s.name: "1" if s.name in on else "0" for s in odds.switches})
    if odds and request.htmx:
        return render(request, "presenters/_odds.html", {"forecast": odds, "path": path})
    outline, verdict = Outline(report), status(report)
    for row in outline.rows.values():
        row.card = card(row.node)
    priced = (
        item
        for item in report.items
        if (item.own_points if item.detachment is item else item.points)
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
            "image": links.public_url(request, static("presenters/preview.png")),
            "contents": contents,
        },
    }
    return render(request, template, context | more)
