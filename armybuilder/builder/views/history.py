"""The versions of a list. Restoring one is an edit."""

import secrets
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.common.views import HtmxRequest
from armybuilder.jobs.running import storable
from armybuilder.lists import access, store, verdicts
from armybuilder.lists.addresses import Address
from armybuilder.lists.models import Kind, ListVersion
from armybuilder.lists.sources import Source
from armybuilder.presenters.read_only import read_only
from rules.army.model import MAX_NAME_LENGTH
from rules.errors import InputError
from rules.numbers import Number

_PAGE = 30


@dataclass(frozen=True)
class _VersionRow:
    version: ListVersion
    summary: str
    points: Number
    gain: Number
    release: int | None


def _summary(version: ListVersion, previous: ListVersion | None) -> str:
    """Undo and redo are stored with the summary of the version that they bring back."""
    if previous and version.kind == Kind.UNDO:
        return f"Undone: {previous.summary}"
    return f"Redone: {version.summary}" if version.kind == Kind.REDO else version.summary


@require_safe
@never_cache
def history(request: HttpRequest, list_id: str) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    # An imported history can have gaps.
    numbers = list(army_list.versions.order_by("-number").values_list("number", flat=True))
    newest, page = numbers[0], Paginator(numbers, _PAGE).get_page(request.GET.get("page"))
    # With the version before the page, which its last row is compared to.
    wanted = army_list.versions.filter(number__range=(page[-1] - 1, page[0]))
    versions = {v.number: v for v in wanted.annotate(release_number=F("release__number"))}
    verdicts.refresh_versions(army_list, versions.values())
    points = {number: version.points or 0 for number, version in versions.items()}
    rows = [
        _VersionRow(
            versions[n],
            _summary(versions[n], versions.get(n - 1)),
            points[n],
            points[n] - points.get(n - 1, points[n]),
            versions[n].release_number,
        )
        for n in page
    ]
    context = {"list": army_list, "page": page, "rows": rows, "newest": newest}
    return render(request, "builder/history.html", context | {"key": secrets.token_hex(8)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def version(request: HtmxRequest, list_id: str, number: int) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    newest = army_list.versions.latest("number").number
    if not 1 <= number <= newest:
        raise Http404(f"This list has versions 1 to {newest}.")
    if request.method == "POST":
        name = storable(" ".join(request.POST.get("name", "").split()))
        if len(name) > MAX_NAME_LENGTH:
            raise InputError(f"A version's name can have at most {MAX_NAME_LENGTH} characters.")
        army_list.versions.filter(number=number).update(name=name)
        return redirect("history", list_id)
    saved = store.at(army_list, number)
    context = {"list": army_list, "version": saved.version, "newest": newest}
    context |= {"key": secrets.token_hex(8)}
    source = Source(saved.report, Address("list_id", list_id))
    return read_only(request, source, "builder/version.html", path=request.path, **context)
