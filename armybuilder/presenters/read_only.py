"""A list as a page that cannot change it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.templatetags.static import static

from armybuilder.common.views import HtmxRequest
from armybuilder.lists import links
from armybuilder.lists.sources import Source
from armybuilder.presenters.forecast import Forecast, odds_inputs
from armybuilder.presenters.heading import heading
from armybuilder.presenters.outline import outline
from armybuilder.presenters.release_note import release_note
from armybuilder.presenters.status import Status, status
from rules.datasheets.datasheet import datasheet
from rules.tree.report import Report
from rules.words import listing


def read_only(
    request: HtmxRequest, source: Source, template: str = "presenters/read_only.html", **more: Any
) -> HttpResponse:
    report, path = source.report, more.pop("path", source.url)
    odds = _forecast(report)
    if odds and "triggers" in request.GET:
        # A reader can try the switches. That changes nothing in the list.
        on = request.GET.getlist("on")
        odds = _forecast(report, {s.name: "1" if s.name in on else "0" for s in odds.switches})
    if odds and request.htmx:
        return render(request, "presenters/_odds.html", {"forecast": odds, "path": path})
    verdict = status(report)
    context = {
        "heading": heading(source),
        "frozen_at": _version_and_release(source) if source.frozen else "",
        "rows": outline(report, datasheet),
        "status": verdict,
        "release": release_note(report.game.release),
        "forecast": odds,
        "path": path,
        "preview": {
            "url": links.public_url(request, path),
            "image": links.public_url(request, static("presenters/preview.png")),
            "description": _description(report, verdict, odds),
        },
    }
    return render(request, template, context | more)


def _forecast(report: Report, triggers: dict[str, str] | None = None) -> Forecast | None:
    inputs = odds_inputs(report, triggers)
    return inputs.forecast() if inputs else None


def _version_and_release(source: Source) -> str:
    assert source.version
    release = source.release_number
    of_game = f" and release {release} of the game" if release else ""
    return f"version {source.version.number} of the list{of_game}"


def _description(report: Report, verdict: Status, odds: Forecast | None) -> str:
    """What a chat app shows under the link."""
    priced = (i for i in report.items if (i.own_points if i.detachment is i else i.points))
    points = " of ".join(filter(None, [verdict.points, verdict.limit]))
    sentences = [
        f"{report.tree.book.faction.name}, {points} points",
        verdict.summary,
        listing((item.title for item in priced), most=6),
        odds.headline if odds else "",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)
