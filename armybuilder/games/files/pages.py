"""What the pages for a game's files have in common."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from armybuilder.games.models import Game
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import job_of
from rules.errors import InputError


def page(request: HttpRequest, game: Game, name: str, title: str, **context: Any) -> HttpResponse:
    context |= admin.site.each_context(request) | {"game": game, "title": title}
    return render(request, f"admin/files/{name}.html", context)


def job_for(game: Game, work: Callable[..., Any], job_id: str) -> Job:
    job = job_of(work, job_id)
    if job.arguments["game_pk"] != game.pk:
        raise Http404("This is of another game.")
    return job


def game_of_job(game_pk: int) -> Game:
    if game := Game.objects.filter(pk=game_pk).first():
        return game
    raise InputError("The game has been deleted.")


def download(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
