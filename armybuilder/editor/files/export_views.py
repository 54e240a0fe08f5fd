"""Exporting a game from the admin. A worker makes the archive, and its job keeps it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.common.downloads import download
from armybuilder.editor.files.exporting import export_files, zipped
from armybuilder.editor.job_pages import game_of_job, job_for, page
from armybuilder.games.editors import game_to_edit
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter, start


def make_archive(report: Reporter, game_pk: int, draft: bool) -> dict[str, Any]:
    game = game_of_job(game_pk)
    report(f"Reading {game.name}")
    content = zipped(export_files(game, draft, report))
    Job.objects.filter(pk=report.job.pk).update(payload=content)
    release = None if draft else game.current_release
    version = f"release-{release.number}" if release else "draft"
    return {"name": f"{game.slug}-{version}.zip", "size": len(content)}


@require_http_methods(["GET", "HEAD", "POST"])
def export(request: HttpRequest, pk: int, job_id: str = "") -> HttpResponse:
    game = game_to_edit(request, pk)
    if request.method == "POST":
        job = start(make_archive, game_pk=game.pk, draft=request.POST.get("version") == "draft")
        return redirect("game-export-job", game.pk, job.pk)
    made = job_for(game, make_archive, job_id) if job_id else None
    return page(request, "files/export", game, "Export", job=made)


@require_safe
def archive(request: HttpRequest, pk: int, job_id: str) -> HttpResponse:
    job = job_for(game_to_edit(request, pk), make_archive, job_id)
    if job.result is None:
        return redirect("game-export-job", pk, job.pk)
    return download(bytes(job.payload), job.result["name"], "application/zip")
