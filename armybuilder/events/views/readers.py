"""An event's published lists, for anyone with its link."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.common.downloads import download
from armybuilder.common.views import HtmxRequest
from armybuilder.events import publishing
from armybuilder.events.access import by_code, lists_offered
from armybuilder.events.judging import refresh_verdicts
from armybuilder.events.models import Entry, Event
from armybuilder.games.list_files import export, file_stem
from armybuilder.lists import access
from armybuilder.presenters.heading import byline
from armybuilder.presenters.outline import outline
from armybuilder.presenters.read_only import read_only
from armybuilder.presenters.status import status
from rules.tree.report import Report
from rules.words import fold

_UNITS_CHARTED = 10


def _by_name(entry: Entry) -> tuple[str, int]:
    return str(entry).casefold(), entry.pk


def lists_shown(request: HttpRequest, event: Event) -> dict[str, Any]:
    if not event.published:
        return {}
    refresh_verdicts(event)
    entries = sorted(publishing.published_entries(event).defer("document", "text"), key=_by_name)
    search = request.GET.get("q", "")[:100]
    words = [fold(word) for word in search.split()]
    found = []
    for entry in entries:
        units = [unit for unit in dict.fromkeys(entry.units) if any(w in fold(unit) for w in words)]
        said = [fold(text) for text in (entry.name, entry.faction, *units)]
        if all(any(word in text for text in said) for word in words):
            found.append((entry, units))
    taken = (unit for entry in entries for unit in set(entry.units))
    return {
        "found": found,
        "size": len(entries),
        "search": search,
        "charts": [
            ("Factions", publishing.most_common(entry.faction for entry in entries)),
            ("Most-taken units", publishing.most_common(taken, _UNITS_CHARTED)),
        ],
    }


def _reports(event: Event) -> Iterator[tuple[Entry, Report]]:
    """One faction after another, since only a few stay open at once."""
    if not event.published:
        raise Http404("This event's lists are not published.")
    for entry in publishing.published_entries(event).defer("text").order_by("faction"):
        yield entry, publishing.public_report(entry)


@require_safe
@never_cache
def all_as_text(request: HttpRequest, code: str) -> HttpResponse:
    event = by_code(code)
    texts = {entry: export(report, "txt").decode() for entry, report in _reports(event)}
    entries = sorted(texts, key=_by_name)
    content = "\n\n".join(f"Player: {e.name or e.faction}\n{texts[e]}" for e in entries)
    name = f"{file_stem(event.name, 'event')}.txt"
    return download(content.encode(), name, "text/plain; charset=utf-8")


@require_safe
@never_cache
def booklet(request: HttpRequest, code: str) -> HttpResponse:
    event = by_code(code)
    pages = {
        entry: (
            entry.name or entry.faction,
            byline(report),
            status(report),
            outline(report, lambda _: None),
        )
        for entry, report in _reports(event)
    }
    context = {"event": event, "pages": [pages[entry] for entry in sorted(pages, key=_by_name)]}
    return render(request, "events/booklet.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def published(request: HtmxRequest, entry: str) -> HttpResponse:
    """A post takes it as the opponent of one of the reader's lists."""
    event, source = publishing.published_entry(entry).event, publishing.published_list(entry)
    if request.method == "POST":
        own = access.own_list(request, request.POST.get("list", "")).pk
        if "grid" in request.POST:
            return redirect(
                reverse(
                    "damage", kwargs={"list_id": own}, query={"view": "grid", "link": source.url}
                )
            )
        # The form is one that the play view takes, so it is sent on as it is.
        return redirect(
            reverse("play", kwargs={"list_id": own}, fragment="opponent"), preserve_request=True
        )
    more = {"event": event, "lists": lists_offered(request, event)}
    return read_only(request, source, "events/published.html", **more)
