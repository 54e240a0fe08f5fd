"""The library: installing games from their repositories, and keeping them up to date."""

from collections.abc import Callable
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.editor.job_pages import page
from armybuilder.editor.releasing.downloads import check_daily, install_games, update_games
from armybuilder.games.editors import is_site_admin
from armybuilder.games.incoming_games import MAX_SLUG_LENGTH
from armybuilder.games.installing import Result, installations
from armybuilder.games.library import Repository, find_repository, listed_games
from armybuilder.games.models import DailyCheck
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import job_of, start, unfinished_jobs
from armybuilder.throttle.limits import DOWNLOAD, throttled
from rules.errors import InputError
from rules.words import slug

_DOWNLOADS = (install_games, update_games, check_daily)


class InstallForm(forms.Form):
    repository = forms.CharField(error_messages={"required": "Name a repository, as OWNER/REPO."})
    slug = forms.CharField(required=False, max_length=MAX_SLUG_LENGTH)

    def clean_repository(self) -> Repository:
        try:
            return find_repository(self.cleaned_data["repository"])
        except InputError as refusal:
            raise ValidationError(str(refusal)) from None

    def clean_slug(self) -> str:
        return slug(self.cleaned_data["slug"])


def _require_admin(request: HttpRequest) -> None:
    if not is_site_admin(request):
        raise PermissionDenied("Only an admin of the site downloads games.")


@require_http_methods(["GET", "HEAD", "POST"])
@throttled(DOWNLOAD)
def library(request: HttpRequest) -> HttpResponse:
    _require_admin(request)
    if "update" in request.POST:
        return _update(request, request.POST["update"])
    if "daily" in request.POST:
        return _set_daily_check(request, request.POST["daily"])
    form = InstallForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        (name, ref), as_slug = form.cleaned_data["repository"], form.cleaned_data["slug"]
        return _begin(request, install_games, repository=name, ref=ref, slug=as_slug)
    installed = installations().select_related("game__current_release")
    installed = installed.defer("game__current_release__changes", "game__current_release__manifest")
    have = {each.repository.lower() for each in installed}
    response = page(
        request,
        "releasing/library",
        None,
        "Library",
        form=form,
        installed=installed,
        available=[game for game in listed_games() if game.repository.lower() not in have],
        daily=DailyCheck.objects.first() or DailyCheck(),
        running=[(job, _title(job)) for job in unfinished_jobs(*_DOWNLOADS)],
        host=settings.DATA_HOST.partition("://")[2],
    )
    response.status_code = 400 if form.is_bound else 200
    return response


def _update(request: HttpRequest, which: str) -> HttpResponse:
    keys = installations().values_list("pk", flat=True)
    games = [pk for pk in keys if which in ("all", str(pk))]
    if not games:
        raise InputError("No such game is installed from a repository.")
    return _begin(request, update_games, games=games)


def _set_daily_check(request: HttpRequest, mode: str) -> HttpResponse:
    if mode not in DailyCheck.Mode.values:
        raise InputError("The daily check is off, leaves updates in the draft, or publishes them.")
    DailyCheck.objects.update_or_create(pk=1, defaults={"mode": mode})
    messages.success(
        request, f"The daily check is {'off' if mode == DailyCheck.Mode.OFF else 'on'}."
    )
    return redirect("library")


def _begin(request: HttpRequest, work: Callable[..., Any], **arguments: Any) -> HttpResponse:
    """A second click joins the first."""
    arguments["user"] = request.user.pk
    same = (job for job in unfinished_jobs(work) if job.arguments == arguments)
    job = next(same, None) or start(work, **arguments)
    return redirect("library-job", job.pk)


def _title(job: Job) -> str:
    if name := job.arguments.get("repository"):
        return f"Installing {dict(listed_games()).get(name, name)}"
    return "Updating games" if job.arguments else "The daily check"


@require_safe
def outcome(request: HttpRequest, job_id: str) -> HttpResponse:
    _require_admin(request)
    job = job_of(_DOWNLOADS, job_id)
    if job.result is None:
        again = reverse("library")
        return page(request, "releasing/working", None, _title(job), job=job, again=again)
    results = msgspec.convert(job.result, list[Result])
    title = "Installed" if "repository" in job.arguments else "Updates"
    return page(request, "releasing/downloaded", None, title, results=results)
