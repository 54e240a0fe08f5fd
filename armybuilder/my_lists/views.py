"""The visitor's lists, and their bin."""

import re
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armybuilder.closures.models import Kind
from armybuilder.closures.recording import record
from armybuilder.lists import access, results, store, verdicts
from armybuilder.lists.creating import create_once
from armybuilder.lists.models import ArmyList
from armybuilder.throttle.limits import NEW_LIST, throttled
from rules.army.model import MAX_NAME_LENGTH
from rules.editing import arranging

_PAGE = 25
_SORTS: dict[str, tuple[str, list[str | Lower]]] = {
    "edited": ("Last edited", ["-updated"]),
    "created": ("Newest", ["-created"]),
    "name": ("Name", [Lower("name")]),
    "points": ("Points", ["-points"]),
    "game": ("Game and faction", [Lower("game_name"), Lower("faction_name"), Lower("name")]),
}
_COPY = " (copy)"


def _matching(lists: QuerySet[ArmyList], search: str) -> QuerySet[ArmyList]:
    # A regex, because SQLite's LIKE ignores the case of ASCII letters alone.
    for word in map(re.escape, search.split()):
        lists = lists.filter(
            Q(name__iregex=word) | Q(faction_name__iregex=word) | Q(game_name__iregex=word)
        )
    return lists


@require_safe
@never_cache
def my_lists(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "").replace("\0", "")[:100].strip()
    sort = request.GET.get("sort", "")
    sort = sort if sort in _SORTS else "edited"
    lists = _matching(access.own_lists(request), search).order_by(*_SORTS[sort][1], "pk")
    page = Paginator(lists, _PAGE).get_page(request.GET.get("page"))
    verdicts.refresh_lists(page)
    records = results.tallies(page)
    binned, last = access.own_lists(request, deleted=True), request.GET.get("deleted", "")
    context = {
        "page": page,
        "rows": [(army_list, records.get(army_list.pk)) for army_list in page],
        "has_lists": bool(page or search),
        "search": search,
        "sort": sort,
        "sorts": [(key, label) for key, (label, _) in _SORTS.items()],
        "view": urlencode({"q": search, "sort": sort, "page": page.number}),
        "in_bin": binned.count(),
        "just_deleted": binned.filter(pk=last).first() if last.isalnum() else None,
    }
    return render(request, "my_lists/my_lists.html", context)


@require_safe
@never_cache
def bin_page(request: HttpRequest) -> HttpResponse:
    lists = access.own_lists(request, deleted=True).order_by("-deleted", "pk")
    page = Paginator(lists, _PAGE).get_page(request.GET.get("page"))
    return render(request, "my_lists/bin.html", {"page": page})


def _kept_or_binned(request: HttpRequest, list_id: str) -> QuerySet[ArmyList]:
    """Either will do, so that the second click of two is no error."""
    try:
        found = access.own_list(request, list_id, deleted=True)
    except Http404:
        found = access.own_list(request, list_id)
    return ArmyList.objects.filter(pk=found.pk)


def _back(request: HttpRequest, **more: str) -> HttpResponse:
    """To the page that the form was on, with its search and order."""
    view = {name: request.GET[name] for name in ("q", "sort", "page") if request.GET.get(name)}
    return redirect(reverse("bin" if "bin" in request.GET else "my-lists", query=view | more))


@require_POST
def delete(request: HttpRequest, list_id: str) -> HttpResponse:
    _kept_or_binned(request, list_id).filter(deleted=None).update(deleted=timezone.now(), origin="")
    return _back(request, deleted=list_id)


@require_POST
def restore(request: HttpRequest, list_id: str) -> HttpResponse:
    _kept_or_binned(request, list_id).update(deleted=None)
    return _back(request)


@require_POST
def purge(request: HttpRequest) -> HttpResponse:
    """Deletes for good the list that the form names, if it is in the visitor's bin."""
    if (list_id := request.POST.get("list", "")).isalnum():
        with transaction.atomic():
            if access.own_lists(request, deleted=True).filter(pk=list_id).delete()[0]:
                record(Kind.DELETED, list_id)
    return redirect("bin")


@require_POST
@throttled(NEW_LIST)
def duplicate(request: HttpRequest, list_id: str) -> HttpResponse:
    saved = store.newest(access.own_list(request, list_id))
    name = saved.army_list.name
    army = arranging.rename(saved.army, "", name[: MAX_NAME_LENGTH - len(_COPY)] + _COPY)
    return redirect(create_once(request, army, saved.game, f"Duplicated from {name}", list_id))
