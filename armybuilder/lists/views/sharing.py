"""A list's links, and the read-only pages: a shared list, and a game's example."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.lists import access, links, room, sources, store
from armybuilder.lists.forms import VersionForm, first_error
from armybuilder.lists.models import ShareLink
from armybuilder.lists.pages.forecast import arrival_rules, forecast
from armybuilder.lists.pages.outline import Outline
from armybuilder.lists.pages.release_note import release_note
from armybuilder.lists.pages.status import byline, status
from armybuilder.lists.views.builder import is_partial
from armybuilder.lists.views.creating import create_once, origin_of
from armybuilder.lists.views.page_cache import kept_page
from armybuilder.throttle.limits import NEW_LIST, throttled
from rules.datasheets.card import card
from rules.errors import InputError
from rules.tree.report import Report
from rules.words import listing


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def share(request: HttpRequest, list_id: str) -> HttpResponse:
    """A list's links. A post can `follow`, `freeze` or `revoke`."""
    army_list = access.own_list(request, list_id)
    posted, fresh = request.POST, request.GET.get("new", "")
    if "revoke" in posted:
        links.revoke(army_list, str(posted["revoke"]))
    elif "follow" in posted:
        links.follow(army_list)
    elif "freeze" in posted:
        form = VersionForm(posted)
        if not form.is_valid():
            raise InputError(first_error(form))
        version = store.at(army_list, form.cleaned_data["version"]).version
        room.charge_edit(request, army_list.owner_id, version.army)
        fresh = links.freeze(version, origin_of(request)).pk
    if posted.keys() & {"revoke", "follow", "freeze"} and not is_partial(request):
        return redirect(reverse("share", args=[list_id], query={"new": fresh} if fresh else None))

    def shown(link: ShareLink) -> dict[str, Any]:
        url = links.public_url(request, link.get_absolute_url())
        return {"link": link, "url": url, "qr": links.qr_code(url), "is_new": link.pk == fresh}

    following = links.link_to(army_list)
    context = {
        "list": army_list,
        "version": army_list.versions.latest("number").number,
        "following": shown(following) if following else None,
        "frozen": list(map(shown, links.frozen_links(army_list))),
        "reach": links.reach(links.public_url(request, "/")),
        "in_builder": is_partial(request),
    }
    return render(request, f"lists/share.html{'#links' if is_partial(request) else ''}", context)


@require_safe
def mend_link(request: HttpRequest, token: str, page: str = "") -> HttpResponse:
    """A page of a share link, with punctuation or a tracker's tail stuck to its end."""
    url = access.shared_list(token).get_absolute_url()
    return redirect(f"{url}/{page}/" if page else url)


@require_safe
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    def make(**more: Any) -> HttpResponse:
        return read_only(request, sources.shared(token), **more)

    is_plain = "triggers" not in request.GET and not is_partial(request)
    state = access.shared_state(token) if is_plain else None
    response = kept_page(request, state, make) if state else make()
    response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
@throttled(NEW_LIST)
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _copy(request, sources.shared(token).report, "Copied from a shared list")


@require_safe
def example(request: HttpRequest, slug: str) -> HttpResponse:
    return read_only(request, sources.example(slug))


@require_POST
@throttled(NEW_LIST)
def copy_example(request: HttpRequest, slug: str) -> HttpResponse:
    return _copy(request, sources.example(slug).report, "Copied from the example")


def _copy(request: HttpRequest, report: Report, summary: str) -> HttpResponse:
    army_list = create_once(request, report.army, report.game, summary)
    return access.remember(request, redirect(army_list))


def read_only(
    request: HttpRequest, source: sources.Source, template: str = "lists/shared.html", **more: Any
) -> HttpResponse:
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
    return render(request, template, context | more)
