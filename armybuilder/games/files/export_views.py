"""Exporting a game from the admin. A worker makes the archive, and its job keeps it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.games.editors import game_to_edit
from armybuilder.games.files.exporting import export_files, zipped
from armybuilder.games.files.pages import download, page
from armybuilder.games.models import Game
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import Reporter, job_of, start
from rules.errors import InputError


def make_archive(report: Reporter, game_pk: int, draft: bool) -> dict[str, Any]:
    game = Game.objects.filter(pk=game_pk).first()
    if game is None:
        raise InputError("The game has been deleted.")
    report(f"Reading {game.name}")
    content = zipped(export_files(game, draft, report))
    Job.objects.filter(pk=report.job.pk).update(payload=content)
    release = None if draft else game.current_release
    version = f"release-{release.number}" if release else "draft"
    return {"name": f"{game.slug}-{version}.zip", "size": len(content)}


def _job(game: Game, job_id: str) -> Job:
    job = job_of(make_archive, job_id)
    if job.arguments["game_pk"] != game.pk:
        raise Http404("This export is of another game.")
    return job


@require_http_methods(["GET", "HEAD", "POST"])
def export(request: HttpRequest, pk: int, job_id: str = "") -> HttpResponse:
    game = game_to_edit(request, pk)
    if request.method == "POST":
        job = start(make_archive, game_pk=game.pk, draft=request.POST.get("version") == "draft")
        return redirect("game-export-job", game.pk, job.pk)
    return page(request, game, "export", "Export", job=_job(game, job_id) if job_id else None)


@require_safe
def archive(request: HttpRequest, pk: int, job_id: str) -> HttpResponse:
    job = _job(game_to_edit(request, pk), job_id)
    if job.result is None:
        return redirect("game-export-job", pk, job.pk)
    return download(bytes(job.payload), job.result["name"], "application/zip")
