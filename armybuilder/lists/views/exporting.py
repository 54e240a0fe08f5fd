"""Taking a list out, as a file or as text to copy. Its owner can, and so can a link's holder."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.games.files import downloads
from armybuilder.lists import files
from armybuilder.lists.pages.exports import DOWNLOADS, styles_left_out, texts
from armybuilder.lists.sources import Source
from armybuilder.lists.views.builder import is_partial
from rules.words import listing


@require_safe
def export(request: HttpRequest, source: Source) -> HttpResponse:
    offered = texts(source.report)
    context = {
        "title": source.title,
        "base": source.base,
        "is_own": source.saved is not None,
        "texts": offered,
        "left_out": listing(styles_left_out(offered)),
        "downloads": DOWNLOADS,
    }
    return render(request, f"lists/export.html{'#choices' if is_partial(request) else ''}", context)


@require_safe
def download(request: HttpRequest, source: Source, ending: str = "json") -> HttpResponse:
    if ending not in DOWNLOADS:
        raise Http404(f"A list can be downloaded as {listing(DOWNLOADS, 'or')}.")
    content = files.export(source.report, ending)
    name = f"{files.file_stem(source.title)}.{ending}"
    return downloads.download(content, name, DOWNLOADS[ending].content_type)
