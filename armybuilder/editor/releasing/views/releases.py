"""A game's releases, and the outcome of changing which is current."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.editor.job_pages import job_for, page
from armybuilder.editor.releasing.work import act_on_review
from armybuilder.games.editors import game_to_edit


@require_safe
def releases(request: HttpRequest, pk: int) -> HttpResponse:
    game = game_to_edit(request, pk)
    rows = game.releases.exclude(number=None).defer("manifest", "basis", "changes")
    rows = rows.annotate(saved=Count("lists", filter=Q(lists__deleted=None))).order_by("-number")
    return page(request, "releasing/releases", game, "Releases", releases=rows)


@require_safe
def outcome(request: HttpRequest, pk: int, job_id: str) -> HttpResponse:
    game = game_to_edit(request, pk)
    job = job_for(game, act_on_review, job_id)
    if job.result is None:
        again = reverse("game-review", args=[pk])
        return page(
            request, "releasing/working", game, "Changing the release", job=job, again=again
        )
    messages.success(request, job.result)
    return redirect("game-releases", pk)
