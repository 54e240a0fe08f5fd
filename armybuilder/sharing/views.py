"""A list's links, and the read-only pages: a shared list, and a game's example."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.common.forms import first_error
from armybuilder.common.views import HtmxRequest
from armybuilder.lists import access, links, room, sources, store
from armybuilder.lists.creating import create_once, origin_of
from armybuilder.lists.models import ShareLink
from armybuilder.presenters.forms import VersionForm
from armybuilder.presenters.read_only import read_only
from armybuilder.sharing.page_cache import kept_page
from armybuilder.throttle.limits import NEW_LIST, throttled
from rules.errors import InputError


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def share(request: HtmxRequest, list_id: str) -> HttpResponse:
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
    if posted.keys() & {"revoke", "follow", "freeze"} and not request.htmx:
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
        "in_builder": bool(request.htmx),
    }
    return render(request, f"sharing/share.html{'#links' if request.htmx else ''}", context)


@require_safe
def repair_link(request: HtmxRequest, token: str, page: str = "") -> HttpResponse:
    """A page of a share link, with punctuation or a tracker's tail stuck to its end."""
    url = access.shared_list(token).get_absolute_url()
    return redirect(f"{url}/{page}/" if page else url)


@require_safe
@never_cache
def shared(request: HtmxRequest, token: str) -> HttpResponse:
    def make(**more: Any) -> HttpResponse:
        return read_only(request, sources.shared(token), **more)

    is_plain = "triggers" not in request.GET and not request.htmx
    state = access.shared_state(token) if is_plain else None
    response = kept_page(request, state, make) if state else make()
    response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
@throttled(NEW_LIST)
def copy_shared(request: HtmxRequest, token: str) -> HttpResponse:
    return _copy(request, sources.shared(token), "Copied from a shared list")


@require_safe
def example(request: HtmxRequest, slug: str) -> HttpResponse:
    return read_only(request, sources.example(slug))


@require_POST
@throttled(NEW_LIST)
def copy_example(request: HtmxRequest, slug: str) -> HttpResponse:
    return _copy(request, sources.example(slug), "Copied from the example")


@require_POST
@throttled(NEW_LIST)
def copy_published(request: HtmxRequest, entry: str) -> HttpResponse:
    return _copy(request, sources.published(entry), "Copied from an event")


def _copy(request: HtmxRequest, source: sources.Source, summary: str) -> HttpResponse:
    army_list = create_once(request, source.report.army, source.report.game, summary, source.url)
    return access.remember(request, redirect(army_list))
