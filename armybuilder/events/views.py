"""An organiser's pages. An event opens for nobody else."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.closures.models import Kind
from armybuilder.closures.recording import record
from armybuilder.common.downloads import download
from armybuilder.common.views import takes_up_to
from armybuilder.events.batches import add_batch, batch_key, open_batches
from armybuilder.events.forms import EventForm, read_batch
from armybuilder.events.judging import record_verdict, refresh_verdicts
from armybuilder.events.models import Entry, Event, Verdict
from armybuilder.games.list_files import file_stem
from armybuilder.games.releases import open_release
from armybuilder.lists import access, room
from armybuilder.lists.links import public_url
from armybuilder.lists.models import Player, new_token
from armybuilder.presenters.outline import outline
from armybuilder.presenters.status import status
from armybuilder.throttle.limits import UPLOAD, throttled
from rules.datasheets.datasheet import datasheet
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.battlescribe.unpack import MAX_BYTES
from rules.formats.price_sheet.writer import SheetRow, write_csv
from rules.words import fold


def _own_events(request: HttpRequest) -> QuerySet[Event]:
    player = access.known_player(request)
    events = Event.objects.filter(owner=player) if player else Event.objects.none()
    return events.select_related("release").defer("release__changes", "release__basis")


def _own_event(request: HttpRequest, event_id: str) -> Event:
    if event_id.isalnum() and (found := _own_events(request).filter(pk=event_id).first()):
        return found
    raise Http404("You have no event at this address. It was deleted, or it is somebody else's.")


def _drop_form(request: HttpRequest, error: str) -> dict[str, Any]:
    return {"key": new_token(), "text": request.POST.get("text", ""), "error": error}


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def events(request: HttpRequest) -> HttpResponse:
    form, error = EventForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            return access.remember(request, redirect(_create(request, form.cleaned_data)))
        except InputError as refusal:
            error = str(refusal)
    elif form.is_bound and request.FILES:
        error = "Nothing was checked. Correct what is marked, and choose the files again."
    own = _own_events(request).annotate(size=Count("entries")).order_by("-created")
    context = {"form": form, "events": own} | _drop_form(request, error)
    return render(request, "events/events.html", context, status=400 if form.is_bound else 200)


def _create(request: HttpRequest, terms: dict[str, Any]) -> Event:
    batch = read_batch(request.POST.get("text", ""), request.FILES.getlist("files"))
    key = batch_key(ascii((request.POST.get("key"), terms)), batch)
    with transaction.atomic():
        # Locked, so that the second click of two waits for the first one's event.
        owner = Player.objects.select_for_update().get(pk=access.player_for(request).pk)
        if not (made := owner.events.filter(batches__key=key).first()):
            room.check_new_event(owner)
        made = made or owner.events.create(
            name=terms["name"] or f"{open_release(terms['release']).info.name} event",
            release_id=terms["release"],
            limit=terms["limit"],
        )
        add_batch(request, made, batch, key)
    return made


def _filtered(request: HttpRequest, event: Event) -> tuple[list[Entry], list[Entry]]:
    """The rows that have the words searched for, and those of them that have the verdict."""
    refresh_verdicts(event)
    words = [fold(word) for word in request.GET.get("q", "")[:100].split()]
    found = []
    for row in event.entries.defer("document", "text"):
        said = fold(" ".join((row.name, row.origin, row.faction, *(m for _, m in row.reasons))))
        if all(word in said for word in words):
            found.append(row)
    verdict = request.GET.get("verdict")
    return found, [row for row in found if verdict not in Verdict.values or row.verdict == verdict]


@takes_up_to(MAX_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@throttled(UPLOAD)
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    event, error = _own_event(request, event_id), ""
    if request.method == "POST":
        try:
            batch = read_batch(request.POST.get("text", ""), request.FILES.getlist("files"))
            add_batch(request, event, batch, batch_key(request.POST.get("key", ""), batch))
            return redirect(event)
        except InputError as refusal:
            error = str(refusal)
    # These first, so that a page which says that a batch is done has its rows.
    batches = open_batches(event)
    found, rows = _filtered(request, event)
    counts = Counter(row.verdict for row in found)
    verdict = request.GET.get("verdict", "")
    context = {
        "event": event,
        "job": next((row.job for row in reversed(batches) if not row.failed), None),
        "failures": [row for row in batches if row.failed],
        "rows": rows,
        "size": event.entries.count(),
        "filters": [
            ("", "All", len(found)),
            *((v, label, counts[v]) for v, label in Verdict.choices),
        ],
        "verdict": verdict if verdict in Verdict.values else "",
        "search": request.GET.get("q", "")[:100],
    } | _drop_form(request, error)
    return render(request, "events/event.html", context, status=400 if error else 200)


@require_safe
@never_cache
def table(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _own_event(request, event_id)
    rows: list[SheetRow] = [
        ["List", "From", "Faction", "Points", "Limit", "Verdict", "Reasons", "Page"]
    ]
    rows += (
        [
            *(row.name, row.origin, row.faction, row.points, event.limit),
            row.get_verdict_display().lower(),
            " | ".join(message for _, message in row.reasons),
            public_url(request, row.get_absolute_url()),
        ]
        for row in _filtered(request, event)[1]
    )
    name = file_stem(event.name, "event")
    return download(write_csv(rows), f"{name}.csv", "text/csv; charset=utf-8")


@require_safe
@never_cache
def entry(request: HttpRequest, event_id: str, number: int) -> HttpResponse:
    event = _own_event(request, event_id)
    entry = event.entries.filter(pk=number).first()
    if entry is None:
        raise Http404("This list has been removed from the event.")
    context: dict[str, Any] = {
        "event": event,
        "entry": entry,
        "previous": event.entries.filter(pk__lt=number).only("event").last(),
        "next": event.entries.filter(pk__gt=number).only("event").first(),
    }
    if entry.document:
        report = evaluate(entry.army, open_release(event.release_id))
        record_verdict(entry, report)
        context |= {
            "notes": report.army.notes,
            "rows": outline(report, datasheet),
            "status": status(report),
        }
    return render(request, "events/entry.html", context)


def _numbers(request: HttpRequest, field: str) -> list[int]:
    return [int(n) for n in request.POST.getlist(field) if n.isdecimal() and len(n) < 18]


@require_POST
def remove(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _own_event(request, event_id)
    if event.entries.filter(pk__in=_numbers(request, "entry")).delete()[0]:
        # Sending these lists again is now no double click.
        event.batches.filter(added=True).delete()
    event.batches.filter(pk__in=_numbers(request, "batch")).delete()
    return redirect(f"{event.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))


@require_POST
def delete(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _own_event(request, event_id)
    with transaction.atomic():
        record(Kind.DELETED, event.pk)
        event.delete()
    return redirect("events")
