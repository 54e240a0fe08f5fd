"""The sheet for paper."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.lists import links
from armybuilder.lists.sources import Source
from armybuilder.presenters.heading import heading
from armybuilder.presenters.outline import outline
from armybuilder.presenters.status import status
from armybuilder.printing.sheet import sheet
from rules.datasheets.datasheet import datasheet
from rules.errors import InputError
from rules.odds import Odds, arrival_odds


def _turns_with_a_roll(odds: Odds, trigger: str) -> list[bool]:
    helped = (a.needs for a in odds.arrivals if any(t.name == trigger for t in a.triggers))
    return [any(needs) for needs in zip(*helped, strict=True)]


def _arrivals(source: Source) -> dict[str, Any]:
    try:
        odds = arrival_odds(source.report)
    except InputError as error:
        return {"refusal": str(error)}
    return {
        "odds": odds,
        "turns": range(1, odds.turns + 1),
        "triggers": [
            (trigger, _turns_with_a_roll(odds, trigger.name)) for trigger in odds.triggers
        ],
        "arrivals": [(a, list(zip(a.needs, a.by_turn, strict=True))) for a in odds.arrivals],
    }


def _link(request: HttpRequest, source: Source) -> dict[str, Any]:
    """Paper gets passed round, so it never carries the owner's own address."""
    path = source.url
    if source.saved:
        link = links.link_to(source.saved.army_list)
        if link is None:
            return {}
        path = link.get_absolute_url()
    url = links.public_url(request, path)
    return {"url": url, "reach": links.reach(url), "qr": links.qr_code(url)}


@require_safe
def print_sheet(request: HttpRequest, source: Source) -> HttpResponse:
    report = source.report
    rows = outline(report, datasheet)
    context = {
        "heading": heading(source),
        "status": status(report),
        "rows": rows,
        "sheet": sheet(rows),
    }
    return render(
        request, "printing/print.html", context | _link(request, source) | _arrivals(source)
    )
