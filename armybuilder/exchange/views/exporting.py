"""Taking a list out, as a file or as text to copy. Its owner can, and so can a link's holder."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.common import downloads
from armybuilder.common.views import HtmxRequest
from armybuilder.exchange.exports import DOWNLOADS, styles_left_out, texts
from armybuilder.games import list_files
from armybuilder.lists.sources import Source
from rules.words import listing


@require_safe
def export(request: HtmxRequest, source: Source) -> HttpResponse:
    offered = texts(source.report)
    context = {
        "title": source.title,
        "address": source.address,
        "is_own": source.saved is not None,
        "texts": offered,
        "left_out": listing(styles_left_out(offered)),
        "downloads": DOWNLOADS,
    }
    return render(request, f"exchange/export.html{'#choices' if request.htmx else ''}", context)


@require_safe
def download(request: HtmxRequest, source: Source, ending: str = "json") -> HttpResponse:
    if ending not in DOWNLOADS:
        raise Http404(f"A list can be downloaded as {listing(DOWNLOADS, 'or')}.")
    content = list_files.export(source.report, ending)
    name = f"{list_files.file_stem(source.title)}.{ending}"
    return downloads.download(content, name, DOWNLOADS[ending].content_type)
