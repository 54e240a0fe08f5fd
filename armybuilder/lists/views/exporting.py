"""Taking a list out, as a file or as text to copy. Its owner can, and so can a link's holder."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.lists import access, files, store
from armybuilder.lists.pages.exports import DOWNLOADS, texts
from armybuilder.lists.views.builder import is_partial
from rules.evaluation.report import Report
from rules.words import listing, slug

_LONGEST_FILE_NAME = 60


@require_safe
@never_cache
def export(request: HttpRequest, list_id: str) -> HttpResponse:
    army_list = access.own_list(request, list_id)
    return _choices(request, store.newest(army_list).report, army_list.get_absolute_url(), True)


@require_safe
@never_cache
def export_shared(request: HttpRequest, token: str) -> HttpResponse:
    link = access.shared_list(token)
    response = _choices(request, store.newest(link.army_list).report, f"{link.get_absolute_url()}/")
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@never_cache
def download(request: HttpRequest, list_id: str, ending: str = "json") -> HttpResponse:
    return _file(store.newest(access.own_list(request, list_id)).report, ending)


@require_safe
@never_cache
def download_shared(request: HttpRequest, token: str, ending: str = "json") -> HttpResponse:
    response = _file(store.newest(access.shared_list(token).army_list).report, ending)
    response["X-Robots-Tag"] = "noindex"
    return response


def _choices(request: HttpRequest, report: Report, base: str, is_own: bool = False) -> HttpResponse:
    context = {
        "title": store.title(report),
        "base": base,
        "is_own": is_own,
        "texts": texts(report),
        "downloads": DOWNLOADS,
    }
    return render(request, f"lists/export.html{'#choices' if is_partial(request) else ''}", context)


def _file(report: Report, ending: str) -> HttpResponse:
    if ending not in DOWNLOADS:
        raise Http404(f"A list can be downloaded as {listing(DOWNLOADS, 'or')}.")
    content = files.export(report, ending)
    response = HttpResponse(content, content_type=DOWNLOADS[ending].content_type)
    name = slug(store.title(report))[:_LONGEST_FILE_NAME].strip("-") or "list"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{ending}") or ""
    return response
