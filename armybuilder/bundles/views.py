from collections import Counter
from datetime import datetime

import msgspec
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.bundles.contents import Upload
from armybuilder.bundles.exporting import quick_zip, running_export, start_export
from armybuilder.bundles.importing import running_import, start_import
from armybuilder.bundles.models import Export, Import
from armybuilder.bundles.outcomes import ListImportOutcome
from armybuilder.bundles.unpacking import MAX_UPLOAD_BYTES
from armybuilder.bundles.waiting import is_program, wait_for
from armybuilder.common.downloads import download
from armybuilder.common.views import takes_up_to
from armybuilder.games.releases import current_games
from armybuilder.jobs.models import Job
from armybuilder.lists import access
from armybuilder.presenters.review import game_options
from armybuilder.throttle.limits import DOWNLOAD, UPLOAD, charge, throttled
from rules.errors import InputError

_PAGE = 100


@require_safe
@never_cache
def export_all(request: HttpRequest) -> HttpResponseBase:
    player = access.known_player(request)
    if player is None:
        raise Http404("You have no lists to export.")
    charge(request, DOWNLOAD)
    if not running_export(player) and (content := quick_zip(player)):
        return download(content, f"{_stem(timezone.now())}.zip", "application/zip")
    export = start_export(request, player)
    if not is_program(request):
        return redirect(export)
    wait_for(export.job_id or "")
    export, job = _own_export(request, export.pk)
    if export.sizes:
        return _part(export, 1)
    context = {"export": export, "job": job}
    response = render(request, "bundles/exported.html", context, status=503)
    response["Retry-After"] = "10"
    return response


def _stem(time: datetime) -> str:
    return f"army-lists-{time:%Y-%m-%d}"


def _own_export(request: HttpRequest, export_id: str) -> tuple[Export, Job]:
    player = access.known_player(request)
    # In one query, so that an export whose job is done has its parts.
    exports = Export.objects.select_related("job").filter(pk=export_id)
    found = exports.filter(owner=player).first() if player else None
    if not (found and found.job):
        raise Http404("This export is no longer kept. Choose Export all in My lists again.")
    return found, found.job


@require_safe
@never_cache
def export_result(request: HttpRequest, export_id: str) -> HttpResponse:
    export, job = _own_export(request, export_id)
    return render(request, "bundles/exported.html", {"export": export, "job": job})


@require_safe
@never_cache
def export_part(request: HttpRequest, export_id: str, number: int) -> HttpResponseBase:
    export, _ = _own_export(request, export_id)
    if not 1 <= number <= len(export.sizes):
        raise Http404("This export has no such part.")
    charge(request, DOWNLOAD)
    return _part(export, number)


def _part(export: Export, number: int) -> HttpResponseBase:
    parts = len(export.sizes)
    which = f"-part-{number}-of-{parts}" if parts > 1 else ""
    headers = {
        "Content-Disposition": f'attachment; filename="{_stem(export.created)}{which}.zip"',
        "Content-Length": str(export.sizes[number - 1]),
    }
    if number < parts:
        following = reverse("export-all-part", args=[export.pk, number + 1])
        headers["Link"] = f'<{following}>; rel="next"'
    return StreamingHttpResponse(export.content(number), "application/zip", headers=headers)


@takes_up_to(MAX_UPLOAD_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def import_all(request: HttpRequest) -> HttpResponse:
    text, game, error = request.POST.get("text", ""), request.POST.get("game", ""), ""
    if request.method == "POST":
        files = [(file.name or "A file", file.read()) for file in request.FILES.getlist("files")]
        try:
            if not (files or text.strip()):
                raise InputError("Choose a zip or some list files, or paste lists.")
            started = start_import(request, Upload(files, text, game))
            return access.remember(request, _answer(request, started))
        except InputError as refusal:
            error = str(refusal)
    player = access.known_player(request)
    context = {
        "games": game_options(current_games()),
        "text": text,
        "game": game,
        "error": error,
        "running": player and running_import(player),
    }
    return render(request, "bundles/import_all.html", context, status=400 if error else 200)


def _answer(request: HttpRequest, started: Import) -> HttpResponse:
    if is_program(request):
        wait_for(started.job_id or "")
        if running_import(started.owner) != started:
            return _report(request, started.pk)
    return redirect(started)


@require_safe
@never_cache
def import_result(request: HttpRequest, import_id: str) -> HttpResponse:
    return _report(request, import_id)


def _report(request: HttpRequest, import_id: str) -> HttpResponse:
    player = access.known_player(request)
    found = player.imports.filter(pk=import_id).first() if player else None
    job = found and Job.objects.defer("payload").filter(pk=found.job_id or "").first()
    if not (player and found and job):
        raise Http404("This report is no longer kept. What was imported is in My lists.")
    # After the job, so that a page which says that it is done has its rows.
    found.refresh_from_db(fields=["outcomes"])
    outcomes = msgspec.convert(found.outcomes, list[ListImportOutcome])
    page = Paginator(outcomes, _PAGE).get_page(request.GET.get("page"))
    lists = player.lists.in_bulk([row.list_id for row in page])
    counts = Counter(row.result for row in outcomes if row.list_id or row.result == "failed")
    context = {
        "job": job,
        "page": page,
        "rows": [(row, lists.get(row.list_id)) for row in page],
        "new": counts["new"],
        "known": counts["known"],
        "failed": counts["failed"],
    }
    return render(request, "bundles/imported.html", context)
