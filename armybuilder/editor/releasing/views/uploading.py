"""Adding or updating a game from its files."""

from typing import Any

import msgspec
from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from armybuilder.common.views import takes_up_to
from armybuilder.editor.job_pages import page
from armybuilder.editor.releasing.uploads import Receipt, as_payload, receive
from armybuilder.games.editors import game_to_edit, is_site_admin
from armybuilder.games.incoming_games import MAX_SLUG_LENGTH
from armybuilder.games.models import Game
from armybuilder.games.starters import attachable_names
from armybuilder.jobs.running import job_of, start
from armybuilder.throttle.limits import UPLOAD, throttled
from rules.formats.battlescribe.unpack import MAX_BYTES
from rules.words import slug


class UploadForm(forms.Form):
    rules = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "None"), *((name, name.title()) for name in attachable_names())],
    )
    slug = forms.CharField(required=False, max_length=MAX_SLUG_LENGTH)

    def clean_slug(self) -> str:
        return slug(self.cleaned_data["slug"])

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.files:
            raise ValidationError("Choose an archive, or the game’s files.")
        return self.cleaned_data


def _target(request: HttpRequest, pk: int | None) -> Game | None:
    if pk:
        return game_to_edit(request, pk)
    if not is_site_admin(request):
        raise PermissionDenied("Only an admin of the site adds games.")
    return None


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@throttled(UPLOAD)
def upload(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    game = _target(request, pk)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        files = [(file.name or "upload", file.read()) for file in request.FILES.getlist("files")]
        arguments: dict[str, Any] = {
            "user": request.user.pk,
            "game_pk": pk,
            "seen": [],
            "yielded": [],
        }
        job = start(receive, payload=as_payload(files), **arguments, **form.cleaned_data)
        return redirect("game-uploaded", job.pk)
    title = "Update from files" if game else "Add a game from its files"
    if hasattr(game, "installation"):
        title = "Update"
    return page(request, "releasing/upload", game, title, form=form, megabytes=MAX_BYTES // 10**6)


@require_http_methods(["GET", "HEAD", "POST"])
def uploaded(request: HttpRequest, job_id: str) -> HttpResponse:
    job = job_of(receive, job_id)
    game = _target(request, job.arguments["game_pk"])
    if job.result is None:
        again = reverse("game-update", args=[game.pk]) if game else reverse("game-upload")
        return page(request, "releasing/working", game, "Reading the upload", job=job, again=again)
    receipt = msgspec.convert(job.result, Receipt)
    if receipt.applied:
        return page(
            request, "releasing/uploaded", game, "The upload is in the draft", receipt=receipt
        )
    conflicts = receipt.conflicts
    if request.method != "POST":
        return page(
            request,
            "releasing/conflicts",
            game,
            "Choose between your edits and the update",
            conflicts=conflicts,
        )
    yielded = [c for n, c in enumerate(conflicts) if request.POST.get(f"conflict-{n}") == "update"]
    answers = msgspec.to_builtins({"seen": conflicts, "yielded": yielded, "user": request.user.pk})
    job = start(receive, payload=bytes(job.payload), **job.arguments | answers)
    return redirect("game-uploaded", job.pk)
