"""Reviewing the draft or an earlier release, and acting on the review."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from armybuilder.editor.job_pages import job_for, page
from armybuilder.editor.releasing.review import EXAMPLE_FAULT, Review, make_review
from armybuilder.editor.releasing.work import DISCARD, PUBLISH, RESTORE, act_on_review
from armybuilder.games.editors import game_to_edit
from armybuilder.games.models import ArmyRule, Detachment, Entry, Game, Slot, Trait
from armybuilder.jobs.running import start
from rules.catalogue.audit import Finding

MAX_NOTE_LENGTH = 5_000
_PLACES_SHOWN = 20


class Check(NamedTuple):
    kind: str
    found: int
    # Where, and the address of the admin page that would repair it.
    places: list[tuple[str, str]]

    @property
    def more(self) -> int:
        return self.found - len(self.places)


@require_http_methods(["GET", "HEAD", "POST"])
def begin(request: HttpRequest, pk: int) -> HttpResponse:
    game = game_to_edit(request, pk)
    if request.method != "POST":
        return page(request, "releasing/begin", game, "Review the draft")
    release = request.POST.get("release", "").replace("\0", "")
    if release:
        get_object_or_404(game.releases.exclude(number=None), pk=release)
    return redirect("game-reviewed", pk, start(make_review, game_pk=pk, release=release).pk)


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, pk: int, job_id: str) -> HttpResponse:
    game = game_to_edit(request, pk)
    job = job_for(game, make_review, job_id)
    earlier = game.releases.filter(pk=job.arguments["release"]).first()
    title = f"Go back to release {earlier.number}" if earlier else "Review the draft"
    if job.result is None:
        return page(
            request,
            "releasing/working",
            game,
            title,
            job=job,
            again=reverse("game-review", args=[pk]),
        )
    found = msgspec.convert(job.result, Review)
    if request.method == "POST":
        job = start(
            act_on_review,
            game_pk=pk,
            user=request.user.pk,
            action=RESTORE if earlier else DISCARD if DISCARD in request.POST else PUBLISH,
            release=found.release,
            current=found.current or "",
            note=request.POST.get("note", "").replace("\0", "").strip()[:MAX_NOTE_LENGTH],
        )
        return redirect("game-released", pk, job.pk)
    return page(
        request,
        "releasing/review",
        game,
        title,
        review=found,
        earlier=earlier,
        twin=game.releases.exclude(number=None).filter(pk=found.release).first(),
        is_stale=found.current != game.current_release_id,
        changes=sum(len(section.changes) for section in found.sections),
        new_checks=list(_checks(game, found.new_findings)),
        old_checks=list(_checks(game, found.old_findings)),
        max_note_length=MAX_NOTE_LENGTH,
    )


def _checks(game: Game, findings: list[Finding]) -> Iterator[Check]:
    for kind in dict.fromkeys(finding.kind for finding in findings):
        own = [finding for finding in findings if finding.kind == kind]
        yield Check(kind, len(own), [(f.where, _address(game, f)) for f in own[:_PLACES_SHOWN]])


def _address(game: Game, finding: Finding) -> str:
    def link(model: str, key: int | None) -> str:
        return reverse(f"admin:games_{model}_change", args=[key]) if key else ""

    if finding.kind == EXAMPLE_FAULT:
        return link("game", game.pk)
    if not finding.faction:
        rules = ArmyRule.objects.filter(game=game, data_id=finding.owner)
        return link("armyrule", rules.values_list("pk", flat=True).first())
    faction = game.factions.filter(key=finding.faction).values_list("pk", flat=True).first()
    here = {"faction": faction, "data_id": finding.owner}
    if entry := Entry.objects.filter(**here).values_list("pk", "parent", "shared").first():
        return link("option" if entry[1] or entry[2] else "unit", entry[0])
    slots = Slot.objects.filter(detachment__faction=faction, data_id=finding.owner)
    return (
        link("trait", Trait.objects.filter(**here).values_list("pk", flat=True).first())
        or link(
            "detachment", Detachment.objects.filter(**here).values_list("pk", flat=True).first()
        )
        or link("detachment", slots.values_list("detachment", flat=True).first())
        or link("faction", faction)
    )
